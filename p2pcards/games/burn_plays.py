"""What goes on what in Burn, and the lists of plays, which every game shares.

A set of ranks is an integer with one bit for each, and so is a set of suits.
"""

from functools import cache, lru_cache

from p2pcards.games.cards import ALL_SUITS, EIGHT, RANKS, SEVEN, TEN, THREE, TWO
from p2pcards.games.moves import Move

ANYTHING = TWO
"""The current rank on an empty pile is the one that a 2 leaves."""

SPECIALS = sum(1 << rank for rank in (TWO, THREE, SEVEN, EIGHT, TEN))
ALL_RANKS = (1 << len(RANKS)) - 1

FITS = tuple(
    SPECIALS | ((1 << SEVEN) - 1 if current == SEVEN else ALL_RANKS >> current << current)
    for current in range(len(RANKS))
)
"""For each current rank, the ranks that may follow."""

_LISTED_COUNTS = 12


@cache
def ranks_in(ranks: int) -> tuple[int, ...]:
    return tuple(rank for rank in range(len(RANKS)) if ranks >> rank & 1)


@lru_cache(maxsize=4096)
def plays(player: int, group: tuple[int, ...], missing: int = ALL_SUITS) -> tuple[Move, ...]:
    """Plays from cards of one rank, fewest cards first. The suits in `missing` burn the pile.

    Suits matter for nothing else, so each count has one play that burns and one that does not,
    where there are such. Of counts above a dozen, only the greatest is listed.
    """
    by_suit = [[card for card in group if card & 3 == suit] for suit in range(4)]
    needed = [cards for suit, cards in enumerate(by_suit) if missing >> suit & 1]
    scarcest = min(needed, key=len)
    plain = [card for card in group if card not in scarcest]
    found = _beginnings(plain, fewest=1)
    if scarcest:
        burning = [cards.pop() for cards in needed] + [card for cards in by_suit for card in cards]
        found += _beginnings(burning, fewest=len(needed))
    return tuple(Move(player, "play", cards) for cards in sorted(found, key=len))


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
