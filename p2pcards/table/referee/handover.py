"""Passing a game to another host: when this one leaves, or cannot reach a seat that another can."""

from p2pcards.table.core.context import Context
from p2pcards.table.core.reach import ReachWatch
from p2pcards.table.raft.election import Election
from p2pcards.table.raft.log import GameLog
from p2pcards.table.raft.replication import HEARTBEAT_S, LogSender
from p2pcards.table.referee.attendance import Attendance

HANDOVER_S = 3.0
"""How long play stands still for a successor that does not take over."""


class Handover:
    def __init__(
        self,
        ctx: Context,
        log: GameLog,
        election: Election,
        sender: LogSender,
        attendance: Attendance,
    ) -> None:
        self._ctx = ctx
        self._log = log
        self._election = election
        self._sender = sender
        self._attendance = attendance
        self._reach = ReachWatch(ctx)
        self.successor: bytes | None = None
        self._chosen_at = ctx.now
        self._invited_at = float("-inf")

    def choose(self, *, is_leaving: bool) -> None:
        """Pick a successor if one is needed, or stay with one that may yet take over."""
        ctx, attendance = self._ctx, self._attendance
        if self.successor and self.successor not in attendance.away | attendance.gone:
            if ctx.now - self._chosen_at < HANDOVER_S:
                return
            self._reach.start_again()
        self._chosen_at, fit = ctx.now, attendance.fit_to_vote()
        if is_leaving:
            voters = self._log.voters
            self.successor = max(
                fit, key=lambda key: (len(ctx.links[key].reach), fit[key] in voters), default=None
            )
        else:
            self.successor = self._reach.better_host(fit, wanted=self._log.signed.machines.keys())

    def invite(self) -> None:
        """Call this once the successor is a voter."""
        # The link is in order, so the successor will hold all that was sent before it reads this.
        follower = self.successor and self._sender.followers.get(self.successor)
        is_due = self._ctx.now - self._invited_at >= HEARTBEAT_S
        if self.successor and follower and follower.sent == self._log.last and is_due:
            self._invited_at = self._ctx.now
            self._election.invite(self.successor)
