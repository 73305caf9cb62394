"""The built-in strategies, for any game. Each knows only what its seat has seen."""

from p2pcards.bots.catalog import habits_for
from p2pcards.bots.core.habits import random
from p2pcards.bots.core.turn import BuiltIn, Turn
from p2pcards.games.moves import Move


def careless(turn: Turn) -> Move | None:
    return habits_for(turn.game).careless(turn)


def simple(turn: Turn) -> Move | None:
    return habits_for(turn.game).simple(turn)


def strong(turn: Turn) -> Move | None:
    return habits_for(turn.game).strong(turn)


def expert(turn: Turn) -> Move | None:
    return habits_for(turn.game).expert(turn)


BUILT_IN: dict[str, BuiltIn] = {
    "random": random,
    "simple": simple,
    "strong": strong,
    "expert": expert,
}
"""Those that `--strategy` can name."""

AT_LEVEL: dict[str, BuiltIn] = {
    "easy": careless,
    "medium": simple,
    "hard": strong,
    "expert": expert,
}


def searches(strategy: BuiltIn, game: str) -> bool:
    """Say whether it must see every move, and may think for long."""
    return strategy in (strong, expert) and habits_for(game).memory is not None
