"""Keeps a tournament on disk, so that it can be resumed after a kill and extended once finished.

Each round is a header line, and then a line for each batch in its schedule's order. A batch is kept
whole or not at all, since its games share their bots' processes. Format 1 is a single round whose
header lacks the last three keys.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import comb
from pathlib import Path
from typing import Annotated, NamedTuple, Self, TypeVar

import msgspec
from filelock import FileLock, Timeout
from msgspec import Meta

from p2pcards.arena.files import writing
from p2pcards.arena.plan import MOST_GAMES_A_BATCH, Batch, Entry, Group, Plan, Schedule, TimeLimits
from p2pcards.arena.results import GameResult
from p2pcards.arena.tournament.entries import MOST_ENTRIES, MOST_GROUPS
from p2pcards.base.files import write_whole
from p2pcards.base.words import Problem, Words, quoted
from p2pcards.games.catalog import find_game
from p2pcards.games.game import Rules
from p2pcards.games.records import BLANKS

FORMAT = 2
FILE_NAME = "contest.jsonl"
_MOST_LINE_CHARS = 16_000_000

_Read = TypeVar("_Read")
Hashes = dict[str, str]
"""The SHA-256 of each of an entry's files, by its name."""


class _Versioned(msgspec.Struct):
    format: int


class RoundHeader(_Versioned):
    """All that decides a round's games. It lists the entries of earlier rounds first."""

    game: str
    entries: Annotated[list[tuple[str, str]], Meta(max_length=MOST_ENTRIES)]
    players: Annotated[int, Meta(ge=2)]
    games: Annotated[int, Meta(ge=1, le=10**9)]
    """What each group has played by the end of this round, with the earlier rounds."""
    rules: Rules
    seed: int
    max_moves: int
    batch: Annotated[int, Meta(ge=1, le=MOST_GAMES_A_BATCH)]
    start_time: float
    move_time: float
    game_time: float | None
    gauntlet: Annotated[int, Meta(ge=0)] | None = None
    code: list[Hashes] = []
    """For each entry, unless the round was played in format 1."""
    unhashed_games: int = 0
    """How many of the tournament's games were played before any `code` was kept."""

    @classmethod
    def of(cls, plan: Plan) -> Self:
        return cls(
            format=FORMAT,
            game=plan.game,
            entries=[(entry.name, _storable(entry.strategy)) for entry in plan.entries],
            players=plan.players,
            games=plan.games,
            rules=plan.rules,
            seed=plan.seed,
            max_moves=plan.max_moves,
            batch=Schedule(plan).batch,
            start_time=plan.limits.start_s,
            move_time=plan.limits.move_s,
            game_time=plan.limits.game_s,
            gauntlet=plan.gauntlet,
            code=[{_storable(f.name): f.sha256 for f in entry.code} for entry in plan.entries],
        )

    def plan(self, played: Mapping[Group, int]) -> Plan:
        return Plan(
            game=self.game,
            entries=tuple(Entry(name, strategy) for name, strategy in self.entries),
            players=self.players,
            games=self.games,
            rules=self.rules,
            seed=self.seed,
            max_moves=self.max_moves,
            limits=TimeLimits(self.start_time, self.move_time, self.game_time),
            batch=self.batch,
            gauntlet=self.gauntlet,
            played=played,
        )


class Round(NamedTuple):
    header: RoundHeader
    plan: Plan

    def played_by_its_end(self) -> Counter[Group]:
        own = {group: len(numbers) for group, numbers in Schedule(self.plan).numbers.items()}
        return Counter(self.plan.played) + Counter(own)


class _BatchLine(msgspec.Struct):
    games: list[GameResult]


class ContestLog:
    """A folder's `contest.jsonl`, which one process has open at a time. Raises Problem."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._path = folder / FILE_NAME
        self._lock = FileLock(folder / ".lock", timeout=0)
        with writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            try:
                self._lock.acquire()
            except Timeout:
                raise Problem(
                    Words(
                        "Another tournament is running in {folder}. Wait for it, or end it.",
                        folder=quoted(str(folder), 200),
                    )
                ) from None

    def close(self) -> None:
        self._lock.release()

    def read(self) -> Iterator[Round | list[GameResult]]:
        """Yield each round and then its batches. A last batch that a kill cut short is left out."""
        latest = None
        batches: Iterator[Batch] = iter(())
        for number, line in self._lines():
            if (due := next(batches, None)) is None:
                yield (latest := self._read_round(number, line, latest))
                schedule = Schedule(latest.plan)
                batches = schedule.batches()
                continue
            try:
                games = self._decode(number, line, _BatchLine).games
            except Problem:
                if line.endswith("\n") or len(line) >= _MOST_LINE_CHARS:
                    raise
                return
            seated = [(game.number, tuple(seat.entry for seat in game.seats)) for game in games]
            if seated != [(each, schedule.seats(each)) for each in due.numbers]:
                raise self._damaged(number)
            yield games

    def rewrite(self, rounds: Sequence[Round]) -> None:
        """Write the file whole in today's format, with these headers and the batches so far."""
        headers = (_line(msgspec.structs.replace(each.header, format=FORMAT)) for each in rounds)
        lines = [
            next(headers, b"") if isinstance(item, Round) else _line(_BatchLine(item))
            for item in self.read()
        ]
        with writing(self._path):  # private, since a seed tells every card
            write_whole(self._path, b"".join([*lines, *headers]), private=True)

    def append(self, games: list[GameResult]) -> None:
        with writing(self._path), self._path.open("ab") as file:
            file.write(_line(_BatchLine(games)))

    def _lines(self) -> Iterator[tuple[int, str]]:
        """Yield each line that is not blank, with its number."""
        if not self._path.exists():
            return
        with self._path.open(encoding="utf-8", errors="replace") as file:
            for number, line in enumerate(iter(lambda: file.readline(_MOST_LINE_CHARS), ""), 1):
                if line.strip(BLANKS):
                    yield number, line

    def _read_round(self, number: int, line: str, before: Round | None) -> Round:
        if self._decode(number, line, _Versioned).format > FORMAT:
            raise Problem(
                Words(
                    "{path} is from a newer program. Upgrade p2pcards.",
                    path=quoted(str(self._path), 200),
                )
            )
        header = self._decode(number, line, RoundHeader)
        count = len(header.entries)
        if (
            not 0 < comb(count, header.players) <= MOST_GROUPS
            or len(header.code) not in (0, count)
            or (header.gauntlet or 0) >= count
            or (before and count < len(before.header.entries))
        ):
            raise self._damaged(number)
        try:  # a setting that came later has its default
            header.rules = find_game(header.game).settle_rules(header.players, header.rules)
        except Problem:
            raise self._damaged(number) from None
        return Round(header, header.plan(before.played_by_its_end() if before else {}))

    def _decode(self, number: int, line: str, kind: type[_Read]) -> _Read:
        try:
            return msgspec.json.decode(line.strip(BLANKS), type=kind)
        except (ValueError, RecursionError, msgspec.DecodeError):
            raise self._damaged(number) from None

    def _damaged(self, number: int) -> Problem:
        return Problem(
            Words(
                "Line {line} of {path} is not as a tournament wrote it, in UTF-8 with one object "
                "a line. Restore the file, or delete from that line on to play those games again.",
                line=number,
                path=quoted(str(self._path), 200),
            )
        )


def _line(value: msgspec.Struct) -> bytes:
    return msgspec.json.encode(value) + b"\n"


def _storable(text: object) -> str:
    """Escape what JSON cannot hold, since a file's name need not be UTF-8."""
    return str(text).encode(errors="backslashreplace").decode()
