"""Tells a person's meant taps from those of a held key, or of a hand that was already moving."""

from p2pcards.games.moves import COLLECT, TAP
from p2pcards.table.core.events import TurnShown

REPEAT_S = 0.195
"""Slower than a held key repeats, even at a slow setting, and quicker than one press a card."""
AFTER_COVER_S = 0.6
AFTER_TAKE_S = 1.0
QUICKEST_EYE_S = 0.1


class TapFilter:
    def __init__(self) -> None:
        self._showing: TurnShown | None = None
        self._missed: TurnShown | None = None
        self._missed_at = 0.0
        self._grace_s = 0.0
        self._tapped_at = float("-inf")

    def see(self, turn: TurnShown, at: float) -> None:
        """Note that the turn reached the screen at that time."""
        before, self._showing = self._showing, turn
        if before and before.contested and turn.seq > before.seq:
            is_covered = turn.last is not None and turn.last.get("do") not in (TAP, COLLECT)
            self._missed, self._missed_at = before, at
            self._grace_s = AFTER_COVER_S if is_covered else AFTER_TAKE_S
        if turn.contested and self._missed and (before is None or turn.seq > before.seq):
            # A new pattern is fair game, as soon as anyone could have seen it.
            self._grace_s = min(self._grace_s, at - self._missed_at + QUICKEST_EYE_S)

    def is_repeat(self, at: float) -> bool:
        """Note a tap, and say whether it came too soon after the last to be a new press."""
        before, self._tapped_at = self._tapped_at, at
        return at - before < REPEAT_S

    def aimed_at(self, turn: TurnShown, at: float) -> TurnShown:
        """Find the turn that a tap was meant for: a pattern that has only just gone, or this."""
        if self._missed and self._missed.seq < turn.seq and at < self._missed_at + self._grace_s:
            return self._missed
        return turn
