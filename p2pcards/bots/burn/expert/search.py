"""The expert's move: the network's best, unless playouts show that a close second is better."""

from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from p2pcards.bots.burn.expert.judge import Judge, Position, Question
from p2pcards.bots.burn.expert.network import Layers
from p2pcards.bots.burn.expert.playouts import play_out
from p2pcards.bots.core.turn import Turn
from p2pcards.games.burn.game import Burn
from p2pcards.games.moves import Move

# Work is counted in guesses and moves, never in time, so that a seed repeats its game.
_SEARCHED_STOCK = 4  # with more to draw, luck drowns what a few playouts could tell
_MOST_CANDIDATES = 3
_CLOSE = 0.05
_GUESSES = 40
_DEPTH = 6
_NETWORK_ERROR = 0.025  # the standard error of its gap between two moves

_LONG_GAME_A_HAND = 100
_RESTLESSNESS = 1e-4
_MOST_NOISE = 0.04


@cache
def _threads() -> ThreadpoolController:
    return ThreadpoolController()


def expert_move(turn: Turn, layers: Layers) -> Move | None:
    if not turn.due or len(turn.moves) == 1:
        return turn.moves[-1] if turn.moves else None  # a jump has every card that it may
    # These matrices are so small that more threads would only wait for each other.
    with _threads().limit(limits=1):
        return _best_move(turn, layers)


def _best_move(turn: Turn, layers: Layers) -> Move:
    position = _guess(turn)
    game = position.game
    judge = Judge(layers, game.players, game.rules)
    moves = judge.options(game, turn.you)
    if len(moves) == 1:
        return moves[0]
    chances = np.array(judge.chances([Question(position, turn.you, moves)])[0])
    overtime = turn.seq - _LONG_GAME_A_HAND * len(game.hands)
    if overtime > 0:
        # Two players who always make their best move can hand the same cards round for ever.
        # So it takes the pile only if it must, and strays a little more with each move.
        noise = min(overtime * _RESTLESSNESS, _MOST_NOISE)
        chances += [turn.rng.gauss(0, noise) - (move.do == "pickup") for move in moves]
    order = np.argsort(-chances, kind="stable")[:_MOST_CANDIDATES]
    close = order[chances[order] > chances[order[0]] - _CLOSE]
    if len(close) == 1 or game.laying_out or len(game.stock) > _SEARCHED_STOCK or overtime > 0:
        return moves[int(order[0])]

    # A bigger ring makes each guess dearer, and each playout longer.
    guesses = [_guess(turn) for _ in range(max(8, 2 * _GUESSES // len(game.hands)))]
    results = play_out(judge, guesses, [moves[at] for at in close], _DEPTH, turn.rng)
    gains, expected = results - results[0], chances[close] - chances[close[0]]
    # Weigh the two estimates of each gap by their precision.
    trust = _NETWORK_ERROR**2 / (_NETWORK_ERROR**2 + gains.var(axis=1) / len(guesses))
    return moves[int(close[np.argmax(expected + trust * (gains.mean(axis=1) - expected))])]


def _guess(turn: Turn) -> Position:
    game = turn.guess()
    assert isinstance(game, Burn)
    return Position(game, turn.game_memory().public)
