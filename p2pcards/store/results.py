"""Finished games in the data folder, and the ids of games that a key knows to be over."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Self

import msgspec

from p2pcards.base.files import write_whole
from p2pcards.base.keys import digest
from p2pcards.base.words import Words
from p2pcards.games.game import Json
from p2pcards.games.records import BadRecord, Record
from p2pcards.store.home import Profile, writing_in
from p2pcards.store.record_files import read_record, write_record
from p2pcards.table.core.events import GameStarted
from p2pcards_protocol.text import clean_name

KEPT_FORMAT = 1
OVER_FORMAT = 1
GAMES_REMEMBERED = 64
_FOLDER = "games"


@dataclass(frozen=True, slots=True)
class Occasion:
    """Where and how a game was played, which its record does not say."""

    table: str
    evening: str | None
    people: list[int]
    """The seats that were dealt to people, and not to bots of any kind."""
    practice: bool

    @classmethod
    def of(cls, table: str, start: GameStarted) -> Self:
        evening = start.evening.hex() if start.evening else None
        return cls(table, evening, sorted(start.people), bool(start.options.practice))


@dataclass(frozen=True, slots=True)
class KeptGame:
    """`name` is the one that this machine played under; `you` is None for a game watched."""

    record: Record
    id: str
    name: str
    you: int | None
    finished: datetime
    occasion: Occasion | None
    """Release 0.2.0 kept none."""


def keep_game(
    profile: Profile,
    game_id: bytes,
    record: Record,
    you: int | None,
    occasion: Occasion | None = None,
) -> Path:
    """Store the game as an ordinary record, with a last note of whose it is. Raises BadHome."""
    kept_id = _own_id(profile, game_id)
    with writing_in(profile.home):
        return write_kept(profile.home / _FOLDER, kept_id, profile.name, record, you, occasion)


def write_kept(
    folder: Path,
    kept_id: str,
    name: str,
    record: Record,
    you: int | None,
    occasion: Occasion | None,
) -> Path:
    """Write the record with its last note. Raises OSError."""
    finished = datetime.now().astimezone()
    note = {
        "note": "kept",
        "format": KEPT_FORMAT,
        "id": kept_id,
        "name": name,
        "you": you,
        "finished": finished.isoformat(timespec="milliseconds"),
        **(asdict(occasion) if occasion else {}),
    }
    path = folder / f"{finished:%Y-%m-%d}-{record.game}-{kept_id}.jsonl"
    folder.mkdir(exist_ok=True)
    write_record(replace(record, lines=(*record.lines, note)), path)
    return path


def find_record(profile: Profile, game_id: bytes) -> Record | None:
    """Find a game's record as its table made it, if this key finished it and it still reads."""
    for path in profile.home.glob(f"{_FOLDER}/*-{_own_id(profile, game_id)}.jsonl"):
        with suppress(BadRecord):
            record = read_kept(path).record
            return replace(record, lines=record.lines[:-1])
    return None


def _own_id(profile: Profile, game_id: bytes) -> str:
    return digest("kept game", game_id, profile.identity.key)[:8].hex()


def kept_paths(home: Path, folder: str = _FOLDER) -> list[Path]:
    # macOS leaves "._name" files beside those copied to another kind of disk.
    paths = (path for path in home.glob(f"{folder}/*.jsonl") if not path.name.startswith("."))
    return sorted(paths, key=lambda path: path.name)


def read_kept(path: Path) -> KeptGame:
    """Read a finished game from the data folder. Raises BadRecord."""
    record = read_record(path)
    note = next(reversed(list(notes(record, "kept"))), {})
    version, you = note.get("format"), note.get("you")
    last_line = len(record.lines) + 1
    if isinstance(version, int) and version > KEPT_FORMAT:
        raise BadRecord(Words("A newer p2pcards kept this game. Upgrade p2pcards."), last_line)
    seated = type(you) is int and 0 <= you < len(record.players)
    try:
        if version == KEPT_FORMAT and (seated or you is None) and isinstance(note["name"], str):
            finished = datetime.fromisoformat(note["finished"]).astimezone()
            occasion = msgspec.convert(note, Occasion) if "table" in note else None
            name = clean_name(note["name"])
            return KeptGame(record, str(note["id"]), name, you, finished, occasion)
    except (KeyError, TypeError, ValueError, OverflowError, OSError, msgspec.ValidationError):
        pass
    raise BadRecord(Words("The note that says which seat was yours is lost or damaged."), last_line)


def own_seat_in(record: Record) -> int | None:
    """Say which seat was this machine's, if the record is a kept game that it played."""
    seats = [note.get("you") for note in notes(record, "kept")]
    return next((you for you in range(len(record.players)) if [you] == seats[-1:]), None)


def notes(record: Record, kind: str) -> Iterator[Json]:
    return (line for line in record.lines if isinstance(line, dict) and line["note"] == kind)


def note_over(profile: Profile, game_id: bytes) -> None:
    """Remember that this game ended or was given up. Raises BadHome."""
    known = games_over(profile)
    if game_id not in known:
        ids = [each.hex() for each in (*known, game_id)[-GAMES_REMEMBERED:]]
        text = json.dumps({"format": OVER_FORMAT, "games": ids}) + "\n"
        with writing_in(profile.home):
            write_whole(profile.folder / "over.json", text.encode())


def games_over(profile: Profile) -> tuple[bytes, ...]:
    """List the games known to be over, oldest first. A damaged list counts as empty."""
    try:
        stored = json.loads((profile.folder / "over.json").read_bytes())
        if stored["format"] == OVER_FORMAT:
            return tuple(map(bytes.fromhex, stored["games"][-GAMES_REMEMBERED:]))
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        pass
    return ()
