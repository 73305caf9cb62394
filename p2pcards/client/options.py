"""A table's options as the lobby shows and changes them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.catalog import STORIES
from p2pcards.client.game_story import Label
from p2pcards.games.catalog import find_game
from p2pcards.table.core.events import LobbyShown
from p2pcards.table.core.options import DEFAULTS
from p2pcards_protocol.lobby import Level, Options

LEVELS: dict[Level, Words] = {
    "easy": Words("easy bot"),
    "medium": Words("medium bot"),
    "hard": Words("hard bot"),
}

_PACES_MS = (0, 200, 300, 400, 500, 700, 1000, 1500, 2000)
_TIMERS_S = (0.0, 5.0, 10.0, 15.0, 20.0, 30.0, 60.0)
_SWITCH = (False, True)

_PACE = Label(
    Words("Pace"),
    Words("The least time that a flipped card shows. 0 removes every wait, in both games."),
)
_QUICKEN = Label(
    Words("Rising pace"), Words("The cards come faster from pile to pile: for practised players.")
)
_PRACTICE = Label(Words("Practice"), Words("The screen points out each double and sandwich."))
_TIMER = Label(Words("Turn timer"), Words("A bot makes any move that takes longer than this."))


@dataclass(frozen=True, slots=True)
class Dial:
    """One option, and the table's options if it were turned a notch down or up."""

    label: Label
    value: Words | str
    down: Options | None = None
    up: Options | None = None


def dials(shown: LobbyShown) -> list[Dial]:
    options = shown.lobby.options
    story = STORIES[shown.game]
    if options.saved is None:
        others = _neighbours(shown.game, list(STORIES), cycle=True)
        down, up = (replace(options, game=game, rules={}) for game in others)
        found = [Dial(Label(Words("Game"), story.gist), story.title, down, up), *_rules(shown)]
    else:
        known = Words("The table plays on from a record, so the deal is known.")
        found = [Dial(Label(Words("Game"), known), story.title)]
    pace_ms, turn_s = _chosen(options, "pace_ms"), _chosen(options, "turn_s")
    found.append(_dial(options, "pace_ms", _PACE, _PACES_MS, Words("{ms} ms", ms=pace_ms)))
    if find_game(shown.game).realtime:
        found.append(_dial(options, "quicken", _QUICKEN, _SWITCH))
        found.append(_dial(options, "practice", _PRACTICE, _SWITCH))
    timer = Words("{seconds} s", seconds=f"{turn_s:g}") if turn_s else Words("off")
    return [*found, _dial(options, "turn_s", _TIMER, _TIMERS_S, timer)]


def level_dial(shown: LobbyShown, bot: int) -> Dial:
    """For the level of one of the built-in bots, counted from 0."""
    options = shown.lobby.options
    bots = options.bots or ()
    down, up = (
        replace(options, bots=(*bots[:bot], level, *bots[bot + 1 :]))
        for level in _neighbours(bots[bot], list(LEVELS), cycle=True)
    )
    meaning = Words("A harder bot plays better, taps sooner and fouls less.")
    return Dial(Label(Words("Level"), meaning), LEVELS[bots[bot]], down, up)


def worded(value: int | bool) -> Words | str:
    if isinstance(value, bool):
        return Words("on") if value else Words("off")
    return str(value)


def _rules(shown: LobbyShown) -> Iterator[Dial]:
    options = shown.lobby.options
    for setting in find_game(shown.game).settings:
        key = setting.key
        chosen = options.rules.get(key, setting.default)
        notches: list[int | None] = [*range(setting.low, setting.high + 1)]
        if isinstance(setting.default, bool):
            notches = [*_SWITCH]
        elif setting.default is None:
            notches.insert(0, None)
        rest = {other: value for other, value in options.rules.items() if other != key}
        down, up = (
            replace(options, rules=rest if notch is None else rest | {key: notch})
            for notch in _neighbours(chosen, notches, cycle=len(notches) == 2)
        )
        automatic = Words("{count} (auto)", count=shown.rules.get(key, "?"))
        value = automatic if chosen is None else worded(chosen)
        yield Dial(STORIES[shown.game].labels[key], value, down, up)


def _dial(
    options: Options, field: str, label: Label, notches: Sequence[Any], value: Words | None = None
) -> Dial:
    chosen = _chosen(options, field)
    down, up = (
        replace(options, **{field: notch})
        for notch in _neighbours(chosen, sorted({*notches, chosen}), cycle=len(notches) == 2)
    )
    return Dial(label, value or worded(chosen), down, up)


def _chosen(options: Options, field: str) -> Any:
    value = getattr(options, field)
    return getattr(DEFAULTS, field) if value is None else value


def _neighbours(value: Any, notches: list[Any], *, cycle: bool) -> tuple[Any, Any]:
    at = notches.index(value) if value in notches else 0
    if cycle:
        return notches[at - 1], notches[(at + 1) % len(notches)]
    return notches[max(at - 1, 0)], notches[min(at + 1, len(notches) - 1)]
