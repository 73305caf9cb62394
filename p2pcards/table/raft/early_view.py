"""A view that is sent ahead of its move's commit, which saves a guest a round trip.

Once the host has synced an entry that lacks just one more copy, any voter that syncs it knows
that it is committed. So the host sends such voters their views at once, and each shows its own as
soon as its disk has the entry. Only a move that turns up no card may go this way, since it may yet
be lost.
"""

from collections.abc import Callable
from functools import partial

from p2pcards.games.game import Game
from p2pcards.games.moves import Move
from p2pcards.table.core.context import Context
from p2pcards.table.raft.election import Election
from p2pcards.table.raft.log import GameLog, majority
from p2pcards.table.raft.replication import LogReceiver, LogSender
from p2pcards_protocol.play import PendingCommit

SLOW_DISK_S = 0.02
"""A guest that has not synced this long after the commit is told of it like any other."""


def may_show_early(game: Game, move: Move) -> bool:
    """Say whether the view of a move that is about to be made may be sent before its commit."""
    # A card that is raced for must reach everyone together.
    return not (game.has_races(game.rules) or game.turns_up(move))


class EarlyViewSender:
    """Sends early views, on the host."""

    def __init__(self, ctx: Context, log: GameLog, sender: LogSender) -> None:
        self._ctx = ctx
        self._log = log
        self._sender = sender
        self.shown_to: list[bytes] = []
        """Who has the view of the move that is being committed."""

    def send(self, index: int, show: Callable[[bytes, PendingCommit], None]) -> None:
        """Have `show` called for each voter whose copy would commit this entry."""
        sender, voters = self._sender, self._log.voters
        lacking = [voter for voter in voters if sender.synced_by(voter) < index]
        if not sender.is_host or len(voters) - len(lacking) != majority(len(voters)) - 1:
            return
        for voter in lacking:
            if (follower := sender.follower_of(voter)) and follower.sent >= index:
                follower.commits_unaided = index
        self.shown_to = [k for k, f in sender.followers.items() if f.commits_unaided == index]
        for key in self.shown_to:
            show(key, PendingCommit(self._log.term, index))

    def finish(self) -> list[bytes]:
        """Note that the move is committed, and return who needs no other view of it."""
        shown_to, self.shown_to = self.shown_to, []
        if shown_to:
            self._ctx.wake_in(SLOW_DISK_S, self._tell_slow_disks)
        return shown_to

    def _tell_slow_disks(self) -> None:
        commit, followers = self._log.commit, self._sender.followers
        self._sender.tell_commit(
            key for key, f in followers.items() if f.synced < commit <= f.commits_unaided
        )


class EarlyViewReceiver:
    """Holds an early view on a guest, until its move is committed."""

    def __init__(
        self, ctx: Context, log: GameLog, election: Election, receiver: LogReceiver
    ) -> None:
        self._ctx = ctx
        self._log = log
        self._election = election
        self._receiver = receiver
        self._held: dict[tuple[int, int], Callable[[], None]] = {}

    def hold(self, seq: int, pending: PendingCommit, show: Callable[[], None]) -> None:
        """Keep the view after move `seq` until that move is committed."""
        self._held = {(seq, pending.term): show}
        if self._receiver.holds(pending.term, pending.index):
            self._commit_once_synced(pending)

    def release(self, seq: int, term: int) -> None:
        """Show the view held for this move, unless it is of a lost move from another term."""
        if show := self._held.pop((seq, term), None):
            show()

    def _commit_once_synced(self, pending: PendingCommit) -> None:
        self._ctx.after_sync(partial(self._commit, pending))

    def _commit(self, pending: PendingCommit) -> None:
        log = self._log
        if self._election.host is None:
            return  # the others are asked for what follows the commit, which must stand still
        if pending.term == log.term and log.commit < pending.index <= log.last:
            log.commit_to(pending.index)
