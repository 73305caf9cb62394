"""The move that a screen offers a person."""

from collections.abc import Sequence
from random import Random

from p2pcards.bots.catalog import habits_for
from p2pcards.bots.core.lines import turn_line
from p2pcards.bots.core.turn import Turn
from p2pcards.bots.memory import Memory
from p2pcards.games.game import Json, Rules


def suggest(game: str, rules: Rules, you: int, view: Json, legal: Sequence[Json]) -> Json:
    """Choose a sound move at once. `legal` is not empty, but may be only a sample."""
    line = turn_line(0, game, rules, 0, you, None, view, legal, due=True)
    habits = habits_for(game)
    move = habits.simple(Turn(line, Random(0), Memory(game, rules)))
    if move is None or (move.do not in habits.sampled_kinds and move.to_json() not in legal):
        return legal[0]
    return move.to_json()
