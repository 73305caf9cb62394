"""What the host tells everyone of who is here, and the two things that they may ask about it."""

from msgspec.structs import replace

from p2pcards.table.core.context import Context
from p2pcards.table.lobby.seating import opener_of
from p2pcards.table.raft.log import GameLog, majority
from p2pcards.table.raft.replication import LogSender
from p2pcards.table.referee.attendance import Attendance
from p2pcards_protocol.limits import MAX_PEERS
from p2pcards_protocol.lobby import Named, Presence
from p2pcards_protocol.play import Absence, Away

ANYONE_AFTER_S = 10.0
"""The opener may end the wait for a player at once, and anyone else after this long."""
_SLACK_S = 0.5  # a guest counts those seconds on its own clock


class AttendanceReport:
    def __init__(
        self, ctx: Context, log: GameLog, sender: LogSender, attendance: Attendance
    ) -> None:
        self._ctx = ctx
        self._signed = log.signed
        self._sender = sender
        self._attendance = attendance
        self._told: Away | None = None

    @property
    def is_called_off(self) -> bool:
        """Whether a majority of the people who are still at the table have asked for that."""
        return bool(self._told and len(self._told.calling_off) >= self._told.needed)

    def end_wait(self, sender: bytes, seat: int) -> None:
        """Give the seat to a bot, if its player is away and the sender may decide that."""
        attendance, is_opener = self._attendance, sender == opener_of(self._signed.charter.lobby)
        for key in attendance.away:
            is_due = is_opener or attendance.waited_s(key) >= ANYONE_AFTER_S - _SLACK_S
            if is_due and self._signed.seat_of.get(key) == seat:
                attendance.stop_waiting(key)

    def tell(self, *, again: bool = False) -> None:
        """Tell everyone, if more has changed than the times."""
        report = self._report()
        if again or report != self._told:
            self._told = report
            absences = tuple(
                Absence(seat, self._attendance.waited_s(key))
                for key, seat in self._signed.seat_of.items()
                if Absence(seat, 0.0) in report.absences
            )
            timed = replace(report, absences=absences)
            for key in (*self._sender.followers, self._ctx.me):
                self._ctx.send(key, timed)

    def _report(self) -> Away:
        ctx, signed, attendance = self._ctx, self._signed, self._attendance
        known = map(ctx.presence_of, (ctx.me, *self._sender.followers))
        here = [presence for presence in known if presence]
        people = signed.people.difference(signed.seats_of(attendance.gone))
        asking = signed.seats_of({presence.me.key for presence in here if presence.calls_off})
        awaited = signed.seats_of(attendance.away - attendance.gone - attendance.resigned)
        return Away(
            signed.id,
            seats=signed.seats_of(attendance.away),
            absences=tuple(Absence(seat, 0.0) for seat in awaited),
            left=signed.seats_of(ctx.left),
            resigned=signed.seats_of(attendance.resigned),
            calling_off=tuple(seat for seat in asking if seat in people),
            needed=majority(len(people)),
            waiting=tuple(Named(p.me.name) for p in here if self._is_waiting(p))[:MAX_PEERS],
        )

    def _is_waiting(self, presence: Presence) -> bool:
        me = presence.me
        is_staying = not (presence.leaving or me.away)
        return is_staying and me.role != "watcher" and me.key not in self._signed.seat_of
