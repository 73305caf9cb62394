"""Counted cards, and which suits a play of one rank takes from them.

A choice of suits is an integer with a byte for how many of each, spades in the highest.
"""

from p2pcards.games.burn.plays import LISTED_COUNTS, MOST_CHOICES
from p2pcards.games.cards import ALL_SUITS, DECK_SIZE
from p2pcards.rl.burn.batch.state import RANK_COUNT, Record, compiled

NO_SUIT = -1


@compiled
def add(cards: Record, card: int, count: int) -> None:
    """Add copies of a card. A count below zero takes them out."""
    cards.of_card[card] += count
    cards.of_rank[card >> 2] += count
    cards.total += count


@compiled
def add_all(cards: Record, others: Record) -> None:
    for card in range(DECK_SIZE):
        cards.of_card[card] += others.of_card[card]
    for rank in range(RANK_COUNT):
        cards.of_rank[rank] += others.of_rank[rank]
    cards.total += others.total


@compiled
def clear(cards: Record) -> None:
    for card in range(DECK_SIZE):
        cards.of_card[card] = 0
    for rank in range(RANK_COUNT):
        cards.of_rank[rank] = 0
    cards.total = 0


@compiled
def ranks_of(cards: Record) -> int:
    ranks = 0
    for rank in range(RANK_COUNT):
        ranks |= (cards.of_rank[rank] > 0) << rank
    return ranks


@compiled
def lowest_rank(ranks: int) -> int:
    """Return the lowest of a set of ranks, or one above the ace if it is empty."""
    rank = 0
    while rank < RANK_COUNT and not ranks >> rank & 1:
        rank += 1
    return rank


@compiled
def first_of_rank(cards: Record, rank: int) -> int:
    card = 4 * rank
    while not cards.of_card[card]:
        card += 1
    return card


@compiled
def scarcest_suit(cards: Record, rank: int, suits: int) -> int:
    """Return the first of these suits in which the cards have fewest of a rank."""
    scarcest = NO_SUIT
    for suit in range(4):
        if suits >> suit & 1 and (
            scarcest == NO_SUIT
            or cards.of_card[4 * rank + suit] < cards.of_card[4 * rank + scarcest]
        ):
            scarcest = suit
    return scarcest


@compiled
def suit_count(suits: int) -> int:
    return (suits & 1) + (suits >> 1 & 1) + (suits >> 2 & 1) + (suits >> 3)


@compiled
def lists_every_play(cards: Record, rank: int) -> bool:
    """Tell whether the engine lists all plays of a rank, and not just a sample."""
    choices = 1
    for card in range(4 * rank, 4 * rank + 4):
        choices *= cards.of_card[card] + 1
    return choices <= MOST_CHOICES


@compiled
def is_listed(cards: Record, rank: int, count: int, most: int) -> bool:
    return count <= LISTED_COUNTS or count == most or lists_every_play(cards, rank)


@compiled
def chosen_suits(cards: Record, rank: int, count: int, missing: int, burns: bool) -> int:
    """Return the suits of the last such play that the engine lists. The `missing` ones burn."""
    clubs_first = lists_every_play(cards, rank)
    if burns:
        return _fill(cards, rank, count, missing, NO_SUIT, clubs_first)
    if not clubs_first:
        return _fill(cards, rank, count, 0, scarcest_suit(cards, rank, missing), False)
    last = 1 << 32
    for suit in range(4):
        if missing >> suit & 1 and cards.of_rank[rank] >= count + cards.of_card[4 * rank + suit]:
            last = min(last, _fill(cards, rank, count, 0, suit, True))
    return last


@compiled
def any_suits(cards: Record, rank: int, count: int) -> int:
    """Return the suits of a play from one deck, where the count alone says whether it burns."""
    return _fill(cards, rank, count, 0, NO_SUIT, True)


@compiled
def _fill(
    cards: Record, rank: int, count: int, needed: int, left_out: int, clubs_first: bool
) -> int:
    """Choose one card of each needed suit, and make up the count from the rest."""
    chosen, spare = 0, count - suit_count(needed & ALL_SUITS)
    for step in range(4):
        suit = 3 - step if clubs_first else step
        first = needed >> suit & 1
        more = 0 if suit == left_out else min(spare, cards.of_card[4 * rank + suit] - first)
        spare -= more
        chosen |= (first + more) << 8 * (3 - suit)
    return chosen


@compiled
def count_of_suit(chosen: int, suit: int) -> int:
    return chosen >> 8 * (3 - suit) & 0xFF
