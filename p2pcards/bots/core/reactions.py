"""How long built-in bots take to tap."""

from math import exp
from random import Random

MEDIAN_REACTION_S: dict[str, float] = {"easy": 1.1, "medium": 0.62, "hard": 0.42, "expert": 0.42}
_FASTEST_S = 0.18
_SPREAD = 0.35


def reaction_s(median_s: float, rng: Random) -> float:
    """Skewed as people's times are: a floor, and a long tail of slow ones."""
    return _FASTEST_S + (median_s - _FASTEST_S) * exp(rng.gauss(0, _SPREAD))
