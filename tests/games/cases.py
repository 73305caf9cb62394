"""All that the conformance suite is told of each game: tables to try, and what is hidden."""

from collections.abc import Callable
from typing import NamedTuple


class Case(NamedTuple):
    tables: list[tuple[int, dict]]
    """Each a number of players, and the rules chosen."""
    face_down: Callable
    """The lists in a state whose cards nobody sees."""
    held: Callable = lambda state, viewer: []
    """The lists in a state whose cards somebody sees, but not the viewer."""
    beside: Callable = lambda state, viewer: {}
    """What a player's view has that the state has not."""


CASES = {
    "burn": Case(
        tables=[
            (2, {}),
            (5, {"burn_plays_again": True, "three_repeats_skip": False}),
            (2, {"two_hands": True, "blind": 4}),
            (3, {"decks": 3, "blind": 6, "burn_across_plays": True}),
            (3, {"voluntary_pickup": True}),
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
