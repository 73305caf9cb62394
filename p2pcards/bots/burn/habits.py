"""How built-in bots play Burn."""

from functools import partial
from pathlib import Path

from p2pcards.bots.burn.memory import BurnMemory
from p2pcards.bots.burn.simple import simple_move
from p2pcards.bots.burn.strong import best_arrangement, best_play
from p2pcards.bots.core.habits import Habits, random
from p2pcards.bots.core.turn import BuiltIn, Turn
from p2pcards.games.moves import Move

_CARELESS_SHARE = 0.5
_JUMPS_MISSED = {"easy": 0.6, "medium": 0.25, "hard": 0.05, "expert": 0.05}


class BurnHabits(Habits):
    memory = BurnMemory
    sampled_kinds = ("split",)

    def simple(self, turn: Turn) -> Move | None:
        return simple_move(turn)

    def careless(self, turn: Turn) -> Move | None:
        return random(turn) if turn.rng.random() < _CARELESS_SHARE else simple_move(turn)

    def strong(self, turn: Turn) -> Move | None:
        """Think again about `simple`'s move, wherever the hidden cards could change it."""
        move = simple_move(turn)
        if move is None or not turn.due or len(turn.moves) == 1:
            return move
        if move.do == "arrange":
            return best_arrangement(turn)
        return best_play(turn) if move.do == "play" else move

    def expert(self, turn: Turn) -> Move | None:
        # Imported here, so that only a process in which the expert plays loads numpy.
        from p2pcards.bots.burn.expert.search import expert_move
        from p2pcards.bots.burn.expert.weights import shipped_layers

        return expert_move(turn, shipped_layers())

    def trained(self, path: Path) -> BuiltIn:
        from p2pcards.bots.burn.expert.search import expert_move
        from p2pcards.bots.burn.expert.weights import read_weights

        return partial(expert_move, layers=read_weights(path).layers())

    def slip(self, turn: Turn, move: Move | None, level: str) -> Move | None:
        return move if turn.due or turn.rng.random() >= _JUMPS_MISSED[level] else None
