from collections import Counter
from random import Random

import pytest

from p2pcards.arena.scores.bounds import SPRT_GAMES_A_BATCH, ScoreByDeal, sprt_verdict

MARGIN_ELO = 50


def verdict(elo, rng):
    share, points = 1 / (1 + 10 ** (-elo / 400)), ScoreByDeal()
    while (found := sprt_verdict(points, MARGIN_ELO)) is None:
        for _ in range(SPRT_GAMES_A_BATCH):
            points.add_deal((rng.random() < share) + (rng.random() < share), 2)
    return found


@pytest.mark.parametrize(
    ("elo", "right"), [(0, "even"), (MARGIN_ELO, "first"), (-MARGIN_ELO, "second")]
)
def test_it_is_right_about_19_times_in_20_where_that_is_hardest(elo, right):
    rng = Random(0)
    assert 0.93 < Counter(verdict(elo, rng) for _ in range(500))[right] / 500 < 0.995


def test_two_wins_decide_nothing():
    points = ScoreByDeal()
    points.add_deal(2, 2)
    assert sprt_verdict(points, MARGIN_ELO) is None
