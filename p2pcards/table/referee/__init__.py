"""The host's end of a game: it puts the moves in order, and decides who sees what.

The peer that `raft` elects runs one `Hosting` for its term. That first opens the deal
(`sealed_deal`), and rebuilds the game from the moves in the log (`position`). From then on the
`Arbiter` repeats four steps, for one move at a time:

1. Take a move. Moves wait in a queue, and are taken as they arrived. In a race they are ranked by
   each player's reaction instead, so that a quick link is no advantage (`race`).
2. Apply it to the game, and append it to the log.
3. Wait until the entry is committed. Until then the move could still be lost with this host.
4. Send each seat its own view of the new position (`views`).

Meanwhile the host listens for absent machines (`attendance`), gives their seats to bots and keeps
the timers (`lineup`), and keeps enough voters here for the game to outlive it (`succession`).

The host's own player and its bots get no shortcut: they send it the same messages as a guest does.
Whatever a later host needs is in the log, or is sent again by the seats, so nothing here is stored.
"""
