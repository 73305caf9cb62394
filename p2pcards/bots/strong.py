"""The strongest built-in strategy. It knows only what its seat has seen."""

from p2pcards.bots.burn.strong import best_arrangement, best_play
from p2pcards.bots.egyptian.strong import should_bury
from p2pcards.bots.simple import simple
from p2pcards.bots.turn import Turn
from p2pcards.games.egyptian.game import TAPS
from p2pcards.games.moves import Move


def strong(turn: Turn) -> Move | None:
    """Think again about `simple`'s move, wherever the hidden cards could change it."""
    move = simple(turn)
    if move is None or len(turn.moves) == 1:
        return move
    if move.do == "arrange":
        return best_arrangement(turn)
    if move.do == "play":
        return best_play(turn)
    if move.do == "flip" and should_bury(turn):
        return TAPS[turn.you]
    return move
