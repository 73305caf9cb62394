"""A game's replicated log and the election of its host, after Raft.

Every peer holds a copy of the log (`log`). The host, which is Raft's leader, appends each entry and
sends it to the others. Once a majority of the voters has it on disk it is committed: any later
majority includes one of them, so it can no longer be lost (`replication`). Players are shown only
what is committed.

A voter that stops hearing the host asks the others whether they would vote for it, and if most
would, stands for the next term. Each votes once a term, and only for a log that is at least as up
to date as its own, so the winner holds every committed entry (`election`).

Four things differ from plain Raft:

- Ballots and changes of voters are signed, so a host can prove its place (`host_proof`).
- Watchers and browsers' seats follow the log, but neither store it nor vote.
- Of two machines only the host votes, since a majority of two would need both. Its guest checks
  that the host's journal has lost nothing (`table_of_two`).
- A guest whose own copy completes a majority may show the move without waiting to be told that it
  is committed (`early_view`).
"""
