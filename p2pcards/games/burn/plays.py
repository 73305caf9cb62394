"""What goes on what in Burn, and the lists of plays, which every game shares.

A set of ranks is an integer with one bit for each, and so is a set of suits.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from math import prod
from typing import overload

from p2pcards.base.words import Words
from p2pcards.games.cards import ALL_SUITS, EIGHT, RANKS, SEVEN, TEN, THREE, TWO, card_text
from p2pcards.games.moves import Move, move_of_cards

ANYTHING = TWO
"""The current rank on an empty pile is the one that a 2 leaves."""

SPECIALS = sum(1 << rank for rank in (TWO, THREE, SEVEN, EIGHT, TEN))
ALL_RANKS = (1 << len(RANKS)) - 1

FITS = tuple(
    SPECIALS | ((1 << SEVEN) - 1 if current == SEVEN else ALL_RANKS >> current << current)
    for current in range(len(RANKS))
)
"""For each current rank, the ranks that may follow."""

_MOST_CHOICES = 36
_LISTED_COUNTS = 12


def why_unfit(move: Move, current: int) -> Words:
    if move.rank < 0:
        return Words("Play one or more cards of one rank.")
    card = card_text(move.cards[0])
    if current == SEVEN:
        return Words("{card} is too high: play under 7, or a special.", card=card)
    return Words(
        "{card} is too low: play {rank} or more, or a special.", card=card, rank=RANKS[current]
    )


def suits_to_burn(pile: Sequence[int], rank: int) -> int:
    """The suits that the run of this rank on top of the pile still lacks."""
    missing = ALL_SUITS
    for card in reversed(pile):
        if card >> 2 != rank:
            break
        missing &= ~(1 << (card & 3))
    return missing


@cache
def ranks_in(ranks: int) -> tuple[int, ...]:
    return tuple(rank for rank in range(len(RANKS)) if ranks >> rank & 1)


@lru_cache(maxsize=4096)
def plays(player: int, group: tuple[int, ...], missing: int = ALL_SUITS) -> tuple[Move, ...]:
    """Plays from sorted cards of one rank, fewest first. The suits in `missing` burn the pile."""
    if prod(group.count(card) + 1 for card in set(group)) <= _MOST_CHOICES:
        counts = range(1, len(group) + 1)
        found = list(dict.fromkeys(cards for n in counts for cards in combinations(group, n)))
    else:
        found = _telling_plays(group, missing)
    return tuple(move_of_cards(player, "play", cards) for cards in found)


def _telling_plays(group: tuple[int, ...], missing: int) -> list[tuple[int, ...]]:
    """Many decks give too many choices to list, and suits tell only whether a play burns.

    So each count has one play that burns and one that does not, where there are such.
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
        if count <= _LISTED_COUNTS or count == len(cards)
    ]


@cache
def blinds(player: int, count: int) -> tuple[Move, ...]:
    return tuple(Move(player, "blind", index=index) for index in range(count))


@cache
def splits(player: int, half: int) -> tuple[Move, ...]:
    """A sample, since there can be tens of thousands: each run of neighbouring cards."""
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
