"""One race for a pile: who has moved, who could still have been quicker, and the verdict."""

from collections.abc import Iterable
from dataclasses import dataclass

from p2pcards.base.keys import digest
from p2pcards.games.moves import TAP, Move
from p2pcards.table.referee.claims import MOST_LATE_DRAW_S, MOST_UPLINK_S, Showing
from p2pcards_protocol.log import Doubt, Tap, Verdict

MOST_WAIT_S = MOST_LATE_DRAW_S + MOST_UPLINK_S
"""Any move that comes later than this would be clamped to behind the best."""
CLOSE_SECOND_S = 0.025
"""A tap this close behind is waited for, so that the verdict names both."""
_MOST_DOUBTS = 256


@dataclass(frozen=True, slots=True)
class Entrant:
    seat: int
    move: Move
    reaction_s: float
    earliest_at: float
    """It cannot be made before this: its arrival, or the end of the pace or the pause."""
    stand_in: bool = False

    @property
    def is_tap(self) -> bool:
        return self.move.do == TAP


class Race:
    def __init__(
        self, showing: Showing, rivals: Iterable[int], lot: bytes, margin_s: float
    ) -> None:
        self.showing = showing
        self._lot = lot
        self._margin_s = margin_s
        self._passed_s = dict.fromkeys(rivals, 0.0)  # of the seats that might yet tap
        self._asked_s = float("inf")
        self._taps: list[Entrant] = []
        self._doubts: list[Doubt] = []
        self.best: Entrant | None = None

    def enter(self, entrant: Entrant) -> None:
        """Add a move. Only a seat's first tap counts."""
        if entrant.is_tap:
            if any(tap.seat == entrant.seat for tap in self._taps):
                return
            self._taps.append(entrant)
            self.excuse(entrant.seat)
        self.best = min(entrant, self.best or entrant, key=self._rank)

    def doubt(self, seat: int, reasons: Iterable[str]) -> None:
        """Note in the verdict what the clocks did not allow of this seat's claim."""
        self._doubts += [
            doubt for why in reasons if (doubt := Doubt(seat, why)) not in self._doubts
        ]

    def hear_pass(self, seat: int, elapsed_s: float) -> None:
        """The seat has looked for that long without tapping."""
        if seat in self._passed_s:
            self._passed_s[seat] = max(self._passed_s[seat], elapsed_s)

    def excuse(self, seat: int) -> None:
        """Wait no longer for this seat."""
        self._passed_s.pop(seat, None)

    @property
    def bar_s(self) -> float:
        """A seat that has looked for this long without tapping has lost."""
        assert self.best
        return self.best.reaction_s + (self._margin_s if self.best.is_tap else 0.0)

    def take_polls(self) -> list[int]:
        """The seats to ask, if the bar is lower than when they were last asked."""
        if self.best is None or self.bar_s >= self._asked_s:
            return []
        self._asked_s = self.bar_s
        return [seat for seat, passed_s in self._passed_s.items() if passed_s < self._asked_s]

    def settles_at(self) -> float | None:
        """When the best move so far wins, unless a better one comes. None with no move yet."""
        if self.best is None:
            return None
        bar_s = self.bar_s
        is_open = any(passed_s < bar_s for passed_s in self._passed_s.values())
        return self.best.earliest_at + (MOST_WAIT_S if is_open else 0.0)

    def verdict(self) -> Verdict | None:
        """None if there is nothing to record: no tap won, and no claim was doubted."""
        doubts = tuple(self._doubts[:_MOST_DOUBTS])
        if self.best is None or not self.best.is_tap:
            return Verdict(doubts=doubts) if doubts else None
        ranked = sorted(self._taps, key=self._rank)
        taps = tuple(tap_of(e.seat, e.reaction_s, e.stand_in) for e in ranked)
        return Verdict(taps, first_to_arrive=self._taps[0].seat, doubts=doubts)

    def _rank(self, entrant: Entrant) -> tuple[float, bool, bytes]:
        """A tap wins a tie with another move, and tied taps go by lot."""
        lot = digest("lot", self._lot, bytes([entrant.seat]))
        return round(entrant.reaction_s, 6), not entrant.is_tap, lot


def tap_of(seat: int, reaction_s: float, stand_in: bool = False) -> Tap:
    return Tap(seat, round(reaction_s * 1000, 1), stand_in)
