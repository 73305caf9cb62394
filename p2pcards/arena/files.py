"""Writes simulated games' records and transcripts."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from p2pcards.arena.plan import Plan, Schedule
from p2pcards.arena.results import PlayedGame
from p2pcards.base import advice
from p2pcards.base.files import write_whole
from p2pcards.base.words import Problem, Words, quoted

TRANSCRIPT_HEADER = b'{"format":1,"kind":"transcript"}\n'


@contextmanager
def writing(path: Path, step: Words = advice.GIVE_OTHER_CONTEST) -> Iterator[None]:
    """Turn an OSError into a Problem, which advises that step."""
    try:
        yield
    except OSError as error:
        raise Problem(
            Words(
                "Cannot write {path}: {why}. {advice}",
                advice=step,
                path=quoted(str(path), 200),
                why=error.strerror or error,
            )
        ) from None


def record_name(game: str, number: int, schedule: Schedule) -> str:
    """Name a game's record by its number, and never after an entry."""
    return f"{game}-{number + 1:0{len(str(schedule.end))}}.jsonl"


class RecordFolder:
    """Keeps each game's record in a file of its own."""

    def __init__(self, folder: Path, plan: Plan, step: Words) -> None:
        self._folder = folder
        self._step = step
        self._game = plan.game
        self._schedule = Schedule(plan)
        with writing(folder, step):
            folder.mkdir(parents=True, exist_ok=True)

    def path_of(self, number: int) -> Path:
        return self._folder / record_name(self._game, number, self._schedule)

    def keep(self, played: PlayedGame) -> None:
        assert played.record is not None
        with writing(path := self.path_of(played.result.number), self._step):
            write_whole(path, played.record.encode(), sync=False)  # its seed can make it again


class Transcript:
    """Keeps every line to and from the bots' processes."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with writing(path, advice.GIVE_OTHER_TRANSCRIPT):
            self._file = path.open("wb", buffering=0)
            self._file.write(TRANSCRIPT_HEADER)

    def keep(self, played: PlayedGame) -> None:
        with writing(self._path, advice.GIVE_OTHER_TRANSCRIPT):
            self._file.write(b"".join(played.transcript))

    def close(self) -> None:
        self._file.close()
