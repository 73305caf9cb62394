"""Paired playouts: each move is tried on the same guesses at the hidden cards.

The network then plays every seat, each by what that seat would see. All the games go forward
together, so that it is asked once for each step of them all.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

import numpy as np

from p2pcards.bots.burn.expert.features import Array
from p2pcards.bots.burn.expert.judge import Judge, Position, Question
from p2pcards.games.burn.game import Burn
from p2pcards.games.moves import STOP, Move

_USUAL_MOVES_A_HAND = 60
_NOISE_A_MOVE = 3e-4
_MOST_NOISE = 0.04
_MOST_MOVES_PAST_DEPTH = 200


def restlessness(moves_made: int, game: Burn) -> float:
    """Return how much noise to add to the values of moves, which grows as a game drags on.

    Two players who always make their best move can hand the same cards round for ever.
    """
    overtime = moves_made - _USUAL_MOVES_A_HAND * len(game.hands)
    return min(max(overtime, 0) * _NOISE_A_MOVE, _MOST_NOISE)


def strayed(chances: list[float], noise: float, rng: Random) -> list[float]:
    return [chance + rng.gauss(0, noise) for chance in chances] if noise else chances


@dataclass(slots=True)
class _Playout:
    position: Position
    races: int
    """Random bits, which say in turn whether each jump is quicker than the move that is due."""
    chance: float = 0


def play_out(
    judge: Judge,
    guesses: Sequence[Position],
    moves: Sequence[Move],
    depth: int,
    rng: Random,
) -> Array:
    """Return the mover's chance after each move (a row) on each guess (a column).

    A game is played for `depth` moves and on to the mover's next turn, and then valued.
    """
    you, races = moves[0].player or 0, [rng.getrandbits(64) for _ in guesses]
    playouts = []
    for move in moves:
        for guess, bits in zip(guesses, races, strict=True):
            playouts.append(_Playout(guess.copy(), bits))
            playouts[-1].position.apply(move)
    going, step = playouts, 0
    while going:
        # A player can be skipped again and again, so at last the game is placed by its cards.
        is_stuck = step > depth + _MOST_MOVES_PAST_DEPTH
        stray = partial(strayed, noise=restlessness(step, guesses[0].game), rng=rng)
        going = _step(judge, going, you, stray, is_deep=step >= depth, is_stuck=is_stuck)
        step += 1
    return np.array([playout.chance for playout in playouts]).reshape(len(moves), -1)


def _step(
    judge: Judge,
    playouts: list[_Playout],
    you: int,
    stray: Callable[[list[float]], list[float]],
    *,
    is_deep: bool,
    is_stuck: bool,
) -> list[_Playout]:
    """Make one move in each game, and return those that go on."""
    going, asked, questions = [], [], []
    for playout in playouts:
        game = playout.position.game
        if is_stuck and not game.over:
            game.apply(STOP)
        if game.places[you] is not None:
            playout.chance = share_beaten(game.places, you)
            continue
        player = game.waiting_for()[0]
        moves = _jump(playout, game) or judge.options(game, player)
        if len(moves) > 1 or (is_deep and moves[0].player == player == you):
            asked.append(playout)
            questions.append(Question(playout.position, player, moves))
        else:
            playout.position.apply(moves[0])
            going.append(playout)
    for playout, question, chances in zip(asked, questions, judge.chances(questions), strict=True):
        if is_deep and question.player == you:
            playout.chance = max(chances)
        else:
            scores = stray(chances)
            playout.position.apply(question.moves[scores.index(max(scores))])
            going.append(playout)
    return going


def _jump(playout: _Playout, game: Burn) -> Sequence[Move]:
    """Return a jump that wins its race, if there is one. Among equals, one in two does."""
    if game.contested():
        for player in range(game.players):
            if player != game.turn and (jumps := game.legal(player)):
                playout.races, is_quicker = divmod(playout.races, 2)
                if is_quicker:
                    return jumps[-1:]
    return ()


def share_beaten(places: Sequence[int | None], you: int) -> float:
    """Return the share of rivals that a player who has a place beat. A tie counts half."""
    own = places[you] or 0
    beaten = sum(1 if place is None or place > own else (place == own) / 2 for place in places)
    return (beaten - 0.5) / (len(places) - 1)
