"""One run of training, from its file and back to it."""

import time
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from p2pcards.base.words import Words, advised
from p2pcards.bots.burn.expert.features import Array
from p2pcards.bots.burn.expert.weights import (
    BadWeights,
    Weights,
    read_weights,
    write_weights,
)
from p2pcards.bots.core.learning import Point, Table
from p2pcards.rl.burn.training.learner import Learner, gradients, new_layers
from p2pcards.rl.burn.training.self_play import SelfPlay
from p2pcards.rl.burn.training.strength import strength
from p2pcards.rl.burn.training.tables import RANDOM_TABLES, USUAL_TABLES, random_table

_GAMES = 4096
_MOST_GAMES_TOGETHER = 1024  # more would not fit in a core's cache
_BATCH = 2048
_FIRST_RATE, _LAST_RATE = 1.5e-3, 1e-4
_ROUNDS_A_RANDOM_TABLE = 6
_POINTS = 20
_MOST_SECONDS_UNSAVED = 180


@dataclass(frozen=True, slots=True)
class Progress:
    seconds: float
    games: int
    saved: Point | None
    """The curve's new point, if the file has just been written."""


class Run:
    """Training for one table, or with None for a mix. It goes on from the file if there is one."""

    def __init__(self, path: Path, table: Table | None) -> None:
        """Raises BadWeights if the file is anything but an earlier run's for the same table."""
        self._path, self._table = path, table
        self._luck = np.random.default_rng()
        try:
            weights = read_weights(path) if path.exists() else None
        except BadWeights as bad:
            step = Words("It is left as it is: write to another file.")
            raise BadWeights(advised(bad.words, step)) from None
        if weights and weights.table != table:
            raise BadWeights(
                Words(
                    "{path} was trained for other rules or players. Give those again to go on "
                    "with it, or write to another file.",
                    path=str(path),
                )
            )
        self.curve = weights.curve if weights else []
        self._learner = Learner(weights.layers() if weights else new_layers(self._luck))
        self._rounds = 0

    def train(self, seconds: float, jobs: int) -> Generator[Progress, None, None]:
        """Train until the file has had this long in all. Raises BadWeights."""
        if not self.curve:
            yield self._save(0, 0, 0, 0)
        start, tables = self.curve[-1], self._seat_tables()
        now, games, moves = start.seconds, start.games, start.moves
        began, cpu_began = time.monotonic() - now, time.process_time() - start.cpu_seconds
        between_saves = min(seconds / _POINTS, _MOST_SECONDS_UNSAVED)
        with threadpool_limits(1), ThreadPoolExecutor(jobs) as pool:
            while now < seconds:
                rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * now / seconds
                played = list(pool.map(lambda table: table.play(self._learner.layers), tables))
                inputs = np.concatenate([samples.inputs for samples in played])
                targets = np.concatenate([samples.targets for samples in played])
                self._learn(inputs, targets, rate, pool, jobs)
                self._change_a_table(tables)
                games += sum(samples.games for samples in played)
                moves += sum(samples.moves for samples in played)
                now = time.monotonic() - began
                if now >= min(seconds, self.curve[-1].seconds + between_saves):
                    yield self._save(now, time.process_time() - cpu_began, games, moves)
                else:
                    yield Progress(now, games, None)

    def _seat_tables(self) -> list[SelfPlay]:
        shares: list[tuple[Table, float]] = [(self._table, 1)] if self._table else []
        if not shares:
            shares = [*USUAL_TABLES, *((random_table(self._luck), 1) for _ in range(RANDOM_TABLES))]
        tables, whole = [], sum(share for _, share in shares)
        for table, share in shares:
            size = int(_GAMES * share / whole)
            parts = -(-size // _MOST_GAMES_TOGETHER)
            tables += [SelfPlay(table, size // parts, luck) for luck in self._luck.spawn(parts)]
        return tables

    def _change_a_table(self, tables: list[SelfPlay]) -> None:
        self._rounds += 1
        if self._table is None and self._rounds % _ROUNDS_A_RANDOM_TABLE == 0:
            size = tables.pop(-RANDOM_TABLES).games.size
            tables.append(SelfPlay(random_table(self._luck), size, self._luck.spawn(1)[0]))

    def _learn(
        self, inputs: Array, targets: Array, rate: float, pool: ThreadPoolExecutor, jobs: int
    ) -> None:
        def of_part(part: Array) -> list[Array]:
            return gradients(self._learner.layers, inputs[part].T, targets[part])

        order = self._luck.permutation(len(targets))
        for batch in np.array_split(order, max(1, len(order) // _BATCH)):
            parts = pool.map(of_part, np.array_split(batch, max(jobs, 2)))
            self._learner.step([np.sum(layer, axis=0) for layer in zip(*parts, strict=True)], rate)

    def _save(self, seconds: float, cpu_seconds: float, games: int, moves: int) -> Progress:
        layers = self._learner.averaged
        score = strength(layers, self._table or USUAL_TABLES[0][0])
        self.curve.append(Point(seconds, cpu_seconds, games, moves, score))
        write_weights(self._path, Weights.of(self._table, self.curve, layers))
        return Progress(seconds, games, self.curve[-1])
