"""The tables at which the shipped expert trains."""

import numpy as np

from p2pcards.bots.core.learning import Table
from p2pcards.games.burn.game import Burn
from p2pcards.games.burn.powers import POWER_KEYS
from p2pcards.games.burn.settings import PRESETS, SETTINGS
from p2pcards.games.cards import RANKS
from p2pcards.games.game import Rules
from p2pcards.games.settings import NO_RANK
from p2pcards.rl.burn.refusals import NOT_IN_BATCHES

_SIZES = (2, 2, 2, 3, 3, 3, 4, 4, 5, 5, 6, 7, 8)
_SWITCHES = [s.key for s in SETTINGS if isinstance(s.default, bool) and s.key not in NOT_IN_BATCHES]


def table_of(players: int, rules: Rules) -> Table:
    return Table(players, Burn.settle_rules(players, rules | dict.fromkeys(NOT_IN_BATCHES, False)))


USUAL_TABLES = (
    (table_of(2, {}), 7),
    (table_of(3, {}), 1),
    (table_of(4, {}), 2),
    (table_of(2, PRESETS["palace"]), 1.5),
    (table_of(2, PRESETS["shithead"]), 1.5),
)
"""Those that are always in the mix, each with its share of it."""
RANDOM_TABLES = 3
"""How many more there are at a time, each with a share of 1."""


def random_table(luck: np.random.Generator) -> Table:
    """Draw a size and rules: the defaults or a preset, with some settings changed."""
    players, starts = int(luck.choice(_SIZES)), [{}, *PRESETS.values()]
    rules: Rules = table_of(players, starts[luck.integers(len(starts))]).rules
    del rules["decks"]
    for key in _SWITCHES:
        rules[key] ^= bool(luck.random() < 0.25)
    for key in POWER_KEYS:
        if luck.random() < (0.4 if key == "reverse_card" else 0.15):
            rules = Burn.with_rule(rules, key, str(luck.choice([*RANKS, NO_RANK, NO_RANK])))
    if luck.random() < 0.2:
        rules["blind"] = int(luck.integers(4, 7))
    if luck.random() < 0.15:
        rules["decks"] = Burn.settle_rules(players, rules)["decks"] + 1
    return table_of(players, rules)
