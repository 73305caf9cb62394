"""The cards of one hand of Burn, kept so that its plays can be listed at once."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain

from p2pcards.base.words import Words
from p2pcards.games.cards import ALL_SUITS, RANKS, card_text, card_texts, suits_of
from p2pcards.games.game import Json
from p2pcards.games.moves import IllegalMove


class Cards:
    """Cards in no order, grouped by rank. `ranks` and `fours` have one bit for each rank."""

    __slots__ = ("fours", "of_rank", "ranks", "size")

    def __init__(self, cards: Iterable[int] = ()) -> None:
        self.of_rank: list[tuple[int, ...]] = [()] * len(RANKS)  # each sorted
        self.ranks = 0
        self.fours = 0  # the ranks held in all four suits
        self.size = 0
        self.add(cards)

    def add(self, cards: Iterable[int]) -> None:
        of_rank = self.of_rank
        for card in cards:
            rank = card >> 2
            self.size += 1
            if group := of_rank[rank]:
                of_rank[rank], has_four = _group_with(group, card)
                if has_four:
                    self.fours |= 1 << rank
            else:
                of_rank[rank] = (card,)
                self.ranks |= 1 << rank

    def remove(self, rank: int, cards: tuple[int, ...]) -> None:
        """Take out cards of one rank, or raise IllegalMove and change nothing."""
        group = self.of_rank[rank]
        self.of_rank[rank] = group = () if group == cards else _group_without(group, cards)
        self.size -= len(cards)
        if not group:
            self.ranks ^= 1 << rank
        if self.fours and self.fours >> rank & 1 and suits_of(group) != ALL_SUITS:
            self.fours &= ~(1 << rank)

    def sorted(self) -> list[int]:
        return [*chain.from_iterable(self.of_rank)]

    def copy(self) -> "Cards":
        twin = Cards.__new__(Cards)
        twin.of_rank = self.of_rank.copy()
        twin.ranks, twin.fours, twin.size = self.ranks, self.fours, self.size
        return twin


class Hand:
    """One place in the ring: the cards held, face up and face down."""

    __slots__ = ("blind", "held", "player", "up")

    def __init__(self, player: int, held: Cards, up: Cards, blind: tuple[int, ...]) -> None:
        self.player = player
        self.held = held
        self.up = up
        self.blind = blind

    def in_use(self) -> Cards:
        """Return the cards that a play comes from: those held, or else those face up."""
        return self.held if self.held.size else self.up

    def size(self) -> int:
        return self.held.size + self.up.size + len(self.blind)

    def as_shown(self) -> Json:
        """Describe it as anyone may see it."""
        return {
            "player": self.player,
            "hand": [None] * self.held.size,
            "up": card_texts(self.up.sorted()),
            "blind": [None] * len(self.blind),
        }

    def copy(self) -> "Hand":
        return Hand(self.player, self.held.copy(), self.up.copy(), self.blind)


@lru_cache(maxsize=4096)
def _group_with(group: tuple[int, ...], card: int) -> tuple[tuple[int, ...], bool]:
    """Put the card in its place in the group, and say whether that then has all four suits."""
    group = tuple(sorted((*group, card)))
    return group, suits_of(group) == ALL_SUITS


@lru_cache(maxsize=4096)
def _group_without(group: tuple[int, ...], cards: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(without(group, cards))


def without(cards: Iterable[int], taken: Iterable[int]) -> list[int]:
    left = list(cards)
    for card in taken:
        if card not in left:
            raise IllegalMove(Words("You have no {card} to play now.", card=card_text(card)))
        left.remove(card)
    return left


@lru_cache(maxsize=1024)
def next_places(unfinished: tuple[bool, ...], direction: int) -> tuple[int, ...]:
    """Return, for each place in the ring, the next one whose hand is unfinished."""
    size = len(unfinished)
    onward = ([(at + step * direction) % size for step in range(1, size + 1)] for at in range(size))
    return tuple(next((to for to in places if unfinished[to]), 0) for places in onward)
