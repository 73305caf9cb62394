"""How built-in bots play Egyptian World."""

from random import Random

from p2pcards.bots.core.habits import Habits
from p2pcards.bots.core.turn import Turn
from p2pcards.bots.egyptian.memory import EgyptianMemory
from p2pcards.bots.egyptian.reflexes import REFLEXES, shown_pattern
from p2pcards.bots.egyptian.strong import should_bury
from p2pcards.games.egyptian.game import FLIPS, TAPS
from p2pcards.games.moves import Move


class EgyptianHabits(Habits):
    memory = EgyptianMemory

    def simple(self, turn: Turn) -> Move | None:
        if shown_pattern(turn):
            return TAPS[turn.you]
        return FLIPS[turn.you] if turn.due else None

    def strong(self, turn: Turn) -> Move | None:
        move = self.simple(turn)
        if move == FLIPS[turn.you] and len(turn.moves) > 1 and should_bury(turn):
            return TAPS[turn.you]
        return move

    def slip(self, turn: Turn, move: Move | None, level: str) -> Move | None:
        return REFLEXES[level].slip(turn, move)

    def delay_s(self, move: Move, level: str, pace_s: float, rng: Random) -> float:
        return REFLEXES[level].delay_s(move, pace_s, rng)
