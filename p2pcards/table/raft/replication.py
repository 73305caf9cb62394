"""Copying the host's log to every peer, and committing what a majority of voters has synced."""

from collections.abc import Iterable
from dataclasses import dataclass

from p2pcards.base.words import Words
from p2pcards.table.core.context import Context
from p2pcards.table.deal.terms import BadProof
from p2pcards.table.raft.election import Election
from p2pcards.table.raft.host_proof import proof_of
from p2pcards.table.raft.log import GameLog, batch, majority
from p2pcards_protocol.log import Ack, AnyEntry, Append, Voter

HEARTBEAT_S = 0.3
QUORUM_SILENCE_S = 3.0
MOST_IN_FLIGHT = 2048
_TAKEN_BACK = Words("The host has lost or taken back a move that was made.")


@dataclass(slots=True)
class Follower:
    """The host's notes on one peer. A link loses nothing, so what is sent needs no repeat."""

    heard_at: float
    sent: int
    may_vote: bool
    """A watcher or a browser's seat may not. It is sent an entry only once that is committed."""
    held: int = 0
    synced: int = 0
    commits_unaided: int = 0
    """An entry that it will know to be committed without being told."""
    incarnation: bytes | None = None
    is_in_step: bool = False

    @property
    def has_room(self) -> bool:
        return self.sent - self.held < MOST_IN_FLIGHT


class LogSender:
    """Sends the host's log to its followers, and commits what enough of them have synced."""

    def __init__(self, ctx: Context, log: GameLog, election: Election) -> None:
        self._ctx = ctx
        self._log = log
        self._election = election
        self._term = log.term
        self._game = log.signed.id
        self.followers: dict[bytes, Follower] = {}
        ctx.wake_on_beat(HEARTBEAT_S, self._beat)
        ctx.after_sync(self._advance_commit)

    @property
    def has_committed(self) -> bool:
        """Whether an entry of this term is committed. Until then the host cannot tell what is."""
        return self._log.term_at(self._log.commit) == self._term

    def add(self, key: bytes) -> None:
        """Start sending to this peer, from wherever its log turns out to end."""
        sent, may_vote = max(0, self._log.last - 1), key in self._log.signed.electors
        self.followers[key] = follower = Follower(self._ctx.now, sent, may_vote)
        self._send(key, follower)

    def drop(self, key: bytes) -> None:
        """Stop sending to this peer. Without a majority of voters, the host steps down."""
        if self.followers.pop(key, None):
            self._check_quorum()

    def serve_first(self, key: bytes | None) -> None:
        """Send to this peer before the others from now on."""
        if key in self.followers:
            self.followers = {key: self.followers[key], **self.followers}

    def append(self, entry: AnyEntry) -> int:
        """Log the entry and return its index. The others write it while the host does."""
        log = self._log
        before = log.last
        append = Append(self._game, self._term, before, log.term_at(before), log.commit, (entry,))
        for key, follower in self.followers.items():
            if follower.may_vote and follower.sent == before and follower.has_room:
                follower.sent += 1
                self._ctx.send(key, append)
        log.write(before, (entry,))
        self._ctx.after_sync(self._advance_commit)
        return log.last

    def acknowledge(self, sender: bytes, ack: Ack) -> None:
        log, follower = self._log, self.followers.get(sender)
        if ack.term > self._term:
            self._election.see_term(sender, ack.term)
        if follower is None or ack.term != self._term:
            return
        if ack.incarnation != follower.incarnation:
            follower.incarnation, follower.held, follower.synced = ack.incarnation, 0, 0
        follower.heard_at, follower.is_in_step = self._ctx.now, ack.ok
        if not ack.ok:
            follower.sent = min(ack.held, log.last)
            self._send(sender, follower)
            return
        follower.held = min(ack.held, log.last)
        follower.synced = min(ack.synced, follower.held)
        while follower.sent < (log.last if follower.may_vote else log.commit) and follower.has_room:
            self._send(sender, follower)
        if follower.synced > log.commit:
            self._advance_commit()

    def _send(self, key: bytes, follower: Follower, *, is_beat: bool = False) -> None:
        log, after = self._log, follower.sent
        entries = () if is_beat else batch(log.entries, after)
        proof = None if follower.is_in_step else proof_of(log, log.last)
        is_fresh = self._ctx.now - follower.heard_at < 1.5 * HEARTBEAT_S
        # No commit waits for the answer to a beat, or for one that has no vote.
        quiet = (is_beat or not follower.may_vote) and is_fresh and follower.is_in_step
        follower.sent += len(entries)
        append = Append(
            self._game, self._term, after, log.term_at(after), log.commit, entries, proof, quiet
        )
        self._ctx.send(key, append)

    def synced_by(self, voter: Voter) -> int:
        """Return how much of the log that voter is known to have on disk."""
        if voter == self._log.me:
            return self._log.synced
        follower = self.follower_of(voter)
        return follower.synced if follower else 0

    def follower_of(self, voter: Voter) -> Follower | None:
        """Find the voter's follower, unless it is not linked or is no longer that incarnation."""
        follower = self.followers.get(voter.key)
        return follower if follower and follower.incarnation == voter.incarnation else None

    @property
    def is_host(self) -> bool:
        """Whether this peer still hosts the term that it began to send in."""
        return self._log.term == self._term and self._election.host == self._ctx.me

    def _advance_commit(self) -> None:
        log = self._log
        if not self.is_host:
            return
        index = sorted(map(self.synced_by, log.voters))[-majority(len(log.voters))]
        # Copies of an entry from an earlier term prove nothing: a later host may yet replace it.
        if index > log.commit and log.term_at(index) == self._term:
            log.commit_to(index)
            self.tell_commit(key for key, f in self.followers.items() if f.commits_unaided < index)

    def tell_commit(self, keys: Iterable[bytes]) -> None:
        """Tell these followers of the commit now, not with the next heartbeat."""
        commit = self._log.commit
        news = Append(self._game, self._term, commit, self._term, commit, quiet=True)
        for key in keys:
            follower = self.followers[key]
            if follower.sent >= commit:
                self._ctx.send(key, news)
            while not follower.may_vote and follower.sent < commit and follower.has_room:
                self._send(key, follower)

    def _beat(self) -> None:
        self._ctx.wake_on_beat(HEARTBEAT_S, self._beat)
        for key, follower in self.followers.items():
            self._send(key, follower, is_beat=True)
        self._check_quorum()

    def _check_quorum(self) -> None:
        voters = self._log.voters
        if sum(map(self._is_heard, voters)) < majority(len(voters)):
            self._election.lose_host("too few voters are heard")

    def _is_heard(self, voter: Voter) -> bool:
        follower, ctx = self.followers.get(voter.key), self._ctx
        if follower is None or follower.incarnation not in (None, voter.incarnation):
            return voter == self._log.me and not ctx.is_disk_stalled
        presence = ctx.links[voter.key].presence
        if presence and presence.stalled:
            return False
        return ctx.now - max(follower.heard_at, ctx.awake_since) < QUORUM_SILENCE_S


class LogReceiver:
    """Takes the host's entries into a follower's log, and acknowledges them."""

    def __init__(self, ctx: Context, log: GameLog, election: Election) -> None:
        self._ctx = ctx
        self._log = log
        self._election = election
        self._term = 0
        self._held = 0  # how much of the log is known to be that of this term's host

    def receive(self, sender: bytes, append: Append) -> None:
        """Accept or refuse the entries. Raises BadProof if the host lacks a committed one."""
        log = self._log
        if not self._election.hear(sender, append) or append.after > log.last:
            self._refuse(sender, append, log.last)
        elif log.term_at(append.after) != append.after_term:
            if append.after <= log.commit:
                raise BadProof(_TAKEN_BACK)
            self._refuse(sender, append, log.commit)
        else:
            self._accept(append)

    def holds(self, term: int, index: int) -> bool:
        """Say whether the log is known to be that of this term's host, up to that entry."""
        return term == self._term and index <= self._held

    def _refuse(self, sender: bytes, append: Append, held: int) -> None:
        log = self._log
        if not append.quiet:
            term = max(log.term, append.term)
            self._ctx.send(sender, Ack(append.game, term, log.me.incarnation, False, held))

    def _accept(self, append: Append) -> None:
        log, after, entries = self._log, append.after, append.entries
        known = 0
        for ours, theirs in zip(log.entries[after : after + len(entries)], entries, strict=False):
            if ours.term != theirs.term:
                break
            known += 1
        if known < len(entries):
            if after + known < log.commit:
                raise BadProof(_TAKEN_BACK)
            log.write(after + known, entries[known:])
        if self._term != append.term:
            self._term, self._held = append.term, 0
        self._held = min(log.last, max(self._held, after + len(entries)))
        if (commit := min(append.commit, self._held)) > log.commit:
            log.commit_to(commit)
        if append.quiet:
            return
        if entries:
            self._ctx.after_sync(self._acknowledge)
        else:
            self._acknowledge()

    def _acknowledge(self) -> None:
        log = self._log
        if self._term == log.term:
            synced = min(log.synced, self._held)
            ack = Ack(log.signed.id, log.term, log.me.incarnation, True, self._held, synced)
            self._ctx.send(self._election.last_host, ack)
