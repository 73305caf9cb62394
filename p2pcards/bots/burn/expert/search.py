"""The expert's move: the network's best, unless playouts show that a close second is better."""

from functools import cache

import numpy as np
from threadpoolctl import ThreadpoolController

from p2pcards.bots.burn.expert.circles import times_tried
from p2pcards.bots.burn.expert.features import Array
from p2pcards.bots.burn.expert.judge import Judge, Position, Question
from p2pcards.bots.burn.expert.network import Layers
from p2pcards.bots.burn.expert.playouts import play_out, restlessness, strayed
from p2pcards.bots.core.turn import Turn
from p2pcards.games.burn.game import Burn
from p2pcards.games.moves import Move

# Work is counted in guesses and moves, never in time, so that a seed repeats its game.
_SEARCHED_STOCK = 6  # with more to draw, luck drowns what a few playouts could tell
_MOST_CANDIDATES = 4
_CLOSE = 0.08
_GUESSES = (24, 56)  # in each round
_HANDS_AT_FULL_GUESSES = 3
_FEWEST_GUESSES = 6
_DEPTH = 8
_CLEAR_LEAD = 1.5  # standard errors
_LEAST_SPREAD = 0.05  # a few guesses can all agree by chance
_COST_OF_A_CIRCLE = 0.02  # times the square of how often the move has led back here
_NETWORK_ERROR = 0.035  # the standard error of its gap between two moves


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
    [valued] = judge.chances([Question(position, turn.you, moves)])
    noise, tried = restlessness(turn.seq, game), np.array(times_tried(turn.history, moves))
    chances = np.array(strayed(valued, noise, turn.rng)) - _COST_OF_A_CIRCLE * tried**2
    order = np.argsort(-chances, kind="stable")[:_MOST_CANDIDATES]
    close = order[chances[order] > chances[order[0]] - _CLOSE]
    # A search would only lead back to the circle.
    is_circling = tried.any() or noise > _NETWORK_ERROR
    if len(close) == 1 or game.laying_out or len(game.stock) > _SEARCHED_STOCK or is_circling:
        return moves[int(order[0])]
    return _search(turn, judge, [moves[at] for at in close], chances[close], len(game.hands))


def _search(turn: Turn, judge: Judge, moves: list[Move], chances: Array, hands: int) -> Move:
    """Play the moves out in rounds, dropping after each those that are clearly behind."""
    results = np.empty((len(moves), 0))
    # A bigger ring makes each guess dearer and each playout longer. So do more choices.
    has_more_choices = turn.rules["voluntary_pickup"] or turn.rules["jump_in"]
    full = _HANDS_AT_FULL_GUESSES - bool(has_more_choices)
    for count in _GUESSES:
        fewer = max(_FEWEST_GUESSES, count * full // hands)
        guesses = [_guess(turn) for _ in range(min(count, fewer))]
        results = np.hstack([results, play_out(judge, guesses, moves, _DEPTH, turn.rng)])
        gains, expected = results - results[0], chances - chances[0]
        variance = (gains.var(axis=1) + _LEAST_SPREAD**2) / results.shape[1]
        # Weigh the two estimates of each gap by their precision.
        trust = _NETWORK_ERROR**2 / (_NETWORK_ERROR**2 + variance)
        scores = expected + trust * (gains.mean(axis=1) - expected)
        kept = np.argsort(-scores, kind="stable")[:2]
        moves, chances, results = [moves[at] for at in kept], chances[kept], results[kept]
        error = np.std(results[0] - results[1]) / np.sqrt(results.shape[1])
        if scores[kept[0]] - scores[kept[1]] >= _CLEAR_LEAD * error:
            break
    return moves[0]


def _guess(turn: Turn) -> Position:
    game = turn.guess()
    assert isinstance(game, Burn)
    return Position(game, turn.game_memory().public)
