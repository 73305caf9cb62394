"""How sure a share is, when the games of one deal are not independent."""

from collections.abc import Collection
from dataclasses import dataclass
from math import sqrt

Z_95 = 1.959964
# Independent games are counted in with those seen, so that a few alike deals prove little.
_PRIOR_DEALS = 4
_LEAST_PRIOR_VARIANCE = 2.0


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
        share = self.share
        squares = self._scores_squared - 2 * share * self._products
        return max(0.0, squares + share * share * self._chances_squared)

    @property
    def free_chances(self) -> float:
        """The share was fitted to these very deals, which hides the spread of the other chances."""
        return self.chances - self._chances_squared / (self.chances or 1)

    def bounds(self) -> tuple[float, float]:
        """Wilson's, for as many independent games as these are worth."""
        worth = self.chances / design_effect([self], self.score * (1 - self.share))
        return wilson(self.share * worth, worth)


def design_effect(
    scores: Collection[ScoreByDeal], independent_variance: float, prior_effect: float = 1.0
) -> float:
    """The variance of the scores' sum, over what it would be if each chance stood alone.

    The fewer the deals, the nearer it is to `prior_effect`.
    """
    deals = sum(score.deals for score in scores)
    if not deals:
        return prior_effect
    freedom = sum(score.free_chances for score in scores) / sum(score.chances for score in scores)
    found = sum(score.squared_residuals for score in scores)
    prior = max(_PRIOR_DEALS * independent_variance / deals, _LEAST_PRIOR_VARIANCE)
    return (found + prior * prior_effect) / (independent_variance * freedom + prior)


def wilson(wins: float, games: float) -> tuple[float, float]:
    """The bounds within which the true win rate lies, with 95% confidence."""
    if not games:
        return 0.0, 1.0
    middle = wins + Z_95**2 / 2
    reach = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    scale = games + Z_95**2
    return max(0.0, (middle - reach) / scale), min(1.0, (middle + reach) / scale)
