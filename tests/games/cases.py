"""All that the conformance suite is told of each game: tables to try, and what is hidden."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from p2pcards.games.catalog import GAMES
from p2pcards.games.settings import DECKS


class Case(NamedTuple):
    tables: list[tuple[int, dict]]
    """Each a number of players, and the rules chosen."""
    face_down: Callable
    """The lists in a state whose cards nobody sees."""
    held: Callable = lambda state, viewer: []
    """The lists in a state whose cards somebody sees, but not the viewer."""
    beside: Callable = lambda state, viewer: {}
    """What a player's view has that the state has not."""


def mixed_table(name, seed):
    """Draw a number of players and any mix of settings, each chosen as in a lobby."""
    game, rng, rules = GAMES[name], Random(seed), {}
    for setting in rng.sample(game.settings, len(game.settings)):
        if setting is not DECKS:
            rules = game.with_rule(rules, setting.key, rng.choice(setting.values()))
    return rng.randint(2, 5), rules


CASES = {
    "burn": Case(
        tables=[
            (2, {}),
            (5, {"burn_plays_again": True, "three_repeats_skip": False}),
            (2, {"two_hands": True, "blind": 4}),
            (3, {"decks": 3, "blind": 6, "burn_across_plays": True}),
            (3, GAMES["burn"].presets["shithead"] | {"reverse_card": "9", "decks": 2}),
            mixed_table("burn", 0),
        ],
        face_down=lambda state: [state["stock"], *(hand["blind"] for hand in state["hands"])],
        held=lambda state, viewer: [h["hand"] for h in state["hands"] if h["player"] != viewer],
    ),
    "egyptian": Case(
        tables=[
            (2, {}),
            (7, {}),
            (3, {"marriage": True, "tens": True, "foul_cards": 3}),
            (2, {"sandwiches": False, "top_bottom": True, "runs": True, "foul_cards": 2}),
            (4, GAMES["egyptian"].presets["ratscrew"] | {"foul_cards": 2}),
        ],
        face_down=lambda state: [state["buried"], *state["stacks"]],
    ),
    "tricks": Case(
        tables=[(3, {}), (2, {"decks": 2, "held": 5})],
        face_down=lambda state: [state["stock"]],
        held=lambda state, viewer: state["held"],
        beside=lambda state, viewer: {"own": [state["held"][viewer].copy()]},
    ),
}
