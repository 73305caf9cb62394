"""How sure a share is, when the games of one deal are not independent."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

Z_95 = 1.959964
# Counted as the variance of some independent games, so that a few alike deals prove little.
_PRIOR_VARIANCE = 2.0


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

    def bounds(self) -> tuple[float, float]:
        """Wilson's, for as many independent games as these are worth."""
        worth = self.chances / design_effect([self], self.score * (1 - self.share))
        return wilson(self.share * worth, worth)


def design_effect(scores: Iterable[ScoreByDeal], independent_variance: float) -> float:
    """The variance of the scores' sum, over what it would be if each chance stood alone."""
    played = [score for score in scores if score.deals]
    # Each share was fitted to its own deals, which uses up one deal's worth of their spread.
    freedom = 1 - len(played) / (sum(score.deals for score in played) or 1)
    found = sum(score.squared_residuals for score in played)
    return (found + _PRIOR_VARIANCE) / (independent_variance * freedom + _PRIOR_VARIANCE)


def wilson(wins: float, games: float) -> tuple[float, float]:
    """The bounds within which the true win rate lies, with 95% confidence."""
    if not games:
        return 0.0, 1.0
    middle = wins + Z_95**2 / 2
    reach = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4)
    scale = games + Z_95**2
    return max(0.0, (middle - reach) / scale), min(1.0, (middle + reach) / scale)
