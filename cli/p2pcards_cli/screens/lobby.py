"""The lobby: who is here on the left, and what they will play on the right."""

from collections.abc import Sequence
from typing import NamedTuple

from p2pcards.base.words import Text, Words
from p2pcards.client.actions import Action, find_action
from p2pcards.client.lobby import LobbyDescription, Waiting
from p2pcards.client.naming import listed, sentences
from p2pcards.client.options import OptionRow
from p2pcards_cli.screens.chrome import ENTER, KeyHint, key_hints, window
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

KEY_HELP = (
    KeyHint(ENTER, Words("ready to play; r takes it back")),
    KeyHint("b", Words("add a bot")),
    KeyHint("↑ ↓ Tab", Words("point at an option or a player")),
    KeyHint("← →", Words("change that option, or that bot's level")),
    KeyHint("x", Words("remove that player, or else the last bot")),
    KeyHint("1-9", Words("go to another table, if there are any")),
)

_KEY_NAMES: dict[str, Text] = {"ready": ENTER, "unready": "r", "add_bot": "b"}
_VALUE_KEYS = {"left": "previous_value", "right": "next_value", " ": "next_value"}
_ADVICE = {
    "add_bot": Words("Or press b, to play a bot."),
    "ready": Words("Press Enter when you are ready."),
}
_FULL_WIDTH, _FULL_HEIGHT = 68, 14
_FOOT_HEIGHT = 5


class _PointableRow(NamedTuple):
    """A player or an option."""

    name: Text
    value: Text
    option: OptionRow | None
    player: str | None = None
    aside: Text = ""


class LobbyScreen:
    def __init__(self) -> None:
        self._cursor = 0
        """The options come first, then the players."""

    def _rows(self, lobby: LobbyDescription) -> list[_PointableRow]:
        rows = [_PointableRow(row.label.name, row.value, row) for row in lobby.options]
        rows += [
            _PointableRow(row.label, row.status, row.level, row.name, row.aside)
            for row in lobby.players
        ]
        self._cursor = min(self._cursor, len(rows) - 1)
        return rows

    def keys(self, lobby: LobbyDescription, actions: Sequence[Action]) -> list[KeyHint]:
        row = self._rows(lobby)[self._cursor]
        keys = [*key_hints(_KEY_NAMES, actions), KeyHint("↑↓", Words("point"))]
        if row.option:
            keys += key_hints({"next_value": "←→"}, actions, row.option.key)
        if row.player:
            keys += key_hints({"remove": "x"}, actions, row.player)
        return keys

    def press(
        self, key: str, lobby: LobbyDescription, actions: Sequence[Action]
    ) -> tuple[Action | None, str | None]:
        """Move the pointer, or return the key's action and the answer to its question."""
        rows = self._rows(lobby)
        row = rows[self._cursor]
        tables = {str(number): name for number, name in enumerate(lobby.other_tables, 1)}
        if key in ("up", "down"):
            self._cursor = (self._cursor + (1 if key == "down" else -1)) % len(rows)
        elif key in ("tab", "shift tab"):
            self._cursor = 0 if row.player else len(lobby.options)
        elif key in _VALUE_KEYS and row.option:
            return find_action(actions, _VALUE_KEYS[key], target=row.option.key), None
        elif key in ("x", "delete", "backspace"):
            last_bot = next((one.name for one in reversed(lobby.players) if one.is_bot), "")
            return find_action(actions, "remove", target=row.player or last_bot), None
        elif key in tables:
            return find_action(actions, "go_to"), tables[key]
        return None, None

    def paint(self, sheet: Sheet, lobby: LobbyDescription) -> None:
        rows = self._rows(lobby)
        if sheet.width < _FULL_WIDTH or sheet.height < _FULL_HEIGHT:
            y = paint_waiting(sheet, 0, lobby.waiting)
            _paint_rows(sheet.area(0, y), rows, self._cursor)
            return
        options, players = rows[: len(lobby.options)], rows[len(lobby.options) :]
        height = min(sheet.height - _FOOT_HEIGHT, max(len(players), len(options), 10) + 2)
        half = sheet.width // 2
        boxes = sheet.area(0, 0, half + 2, height), sheet.area(half + 3, 0, height=height)
        seated = Words("Players ({count})", count=lobby.seated)
        _paint_rows(_box(boxes[0], seated), players, self._cursor - len(options))
        _paint_rows(_box(boxes[1], Words("What we play")), options, self._cursor)
        foot = sheet.area(0, height)
        option = rows[self._cursor].option or lobby.options[0]
        foot.area(1, 0, foot.width - 2, 2).paragraph(0, option.label.meaning)
        y = 2 + (foot.height > _FOOT_HEIGHT + 2)
        _paint_ways(foot.area(0, paint_waiting(foot, y, lobby.waiting)), lobby)


def paint_waiting(sheet: Sheet, y: int, waiting: Waiting) -> int:
    """Returns the row after it."""
    style: Style = "warning" if waiting.blocked else "call" if waiting.for_you else "strong"
    advice = _ADVICE.get(waiting.advice or "")
    lines = sheet.wrap(sentences(waiting.words, advice))[: max(1, min(2, sheet.height - y))]
    for row, line in enumerate(lines, y):
        sheet.area(0, row, height=1).fill(style).centre(0, line, style)
    return y + len(lines)


def _paint_rows(sheet: Sheet, rows: list[_PointableRow], cursor: int) -> None:
    aside_width = max(sheet.width_of(row.aside) for row in rows) if sheet.width > 34 else 0
    cut = len(rows) > sheet.height > 5
    shown = window(len(rows), sheet.height - cut, cursor if cursor < len(rows) else 0)
    for y, at in enumerate(shown):
        row, pointed = rows[at], at == cursor
        style: Style = "accent" if pointed else "plain"
        line = sheet.area(0, y, sheet.width - aside_width - 1 - bool(aside_width), 1)
        line.put(0, 0, "►" if pointed else "", style)
        line.put(2, 0, row.name, style, line.width - sheet.width_of(row.value) - 3)
        line.right(0, row.value, "accent" if pointed else "strong")
        sheet.put(line.width + 1, y, row.aside, "faint", aside_width)
    if cut:
        more = Words("and {count} more", count=len(rows) - len(shown))
        sheet.put(2, sheet.height - 1, more, "faint")


def _paint_ways(sheet: Sheet, lobby: LobbyDescription) -> None:
    if lobby.way_in:
        sheet.centre(0, lobby.way_in, "faint")
    if tables := lobby.other_tables[:9]:
        offers = listed(f"{number} {name}" for number, name in enumerate(tables, 1))
        sheet.centre(1, Words("Other tables (press the number): {names}", names=offers))


def _box(sheet: Sheet, title: Words) -> Sheet:
    inside = sheet.frame("faint")
    sheet.put(sheet.put(sheet.put(2, 0, " "), 0, title, "strong"), 0, " ")
    return inside
