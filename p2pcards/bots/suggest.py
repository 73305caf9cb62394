"""The move that a screen offers a person."""

from collections.abc import Sequence
from random import Random

from p2pcards.bots.memory import Memory
from p2pcards.bots.process.lines import turn_line
from p2pcards.bots.simple import simple
from p2pcards.bots.turn import Turn
from p2pcards.games.game import Json, Rules


def suggest(game: str, rules: Rules, you: int, view: Json, legal: Sequence[Json]) -> Json:
    """A sound move, at once. `legal` is not empty. A split may be one that it does not list."""
    line = turn_line(0, game, rules, 0, you, None, view, legal, due=True)
    move = simple(Turn(line, Random(0), Memory(game, rules)))
    if move is None or (move.do != "split" and move.to_json() not in legal):
        return legal[0]
    return move.to_json()
