"""All that built-in bots need to be told of a game."""

from pathlib import Path
from random import Random
from typing import ClassVar, Protocol

from p2pcards.bots.core.reactions import MEDIAN_REACTION_S, reaction_s
from p2pcards.bots.core.turn import BuiltIn, Turn
from p2pcards.games.game import Game, Json, Rules
from p2pcards.games.moves import TAP, Move

_LONGEST_THOUGHT_S = 2.0


class GameMemory(Protocol):
    """What one seat knows of one game's hidden cards."""

    def __init__(self, rules: Rules, view: Json) -> None:
        """Start from what the view alone shows."""

    def see(self, last: Json, view: Json) -> None:
        """Take in the very next move, and the view after it."""

    def guess(self, rng: Random) -> Game:
        """Draw a whole game that agrees with all that was seen."""


class Habits:
    """A game's bots override what they can. As it stands, this plays any game at random."""

    memory: ClassVar[type[GameMemory] | None] = None
    """With one, `strong` may guess the hidden cards, and take its time."""
    sampled_kinds: ClassVar[tuple[str, ...]] = ()
    """The kinds of move of which `simple` may choose one that is legal but not listed."""

    def simple(self, turn: Turn) -> Move | None:
        """Choose a sound move, at once and with no memory. None waits."""
        return random(turn)

    def careless(self, turn: Turn) -> Move | None:
        """Choose an easy bot's move."""
        return self.simple(turn)

    def strong(self, turn: Turn) -> Move | None:
        return self.simple(turn)

    def expert(self, turn: Turn) -> Move | None:
        return self.strong(turn)

    def trained(self, path: Path) -> BuiltIn:
        """Make the expert with the network in a file, if this game's expert has one."""
        return self.expert

    def slip(self, turn: Turn, move: Move | None, level: str) -> Move | None:
        """Return what a person who meant to make the move would do."""
        return move

    def with_manners(self, turn: Turn, move: Move | None) -> Move | None:
        """Replace a move that is legal, but that people at the table would take for cheating."""
        return move

    def delay_s(self, turn: Turn, move: Move, level: str, pace_s: float) -> float:
        """Draw how long after seeing the turn a person would make the move."""
        if move.do == TAP or not turn.due:
            return reaction_s(MEDIAN_REACTION_S[level], turn.rng)
        return min(pace_s * turn.rng.uniform(1.0, 1.7), _LONGEST_THOUGHT_S)


def random(turn: Turn) -> Move | None:
    """Choose any legal move, or waiting where that is allowed, all equally likely."""
    moves = turn.moves
    count = len(moves)
    pick = int(turn.rng.random() * (count if turn.due else count + 1))
    return moves[pick] if pick < count else None
