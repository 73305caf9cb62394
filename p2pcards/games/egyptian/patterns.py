"""What may be tapped: the original's two patterns, and those that house rules add."""

from collections.abc import Sequence
from typing import Literal

from p2pcards.games.cards import ACE, EIGHT, FOUR, KING, NINE, QUEEN, SEVEN, SIX, THREE, TWO
from p2pcards.games.settings import Rules

Pattern = Literal["double", "sandwich", "marriage", "top_bottom", "tens", "run"]

_MARRIAGE = {KING, QUEEN}
_TENS = ({ACE, NINE}, {TWO, EIGHT}, {THREE, SEVEN}, {FOUR, SIX})  # two fives are a double


def pattern_in(pile: Sequence[int], rules: Rules) -> Pattern | None:
    """Return the first pattern, in the order of `Pattern`, that the turned cards show."""
    if len(pile) < 2:
        return None
    top, second = pile[-1] >> 2, pile[-2] >> 2
    third = pile[-3] >> 2 if len(pile) > 2 else None
    if top == second:
        return "double"
    if top == third and rules["sandwiches"]:
        return "sandwich"
    if rules["marriage"] and {top, second} == _MARRIAGE:
        return "marriage"
    if rules["top_bottom"] and top == pile[0] >> 2:
        return "top_bottom"
    if rules["tens"] and {top, second} in _TENS:
        return "tens"
    if rules["runs"] and abs(top - second) == 1 and third == second + (second - top):
        return "run"
    return None


def cards_making(pattern: Pattern, pile: Sequence[str]) -> list[str]:
    """Return the cards of a view's pile that make the pattern, in the order played."""
    if pattern == "top_bottom":
        return [pile[0], pile[-1]]
    return list(pile[-3:] if pattern in ("sandwich", "run") else pile[-2:])
