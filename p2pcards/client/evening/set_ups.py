"""The lobby's short choice of what to play, and how a table's rules differ from the original."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from p2pcards.base.words import Text, Words
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.evening.options import settings_worded
from p2pcards.client.naming import listed
from p2pcards.games.catalog import GAMES
from p2pcards.games.game import Rules
from p2pcards.games.settings import without_defaults
from p2pcards.table.core.commands import SetUp
from p2pcards.table.core.options import game_of
from p2pcards.table.core.set_ups import LAST, SavedSetUp, preset, set_up_of
from p2pcards.table.lobby.requests import with_change
from p2pcards_protocol.lobby import Lobby


class SetUpChoice(NamedTuple):
    key: str
    """The name of a game, a preset or a saved set-up, or `LAST`."""
    name: Text
    meaning: Words
    change: SetUp
    is_current: bool
    """Whether the table already is as this would make it."""
    is_saved: bool = False
    """Whether a player saved it, and so may delete it."""


def set_up_choices(lobby: Lobby, saved: Sequence[SavedSetUp]) -> list[SetUpChoice]:
    """List each game's original and its presets, then the saved set-ups, then the last one."""

    def choice(key: str, name: Text, meaning: Words, change: SetUp) -> SetUpChoice:
        is_current = _essence(with_change(lobby, change)) == _essence(lobby)
        return SetUpChoice(key, name, meaning, change, is_current)

    found = []
    for game in GAMES:
        rulebook = rulebook_of(game)
        found.append(choice(game, rules_name(game, {}), rulebook.gist, preset(game)))
        for key, label in rulebook.presets.items():
            found.append(choice(key, label.name, label.meaning, preset(key)))
    for name, set_up in sorted(saved, key=lambda each: each.name == LAST):
        # A count of players would deal at once, and the lobby has no row to take it back.
        change = replace(set_up, options=replace(set_up.options, players=None))
        meaning = rules_in_brief(game_of(set_up.options), set_up.options.rules)
        if name == LAST:
            found.append(choice(name, Words("Same as last time"), meaning, change))
        else:
            found.append(choice(name, name, meaning, change)._replace(is_saved=True))
    return found


def _essence(lobby: Lobby) -> SetUp:
    """Return the lobby's set-up, alike whether a default was chosen or left."""
    set_up = set_up_of(lobby.options, lobby.other_rules)
    options, others = set_up.options, set_up.other_rules
    return SetUp(
        replace(options, rules=_changed(game_of(options), options.rules)),
        {game: _changed(game, rules) for game, rules in others.items()},
    )


def differences_from_original(game: str, chosen: Rules) -> list[Words]:
    """Name each setting that is not the original's. Give a lobby's or a table's `options.rules`."""
    return settings_worded(game, _changed(game, chosen))


def rules_name(game: str, chosen: Rules) -> Words:
    """Name the rules in a few words: as the original, as a preset, or as a table's own."""
    rulebook, changed = rulebook_of(game), _changed(game, chosen)
    if not changed:
        return Words("{game}, the original", game=rulebook.title)
    for key, rules in GAMES[game].presets.items():
        if rules == changed:
            return rulebook.presets[key].name
    return Words("{game}, own rules", game=rulebook.title)


def rules_in_brief(game: str, chosen: Rules) -> Words:
    """Name the rules, and list how they differ from the original."""
    name, differences = rules_name(game, chosen), differences_from_original(game, chosen)
    if not differences:
        return name
    return Words("{name} ({differences})", name=name, differences=listed(differences))


def _changed(game: str, chosen: Rules) -> Rules:
    return without_defaults(GAMES[game].settings, chosen) if game in GAMES else chosen
