"""Moves, and how records and bots write them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Final, Literal

from p2pcards.base.words import Problem, Words, quoted
from p2pcards.games.cards import ALL_SUITS, BadDeck, card_texts, parse_cards, suits_of

TAP: Final = "tap"
"""The kind of move that a table times and judges in a race."""
COLLECT: Final = "collect"
"""The kind of move that a table makes for a player, after a pause."""

MoveKinds = Mapping[str, Literal["cards", "index", "right"] | None]
"""For each `do`, the field of Move that it carries, if any."""

KINDS: dict[str, Literal["cards", "index", "right"] | None] = {}
"""Those of every registered game, since a move is read without knowing its game."""

_MOST_ITEMS = 100


class IllegalMove(Problem):
    """The move breaks a rule, or is no move at all. Nothing has changed."""


@dataclass(frozen=True, slots=True, repr=False)
class Move:
    """What a player does. Take one from `Game.legal`, or make one with `from_json`."""

    player: int | None
    do: str
    cards: tuple[int, ...] = ()
    index: int = 0
    right: tuple[int, ...] = ()

    # Worked out once, since listed moves are shared by every game.
    rank: int = field(init=False, compare=False)
    """The rank of all the cards, or -1 if they have no one rank."""
    all_suits: bool = field(init=False, compare=False)

    def __post_init__(self) -> None:
        ranks = {card >> 2 for card in self.cards}
        object.__setattr__(self, "rank", ranks.pop() if len(ranks) == 1 else -1)
        object.__setattr__(self, "all_suits", suits_of(self.cards) == ALL_SUITS)

    def __repr__(self) -> str:
        return f"Move({self.to_json()})"

    def to_json(self) -> dict[str, Any]:
        """Write the move as a line of a record."""
        data: dict[str, Any] = {} if self.player is None else {"player": self.player}
        data["do"] = self.do
        carries = KINDS.get(self.do)
        if carries == "cards":
            data["cards"] = card_texts(self.cards)
        elif carries == "index":
            data["index"] = self.index
        elif carries == "right":
            data["right"] = list(self.right)
        return data

    @classmethod
    def from_json(cls, data: object) -> "Move":
        """Read a move, ignoring keys that it does not need. Raises IllegalMove."""
        if not isinstance(data, dict) or "do" not in data:
            raise IllegalMove(Words('A move is an object with a "do" key.'))
        do = data["do"]
        if do == STOP.do:
            return STOP
        if not isinstance(do, str) or do not in KINDS:
            raise IllegalMove(
                Words(
                    "{do} is not a move. The moves are: {moves}.",
                    do=quoted(do),
                    moves=", ".join([*KINDS, STOP.do]),
                )
            )
        player = _number(data.get("player"), "player")
        carries = KINDS[do]
        if carries == "cards":
            try:
                cards = tuple(parse_cards(_items(data, "cards")))
            except BadDeck as bad:
                raise IllegalMove(bad.words) from None
            return move_of_cards(player, do, cards)
        if carries == "index":
            return cls(player, do, index=_number(data.get("index"), "index"))
        if carries == "right":
            return cls(player, do, right=tuple(_number(n, "right") for n in _items(data, "right")))
        return cls(player, do)


STOP = Move(None, "stop")
"""Ends any game where it stands."""


def register_kinds(kinds: MoveKinds) -> None:
    """Games may share a kind that carries the same field. Otherwise this raises ValueError."""
    for do, carries in kinds.items():
        if KINDS.get(do, carries) != carries:
            raise ValueError(f"In another game, the move {do!r} carries {KINDS[do]}.")
    KINDS.update(kinds)


@lru_cache(maxsize=8192)
def move_of_cards(player: int, do: str, cards: tuple[int, ...]) -> Move:
    """Make `Move(player, do, cards)`, or find the one that was made before."""
    return Move(player, do, cards)


def _number(value: object, key: str) -> int:
    if type(value) is not int or not 0 <= value < 10_000:
        raise IllegalMove(
            Words(
                'The move needs a small whole number from 0 in "{key}", not {value}.',
                key=key,
                value=quoted(value),
            )
        )
    return value


def _items(data: dict[str, Any], key: str) -> Sequence[object]:
    value = data.get(key)
    if not isinstance(value, (list, tuple)) or len(value) > _MOST_ITEMS:
        raise IllegalMove(
            Words(
                'The move needs a list of at most {most} in "{key}", not {value}.',
                most=_MOST_ITEMS,
                key=key,
                value=quoted(value),
            )
        )
    return value
