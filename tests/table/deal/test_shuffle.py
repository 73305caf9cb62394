from collections import Counter
from itertools import pairwise

from p2pcards.games.cards import fresh_deck
from p2pcards.table.deal.shuffle import below, shuffled

DEALS = 3000
TERMS = bytes(32)


def deals():
    return [shuffled(1, TERMS, [bytes(32), number.to_bytes(32)]) for number in range(DEALS)]


def sigmas(counts, cells, freedom):
    """How far a chi-squared statistic lies from its mean, in standard deviations."""
    expected = counts.total() / cells
    chi_squared = sum(n * n for n in counts.values()) / expected - counts.total()
    return abs(chi_squared - freedom) / (2 * freedom) ** 0.5


def test_no_card_favours_a_place_or_a_neighbour():
    decks = deals()
    places = Counter(pair for deck in decks for pair in enumerate(deck))
    neighbours = Counter(pair for deck in decks for pair in pairwise(deck))
    assert sigmas(places, 52 * 52, 52 * 51) < 4
    assert sigmas(neighbours, 52 * 51, 52 * 50) < 4


def test_the_same_measure_catches_a_shuffle_that_never_leaves_a_card_in_place(monkeypatch):
    monkeypatch.setattr(
        "p2pcards.table.deal.shuffle.below", lambda bound, words: next(words) % (bound - 1)
    )
    assert (
        sigmas(Counter(pair for deck in deals() for pair in enumerate(deck)), 52 * 52, 52 * 51) > 4
    )


def test_the_words_that_would_favour_low_numbers_are_skipped():
    assert below(52, iter([2**32 - 1, 2**32 - 48, 2**32 - 49])) == 51


def test_every_seed_and_the_terms_change_the_deck():
    seeds = [bytes([number]) * 32 for number in range(3)]
    variations = [(TERMS, seeds), (b"\1" * 32, seeds), (TERMS, seeds[::-1])]
    variations += [(TERMS, [*seeds[:n], b"\xff" * 32, *seeds[n + 1 :]]) for n in range(3)]
    decks = [shuffled(2, *variation) for variation in variations]
    assert len(set(map(tuple, decks))) == len(variations)
    assert all(sorted(deck) == sorted(fresh_deck(2)) for deck in decks)
