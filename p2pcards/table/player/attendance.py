"""Tells the player who else is at the game: who is away, stood in for, or waiting to join."""

from collections.abc import Iterable

from p2pcards.table.core.context import Context
from p2pcards.table.core.events import AttendanceChanged, SeatsChanged, StandInWait
from p2pcards.table.deal.terms import SignedGame
from p2pcards.table.lobby.seating import opener_of
from p2pcards.table.referee.attendance import ANYONE_AFTER_S
from p2pcards_protocol.play import Absence, Away


class AttendanceReader:
    def __init__(self, ctx: Context, signed: SignedGame) -> None:
        self._ctx = ctx
        self._signed = signed
        self._has_started = False
        self._attendance: AttendanceChanged | None = None
        self._away: frozenset[int] = frozenset()
        self.stood_in: frozenset[int] = frozenset()

    def start(self) -> None:
        """Start to emit events, now that the player has been told of the game."""
        self._has_started = True
        if self._attendance:
            self._ctx.emit(self._attendance)
        if self._away:
            self._tell_seats()

    def hear(self, report: Away) -> None:
        attendance = AttendanceChanged(
            tuple(self._wait(a) for a in report.absences if a.seat in self._seats(report.seats)),
            left=self._seats(report.left),
            resigned=self._seats(report.resigned),
            calling_off=self._seats(report.calling_off),
            needed=report.needed,
            waiting=tuple(one.name for one in report.waiting),
        )
        if attendance != self._attendance:
            self._attendance = attendance
            if self._has_started:
                self._ctx.emit(attendance)
        if (away := self._seats(report.seats)) != self._away:
            self._away = away
            self._tell_seats()

    def see_stand_ins(self, seats: frozenset[int]) -> None:
        if seats != self.stood_in:
            self.stood_in = seats
            self._tell_seats()

    def _tell_seats(self) -> None:
        if self._has_started:
            self._ctx.emit(SeatsChanged(self._away, self.stood_in))

    def _seats(self, numbers: Iterable[int]) -> frozenset[int]:
        return frozenset(seat for seat in numbers if seat < len(self._signed.terms.seats))

    def _wait(self, absence: Absence) -> StandInWait:
        waited_s, patience_s = max(0.0, absence.waited_s), self._signed.options.stand_in_s or 0.0
        is_opener = self._ctx.me == opener_of(self._signed.charter.lobby)
        may_end_in_s = 0.0 if is_opener else max(0.0, ANYONE_AFTER_S - waited_s)
        return StandInWait(absence.seat, max(0.0, patience_s - waited_s), may_end_in_s)
