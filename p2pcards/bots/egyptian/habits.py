"""How built-in bots play Egyptian World."""

from itertools import takewhile

from p2pcards.bots.core.habits import Habits
from p2pcards.bots.core.turn import Turn
from p2pcards.bots.egyptian.memory import EgyptianMemory
from p2pcards.bots.egyptian.reflexes import REFLEXES, shown_pattern
from p2pcards.bots.egyptian.strong import should_bury
from p2pcards.games.egyptian.game import FLIPS, TAPS
from p2pcards.games.moves import TAP, Move

_MOST_BURIED_IN_A_ROW = 2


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

    def with_manners(self, turn: Turn, move: Move | None) -> Move | None:
        """Never foul on purpose, and bury at most two cards before a flip."""
        if move is None or move.do != TAP or shown_pattern(turn):
            return move
        if not turn.due:
            return None
        may_bury = turn.rules["self_tap"] and _buried_in_a_row(turn) < _MOST_BURIED_IN_A_ROW
        return move if may_bury else FLIPS[turn.you]

    def delay_s(self, turn: Turn, move: Move, level: str, pace_s: float) -> float:
        return REFLEXES[level].delay_s(move, pace_s, turn.rng)


def _buried_in_a_row(turn: Turn) -> int:
    """Count the seat's own latest moves that buried a card."""
    own = (last for last in reversed(turn.history) if last.get("player") == turn.you)
    return len(list(takewhile(lambda last: "buried" in last, own)))
