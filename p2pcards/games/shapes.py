"""The parts of a view that came from another machine, as far as every game has them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from p2pcards.games.cards import DECK_SIZE, RANKS, card_texts
from p2pcards.games.moves import STOP, IllegalMove, Move

if TYPE_CHECKING:
    Card = str
    Rank = str
else:
    Card = Literal[*card_texts(range(DECK_SIZE))]
    Rank = Literal[*RANKS]
Number = Annotated[int, Meta(ge=0)]
FaceDown = list[None]
_MOST_NESTING = 8
_Shape = TypeVar("_Shape", bound=Struct)


class CommonView(Struct):
    over: bool
    places: list[Annotated[int, Meta(gt=0)] | None]
    turn: Number | None

    def has_standing(self, players: int) -> bool:
        places, turn = self.places, self.turn
        return (
            len(places) == players
            and max(filter(None, places), default=0) <= players
            and self.over is (None not in places)
            and (turn is None or (turn < players and places[turn] is None))
        )


def shaped(value: object, shape: type[_Shape]) -> _Shape | None:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError:
        return None


def are_among(numbers: Sequence[int], count: int) -> bool:
    return not numbers or (len(numbers) <= count and max(numbers) < count)


def is_move(last: Any, players: int, needs: Mapping[str, set[str]]) -> bool:
    """Check a move's shape. `needs` has the keys that each of the game's moves must have."""
    try:
        move = Move.from_json(last)
    except IllegalMove:
        return False
    return (
        move.do in needs
        and last.keys() >= needs[move.do]
        and ("player" not in last if move.player is None else move.player < players)
    )


def is_plain_view(players: int, view: object, last: object, kinds: Iterable[str]) -> bool:
    """Check what can be checked of a view without knowing its game."""
    seen = shaped(view, CommonView)
    needs = {do: set[str]() for do in (*kinds, STOP.do)}
    return (
        seen is not None
        and seen.has_standing(players)
        and _is_data([view, last], _MOST_NESTING)
        and (last is None or is_move(last, players, needs))
    )


def _is_data(value: object, depth: int) -> bool:
    if isinstance(value, dict):
        return all(isinstance(key, str) for key in value) and _is_data(
            [*value, *value.values()], depth
        )
    if isinstance(value, list | tuple):
        return depth > 0 and all(_is_data(part, depth - 1) for part in value)
    return (
        value is None or isinstance(value, int) or (isinstance(value, str) and value.isprintable())
    )
