"""Each game's habits, by the game's name. Nothing else among the bots names a game."""

from p2pcards.bots.burn.habits import BurnHabits
from p2pcards.bots.core.habits import Habits
from p2pcards.bots.egyptian.habits import EgyptianHabits

HABITS: dict[str, Habits] = {"burn": BurnHabits(), "egyptian": EgyptianHabits()}
_AT_RANDOM = Habits()


def habits_for(game: str) -> Habits:
    """Find how bots play a game. One that brings only its rules is played at random."""
    return HABITS.get(game, _AT_RANDOM)
