from math import log, log10
from random import Random

import pytest

from p2pcards.arena.scores.ratings import ratings_of
from tests.arena.support import made_up


def by_strength(elos, rng):
    """Places drawn so that each pair obeys Elo's formula."""

    def places(deal, seats):
        form = [elos[entry] * log(10) / 400 - log(rng.expovariate(1)) for entry in seats]
        return [1 + sum(other > own for other in form) for own in form]

    return places


def test_two_entries_differ_by_elos_formula():
    def first_wins_three_in_four(deal, seats):
        return [1 + (entry != (deal % 8 == 0)) for entry in seats]

    first, second = ratings_of(made_up(2, 2, 400, first_wins_three_in_four).entries)
    assert first.elo == pytest.approx(-second.elo)
    assert first.elo - second.elo == pytest.approx(400 * log10(300.5 / 100.5), abs=0.01)


def test_the_ranking_is_that_of_the_points():
    entries = made_up(6, 2, 20, by_strength([0] * 6, Random(1))).entries
    rated = zip(entries, ratings_of(entries), strict=True)
    pairs = sorted((sum(entry.points.values()), round(rating.elo, 1)) for entry, rating in rated)
    assert [elo for _, elo in pairs] == sorted(elo for _, elo in pairs)
    assert len({points for points, _ in pairs}) == len({elo for _, elo in pairs}) > 2


def test_an_entry_that_never_scores_is_last_with_a_finite_rating():
    totals = made_up(3, 2, 50, lambda deal, seats: [1 + (entry == 1) for entry in seats])
    first, hopeless, third = ratings_of(totals.entries)
    assert first.elo == pytest.approx(third.elo, abs=0.01)
    assert -2000 < hopeless.low < hopeless.high < first.low


def test_deals_that_the_cards_decide_narrow_the_bounds():
    by_seat = ratings_of(made_up(2, 2, 400, lambda deal, seats: [1, 2]).entries)[0]
    by_chance = ratings_of(made_up(2, 2, 400, by_strength([0, 0], Random(0))).entries)[0]
    assert 0 < by_seat.high - by_seat.low < (by_chance.high - by_chance.low) / 4


@pytest.mark.parametrize(
    ("elos", "players", "games", "gauntlet"),
    [
        ([200, 200, -400], 2, 40, None),
        ([200, 200, -400], 3, 60, None),
        ([-150, -20, 50, 120], 3, 18, None),
        ([-300, -200, -100, 100, 200, 300], 2, 4, None),
        ([100, -300, 0, 200], 2, 30, 0),
    ],
)
def test_the_bounds_hold_the_true_rating_about_19_times_in_20(elos, players, games, gauntlet):
    places, held = by_strength(elos, Random(0)), 0
    for _ in range(120):
        rated = ratings_of(made_up(len(elos), players, games, places, gauntlet=gauntlet).entries)
        held += sum(low <= elo <= high for elo, (_, low, high) in zip(elos, rated, strict=True))
    assert 0.93 < held / (120 * len(elos)) < 0.99


@pytest.mark.parametrize(("entries", "players", "games"), [(5, 4, 25), (6, 6, 12)])
def test_they_do_so_where_each_group_has_about_one_deal(entries, players, games):
    places, held = by_strength([0] * entries, Random(0)), 0
    for _ in range(30):
        rated = ratings_of(made_up(entries, players, games, places).entries)
        held += sum(low <= 0 <= high for _, low, high in rated)
    assert 0.9 < held / (30 * entries) < 0.99
