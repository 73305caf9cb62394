"""Saved set-ups in the data folder. Each is a file of its own, so no two programs share one."""

import json
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from p2pcards.base.files import read_at_most, write_whole
from p2pcards.base.keys import digest
from p2pcards.base.words import Problem, Words, quoted
from p2pcards.games.catalog import GAMES, find_game
from p2pcards.games.settings import checked
from p2pcards.store.home import BadHome, writing_in
from p2pcards.table.core.options import game_of
from p2pcards.table.core.set_ups import LAST, SavedSetUp, is_same_name
from p2pcards_protocol.lobby import Options, SetUp
from p2pcards_protocol.text import clean_name, table_id

FORMAT = 1
_MOST_BYTES = 65_536
_NOT_KEPT = ("game", "rules", "saved", "browsers", "bot_names")


class _Versioned(msgspec.Struct):
    format: int


class _Stored(_Versioned):
    name: str
    game: str
    rules: dict[str, dict[str, Any]] = {}
    """By game."""
    options: dict[str, Any] = {}


class SetUpFiles:
    """The set-ups of one data folder."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._folder = home / "set-ups"

    def read(self) -> tuple[list[SavedSetUp], list[Words]]:
        """Return the set-ups by name, `LAST` among them, and why any file could not be read."""
        found, faults = [], []
        for path in self._paths():
            try:
                found.append(_read(path))
            except BadHome as bad:
                faults.append(bad.words)
        return sorted(found, key=lambda saved: table_id(saved.name)), faults

    def save(self, name: str, set_up: SetUp) -> None:
        """Store a set-up, in place of any of that name. Raises BadHome."""
        options = msgspec.to_builtins(set_up.options)
        game = game_of(set_up.options)
        kept = {key: value for key, value in options.items() if key not in _NOT_KEPT}
        stored = _Stored(
            FORMAT, name, game, {game: set_up.options.rules} | set_up.other_rules, kept
        )
        text = msgspec.json.format(msgspec.json.encode(stored)) + b"\n"
        # A name is hashed, so that none can be a path, or a name that some system reserves.
        stem = LAST if name == LAST else digest("set-up name", table_id(name).encode())[:8].hex()
        path = next(self._paths_named(name), self._folder / f"{stem}.json")
        with writing_in(self._home):
            self._folder.mkdir(parents=True, exist_ok=True)
            write_whole(path, text, sync=name != LAST)

    def delete(self, name: str) -> None:
        """Delete the set-up of that name, if there is one. Raises BadHome."""
        with writing_in(self._home):
            for path in self._paths_named(name):
                path.unlink(missing_ok=True)

    def _paths(self) -> list[Path]:
        # macOS leaves "._name" files beside those copied to another kind of disk.
        return sorted(path for path in self._folder.glob("*.json") if not path.name.startswith("."))

    def _paths_named(self, name: str) -> Iterator[Path]:
        """Find a set-up by the name inside its file, which may have been copied from a friend."""
        for path in self._paths():
            with suppress(BadHome):
                if is_same_name(_read(path).name, name):
                    yield path


def _read(path: Path) -> SavedSetUp:
    try:
        data = json.loads(read_at_most(path, _MOST_BYTES))
        if msgspec.convert(data, _Versioned).format > FORMAT:
            raise Problem(Words("It is from a newer p2pcards. Upgrade p2pcards."))
        return _set_up_in(msgspec.convert(data, _Stored))
    except Problem as problem:
        why = problem.words
    except OSError as error:
        why = Words("{why}.", why=error.strerror or error)
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        why = Words(
            "It is damaged: {why}. Mend it, or delete it and save the set-up again.",
            why=quoted(str(error), 120),
        )
    raise BadHome(Words("The set-up in {path} cannot be read. {why}", path=path, why=why))


def _set_up_in(stored: _Stored) -> SavedSetUp:
    known = (name for name in stored.rules if name in GAMES)
    rules = {name: checked(GAMES[name].settings, stored.rules[name]) for name in known}
    game = find_game(stored.game).name
    kept = {key: value for key, value in stored.options.items() if key not in _NOT_KEPT}
    options = msgspec.convert(kept | {"game": game, "rules": rules.pop(game, {})}, Options)
    return SavedSetUp(clean_name(stored.name), SetUp(options, rules))
