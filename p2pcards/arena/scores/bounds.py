"""Says how sure a share of wins is, given that the games of one deal are not independent."""

from collections.abc import Collection
from dataclasses import dataclass
from math import log, sqrt
from typing import Literal

Z_95 = 1.959964
# Independent games are counted in with those seen, so that a few alike deals prove little.
_PRIOR_DEALS = 4
_LEAST_PRIOR_VARIANCE = 2.0
SprtVerdict = Literal["first", "second", "even"]

SPRT_GAMES_A_BATCH = 25
"""The test is made only between batches, when every deal has been played both ways."""
_FALSE_LEAD = 0.025  # for each of the two, so 5% in all
_MISSED_LEAD = 0.05
_LEADS = log((1 - _MISSED_LEAD) / _FALSE_LEAD)
_DOES_NOT_LEAD = log(_MISSED_LEAD / (1 - _FALSE_LEAD))


@dataclass(slots=True)
class ScoreByDeal:
    """A score out of so many chances, with the sums from which its variance by deal follows."""

    deals: int = 0
    score: float = 0.0
    chances: int = 0
    _scores_squared: float = 0.0
    _products: float = 0.0
    _chances_squared: int = 0

    def add_deal(self, score: float, chances: int) -> None:
        self.deals += 1
        self.score += score
        self.chances += chances
        self._scores_squared += score * score
        self._products += score * chances
        self._chances_squared += chances * chances

    @property
    def share(self) -> float:
        return self.score / (self.chances or 1)

    @property
    def squared_residuals(self) -> float:
        """Summed over the deals: how far each one's score is from its due at the whole share."""
        return max(0.0, self._scores_squared - self.due_products(self))

    def due_products(self, other: "ScoreByDeal") -> float:
        """Return how much of the sum of two scores' products their shares alone account for.

        Both are of the same deals. The rest of that sum is how the two vary together.
        """
        crossed = self.share * other._products + other.share * self._products
        return crossed - self.share * other.share * self._chances_squared

    @property
    def free_chances(self) -> float:
        """The chances whose spread can be seen, since the share was fitted to these very deals."""
        return self.chances - self._chances_squared / (self.chances or 1)

    def bounds(self) -> tuple[float, float]:
        """Return Wilson's bounds, for as many independent games as these are worth."""
        independent = self.score * (1 - self.share)
        worth = self.chances / design_effect([self], self.squared_residuals, independent)
        return wilson(self.share * worth, worth)


def design_effect(
    scores: Collection[ScoreByDeal],
    found: float,
    independent_variance: float,
    prior_effect: float = 1.0,
) -> float:
    """Divide the variance that was `found` in some deals by that of independent chances.

    The fewer the deals, the nearer it is to `prior_effect`.
    """
    deals = sum(score.deals for score in scores)
    if not deals:
        return prior_effect
    freedom = sum(score.free_chances for score in scores) / sum(score.chances for score in scores)
    prior = max(_PRIOR_DEALS * independent_variance / deals, _LEAST_PRIOR_VARIANCE)
    return (found + prior * prior_effect) / (independent_variance * freedom + prior)


def wilson(wins: float, games: float) -> tuple[float, float]:
    """Return the bounds within which the true win rate lies, with 95% confidence."""
    if not games:
        return 0.0, 1.0
    middle = wins + Z_95**2 / 2
    reach = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    scale = games + Z_95**2
    return max(0.0, (middle - reach) / scale), min(1.0, (middle + reach) / scale)


def sprt_verdict(points: ScoreByDeal, margin_elo: float) -> SprtVerdict | None:
    """Judge a match of two by the first one's points, or return None if it must go on.

    Two of Wald's sequential tests run side by side, each of "equal" against "this one leads by the
    margin". A whole deal is one observation, and its score is taken to be normally distributed.
    """
    if not points.chances:
        return None
    # One more win and one more loss, so that a clean sweep has a variance too.
    tempered = (points.score + 1) / (points.chances + 2)
    independent = points.chances * tempered * (1 - tempered)
    effect = design_effect([points], points.squared_residuals, independent)
    variance = independent * effect / points.chances**2
    margin, lead = 1 / (1 + 10 ** (-margin_elo / 400)) - 0.5, points.share - 0.5
    first, second = (margin * (each - margin / 2) / variance for each in (lead, -lead))
    if first >= _LEADS:
        return "first"
    if second >= _LEADS:
        return "second"
    return "even" if max(first, second) <= _DOES_NOT_LEAD else None
