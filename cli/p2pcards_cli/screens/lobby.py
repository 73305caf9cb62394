"""The lobby: who is here on the left, and what they will play on the right."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p2pcards.base.words import Joined, Text, Words
from p2pcards.client.evening.lobby import LobbyDescription, Waiting
from p2pcards.client.evening.options import OptionRow
from p2pcards.client.evening.other_tables import describe_table
from p2pcards.client.interaction.actions import Action, find_action
from p2pcards.client.naming import listed, sentences
from p2pcards.table.core.events import OtherTable
from p2pcards_cli.screens.chrome import ENTER, KeyHint, key_hints, window
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

KEY_HELP = (
    KeyHint(ENTER, Words("ready to play; r takes it back")),
    KeyHint("b", Words("add a bot")),
    KeyHint("↑ ↓ Tab", Words("point at an option or a player")),
    KeyHint("← →", Words("change that option, or that bot's level")),
    KeyHint("x", Words("remove that player, or else the last bot")),
    KeyHint("u", Words("let the last one removed come back")),
    KeyHint("g", Words("let that player run the table")),
    KeyHint("v", Words("watch instead of playing, or the other way")),
    KeyHint("d", Words("deal without those who are not ready")),
    KeyHint("w", Words("invite phones, with a QR code")),
    KeyHint("n", Words("change your name")),
    KeyHint("1-9", Words("go to another table, if there are any")),
    KeyHint("t", Words("open a new table, locked or not")),
    KeyHint("0", Words("go back to the table that you came from")),
    KeyHint("l", Words("learn this game in two minutes")),
    KeyHint("a", Words("replay the last game")),
    KeyHint("c", Words("close its result, to change the game or the players")),
)

_KEY_NAMES: dict[str, Text] = {"ready": ENTER, "unready": "r", "add_bot": "b", "serve": "w"}
_VALUE_KEYS = {"left": "previous_value", "right": "next_value", " ": "next_value"}
_ADVICE = {
    "add_bot": Words("Or press b, to play a bot."),
    "ready": Words("Press Enter when you are ready."),
    "take_seat": Words("Press v to play too."),
    "deal_now": Words("Or press d, to deal without them."),
}
_FULL_WIDTH, _FULL_HEIGHT = 68, 14
_FOOT_HEIGHT = 6
_OPENER_MARK = "*"


class _PointableRow(NamedTuple):
    """A player or an option."""

    name: Text
    value: Text
    option: OptionRow | None
    player: str | None = None
    aside: Text = ""
    mark: str = ""


class LobbyScreen:
    def __init__(self, *, offers_lesson: bool) -> None:
        self.offers_lesson = offers_lesson
        self._cursor = 0
        """The options come first, then the players."""
        self._player: str | None = None
        """The pointer stays on this one while others come and go."""

    def _rows(self, lobby: LobbyDescription) -> list[_PointableRow]:
        rows = [_PointableRow(row.label.name, row.value, row) for row in lobby.options]
        rows += [
            _PointableRow(
                row.label, row.status, row.level, row.name, row.aside, _OPENER_MARK * row.is_opener
            )
            for row in lobby.players
        ]
        pointed = (at for at, row in enumerate(rows) if self._player and row.player == self._player)
        self._cursor = next(pointed, min(self._cursor, len(rows) - 1))
        return rows

    def keys(self, lobby: LobbyDescription, actions: Sequence[Action]) -> list[KeyHint]:
        row = self._rows(lobby)[self._cursor]
        keys = key_hints(_KEY_NAMES, actions)
        if row.option:
            keys += key_hints({"next_value": "←→"}, actions, row.option.key)
        if row.player:
            keys += key_hints({"remove": "x", "hand_on": "g"}, actions, row.player)
        keys.append(KeyHint("↑↓", Words("point")))
        return keys + key_hints({"watch": "v", "take_seat": "v"}, actions)

    def press(self, key: str, lobby: LobbyDescription, actions: Sequence[Action]) -> Action | None:
        """Move the pointer, or return the key's action."""
        rows = self._rows(lobby)
        row = rows[self._cursor]
        if key in ("up", "down"):
            self._point(rows, (self._cursor + (1 if key == "down" else -1)) % len(rows))
        elif key in ("tab", "shift tab"):
            self._point(rows, 0 if row.player else len(lobby.options))
        elif key in _VALUE_KEYS and row.option:
            return find_action(actions, _VALUE_KEYS[key], target=row.option.key)
        elif key in ("x", "delete", "backspace"):
            last_bot = next((one.name for one in reversed(lobby.players) if one.is_bot), "")
            return find_action(actions, "remove", target=row.player or last_bot)
        elif key == "g" and row.player:
            return find_action(actions, "hand_on", target=row.player)
        return None

    def _point(self, rows: list[_PointableRow], at: int) -> None:
        self._cursor, self._player = at, rows[at].player

    def paint(self, sheet: Sheet, lobby: LobbyDescription) -> None:
        rows = self._rows(lobby)
        if sheet.width < _FULL_WIDTH or sheet.height < _FULL_HEIGHT:
            y = paint_waiting(sheet, 0, lobby.waiting)
            _paint_rows(sheet.area(0, y), rows, self._cursor)
            return
        options, players = rows[: len(lobby.options)], rows[len(lobby.options) :]
        height = min(sheet.height - _FOOT_HEIGHT, max(len(players), len(options), 8) + 2)
        half = sheet.width // 2
        boxes = sheet.area(0, 0, half + 2, height), sheet.area(half + 3, 0, height=height)
        seated = Words("Players ({count})", count=lobby.seated)
        opener = lobby.opener and Joined(" ", [_OPENER_MARK, lobby.opener])
        _paint_box(boxes[0], seated, players, self._cursor - len(options), opener)
        _paint_box(boxes[1], Words("What we play"), options, self._cursor, lobby.limits)
        foot = sheet.area(0, height)
        option = rows[self._cursor].option or lobby.options[0]
        foot.area(1, 0, foot.width - 2, 2).paragraph(0, option.label.meaning)
        y = 2 + (foot.height > _FOOT_HEIGHT + 2)
        y = paint_waiting(foot, y, lobby.waiting)
        for row, (text, style) in enumerate(self._offers(foot, lobby), y):
            foot.centre(row, text, style)

    def _offers(self, sheet: Sheet, lobby: LobbyDescription) -> Iterator[tuple[Words, Style]]:
        if name := lobby.may_let_back:
            yield Words("{name} is out. Press u to let them back in.", name=name), "plain"
        elif self.offers_lesson:
            yield (
                Words("Never played? Press l, or run p2pcards learn: it takes two minutes."),
                "plain",
            )
        if lobby.way_in:
            yield lobby.way_in, "faint"
        if tables := lobby.other_tables[:9]:
            yield _offer_tables(sheet, tables), "plain"


def _offer_tables(sheet: Sheet, tables: Sequence[OtherTable]) -> Words:
    """The menu describes them, if one line cannot."""
    numbered = [(str(number), table) for number, table in enumerate(tables, 1)]
    in_full = listed(Joined(" ", [key, describe_table(table)]) for key, table in numbered)
    offer = Words("Tables (press the number): {names}", names=in_full)
    if sheet.width_of(offer) <= sheet.width:
        return offer
    names = listed(f"{key} {table.name}" for key, table in numbered)
    return Words("Other tables (o describes them): {names}", names=names)


def paint_waiting(sheet: Sheet, y: int, waiting: Waiting) -> int:
    """Returns the row after it."""
    style: Style = "warning" if waiting.blocked else "call" if waiting.for_you else "strong"
    advice = _ADVICE.get(waiting.advice or "")
    lines = sheet.wrap(sentences(waiting.words, advice))[: max(1, min(2, sheet.height - y))]
    for row, line in enumerate(lines, y):
        sheet.area(0, row, height=1).fill(style).centre(0, line, style)
    return y + len(lines)


def _paint_rows(sheet: Sheet, rows: list[_PointableRow], cursor: int) -> int:
    """Returns how many had room."""
    aside_width = max(sheet.width_of(row.aside) for row in rows) if sheet.width > 34 else 0
    shown = window(len(rows), sheet.height, cursor if cursor < len(rows) else 0)
    for y, at in enumerate(shown):
        row, pointed = rows[at], at == cursor
        style: Style = "accent" if pointed else "plain"
        line = sheet.area(0, y, sheet.width - aside_width - 1 - bool(aside_width), 1)
        line.put(0, 0, "►" if pointed else "", style)
        line.put(1, 0, row.mark, "accent")
        line.put(2, 0, row.name, style, line.width - sheet.width_of(row.value) - 3)
        line.right(0, row.value, "accent" if pointed else "strong")
        sheet.put(line.width + 1, y, row.aside, "faint", aside_width)
    return len(shown)


def _paint_box(
    sheet: Sheet, title: Words, rows: list[_PointableRow], cursor: int, legend: Words | None
) -> None:
    hidden = len(rows) - _paint_rows(sheet.frame("faint"), rows, cursor)
    sheet.put(2, 0, _spaced(title), "strong")
    bottom = sheet.area(2, sheet.height - 1, sheet.width - 4)
    more = _spaced(Words("{count} more", count=hidden)) if hidden else ""
    bottom.right(0, more, "accent")
    if legend:
        bottom.put(0, 0, _spaced(legend), "faint", bottom.width - sheet.width_of(more))


def _spaced(words: Words) -> Words:
    return Joined("", [" ", words, " "])
