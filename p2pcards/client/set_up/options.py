"""A table's options as the lobby shows and changes them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from p2pcards.base.words import Text, Words
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.game.rulebook import Label
from p2pcards.client.interaction.scene import Action
from p2pcards.client.naming import rank_sign
from p2pcards.games.catalog import GAMES, find_game
from p2pcards.games.game import Rules
from p2pcards.games.settings import NO_RANK, RankSetting, Setting, Value
from p2pcards.table.core.commands import OptionChange, SetGame, SetLevel, SetOption, SetRule
from p2pcards.table.core.events import LobbyShown
from p2pcards.table.core.options import DEFAULTS
from p2pcards_protocol.lobby import Level, OptionKey, Options

LEVELS: dict[Level, Words] = {
    "easy": Words("easy bot"),
    "medium": Words("medium bot"),
    "hard": Words("hard bot"),
    "expert": Words("expert bot"),
}

THE_TABLE = Words("The table")
"""The group of the options that are no game's rules."""

_PACES_MS = (0, 200, 300, 400, 500, 700, 1000, 1500, 2000)
_TIMERS_S = (0.0, 5.0, 10.0, 15.0, 20.0, 30.0, 60.0)
_STAND_INS_S = (5.0, 10.0, 15.0, 30.0, 60.0, 120.0, 300.0)
_MINUTES = (0.0, 2.0, 5.0, 10.0, 15.0, 20.0, 30.0, 45.0, 60.0)
_GOALS = (0, 3, 5, 10, 15, 20, 30, 50, 100)
_SWITCH = (False, True)

_PACE = Label(
    Words("Pace"),
    Words("The least time that a flipped card shows. 0 removes every wait, in both games."),
)
_QUICKEN = Label(
    Words("Rising pace"), Words("The cards come faster from pile to pile: for practised players.")
)
_HINTS = Label(
    Words("Hints"), Words("Each player is offered a sound move, and shown which cards fit.")
)
_TIMER = Label(Words("Turn timer"), Words("A bot makes any move that takes longer than this."))
_LIMIT = Label(
    Words("Time limit"), Words("A game stops after this long, pauses aside. Places go by cards.")
)
_GOAL = Label(
    Words("Points to win"),
    Words("The first to so many wins the evening. You get a point for each player that you beat."),
)
_STAND_IN = Label(
    Words("Wait for absent players"),
    Words("A player who drops out of reach has this long to come back, before a bot steps in."),
)


@dataclass(frozen=True, slots=True)
class OptionRow:
    """One option, and the commands that step it to its previous or its next value."""

    key: str
    """The target of "previous_value" and "next_value"."""
    label: Label
    value: Text
    previous: OptionChange | None = None
    next: OptionChange | None = None
    is_changed: bool = False
    """It is not as in the original, or not the default."""


def option_rows(shown: LobbyShown) -> list[OptionRow]:
    options, rulebook = shown.lobby.options, rulebook_of(shown.game, shown.rules)
    if options.saved is None:
        others = _neighbours(shown.game, list(GAMES), cycle=True)
        down, up = (SetGame(game) for game in others)
        label = Label(Words("Game"), rulebook.gist, THE_TABLE)
        found = [OptionRow("game", label, rulebook.title, down, up), *_rules(shown)]
    else:
        known = Words("The table plays on from a record, so the deal is known.")
        label = Label(Words("Game"), known, THE_TABLE)
        found = [OptionRow("game", label, rulebook.title)]
        # The record's rules are shown, but to change one would be to drop the record.
        found += (replace(row, previous=None, next=None) for row in _rules(shown) if row.is_changed)
    pace_ms, turn_s = _chosen(options, "pace_ms"), _chosen(options, "turn_s")
    found.append(_row(options, "pace_ms", _PACE, _PACES_MS, Words("{ms} ms", ms=pace_ms)))
    if find_game(shown.game).realtime:
        found.append(_row(options, "quicken", _QUICKEN, _SWITCH))
        found.append(
            _row(options, "practice", Label(Words("Practice"), rulebook.practice), _SWITCH)
        )
    else:
        found.append(_row(options, "hints", _HINTS, _SWITCH))
    timer = _seconds(turn_s) if turn_s else Words("off")
    found.append(_row(options, "turn_s", _TIMER, _TIMERS_S, timer))
    return [*found, *_evening_rows(shown)]


def _evening_rows(shown: LobbyShown) -> Iterator[OptionRow]:
    options, off = shown.lobby.options, Words("off")
    minutes, goal = _chosen(options, "minutes"), _chosen(options, "first_to")
    limit = Words("{minutes} min", minutes=f"{minutes:g}") if minutes else off
    yield _row(options, "minutes", _LIMIT, _MINUTES, limit)
    yield _row(options, "first_to", _GOAL, _GOALS, None if goal else off)
    wait = _seconds(_chosen(options, "stand_in_s"))
    yield _row(options, "stand_in_s", _STAND_IN, _STAND_INS_S, wait)


def _seconds(seconds: float) -> Words:
    return Words("{seconds} s", seconds=f"{seconds:g}")


def level_row(name: str, level: Level) -> OptionRow:
    """Make the row for the level of one built-in bot."""
    down, up = (SetLevel(name, step) for step in _neighbours(level, list(LEVELS), cycle=True))
    meaning = Words("A harder bot plays better, taps sooner and fouls less.")
    return OptionRow(f"bot {name}", Label(Words("Level"), meaning), LEVELS[level], down, up)


def step_actions(
    row: OptionRow, down: tuple[str, ...], up: tuple[str, ...], refusal: Words | None
) -> Iterator[Action]:
    """Offer the row's previous and next value, by these keys."""
    if row.previous and row.next:
        label, name = Words("change"), "←→" if up else None
        yield Action("previous_value", label, row.previous, down, row.key, refusal=refusal)
        yield Action("next_value", label, row.next, up, row.key, refusal=refusal, key_name=name)


def worded(value: Value) -> Text:
    """Say a setting's value as the lobby shows it."""
    if isinstance(value, bool):
        return Words("on") if value else Words("off")
    return Words("none") if value == NO_RANK else rank_sign(str(value))


def settings_worded(game: str, rules: Rules) -> list[Words]:
    """Name these settings with their values, in the order of the lobby."""
    return [
        Words("{name}: {value}", name=label.name, value=worded(rules[key]))
        for key, label in rulebook_of(game).labels.items()
        if key in rules
    ]


def _rules(shown: LobbyShown) -> Iterator[OptionRow]:
    settings = {setting.key: setting for setting in find_game(shown.game).settings}
    for key, label in rulebook_of(shown.game).labels.items():
        yield _rule_row(shown, settings[key], label)


def _rule_row(shown: LobbyShown, setting: Setting, label: Label) -> OptionRow:
    game, key, rules = shown.game, setting.key, shown.lobby.options.rules
    chosen = rules.get(key, setting.default)
    values: list[Value | None] = [*setting.values()]
    if is_rank := isinstance(setting, RankSetting):
        # A step passes over the ranks that are taken, or it would undo each power on its way.
        values = [value for value in values if not _is_taken(game, rules, key, value)]
    elif setting.default is None:
        values.insert(0, None)
    steps = _neighbours(chosen, values, cycle=len(values) == 2 or is_rank)
    down, up = (SetRule(game, key, step) for step in steps)
    automatic = Words("{count} (auto)", count=shown.rules.get(key, "?"))
    value = automatic if chosen is None else worded(chosen)
    return OptionRow(f"rule {key}", label, value, down, up, chosen != setting.default)


def _is_taken(game: str, chosen: Rules, key: str, value: Value | None) -> bool:
    """Say whether another setting would have to give way to this choice."""
    if value is None:
        return False
    return find_game(game).with_rule(chosen, key, value) != chosen | {key: value}


def _row(
    options: Options,
    field: OptionKey,
    label: Label,
    values: Sequence[Any],
    value: Words | None = None,
) -> OptionRow:
    chosen = _chosen(options, field)
    down, up = (
        SetOption(field, step)
        for step in _neighbours(chosen, sorted({*values, chosen}), cycle=len(values) == 2)
    )
    label, is_changed = label._replace(group=THE_TABLE), chosen != getattr(DEFAULTS, field)
    return OptionRow(field, label, value or worded(chosen), down, up, is_changed)


def _chosen(options: Options, field: str) -> Any:
    value = getattr(options, field)
    return getattr(DEFAULTS, field) if value is None else value


def _neighbours(value: Any, values: list[Any], *, cycle: bool) -> tuple[Any, Any]:
    at = values.index(value) if value in values else 0
    if cycle:
        return values[at - 1], values[(at + 1) % len(values)]
    return values[max(at - 1, 0)], values[min(at + 1, len(values) - 1)]
