"""The data folder: each player's key, the lock on it, and the place for its journals."""

import getpass
import json
import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from p2pcards.base import advice
from p2pcards.base.files import write_whole
from p2pcards.base.keys import SECRET_BYTES, Identity, digest
from p2pcards.base.words import Problem, Words, advised
from p2pcards_protocol import limits
from p2pcards_protocol.text import clean, name_v1, table_id

IDENTITY_FORMAT = 1
JOURNAL_KEPT_S = 24 * 3600
EVENING_KEPT_S = 7 * 24 * 3600
"""Longer than any evening lasts, since it needs the record of its first game until its end."""
MAX_KEYS_PER_NAME = 256
_MAX_IDENTITY_BYTES = 4096


class BadHome(Problem):
    """The data folder, or a file in it, cannot be used."""


@dataclass(frozen=True)
class Profile:
    """One key, which this process alone holds. `folder` is that key's own."""

    identity: Identity
    name: str
    folder: Path

    @property
    def home(self) -> Path:
        return self.folder.parent.parent

    def journal_path(self, table: str) -> Path:
        return _journal_path(self.folder, table)


def data_folder() -> Path:
    """Return the data folder. Raises BadHome if that needs a home folder and there is none."""
    try:
        return Path(os.environ.get("P2PCARDS_HOME") or _usual_folder()).expanduser().absolute()
    except RuntimeError:
        raise BadHome(
            Words(
                "There is no home folder to keep your key and games in. "
                "Set P2PCARDS_HOME to the full path of a folder that you can write in."
            )
        ) from None


def _usual_folder() -> str:
    import platformdirs

    return platformdirs.user_data_dir("p2pcards", appauthor=False)


@contextmanager
def writing_in(home: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadHome(
            Words(
                "Cannot write in the data folder {folder}: {why}. "
                "Put that right, or set P2PCARDS_HOME to another folder.",
                folder=home,
                why=error.strerror or error,
            )
        ) from None


@contextmanager
def open_profile(
    name: str | None, table: str, *, watching: bool = False, shown_as: str | None = None
) -> Iterator[Profile]:
    """Take a key of this name that no process holds, by choice one with a game at `table`.

    The profile bears that name too, unless it is to be `shown_as` another.
    """
    spelt = name if name and clean(name, limits.MAX_NAME_CHARS) else login_name()
    name = clean(shown_as or spelt, limits.MAX_NAME_CHARS)
    home = data_folder()
    with ExitStack() as held:
        with writing_in(home):
            home.mkdir(mode=0o700, parents=True, exist_ok=True)
            (home / "keys").mkdir(mode=0o700, exist_ok=True)
            _clear_old_journals(home)
            _clear_old_evenings(home)
            number, folder = _take_folder(held, home, name_v1(spelt), table, watching)
            (folder / "journals").mkdir(mode=0o700, exist_ok=True)
            identity = _load_identity(folder / "identity.json")
        yield Profile(identity, _numbered(name, number), folder)


def login_name() -> str:
    """Find the name that a key goes by when the command gives none."""
    try:
        login = getpass.getuser()
    except (OSError, KeyError, ImportError):  # a container's user may have no name
        login = ""
    return login if clean(login, limits.MAX_NAME_CHARS) else "player"


def _numbered(name: str, number: int) -> str:
    suffix = f" {number}" if number > 1 else ""
    return name[: limits.MAX_NAME_CHARS - len(suffix)].rstrip() + suffix


def _file_name(purpose: str, text: str) -> str:
    """Hash a name, so that it can be neither a path nor a name that some system reserves."""
    return digest(purpose, text.encode())[:8].hex()


def _journal_path(folder: Path, table: str) -> Path:
    return folder / "journals" / f"{_file_name('journal name', table_id(table))}.journal"


def _take_folder(
    held: ExitStack, home: Path, name: str, table: str, watching: bool
) -> tuple[int, Path]:
    # A watcher with a player's key would sit in that player's seat, and never move.
    stem = _file_name("watcher's folder name" if watching else "folder name", name)

    def folder_of(number: int) -> Path:
        return home / "keys" / f"{stem}-{number}"

    numbers = range(1, MAX_KEYS_PER_NAME + 1)
    there = {folder.name for folder in (home / "keys").glob(f"{stem}-*")}
    in_a_game = [
        number
        for number in numbers
        if f"{stem}-{number}" in there and _journal_path(folder_of(number), table).exists()
    ]
    for number in (*in_a_game, *numbers):
        folder_of(number).mkdir(mode=0o700, exist_ok=True)
        if _lock(held, folder_of(number)):
            return number, folder_of(number)
    raise BadHome(
        advised(
            Words(
                "{count} programs already play as {name} on this machine.",
                count=MAX_KEYS_PER_NAME,
                name=name,
            ),
            advice.GIVE_OTHER_NAME,
        )
    )


def _lock(held: ExitStack, folder: Path) -> bool:
    """Hold the folder until `held` closes, or the process ends in any way."""
    from filelock import lock_descriptor  # slow to import, and most commands take no key

    # Not FileLock: on Windows it deletes the file, which an earlier release may have open.
    file = os.open(folder / "lock", os.O_RDWR | os.O_CREAT, 0o600)
    with ExitStack() as opened:
        opened.callback(os.close, file)
        if not lock_descriptor(file, blocking=False):
            return False
        held.push(opened.pop_all())
    return True


def _clear_old_journals(home: Path) -> None:
    for journal in home.glob("keys/*/journals/*"):
        with suppress(OSError), ExitStack() as held:
            old = time.time() - journal.stat().st_mtime > JOURNAL_KEPT_S
            if old and _lock(held, journal.parent.parent):
                journal.unlink()


def _clear_old_evenings(home: Path) -> None:
    for path in home.glob("evenings/*"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > EVENING_KEPT_S:
                path.unlink()


def _load_identity(path: Path) -> Identity:
    if not path.exists():
        stored = {"format": IDENTITY_FORMAT, "secret": secrets.token_hex(SECRET_BYTES)}
        write_whole(path, json.dumps(stored).encode() + b"\n", private=True)
    elif sys.platform != "win32" and path.stat().st_mode & 0o077:
        with suppress(OSError):  # a copy or a backup loosened it; some disks have no modes
            path.chmod(0o600)
    return read_identity(path)


def read_identity(path: Path) -> Identity:
    with path.open("rb") as file:
        data = file.read(_MAX_IDENTITY_BYTES)
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        stored = json.loads(data)
        if stored["format"] > IDENTITY_FORMAT:
            raise BadHome(
                Words("The key in {path} is from a newer p2pcards. Upgrade p2pcards.", path=path)
            )
        secret = bytes.fromhex(stored["secret"])
        if stored["format"] == IDENTITY_FORMAT and len(secret) == SECRET_BYTES:
            return Identity(secret)
    raise BadHome(
        Words(
            "The key in {path} is damaged. Delete that file to get a new key; "
            "your finished games are kept.",
            path=path,
        )
    )
