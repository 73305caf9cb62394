"""Burn's settings and presets, and the choices that cannot go together."""

from collections.abc import Mapping

from p2pcards.base.words import Words
from p2pcards.games.burn.powers import (
    POWER_KEYS,
    POWER_SETTINGS,
    check_one_power_each,
    powers_of_rank,
)
from p2pcards.games.settings import DECKS, NO_RANK, BadRules, Rules, Setting, Value

SETTINGS = (
    DECKS,
    Setting("blind", 3, low=3, high=6),
    Setting("two_hands", False),
    Setting("three_repeats_skip", True),
    Setting("burn_plays_again", False),
    Setting("burn_across_plays", False),
    Setting("voluntary_pickup", False),
    *POWER_SETTINGS,
    Setting("specials_in_order", False),
    Setting("lowest_starts", False),
    Setting("pickup_takes_up_card", False),
    Setting("jump_in", False),
)

_PUB_RULES: Rules = {
    "specials_in_order": True,
    "lowest_starts": True,
    "pickup_takes_up_card": True,
    "burn_plays_again": True,
    "burn_across_plays": True,
    "voluntary_pickup": True,
}
PRESETS: dict[str, Rules] = {
    "palace": _PUB_RULES | {"repeat_card": NO_RANK, "under_card": NO_RANK, "skip_card": NO_RANK},
    "shithead": _PUB_RULES | {"jump_in": True, "three_repeats_skip": False},
}


def check_together(rules: Rules) -> None:
    """Raise BadRules if two settings contradict each other."""
    check_one_power_each(rules)
    if rules["jump_in"] and rules["two_hands"]:
        raise BadRules(Words("jump_in cannot go with two_hands. Turn one of them off."))
    if rules["jump_in"] and not rules["burn_across_plays"]:
        raise BadRules(
            Words(
                "jump_in needs burn_across_plays, since a jump completes four of a kind on the "
                "pile. Turn that on too, or jump_in off."
            )
        )


def giving_way(chosen: Mapping[str, object], key: str, value: Value) -> Rules:
    """Return the other changes that this choice needs, so that nothing contradicts it."""
    if key in POWER_KEYS:
        return {other: NO_RANK for other in powers_of_rank(chosen, value) if other != key}
    if (key, value) == ("jump_in", True):
        return {"burn_across_plays": True, "two_hands": False}
    if chosen.get("jump_in") and (key, value) in (
        ("two_hands", True),
        ("burn_across_plays", False),
    ):
        return {"jump_in": False}
    return {}
