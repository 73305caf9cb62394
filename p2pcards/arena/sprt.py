"""Says when a match of two has shown which is stronger, or that neither is by much.

Two of Wald's sequential tests run side by side, each of "equal" against "this one leads by the
margin". A whole deal is one observation, and its score is taken to be normally distributed.
"""

from math import log
from typing import Literal

from p2pcards.arena.bounds import ScoreByDeal, design_effect

SprtVerdict = Literal["first", "second", "even"]

SPRT_GAMES_A_BATCH = 25
"""The test is made only between batches, when every deal has been played both ways."""
_FALSE_LEAD = 0.025  # for each of the two, so 5% in all
_MISSED_LEAD = 0.05
_LEADS = log((1 - _MISSED_LEAD) / _FALSE_LEAD)
_DOES_NOT_LEAD = log(_MISSED_LEAD / (1 - _FALSE_LEAD))


def sprt_verdict(points: ScoreByDeal, margin_elo: float) -> SprtVerdict | None:
    """From the first strategy's points. None means play on."""
    if not points.chances:
        return None
    # One more win and one more loss, so that a clean sweep has a variance too.
    tempered = (points.score + 1) / (points.chances + 2)
    independent = points.chances * tempered * (1 - tempered)
    variance = independent * design_effect([points], independent) / points.chances**2
    margin, lead = 1 / (1 + 10 ** (-margin_elo / 400)) - 0.5, points.share - 0.5
    first, second = (margin * (each - margin / 2) / variance for each in (lead, -lead))
    if first >= _LEADS:
        return "first"
    if second >= _LEADS:
        return "second"
    return "even" if max(first, second) <= _DOES_NOT_LEAD else None
