"""Tries a suspect move against the network's best, by paired playouts."""

from collections.abc import Collection, Iterator
from copy import deepcopy
from math import sqrt
from random import Random

import numpy as np

from p2pcards.bots.burn.expert.judge import Judge, Position
from p2pcards.bots.burn.expert.playouts import play_out
from p2pcards.bots.burn.memory import BurnMemory
from p2pcards.games.records import Record
from p2pcards.review.burn.findings import MISTAKE
from p2pcards.review.burn.first_look import Opinion

UNCONFIRMED = MISTAKE - 0.001
"""The greatest loss that is reported of a move which playouts have not shown to be worse."""
_MOVES_A_ROUND = 2000
_DEPTH = 24
_NETWORK_ERROR = 0.03  # the standard error of its gap between two moves
_SURE = 3  # standard errors
_FEWEST_ROUNDS, _MOST_ROUNDS = 3, 10


class Trial:
    def __init__(self, opinion: Opinion, memory: BurnMemory) -> None:
        """`memory` is the mover's, from just before the move."""
        self.opinion = opinion
        self.rounds = 0
        self._memory = memory
        self._rng = Random(opinion.seq)
        self._gaps = np.empty(0)

    def guesses(self, count: int) -> list[Position]:
        return [Position(self._memory.guess(self._rng), self._memory.public) for _ in range(count)]

    def play_a_round(self, judge: Judge) -> None:
        guesses = self.guesses(_MOVES_A_ROUND // (2 * _DEPTH))
        moves = self.opinion.best, self.opinion.move
        best, made = play_out(judge, guesses, moves, _DEPTH, self._rng)
        self._gaps = np.append(self._gaps, best - made)
        self.rounds += 1

    @property
    def _error(self) -> float:
        return float(self._gaps.std(ddof=1)) / sqrt(len(self._gaps))

    @property
    def estimate(self) -> float:
        """Weigh the network's loss and the playouts' by their precision."""
        if not self.rounds:
            return self.opinion.loss
        trust = _NETWORK_ERROR**2 / (_NETWORK_ERROR**2 + self._error**2)
        return self.opinion.loss + trust * (float(self._gaps.mean()) - self.opinion.loss)

    @property
    def is_confirmed(self) -> bool:
        return self.rounds >= _FEWEST_ROUNDS and self._gaps.mean() > _SURE * self._error

    @property
    def is_open(self) -> bool:
        """Tell whether another round could still make it a mistake, or show that it is none."""
        if not self.rounds:
            return True
        if self.rounds >= _MOST_ROUNDS or self.estimate + self._error < MISTAKE:
            return False
        return not self.is_confirmed or self.estimate - self._error < MISTAKE

    @property
    def loss(self) -> float:
        return max(0, self.estimate if self.is_confirmed else min(self.estimate, UNCONFIRMED))


def memories(record: Record, you: int, seqs: Collection[int]) -> Iterator[tuple[int, BurnMemory]]:
    """Yield what a seat remembered just before each of these moves."""
    game = record.start()
    memory = BurnMemory(game.rules, game.view(you))
    for seq, move in enumerate(record.moves[: max(seqs, default=0)], 1):
        if seq in seqs:
            yield seq, deepcopy(memory)
        game.apply(move)
        memory.see(game.last() or {}, game.view(you))
