"""Set-ups: a game, every game's rules and the table's options, as one value with a name."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from p2pcards.base.words import Problem, Words, quoted
from p2pcards.games.catalog import GAMES, PRESETS
from p2pcards.games.game import Rules
from p2pcards.games.settings import defaults_of
from p2pcards.table.core.options import filled, game_of
from p2pcards_protocol.limits import MAX_NAME_CHARS
from p2pcards_protocol.lobby import Options, SetUp
from p2pcards_protocol.text import clean, table_id

LAST = "last"
"""The name of the set-up of the last game that a machine played or watched."""
ORIGINAL = "original"


class SavedSetUp(NamedTuple):
    name: str
    set_up: SetUp


def preset(name: str) -> SetUp:
    """Return the set-up of a preset, or with a game's name the original's. It sets no option."""
    game, rules = PRESETS.get(name, (name, {}))
    return SetUp(Options(game, rules))


def set_up_of(options: Options, other_rules: Mapping[str, Rules]) -> SetUp:
    """Take all that is worth having again from a table: not its record, or whom it lets in."""
    kept = replace(filled(options), saved=None, browsers=None, bot_names=())
    return SetUp(kept, {game: other_rules.get(game, {}) for game in GAMES if game != kept.game})


def for_game(set_up: SetUp, game: str) -> SetUp:
    """Return the same set-up, with that game as the one to play."""
    rules = set_up.other_rules | {game_of(set_up.options): set_up.options.rules}
    options = replace(set_up.options, game=game, rules=rules.pop(game, {}))
    return SetUp(options, rules)


def whole_rules(options: Options) -> Rules:
    """Choose every default too, so that another lobby's choices cannot fill the gaps."""
    return defaults_of(GAMES[game_of(options)].settings) | options.rules


def is_same_name(one: str, other: str) -> bool:
    return table_id(one) == table_id(other)


def checked_name(typed: str) -> str:
    """Return the name under which to save a set-up. Raises Problem."""
    name = clean(typed, MAX_NAME_CHARS)
    if not name:
        raise Problem(Words("Give the set-up a name."))
    if any(is_same_name(name, taken) for taken in (LAST, ORIGINAL, *GAMES, *PRESETS)):
        raise Problem(
            Words("{name} already has a meaning. Give the set-up another name.", name=quoted(name))
        )
    return name
