"""Begins, resumes or extends a tournament, and counts and keeps its games.

The caller always describes the whole tournament that it wants. If the last round is unfinished,
that must be the same as before. If it is finished, whatever is missing makes a new round, with a
seed of its own, because the old seeds have been printed.
"""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import msgspec

from p2pcards.arena.files import RecordFolder, writing
from p2pcards.arena.plan import Plan, Schedule
from p2pcards.arena.results import GameResult, PlayedGame
from p2pcards.arena.scores.totals import Totals
from p2pcards.arena.tournament.entries import name_key
from p2pcards.arena.tournament.log import ContestLog, Round, RoundHeader
from p2pcards.arena.tournament.standings import Standing, write_games, write_standings
from p2pcards.base import advice
from p2pcards.base.files import write_whole
from p2pcards.base.words import Problem, Text, Words, quoted

_SEED_BITS = 53  # the most that every reader of JSON keeps exact
_RECORDS, _REPORT, _STANDINGS, _GAMES = "games", "report.html", "standings.csv", "games.csv"
_SAME_THROUGHOUT = ("game", "players", "rules", "max_moves", "start_time", "move_time", "game_time")


@contextmanager
def open_tournament(wanted: Plan, seed: int | None, folder: Path | None) -> Iterator["Tournament"]:
    """Begin a tournament, or go on with the one in `folder`. A new round draws a missing `seed`."""
    if folder is None:
        yield Tournament(wanted, seed, None)
        return
    with closing(ContestLog(folder)) as log:
        yield Tournament(wanted, seed, log)


class Tournament:
    """A tournament as far as it has been played. Raises Problem if it cannot go on as `wanted`."""

    def __init__(self, wanted: Plan, seed: int | None, log: ContestLog | None) -> None:
        self.rounds: list[Round] = []
        self.totals = Totals(wanted)
        self.batches_done = 0
        """In the last round."""
        self._log = log
        self._batch: list[GameResult] = []
        self._read_log()
        if self.rounds:
            self._go_on(self._in_stored_order(wanted), seed)
        else:
            self._check_unused()
            self._add_round(wanted, seed)
        self.totals.start_round(self.plan)
        self.records: RecordFolder | None = None
        if log and not self.is_finished:
            log.rewrite(self.rounds)
            self.records = RecordFolder(log.folder / _RECORDS, self.plan, advice.GIVE_OTHER_CONTEST)

    @property
    def plan(self) -> Plan:
        """The last round's."""
        return self.rounds[-1].plan

    @property
    def is_finished(self) -> bool:
        return self.totals.games == Schedule(self.plan).end

    @property
    def unhashed_games(self) -> int:
        """How many games were played by a release that kept no hashes of the entries' code."""
        header = self.rounds[-1].header
        return header.unhashed_games if header.code else self.totals.games

    def add(self, played: PlayedGame) -> None:
        """Take in a game. It is kept and counted once its batch is whole."""
        self._batch.append(played.result)
        if not played.ends_batch:
            return
        self._forget_outputs([seat.entry for seat in played.result.seats])
        if self._log:
            self._log.append(self._batch)
        self._count(self._batch)
        self._batch = []

    def write_files(self, ranked: Sequence[Standing], report: str) -> Path:
        """Write the CSV files and the report beside the log, and return the report's path."""
        assert self._log is not None
        write_standings(self._folder / _STANDINGS, ranked)
        write_games(self._folder / _GAMES, self._log.read(), _RECORDS)
        with writing(path := self._folder / _REPORT):
            write_whole(path, report.encode())
        return path

    def _read_log(self) -> None:
        for item in self._log.read() if self._log else ():
            if isinstance(item, Round):
                self.rounds.append(item)
                self.totals.start_round(item.plan)
                self.batches_done = 0
            else:
                self._count(item)
        if len(self.rounds) > 1 and not self.batches_done:
            self.rounds.pop()  # an extension that has no game yet binds nobody

    def _count(self, batch: list[GameResult]) -> None:
        self.batches_done += 1
        for result in batch:
            self.totals.add(result)

    def _go_on(self, wanted: Plan, seed: int | None) -> None:
        """Add a round if the last is finished and more is wanted. Otherwise take up the last."""
        last, asked = self.rounds[-1], RoundHeader.of(wanted)
        self._check_same(asked, _SAME_THROUGHOUT)
        is_new_seed = seed not in (None, *(each.plan.seed for each in self.rounds))
        more = replace(wanted, played=last.played_by_its_end())
        if self.is_finished and Schedule(more).numbers:
            self._add_round(more, seed if is_new_seed else None)
            return
        if is_new_seed:
            raise self._begun_otherwise("seed", Words("another"))
        if self.is_finished:
            if all(wanted.games != each.plan.games for each in self.rounds):
                self._check_same(asked, ["games"])
            self.rounds[-1] = Round(last.header, replace(last.plan, entries=wanted.entries))
            return
        if len(wanted.entries) > len(last.plan.entries):
            raise self._begun_otherwise("entries", ", ".join(e.name for e in last.plan.entries))
        self._check_same(asked, ["games", "gauntlet"] + (["batch"] if wanted.batch else []))
        plan = replace(wanted, seed=last.plan.seed, batch=last.plan.batch, played=last.plan.played)
        self.rounds[-1] = self._round_of(plan)

    def _add_round(self, plan: Plan, seed: int | None) -> None:
        seed = secrets.randbits(_SEED_BITS) if seed is None else seed
        self.rounds.append(self._round_of(replace(plan, seed=seed)))
        self.batches_done = 0

    def _round_of(self, plan: Plan) -> Round:
        """Describe the round to be played. An entry that has played must have the same code."""
        header = RoundHeader.of(plan)
        if self.rounds:
            header.unhashed_games = self.unhashed_games
            for entry, before in enumerate(self.rounds[-1].header.code):
                if not self.totals.entries[entry].games:
                    continue
                for file, sha256 in before.items():
                    if header.code[entry].get(file) != sha256:
                        raise self._edited(plan.entries[entry].name, file)
                header.code[entry] = before
        return Round(header, plan)

    def _forget_outputs(self, entries: list[int]) -> None:
        """Stop counting a file as an entry's code once it is seen to change as the entry plays."""
        for entry in entries:
            hashes = self.rounds[-1].header.code[entry]
            for file in self.plan.entries[entry].code:
                if file.may_be_output and file.name in hashes and file.has_changed():
                    del hashes[file.name]
                    if self._log:
                        self._log.rewrite(self.rounds)

    def _in_stored_order(self, wanted: Plan) -> Plan:
        """Put the entries that the log has first, in its order, since its results go by that."""
        stored = self.rounds[-1].header.entries
        given = [(name_key(name), strategy) for name, strategy in RoundHeader.of(wanted).entries]
        order = []
        for name, strategy in stored:
            if (name_key(name), strategy) not in given:
                raise Problem(
                    Words(
                        "The contest in {folder} has the entry {entry}. Give it as it is there, "
                        "beside any new ones, or choose another folder.",
                        folder=quoted(str(self._folder), 200),
                        entry=quoted(f"{name}={strategy}", 300),
                    )
                )
            order.append(given.index((name_key(name), strategy)))
        order += [place for place in range(len(given)) if place not in order]
        gauntlet = None if wanted.gauntlet is None else order.index(wanted.gauntlet)
        return replace(wanted, entries=tuple(wanted.entries[i] for i in order), gauntlet=gauntlet)

    def _check_same(self, asked: RoundHeader, keys: Sequence[str]) -> None:
        stored = self.rounds[-1].header
        for key in keys:
            if (was := getattr(stored, key)) != getattr(asked, key):
                if key == "gauntlet" and was is not None:
                    was = stored.entries[was][0]
                raise self._begun_otherwise(key, msgspec.json.encode(was).decode()[:1000])

    def _check_unused(self) -> None:
        for name in (_RECORDS, _REPORT, _STANDINGS, _GAMES) if self._log else ():
            if (path := self._folder / name).exists():
                raise Problem(
                    Words(
                        "{path} is in the way of a new contest. "
                        "Move it, or give --out another folder.",
                        path=quoted(str(path), 200),
                    )
                )

    def _begun_otherwise(self, key: str, was: Text) -> Problem:
        return Problem(
            Words(
                "The contest in {folder} was begun with other settings: {key} was {was}. "
                "Give the same ones to resume it, or choose another folder. "
                "Once it is finished, it can take more games and new entries.",
                folder=quoted(str(self._folder), 200),
                key=key,
                was=was,
            )
        )

    def _edited(self, name: str, file: str) -> Problem:
        return Problem(
            Words(
                "The entry {name} has changed since it played in {folder}: {file} is not the same. "
                "Put that back as it was, or choose another folder. To rate both versions, save "
                "the new one apart, and add it under another name once the contest is finished.",
                name=name,
                folder=quoted(str(self._folder), 200),
                file=quoted(file, 200),
            )
        )

    @property
    def _folder(self) -> Path:
        assert self._log is not None
        return self._log.folder
