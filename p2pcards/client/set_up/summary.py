"""Names a table's rules, and says how they differ from the original."""

from collections.abc import Sequence

from msgspec import Struct

from p2pcards.base.words import Text, Words
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.naming import listed
from p2pcards.client.set_up.options import option_rows, settings_worded
from p2pcards.games.catalog import GAMES, preset_within
from p2pcards.games.game import Rules
from p2pcards.games.settings import without_defaults
from p2pcards.table.core.events import LobbyShown


class Difference(Struct, frozen=True):
    name: Words
    value: Text
    is_in_preset: bool
    """The name of the rules implies it."""


class TableSummary(Struct, frozen=True):
    """What a table plays, at a glance."""

    name: Words
    gist: Words
    differences: Sequence[Difference]
    """Each setting that is not the original's, and then each option that is not the default."""


def summarize(shown: LobbyShown) -> TableSummary:
    game, chosen = shown.game, shown.lobby.options.rules
    _, in_preset = preset_within(game, chosen)
    differences = [
        Difference(row.label.name, row.value, row.key.removeprefix("rule ") in in_preset)
        for row in option_rows(shown)
        if row.is_changed
    ]
    return TableSummary(rules_name(game, chosen), rulebook_of(game, shown.rules).gist, differences)


def changed_rules(game: str, chosen: Rules) -> Rules:
    """Pick the settings that are not the original's. Give the rules as chosen, not as settled."""
    return without_defaults(GAMES[game].settings, chosen) if game in GAMES else chosen


def rules_name(game: str, chosen: Rules) -> Words:
    """Name the rules in a few words: as the original, as a preset, or as a table's own."""
    name, (preset, settings) = rulebook_of(game, chosen).title, preset_within(game, chosen)
    if changed_rules(game, chosen).keys() - {"decks", *settings}:
        return Words("{game}, own rules", game=name)
    return name if preset else Words("{game}, the original", game=name)


def rules_in_brief(game: str, chosen: Rules) -> Words:
    """Name the rules, and list the settings that the name does not imply."""
    name, (_, implied) = rules_name(game, chosen), preset_within(game, chosen)
    changed = {k: value for k, value in changed_rules(game, chosen).items() if k not in implied}
    if not changed:
        return name
    differences = listed(settings_worded(game, changed))
    return Words("{name} ({differences})", name=name, differences=differences)
