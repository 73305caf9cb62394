"""Rates entries on Elo's scale, by the Bradley-Terry model, with the mean at 0.

All the games are taken together, so the order of play does not matter. Each rating is moved until
what its wins gain equals what its losses cost, which is the maximum of the likelihood.
"""

from collections.abc import Sequence
from math import log, sqrt
from operator import mul
from statistics import fmean
from typing import NamedTuple

from p2pcards.arena.scores.bounds import Z_95, design_effect
from p2pcards.arena.scores.totals import EntryTotals

_ELO = 400 / log(10)
_DRAWN_GAME = 0.5  # each pair is given one, so that a clean sweep has a finite rating
_SETTLED_ELO = 0.001
_MOST_ROUNDS = 500

_Points = list[dict[int, float]]
_Matrix = list[list[float]]


class Rating(NamedTuple):
    elo: float
    low: float
    high: float


def ratings_of(entries: Sequence[EntryTotals]) -> list[Rating]:
    """Rate the entries. The 95% bounds allow for every rival's rating being uncertain too."""
    count = len(entries)
    points = [
        {other: _tempered(entries, me, other) for other in range(count) if other != me}
        for me in range(count)
    ]
    elos = _fit(points)
    moved_by = _sensitivity(points, elos)
    spread = _spread_of_points(entries, elos)
    surplus = [_surplus(entries, elos, me) for me in range(count)]
    ratings = []
    for me, (entry, elo, weights) in enumerate(zip(entries, elos, moved_by, strict=True)):
        # If games were independent, weights[me] would be this rating's variance.
        found = _dot(weights, [_dot(weights, row) for row in spread]) / weights[me]
        information = (1 - 1 / count) ** 2 / weights[me]
        deals = entry.points_by_deal.values()
        effect = design_effect(deals, found * information, information, _table_effect(entry))
        reach = Z_95 * _ELO * sqrt(effect * weights[me])
        # The drawn games pull a rating toward the mean, so the bounds also reach past that.
        undrawn = elo + _ELO * _dot(weights, surplus)
        ratings.append(Rating(elo, min(elo, undrawn) - reach, max(elo, undrawn) + reach))
    return ratings


def _tempered(entries: Sequence[EntryTotals], me: int, other: int) -> float:
    """Add a drawn game to a pair's points. Those that an entry never met share one such game."""
    if other in entries[me].points:
        return entries[me].points[other] + _DRAWN_GAME
    return _DRAWN_GAME / len(entries)


def _surplus(entries: Sequence[EntryTotals], elos: list[float], me: int) -> float:
    """Return how many more points an entry really scored than the ratings expect of it."""
    return sum(
        won - (won + entries[other].points[me]) * _worth(elos[other], elos[me])
        for other, won in entries[me].points.items()
    )


def _sensitivity(points: _Points, elos: list[float]) -> _Matrix:
    """Return how far each rating moves, in log odds, for one more point to each entry.

    That is the inverse of the likelihood's curvature, among ratings whose mean is 0. The curvature
    alone has none, since all ratings can rise together. Adding 1 throughout holds the mean.
    """
    count = len(elos)
    curvature = [[1.0] * count for _ in elos]
    for me, mine in enumerate(points):
        for other, won in mine.items():
            chance = _worth(elos[me], elos[other])
            information = (won + points[other][me]) * chance * (1 - chance)
            curvature[me][me] += information
            curvature[me][other] -= information
    return [[value - 1 / count**2 for value in row] for row in _inverse(curvature)]


def _spread_of_points(entries: Sequence[EntryTotals], elos: list[float]) -> _Matrix:
    """Return the covariance of the entries' total points, as it was seen from deal to deal."""
    spread = []
    for me, entry in enumerate(entries):
        row = [entry.products.get(other, 0.0) for other in range(len(entries))]
        for group, score in entry.points_by_deal.items():
            for other in group:
                row[other] -= score.due_products(entries[other].points_by_deal[group])
        for other in entry.points:  # the drawn game counts as half a win and half a loss
            chance = _worth(elos[me], elos[other])
            variance = _DRAWN_GAME * (chance**2 + (1 - chance) ** 2)
            row[me] += variance
            row[other] -= variance
        spread.append(row)
    return spread


def _table_effect(entry: EntryTotals) -> float:
    """Return how much more an entry's points vary because a game's all follow from one place."""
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


def _dot(one: list[float], other: list[float]) -> float:
    return float(sum(map(mul, one, other)))


def _inverse(matrix: _Matrix) -> _Matrix:
    """Invert a positive definite matrix, by Gauss-Jordan elimination."""
    size = len(matrix)
    rows = [row + [float(i == j) for j in range(size)] for i, row in enumerate(matrix)]
    for i in range(size):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in rows]
        rows[i] = pivot
    return [row[size:] for row in rows]
