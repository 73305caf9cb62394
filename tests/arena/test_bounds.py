from random import Random

import pytest

from p2pcards.arena.scores.bounds import ScoreByDeal, wilson


def scored(deals):
    score = ScoreByDeal()
    for wins in deals:
        score.add_deal(wins, 2)
    return score


def test_wilsons_bounds():
    assert wilson(700, 1000) == pytest.approx((0.6709, 0.7276), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert wilson(0, 0) == ScoreByDeal().bounds() == (0, 1)


def test_a_deal_counts_for_what_it_tells():
    independent, alike, opposed = [0, 1, 1, 2] * 250, [0, 2] * 500, [1] * 1000
    assert scored(independent).bounds() == pytest.approx(wilson(1000, 2000), abs=1e-4)
    assert scored(alike).bounds() == pytest.approx(wilson(500, 1000), abs=1e-4)
    low, high = scored(opposed).bounds()
    assert 0.498 < low < 0.5 < high < 0.502


@pytest.mark.parametrize(
    ("weights", "share"), [((1, 8, 1), 0.5), ((3, 0, 7), 0.7), ((1, 18, 81), 0.9)]
)
def test_the_bounds_hold_the_true_rate_about_19_times_in_20(weights, share):
    rng = Random(0)
    runs = (scored(rng.choices((0, 1, 2), weights, k=100)).bounds() for _ in range(1500))
    assert 0.92 < sum(low <= share <= high for low, high in runs) / 1500 < 0.99


@pytest.mark.parametrize("sizes", [(24, 1), (24, 24, 2), (24, 24, 24, 24, 4)])
def test_they_do_so_over_a_few_large_deals_of_which_the_last_is_cut_short(sizes):
    rng, held = Random(0), 0
    for _ in range(1000):
        score = ScoreByDeal()
        for games in sizes:
            score.add_deal(sum(rng.random() < 0.25 for _ in range(games)), games)
        low, high = score.bounds()
        held += low <= 0.25 <= high
    assert 0.92 < held / 1000 < 0.99
