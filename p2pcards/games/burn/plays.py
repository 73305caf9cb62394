"""The lists of Burn's moves, which are made once and shared by every game.

A set of suits is an integer with one bit for each.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from math import prod
from typing import overload

from p2pcards.games.cards import ALL_SUITS, suits_of
from p2pcards.games.moves import Move, move_of_cards

MOST_CHOICES = 36
LISTED_COUNTS = 12


def suits_to_burn(pile: Sequence[int], rank: int) -> int:
    """Return the suits that the run of this rank on top of the pile still lacks."""
    missing = ALL_SUITS
    for card in reversed(pile):
        if card >> 2 != rank:
            break
        missing &= ~(1 << (card & 3))
    return missing


def completes_four(pile: Sequence[int], move: Move) -> bool:
    """Tell whether a play holds every suit that the run of its rank on top of the pile lacks."""
    return not suits_to_burn(pile, move.rank) & ~suits_of(move.cards)


@lru_cache(maxsize=4096)
def plays(player: int, group: tuple[int, ...], missing: int = ALL_SUITS) -> tuple[Move, ...]:
    """List the plays from sorted cards of one rank, fewest first. The `missing` suits burn."""
    if prod(group.count(card) + 1 for card in set(group)) <= MOST_CHOICES:
        counts = range(1, len(group) + 1)
        found = list(dict.fromkeys(cards for n in counts for cards in combinations(group, n)))
    else:
        found = _telling_plays(group, missing)
    return tuple(move_of_cards(player, "play", cards) for cards in found)


def _telling_plays(group: tuple[int, ...], missing: int) -> list[tuple[int, ...]]:
    """List a sample of the plays, where many decks give too many choices.

    Suits tell only whether a play burns, so each count has one that does and one that does not.
    Of counts above a dozen, only the greatest is listed.
    """
    by_suit = [[card for card in group if card & 3 == suit] for suit in range(4)]
    needed = [cards for suit, cards in enumerate(by_suit) if missing >> suit & 1]
    scarcest = min(needed, key=len)
    plain = [card for card in group if card not in scarcest]
    found = _beginnings(plain, fewest=1)
    if scarcest:
        burning = [cards.pop() for cards in needed] + [card for cards in by_suit for card in cards]
        found += _beginnings(burning, fewest=len(needed))
    return sorted(found, key=len)


def _beginnings(cards: list[int], fewest: int) -> list[tuple[int, ...]]:
    return [
        tuple(sorted(cards[:count]))
        for count in range(fewest, len(cards) + 1)
        if count <= LISTED_COUNTS or count == len(cards)
    ]


@cache
def blinds(player: int, count: int) -> tuple[Move, ...]:
    return tuple(Move(player, "blind", index=index) for index in range(count))


@cache
def splits(player: int, half: int) -> tuple[Move, ...]:
    """List a sample of the tens of thousands of splits: each run of neighbouring cards."""
    ring = [*range(2 * half)] * 2
    return tuple(
        Move(player, "split", right=tuple(sorted(ring[start : start + half])))
        for start in range(2 * half)
    )


class Arrangements(Sequence[Move]):
    """The ways to lay cards face up. Each move is made when it is asked for, as few ever are."""

    def __init__(self, player: int, held: Sequence[int], count: int) -> None:
        self._player = player
        self._choices = list(dict.fromkeys(combinations(held, count)))

    def __len__(self) -> int:
        return len(self._choices)

    @overload
    def __getitem__(self, at: int) -> Move: ...
    @overload
    def __getitem__(self, at: slice) -> list[Move]: ...
    def __getitem__(self, at: int | slice) -> Move | list[Move]:
        if isinstance(at, slice):
            return list(self)[at]
        return Move(self._player, "arrange", self._choices[at])

    def __repr__(self) -> str:
        return repr(list(self))
