"""From a command's options to what a peer is to do. All is checked before anyone is seated."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, cast, get_args

from msgspec.structs import replace

from p2pcards.base.words import Problem, Words, quoted
from p2pcards.games.catalog import DEFAULT_GAME, find_game
from p2pcards.games.records import BadRecord, Record
from p2pcards.games.settings import parse_rules
from p2pcards.net.errors import BadOption
from p2pcards.net.network import Network, table_meant
from p2pcards.peer.record_writer import cannot_record
from p2pcards.store.record_files import read_record
from p2pcards.table.core.options import merged, pack_saved
from p2pcards_cli.presets import set_up_named
from p2pcards_protocol import limits
from p2pcards_protocol.lobby import (
    MAX_MINUTES,
    MAX_PACE_MS,
    MAX_POINTS,
    MAX_WAIT_S,
    Level,
    Options,
    SetUp,
)

_Number = TypeVar("_Number", int, float)


def network_for(
    table: str | None,
    code: str | None,
    connect: Sequence[str] | None,
    port: int | None,
    no_discovery: bool,
    interface: str | None,
) -> Network:
    if table is not None and not table.strip():
        raise BadOption(Words("The table's name is empty. Give --table a name, or leave it out."))
    name = table_meant(table, connect)
    discovery = not (no_discovery or connect)
    return Network(name, code, tuple(connect or ()), port, discovery, interface or None)


def checked_record_path(path: Path | None) -> Path | None:
    if path is None:
        return None
    path = Path(os.path.expanduser(path))  # noqa: PTH111 - Path's raises on ~nobody
    try:
        if path.is_dir():
            raise cannot_record(path, Words("it is a folder"))
        if not path.exists() and not os.access(path.parent, os.W_OK | os.X_OK):
            raise cannot_record(path, Words("its folder is missing, or not yours to write in"))
    except OSError as error:
        raise cannot_record(path, error.strerror or str(error)) from None
    return path


@dataclass(frozen=True, slots=True)
class Timing:
    pace_ms: int | None
    quicken: bool | None
    stand_in_s: float | None
    turn_s: float | None
    max_moves: int | None
    minutes: float | None
    first_to: int | None

    def options(self) -> Options:
        return Options(
            pace_ms=_within("--pace", self.pace_ms, 0, MAX_PACE_MS),
            quicken=self.quicken,
            stand_in_s=_within("--stand-in", self.stand_in_s, 0, MAX_WAIT_S),
            turn_s=_within("--turn-timer", self.turn_s, 0, MAX_WAIT_S),
            max_moves=_within("--max-moves", self.max_moves, 0, limits.MAX_MOVES - 1),
            minutes=_within("--minutes", self.minutes, 0, MAX_MINUTES),
            first_to=_within("--first-to", self.first_to, 0, MAX_POINTS),
        )


@dataclass(frozen=True, slots=True)
class TypedOptions:
    """The table's options as they were typed."""

    game: str | None
    preset: str | None
    players: int | None
    bots: int | None
    level: str
    rules: Sequence[str] | None
    practice: bool | None
    hints: bool | None
    from_file: Path | None
    timing: Timing

    def set_up(self) -> SetUp:
        """Check what was typed, and let it override what GAME and `--preset` bring."""
        named = set_up_named(self.game, self.preset)
        preset = named.options
        saved = None if self.from_file is None else self._read_saved(self.from_file, preset.game)
        game = saved.game if saved else preset.game
        kind = find_game(game or DEFAULT_GAME)
        rules = preset.rules | parse_rules(kind.settings, self.rules or ())
        players = _within("--players", self.players, 2, limits.MAX_SEATS)
        seats = len(saved.players) if saved else players or limits.MAX_SEATS
        count = _within("--bots", self.bots, 0, seats - 1)
        if count is None:
            bots = preset.bots and preset.bots[: seats - 1]
        else:
            bots = (self._level(),) * count
        if saved and (players not in (None, seats) or not rules.items() <= saved.rules.items()):
            raise BadOption(
                Words(
                    "The record sets the rules and the players. "
                    "Leave out any preset, --rule and --players."
                )
            )
        if not saved:
            if players is None and (preset.players or 0) > len(bots or ()):
                players = preset.players
            kind.settle_rules(players or max(2, 1 + len(bots or ())), rules)
        typed = replace(self.timing.options(), game=game, practice=self.practice, hints=self.hints)
        options = replace(
            merged(typed, preset),
            game=game,
            rules=saved.rules if saved else rules,
            players=players,
            bots=bots,
            saved=pack_saved(saved) if saved else None,
        )
        return replace(named, options=options)

    def _level(self) -> Level:
        level = self.level.strip().lower()
        if level not in get_args(Level):
            raise BadOption(
                Words(
                    "--level is easy, medium, hard or expert, not {level}.",
                    level=quoted(self.level),
                )
            )
        return cast(Level, level)

    @staticmethod
    def _read_saved(path: Path, game: str | None) -> Record:
        try:
            saved = read_record(path)
        except BadRecord as bad:
            words = Words("{file}, line {line}: {why}", file=path, line=bad.line, why=bad.words)
            raise Problem(words) from None
        if game not in (None, saved.game):
            raise BadOption(
                Words(
                    "{file} is a game of {game}. Name no game with --from.",
                    file=path,
                    game=saved.game,
                )
            )
        if saved.replay().over:
            raise Problem(
                Words("The game in {file} is over. Cut off its last moves to play on.", file=path)
            )
        return saved


def _within(flag: str, value: _Number | None, low: int, high: int) -> _Number | None:
    if value is not None and not low <= value <= high:  # also refuses nan
        raise BadOption(
            Words(
                "{option} must be from {low} to {high} here, not {value}.",
                option=flag,
                low=low,
                high=high,
                value=quoted(value),
            )
        )
    return value
