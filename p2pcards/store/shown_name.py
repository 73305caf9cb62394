"""The name that a person goes by on this machine when their command gives none."""

import json
from contextlib import suppress
from pathlib import Path

import msgspec

from p2pcards.base.files import read_at_most, write_whole
from p2pcards.store.home import writing_in
from p2pcards_protocol.limits import MAX_NAME_CHARS
from p2pcards_protocol.text import clean

FORMAT = 1
_FILE = "name.json"
_MOST_BYTES = 4096


class _Stored(msgspec.Struct):
    format: int
    name: str


def remembered_name(home: Path) -> str | None:
    """Read the name. A file that cannot be read counts as none, so the player is asked again."""
    with suppress(OSError, ValueError, RecursionError, msgspec.ValidationError):
        stored = msgspec.convert(json.loads(read_at_most(home / _FILE, _MOST_BYTES)), _Stored)
        return clean(stored.name, MAX_NAME_CHARS) or None
    return None


def remember_name(home: Path, name: str) -> None:
    """Keep the name for every later run. Raises BadHome."""
    with writing_in(home):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        stored = _Stored(FORMAT, clean(name, MAX_NAME_CHARS))
        write_whole(home / _FILE, msgspec.json.encode(stored) + b"\n")
