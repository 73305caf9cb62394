"""Moves, and how records and bots write them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from p2pcards.base.words import Problem, Words, quoted
from p2pcards.games.cards import ALL_SUITS, BadDeck, card_texts, parse_cards, suits_of

_KINDS = ("split", "arrange", "play", "pickup", "blind", "flip", "tap", "collect", "stop")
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
        """The move as a line of a record."""
        data: dict[str, Any] = {} if self.player is None else {"player": self.player}
        data["do"] = self.do
        if self.do in ("play", "arrange"):
            data["cards"] = card_texts(self.cards)
        elif self.do == "blind":
            data["index"] = self.index
        elif self.do == "split":
            data["right"] = list(self.right)
        return data

    @classmethod
    def from_json(cls, data: object) -> "Move":
        """Read a move, ignoring keys that it does not need. Raises IllegalMove."""
        if not isinstance(data, dict) or "do" not in data:
            raise IllegalMove(Words('A move is an object with a "do" key.'))
        do = data["do"]
        if do not in _KINDS:
            raise IllegalMove(
                Words(
                    "{do} is not a move. The moves are: {moves}.",
                    do=quoted(do),
                    moves=", ".join(_KINDS),
                )
            )
        if do == "stop":
            return STOP
        player = _number(data.get("player"), "player")
        if do in ("play", "arrange"):
            try:
                cards = tuple(parse_cards(_items(data, "cards")))
            except BadDeck as bad:
                raise IllegalMove(bad.words) from None
            return play(player, cards) if do == "play" else cls(player, do, cards)
        if do == "blind":
            return cls(player, do, index=_number(data.get("index"), "index"))
        if do == "split":
            return cls(player, do, right=tuple(_number(n, "right") for n in _items(data, "right")))
        return cls(player, do)


STOP = Move(None, "stop")


@lru_cache(maxsize=8192)
def play(player: int, cards: tuple[int, ...]) -> Move:
    return Move(player, "play", cards)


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
