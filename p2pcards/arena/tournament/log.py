"""A tournament's settings and results on disk, from which a run that was killed goes on.

The file is a header, and then a line for each batch in the schedule's order. A batch is kept whole
or not at all, since its games share their bots' processes.
"""

import codecs
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Annotated, Self, TypeVar

import msgspec
from filelock import FileLock, Timeout

from p2pcards.arena.files import writing
from p2pcards.arena.plan import MOST_GAMES_A_BATCH, Batch, Plan, Schedule
from p2pcards.arena.results import GameResult
from p2pcards.base.files import write_whole
from p2pcards.base.words import Problem, Words, quoted
from p2pcards.games.game import Rules

FORMAT = 1
FILE_NAME = "contest.jsonl"
_MOST_LINE_BYTES = 16_000_000

_Read = TypeVar("_Read")


class _Versioned(msgspec.Struct):
    format: int


class ContestSettings(_Versioned):
    """All that decides the games."""

    game: str
    entries: list[tuple[str, str]]
    players: int
    games: int
    rules: Rules
    seed: int
    max_moves: int
    batch: Annotated[int, msgspec.Meta(ge=1, le=MOST_GAMES_A_BATCH)]
    start_time: float
    move_time: float
    game_time: float | None

    @classmethod
    def of(cls, plan: Plan) -> Self:
        entries = [  # a file's name need not be UTF-8
            (entry.name, str(entry.strategy).encode(errors="backslashreplace").decode())
            for entry in plan.entries
        ]
        return cls(
            format=FORMAT,
            game=plan.game,
            entries=entries,
            players=plan.players,
            games=plan.games,
            rules=plan.rules,
            seed=plan.seed,
            max_moves=plan.max_moves,
            batch=Schedule(plan).batch,
            start_time=plan.limits.start_s,
            move_time=plan.limits.move_s,
            game_time=plan.limits.game_s,
        )


class _BatchLine(msgspec.Struct):
    games: list[GameResult]


class ContestLog:
    """Only one process has a folder's log open. Everything here raises Problem."""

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

    def settings(self) -> ContestSettings | None:
        """Those of the contest that was begun here, if any was."""
        if not self._path.exists() or (first := next(self._lines(), None)) is None:
            return None
        number, line, _ = first
        if self._decode(number, line, _Versioned).format > FORMAT:
            raise Problem(
                Words(
                    "{path} is from a newer program. Upgrade p2pcards.",
                    path=quoted(str(self._path), 200),
                )
            )
        return self._decode(number, line, ContestSettings)

    def begin(self, plan: Plan) -> None:
        """Start the plan's log, or check that the one here is of the same plan."""
        wanted, found = ContestSettings.of(plan), self.settings()
        if found is None:
            with writing(self._path):  # private, since the seed tells every card
                write_whole(self._path, msgspec.json.encode(wanted) + b"\n", private=True)
            return
        for key in wanted.__struct_fields__:
            if getattr(found, key) != getattr(wanted, key):
                was = msgspec.json.encode(getattr(found, key)).decode()
                raise Problem(
                    Words(
                        "The contest in {folder} was begun with other settings: {key} was {was}. "
                        "Give the same ones to resume it, or choose another folder.",
                        folder=quoted(str(self.folder), 200),
                        key=key,
                        was=Words("another") if key == "seed" else was[:1000],
                    )
                )

    def batches(self, plan: Plan) -> Iterator[list[GameResult]]:
        """The results so far. A last line that a kill cut short is removed."""
        schedule = Schedule(plan)
        due = schedule.batches()
        for number, line, offset in islice(self._lines(), 1, None):
            try:
                games = self._decode(number, line, _BatchLine).games
            except Problem:
                if line.endswith(b"\n") or len(line) >= _MOST_LINE_BYTES:
                    raise
                with writing(self._path), self._path.open("r+b") as file:
                    file.truncate(offset)
                return
            if not _are_games_of(games, next(due, None), schedule):
                raise self._damaged(number)
            yield games

    def append(self, games: list[GameResult]) -> None:
        with writing(self._path), self._path.open("a+b") as file:
            file.seek(-1, 2)
            gap = b"" if file.read(1) == b"\n" else b"\n"
            file.write(gap + msgspec.json.encode(_BatchLine(games)) + b"\n")

    def _lines(self) -> Iterator[tuple[int, bytes, int]]:
        """Each line that is not blank, with its number and where it starts."""
        with self._path.open("rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(_MOST_LINE_BYTES), b""), 1):
                if line.strip():
                    yield number, line.removeprefix(codecs.BOM_UTF8), file.tell() - len(line)

    def _decode(self, number: int, line: bytes, kind: type[_Read]) -> _Read:
        try:
            return msgspec.json.decode(line, type=kind)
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


def _are_games_of(games: list[GameResult], batch: Batch | None, schedule: Schedule) -> bool:
    if batch is None or [game.number for game in games] != list(batch.numbers):
        return False
    return all(
        tuple(seat.entry for seat in game.seats) == schedule.seats(game.number) for game in games
    )
