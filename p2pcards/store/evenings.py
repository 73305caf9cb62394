"""Evenings in the data folder: the one going on at each table, and each one that was won."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from p2pcards.base.files import read_at_most, write_whole
from p2pcards.base.keys import digest
from p2pcards.base.words import Words
from p2pcards.games.records import BadRecord, Record
from p2pcards.store.home import BadHome, writing_in
from p2pcards.store.record_files import read_record, write_record
from p2pcards.store.summaries import LeftOut
from p2pcards.table.core.effects import StoredEvening
from p2pcards.table.core.events import EveningWon
from p2pcards_protocol.text import clean_name, plain_code, table_id

FORMAT = 1
WIN_FORMAT = 1
_MOST_BYTES = 64_000_000

_UNREADABLE = Words("Cannot read {path}: {why}. The score comes back if another laptop has it.")
_DAMAGED = Words("{path} is damaged. The score comes back if another laptop has it.")
_NEWER = Words("{path} is from a newer p2pcards. Upgrade, to go on with the evening in it.")
_WIN_DAMAGED = Words("Left out {file}: it is damaged, or cannot be read.")
_WIN_NEWER = Words("Left out {file}: a newer p2pcards wrote it. Upgrade p2pcards.")


class EveningFiles:
    """The evening at one table with one code, whichever name this machine plays or watches under.

    Its records are kept beside it, to prove its results to other peers.
    """

    def __init__(self, home: Path, table: str, code: str | None) -> None:
        self._home = home
        name = digest("evening file", table_id(table).encode(), plain_code(code or ""))[:8].hex()
        self._path = home / "evenings" / f"{name}.json"

    def read(self) -> StoredEvening | None:
        """Read the evening, if there is one. Raises BadHome."""
        path = self._path
        try:
            data = read_at_most(path, _MOST_BYTES)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise BadHome(_UNREADABLE.filled(path=path, why=error.strerror or error)) from None
        with suppress(ValueError, TypeError, KeyError, RecursionError, msgspec.ValidationError):
            stored = json.loads(data)
            version = msgspec.convert(stored["format"], int)
            if version > FORMAT:
                raise BadHome(_NEWER.filled(path=path))
            if version == FORMAT:
                return msgspec.convert(stored, StoredEvening)
        raise BadHome(_DAMAGED.filled(path=path))

    def write(self, evening: StoredEvening) -> None:
        """Replace the evening. Raises BadHome."""
        text = msgspec.json.encode({"format": FORMAT, **msgspec.structs.asdict(evening)})
        with writing_in(self._home):
            self._path.parent.mkdir(mode=0o700, exist_ok=True)
            write_whole(self._path, text + b"\n", private=True)

    def keep_record(self, game: bytes, record: Record) -> None:
        """Keep the record of one of the evening's games. Raises BadHome."""
        with writing_in(self._home):
            self._path.parent.mkdir(mode=0o700, exist_ok=True)
            write_record(record, _record_path(self._home, game))


def find_evening_record(home: Path, game: bytes) -> Record | None:
    with suppress(BadRecord):
        return read_record(_record_path(home, game))
    return None


def _record_path(home: Path, game: bytes) -> Path:
    return home / "evenings" / f"{game.hex()}.jsonl"


class Win(NamedTuple):
    evening: str
    winner: str


def read_wins(home: Path) -> Iterator[Win | LeftOut]:
    """Read who won each evening."""
    for path in sorted(home.glob("wins/[!.]*.json")):
        why = _WIN_DAMAGED
        with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
            stored = json.loads(read_at_most(path, _MOST_BYTES))
            if stored["format"] == WIN_FORMAT:
                yield Win(stored["evening"] + "", clean_name(stored["winner"] + ""))
                continue
            if stored["format"] > WIN_FORMAT:
                why = _WIN_NEWER
        yield LeftOut(why.filled(file=path))


def keep_win(home: Path, table: str, won: EveningWon) -> Win:
    """Store the end of an evening for good. Raises BadHome.

    The two sides of a split may each end one evening, so the file is named for the winner too.
    """
    winner = digest("winner", won.winner.key or won.winner.name.encode())[:4]
    win = {
        "format": WIN_FORMAT,
        "evening": won.evening.hex(),
        "table": table,
        "finished": datetime.now().astimezone().isoformat(timespec="milliseconds"),
        "winner": won.winner.name,
        "scores": [
            {"name": score.name, "points": score.points, "wins": score.wins, "games": score.games}
            for score in won.scores
        ],
    }
    path = home / "wins" / f"{won.evening.hex()}-{winner.hex()}.json"
    with writing_in(home):
        path.parent.mkdir(exist_ok=True)
        write_whole(path, msgspec.json.encode(win) + b"\n")
    return Win(won.evening.hex(), won.winner.name)
