"""A table's options: their defaults, how two sets merge, and where they differ."""

import zlib
from collections.abc import Iterator
from dataclasses import replace as replace_field
from functools import lru_cache

import msgspec
from msgspec.structs import asdict, replace

from p2pcards.base import advice
from p2pcards.base.keys import digest
from p2pcards.base.words import Words
from p2pcards.games.catalog import DEFAULT_GAME, GAMES
from p2pcards.games.game import Game, Rules
from p2pcards.games.records import BadRecord, Record, parse_record
from p2pcards.games.settings import Value, defaults_of
from p2pcards_protocol.limits import MAX_MOVES, MAX_SAVED_GAME_BYTES
from p2pcards_protocol.lobby import Options

DEFAULTS = Options(
    game=DEFAULT_GAME,
    bots=(),
    pace_ms=700,
    quicken=False,
    practice=False,
    hints=True,
    stand_in_s=30.0,
    turn_s=0.0,
    max_moves=10_000,
    minutes=0.0,
    first_to=0,
)
_NOT_COMPARED = ("game", "rules", "saved", "bot_names")
_COMPARED = [key for key in Options.__struct_fields__ if key not in _NOT_COMPARED]
MOST_RECORD_TEXT_BYTES = 16_000_000
_TOO_LONG = Words("This record is too long to play on from. Cut off its last moves.")


def game_of(options: Options) -> str:
    return options.game or DEFAULT_GAME


def filled(options: Options) -> Options:
    """Put in a default for whatever nobody chose."""
    return replace(DEFAULTS, **_chosen(options))


def merged(ours: Options, theirs: Options) -> Options:
    """Merge two sets of options: a choice beats a default, and ours beat theirs.

    Theirs count for nothing if they are for another game than ours name, or have house rules for.
    """
    moved = replace(ours, game=theirs.game or ours.game)
    if ours.game not in (None, moved.game) or fitted(moved) != moved:
        return ours
    both = replace(theirs, **_chosen(ours))
    both = replace(both, bot_names=(theirs if ours.bots is None else ours).bot_names)
    return fitted(replace(both, rules=_kind_of(both).merged_rules(ours.rules, theirs.rules)))


def with_rule(options: Options, key: str, value: Value | None) -> Options:
    """Choose a setting, or with None leave it unchosen. Any that would contradict it gives way."""
    if value is None:
        return replace(options, rules={k: v for k, v in options.rules.items() if k != key})
    return fitted(replace(options, rules=_kind_of(options).with_rule(options.rules, key, value)))


def fitted(options: Options) -> Options:
    """Drop the settings that its game does not have."""
    known = {setting.key for setting in _kind_of(options).settings}
    rules = {key: value for key, value in options.rules.items() if key in known}
    return replace(options, rules=rules)


def what_is_played(options: Options) -> bytes:
    """Digest what a player says yes to by being ready. Who sits down is no part of it."""
    played = replace(filled(options), players=None, bots=None, stand_in_s=None, browsers=None)
    played = replace(played, bot_names=())
    return digest("options", msgspec.msgpack.encode(played, order="sorted"))


def is_whole(options: Options) -> bool:
    """Say whether every setting is chosen, as it is by a preset or a set-up."""
    defaults = defaults_of(_kind_of(options).settings)
    return bool(defaults) and defaults.keys() <= options.rules.keys()


def differences(mine: Options, table: Options, rules: Rules) -> Iterator[Words]:
    """Name each choice of mine that the table does not follow."""
    table = filled(table)
    pairs = [(advice.option_named(k), getattr(mine, k), getattr(table, k)) for k in _COMPARED]
    rules = defaults_of(_kind_of(table).settings) | rules
    if not is_whole(mine):
        pairs += [(advice.rule_named(k), value, rules.get(k)) for k, value in mine.rules.items()]
    elif not mine.rules.items() <= rules.items():
        yield Words("This table plays by other rules than those that you asked for.")
    for option, asked, actual in pairs:
        if asked is not None and _shown(asked) != _shown(actual):
            yield Words(
                "You asked for {option} {asked}, but this table has {actual}.",
                option=option,
                asked=_shown(asked),
                actual=_shown(actual),
            )
    if mine.saved and mine.saved != table.saved:
        yield Words(
            "This table was opened without {record}, so it is not used.", record=advice.YOUR_RECORD
        )


def pack_saved(record: Record) -> bytes:
    """Pack a record to play on from, as it travels in the options: its moves, with no notes."""
    saved = zlib.compress(replace_field(record, lines=record.moves).text().encode(), 9)
    if len(saved) > MAX_SAVED_GAME_BYTES or len(record.moves) >= MAX_MOVES:
        raise BadRecord(_TOO_LONG)
    return saved


@lru_cache(maxsize=1)
def unpack_saved(saved: bytes) -> Record:
    """Unpack a record to play on from. Raises BadRecord."""
    try:
        record = parse_record(zlib.decompressobj().decompress(saved, MOST_RECORD_TEXT_BYTES))
    except zlib.error:
        raise BadRecord(Words("The record to play on from is damaged.")) from None
    if len(record.moves) >= MAX_MOVES:  # even `stop` would be one too many
        raise BadRecord(_TOO_LONG)
    return record


def _kind_of(options: Options) -> type[Game]:
    """Return the table's game. One that this program lacks has only what every game has."""
    return GAMES.get(game_of(options)) or Game


def _chosen(options: Options) -> dict[str, object]:
    return {key: value for key, value in asdict(options).items() if value is not None}


def _shown(value: object) -> str:
    if value is None:
        return "-"
    if isinstance(value, tuple):
        return f"{len(value)} ({', '.join(dict.fromkeys(value))})" if value else "0"
    if isinstance(value, str):
        return value
    return f"{value:g}" if isinstance(value, float) else str(value).lower()
