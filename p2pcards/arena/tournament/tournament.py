"""Begins or resumes a tournament, and counts and keeps its games."""

import secrets
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path

from p2pcards.arena.files import RecordFolder, writing
from p2pcards.arena.plan import Plan
from p2pcards.arena.results import GameResult, PlayedGame
from p2pcards.arena.scores.totals import Totals
from p2pcards.arena.tournament.log import ContestLog
from p2pcards.arena.tournament.standings import Standing, write_games, write_standings
from p2pcards.base import advice
from p2pcards.base.files import write_whole
from p2pcards.base.words import Problem, Words, quoted

_SEED_BITS = 53  # the most that every reader of JSON keeps exact
_RECORDS, _REPORT, _STANDINGS, _GAMES = "games", "report.html", "standings.csv", "games.csv"


class Tournament:
    """A tournament as far as it has been played. With a log, it goes on from what that holds."""

    def __init__(self, plan: Plan, log: ContestLog | None) -> None:
        self.plan = plan
        self.totals = Totals(plan)
        self.batches_done = 0
        self.records: RecordFolder | None = None
        self._log = log
        self._batch: list[GameResult] = []
        if log:
            for batch in log.batches(plan):
                self._count(batch)
            self.records = RecordFolder(log.folder / _RECORDS, plan, advice.GIVE_OTHER_CONTEST)

    def add(self, played: PlayedGame) -> None:
        """Take in a game. It is kept and counted once its batch is whole."""
        self._batch.append(played.result)
        if played.ends_batch:
            if self._log:
                self._log.append(self._batch)
            self._count(self._batch)
            self._batch = []

    def write_files(self, ranked: list[Standing], report: str) -> Path:
        """Write the CSV files and the report beside the log, and return the report's path."""
        assert self._log is not None
        assert self.records is not None
        folder, results = self._log.folder, chain.from_iterable(self._log.batches(self.plan))
        write_standings(folder / _STANDINGS, ranked)
        write_games(folder / _GAMES, self.plan, results, self.records)
        with writing(path := folder / _REPORT):
            write_whole(path, report.encode())
        return path

    def _count(self, batch: list[GameResult]) -> None:
        self.batches_done += 1
        for result in batch:
            self.totals.add(result)


@contextmanager
def open_tournament(plan: Plan, seed: int | None, folder: Path | None) -> Iterator[Tournament]:
    """Begin a tournament, or resume the one in `folder`. Without a `seed`, a new one draws it."""
    plan = replace(plan, seed=secrets.randbits(_SEED_BITS) if seed is None else seed)
    if folder is None:
        yield Tournament(plan, None)
        return
    with closing(ContestLog(folder)) as log:
        if begun := log.settings():
            seed = begun.seed if seed is None else seed
            plan = replace(plan, seed=seed, batch=plan.batch or begun.batch)
        else:
            _check_unused(folder)
        log.begin(plan)
        yield Tournament(plan, log)


def _check_unused(folder: Path) -> None:
    for name in (_RECORDS, _REPORT, _STANDINGS, _GAMES):
        if (folder / name).exists():
            raise Problem(
                Words(
                    "{path} is in the way of a new contest. Move it, or give --out another folder.",
                    path=quoted(str(folder / name), 200),
                )
            )
