"""Personal bests at the tapping drill. Each is a file of its own, so no two players share one."""

import json
from pathlib import Path
from typing import Annotated

import msgspec

from p2pcards.base.files import read_at_most, write_whole
from p2pcards.base.keys import digest
from p2pcards.base.words import Problem, Words
from p2pcards.store.home import BadHome, data_folder, writing_in
from p2pcards_protocol.text import table_id

FORMAT = 1
_MOST_BYTES = 4096


class _Versioned(msgspec.Struct):
    format: int


class _Stored(_Versioned):
    points: Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]


class PersonalBests:
    """Keeps the best of the data folder's owner, and of each guest on a phone by their name."""

    def read(self, guest: str | None) -> int:
        """Give the most points so far, which is 0 at first. Raises BadHome."""
        path = _path_of(guest)
        try:
            data = json.loads(read_at_most(path, _MOST_BYTES))
            if msgspec.convert(data, _Versioned).format > FORMAT:
                raise Problem(Words("It is from a newer p2pcards. Upgrade p2pcards."))
            return msgspec.convert(data, _Stored).points
        except FileNotFoundError:
            return 0
        except Problem as problem:
            why = problem.words
        except OSError as error:
            why = Words("{why}.", why=error.strerror or error)
        except (ValueError, RecursionError, msgspec.ValidationError):
            why = Words("It is damaged. Delete it, to start afresh.")
        unread = Words("The personal best in {path} cannot be read. {why}", path=path, why=why)
        raise BadHome(unread)

    def keep(self, guest: str | None, points: int) -> None:
        """Store the points, if they are the most so far. Raises BadHome."""
        if points > self.read(guest):
            path = _path_of(guest)
            with writing_in(data_folder()):
                data_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
                path.parent.mkdir(exist_ok=True)
                write_whole(path, msgspec.json.encode(_Stored(FORMAT, points)) + b"\n")


def _path_of(guest: str | None) -> Path:
    # A name is hashed, so that none can be a path, or a name that some system reserves.
    stem = digest("drill name", table_id(guest).encode())[:8].hex() if guest else "own"
    return data_folder() / "drills" / f"{stem}.json"
