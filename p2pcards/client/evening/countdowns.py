"""Keeps the times that are running out at a table, which events give as seconds from now."""

import math

from p2pcards.table.core import events


class Countdown:
    def __init__(self) -> None:
        self._ends_at: float | None = None
        self._held_s: float | None = None

    def start(self, left_s: float | None, now: float) -> None:
        """Start it, or with None switch it off. One that is held stays held."""
        self._ends_at = None if left_s is None else now + left_s
        if self._held_s is not None:
            self._held_s = left_s or 0.0

    def hold(self, now: float) -> None:
        self._held_s = self._left_s(now)

    def go_on(self, now: float) -> None:
        if self._held_s is not None and self._ends_at is not None:
            self._ends_at = now + self._held_s
        self._held_s = None

    def seconds(self, now: float) -> int:
        """Give the seconds left, rounded up: 0 if it is off or has run out."""
        return math.ceil(self._left_s(now))

    def next_tick(self, now: float) -> float | None:
        left_s = self._left_s(now)
        return now + left_s % 1 + 0.01 if left_s and self._held_s is None else None

    def _left_s(self, now: float) -> float:
        if self._ends_at is None:
            return 0.0
        return max(0.0, self._ends_at - now) if self._held_s is None else self._held_s


class Countdowns:
    def __init__(self) -> None:
        self._clear()

    def _clear(self) -> None:
        self.deal, self.turn, self.game = Countdown(), Countdown(), Countdown()
        self.stand_ins: dict[int, Countdown] = {}
        """Until a bot takes each seat that is waited for."""
        self.patience: dict[int, Countdown] = {}
        """Until this player may end that wait."""

    def hear(self, event: events.Event, now: float) -> None:
        match event:
            case events.LobbyShown():
                self._clear()
                self.deal.start(event.deal_in_s, now)
            case events.TurnShown(bot=None):
                self.turn.start(event.turn_s, now)
                self.game.start(event.game_s, now)
            case events.AttendanceChanged(waits):
                self.stand_ins = {wait.seat: _started(wait.ends_in_s, now) for wait in waits}
                self.patience = {wait.seat: _started(wait.may_end_in_s, now) for wait in waits}
            case events.Paused():
                self.turn.start(None, now)
                self.game.hold(now)
            case events.Resumed():
                self.game.go_on(now)
            case (
                events.GameStarted()
                | events.GameEnded()
                | events.GameCalledOff()
                | events.TurnedAway()
                | events.Listening(is_renewal=False)
            ):
                self._clear()

    def next_tick(self, now: float) -> float | None:
        """Say when one of them next shows another second."""
        running = (self.deal, self.turn, self.game, *self.stand_ins.values())
        return min(filter(None, (one.next_tick(now) for one in running)), default=None)


def _started(left_s: float, now: float) -> Countdown:
    countdown = Countdown()
    countdown.start(left_s, now)
    return countdown
