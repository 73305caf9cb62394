"""Rates entries on Elo's scale, by the Bradley-Terry model, with the mean at 0.

All the games are taken together, so the order of play does not matter. Each rating is moved until
what its wins gain equals what its losses cost, which is the maximum of the likelihood.
"""

from collections.abc import Sequence
from math import log, sqrt
from statistics import fmean
from typing import NamedTuple

from p2pcards.arena.scores.bounds import Z_95, design_effect
from p2pcards.arena.scores.totals import EntryTotals

_ELO = 400 / log(10)
_PRIOR_POINTS = 0.5  # one drawn game for each pair, so that a clean sweep has a finite rating
_SETTLED_ELO = 0.001
_MOST_ROUNDS = 500

_Points = list[dict[int, float]]


class Rating(NamedTuple):
    elo: float
    low: float
    high: float


def ratings_of(entries: Sequence[EntryTotals]) -> list[Rating]:
    """With 95% bounds, which count the games of one deal together."""
    count = len(entries)
    points = [
        {other: entry.points.get(other, 0) + _PRIOR_POINTS for other in range(count) if other != me}
        for me, entry in enumerate(entries)
    ]
    elos = _fit(points)
    ratings = []
    for me, (entry, elo) in enumerate(zip(entries, elos, strict=True)):
        information = 0.0
        for other, won in points[me].items():
            gain, cost = _worth(elo, elos[other]), _worth(elos[other], elo)
            information += (won + points[other][me]) * gain * cost / (gain + cost) ** 2
        effect = design_effect(entry.points_by_deal.values(), information, _table_effect(entry))
        variance = effect / information
        reach = Z_95 * _ELO * sqrt(variance) * (count - 1) / count  # the mean moves with it
        ratings.append(Rating(elo, elo - reach, elo + reach))
    return ratings


def _table_effect(entry: EntryTotals) -> float:
    """The points of one game all follow from one place, and so vary this much more than apart."""
    games = entry.wins_by_deal.chances
    rivals = sum(score.chances for score in entry.points_by_deal.values()) / games if games else 1
    return (rivals + 2) / 3


def _fit(points: _Points) -> list[float]:
    elos = [
        _ELO * sum(log(won / points[other][me]) for other, won in mine.items()) / len(points)
        for me, mine in enumerate(points)
    ]
    for _ in range(_MOST_ROUNDS):
        before = elos.copy()
        for me, mine in enumerate(points):
            gains = sum(won * _worth(elos[me], elos[other]) for other, won in mine.items())
            costs = sum(points[other][me] * _worth(elos[other], elos[me]) for other in mine)
            elos[me] += _ELO * log(gains / costs)
        mean = fmean(elos)
        elos = [elo - mean for elo in elos]
        if all(abs(old - new) < _SETTLED_ELO for old, new in zip(before, elos, strict=True)):
            break
    return elos


def _worth(winner: float, loser: float) -> float:
    """Return what a win is worth, which is the chance that it would have been a loss."""
    return 1 / (1 + 10 ** ((winner - loser) / 400))
