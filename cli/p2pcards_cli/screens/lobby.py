"""The table between games: who is here, and what they will play."""

from dataclasses import dataclass

from p2pcards.base.words import Words
from p2pcards.client.evening import Evening
from p2pcards.client.naming import listed, sentences
from p2pcards.client.narrator import way_in
from p2pcards.client.options import LEVELS, Dial, dials, level_dial
from p2pcards.peer.controls import Controls
from p2pcards.table.core.events import LobbyShown
from p2pcards_cli.screens.chrome import ENTER, Key, window
from p2pcards_cli.screens.sheet import Sheet, Text
from p2pcards_cli.screens.styles import Style
from p2pcards_cli.wrapping import width_of, wrap
from p2pcards_protocol.lobby import Member

KEY_HELP = (
    Key(ENTER, Words("ready to play; r takes it back")),
    Key("b", Words("add a bot")),
    Key("↑ ↓ Tab", Words("point at an option or a player")),
    Key("← →", Words("change that option, or that bot's level")),
    Key("x", Words("remove that player, or else the last bot")),
    Key("1-9", Words("go to another table, if there are any")),
)

_FULL_WIDTH, _FULL_HEIGHT = 68, 14
_FOOT_HEIGHT = 5


@dataclass(frozen=True, slots=True)
class _Row:
    """A player or an option."""

    name: Text
    value: Text
    dial: Dial | None = None
    player: str | None = None
    aside: Text = ""


def readiness(shown: LobbyShown, member: Member) -> Words:
    if all(seat.key != member.key for seat in shown.seats):
        return Words("watching")
    return Words("ready") if member.ready else Words("not ready")


class LobbyScreen:
    def __init__(self, evening: Evening, controls: Controls) -> None:
        self._evening = evening
        self._controls = controls
        self._cursor = 0
        """The options come first, then the players."""

    def _rows(self, shown: LobbyShown) -> tuple[list[_Row], list[_Row]]:
        options = [_Row(dial.label.name, dial.value, dial) for dial in dials(shown)]
        players = [_member_row(shown, member) for member in shown.lobby.members]
        bots = [(seat.name, seat.level) for seat in shown.seats if seat.level]
        for number, (name, level) in enumerate(bots):
            chosen = number < len(shown.lobby.options.bots or ())
            players.append(
                _Row(name, LEVELS[level], level_dial(shown, number) if chosen else None, name)
            )
        self._cursor = min(self._cursor, len(options) + len(players) - 1)
        return options, players

    def keys(self, shown: LobbyShown) -> list[Key]:
        options, players = self._rows(shown)
        row = (options + players)[self._cursor]
        keys = [Key(ENTER, Words("ready"))] if self._evening.may_get_ready else []
        if (me := self._evening.me) and me.role == "person":
            keys += [Key("r", Words("not ready"))] * me.ready + [Key("b", Words("add a bot"))]
        keys.append(Key("↑↓", Words("point")))
        if not self._evening.opener_only:
            keys += [Key("←→", Words("change"))] * bool(row.dial)
        if row.player and not self._evening.why_not_remove(row.player):
            keys.append(Key("x", Words("remove")))
        return keys

    def press(self, key: str, shown: LobbyShown) -> Words | None:
        """Returns a hint if the key could do nothing."""
        options, players = self._rows(shown)
        rows = options + players
        row = rows[self._cursor]
        tables = {str(number): name for number, name in enumerate(self._evening.other_tables, 1)}
        if key in ("up", "down"):
            self._cursor = (self._cursor + (1 if key == "down" else -1)) % len(rows)
        elif key in ("tab", "shift tab"):
            self._cursor = 0 if row.player else len(options)
        elif key in ("left", "right", " ") and row.dial:
            changed = row.dial.down if key == "left" else row.dial.up
            if changed and not self._evening.opener_only:
                self._controls.change(changed)
            return self._evening.opener_only
        elif key in ("x", "delete", "backspace"):
            last_bot = next((seat.name for seat in reversed(shown.seats) if seat.level), None)
            return self._remove(row.player or last_bot)
        elif key in tables:
            self._controls.switch_table(tables[key])
        return None

    def _remove(self, name: str | None) -> Words | None:
        refusal = self._evening.why_not_remove(name) if name else None
        if name and not refusal:
            self._controls.remove(name)
        return refusal

    def paint(self, sheet: Sheet, shown: LobbyShown) -> None:
        options, players = self._rows(shown)
        if sheet.width < _FULL_WIDTH or sheet.height < _FULL_HEIGHT:
            y = paint_waiting(sheet, 0, self._evening, shown)
            self._paint_rows(sheet.area(0, y), options + players, self._cursor)
            return
        height = min(sheet.height - _FOOT_HEIGHT, max(len(players), len(options), 10) + 2)
        half = sheet.width // 2
        boxes = sheet.area(0, 0, half + 2, height), sheet.area(half + 3, 0, height=height)
        seated = Words("Players ({count})", count=len(shown.seats))
        self._paint_rows(_box(boxes[0], seated), players, self._cursor - len(options))
        self._paint_rows(_box(boxes[1], Words("What we play")), options, self._cursor)
        foot = sheet.area(0, height)
        dial = (options + players)[self._cursor].dial or options[0].dial
        assert dial
        foot.area(1, 0, foot.width - 2, 2).paragraph(0, dial.label.meaning)
        y = 2 + (foot.height > _FOOT_HEIGHT + 2)
        self._paint_ways(foot.area(0, paint_waiting(foot, y, self._evening, shown)))

    def _paint_rows(self, sheet: Sheet, rows: list[_Row], cursor: int) -> None:
        aside_width = max(width_of(row.aside) for row in rows) if sheet.width > 34 else 0
        cut = len(rows) > sheet.height > 5
        shown = window(len(rows), sheet.height - cut, cursor if cursor < len(rows) else 0)
        for y, at in enumerate(shown):
            row, pointed = rows[at], at == cursor
            style: Style = "accent" if pointed else "plain"
            line = sheet.area(0, y, sheet.width - aside_width - 1 - bool(aside_width), 1)
            line.put(0, 0, "►" if pointed else "", style)
            line.put(2, 0, row.name, style, line.width - width_of(row.value) - 3)
            line.right(0, row.value, "accent" if pointed else "strong")
            sheet.put(line.width + 1, y, row.aside, "faint", aside_width)
        if cut:
            more = Words("and {count} more", count=len(rows) - len(shown))
            sheet.put(2, sheet.height - 1, more, "faint")

    def _paint_ways(self, sheet: Sheet) -> None:
        listening, tables = self._evening.listening, self._evening.other_tables[:9]
        if listening and (words := way_in(listening.addresses)):
            sheet.centre(0, words, "faint")
        if tables:
            offers = listed(f"{number} {name}" for number, name in enumerate(tables, 1))
            sheet.centre(1, Words("Other tables (press the number): {names}", names=offers))


def paint_waiting(sheet: Sheet, y: int, evening: Evening, shown: LobbyShown) -> int:
    """Returns the row after it."""
    style: Style = "warning" if shown.blocked else "call" if evening.may_get_ready else "strong"
    advice = None
    if len(shown.seats) < 2 and (me := evening.me) and me.role == "person":
        advice = Words("Or press b, to play a bot.")
    elif evening.may_get_ready and not shown.blocked:
        advice = Words("Press Enter when you are ready.")
    lines = wrap(sentences(shown.waiting, advice), sheet.width)[: max(1, min(2, sheet.height - y))]
    for row, line in enumerate(lines, y):
        sheet.area(0, row, height=1).fill(style).centre(0, line, style)
    return y + len(lines)


def _box(sheet: Sheet, title: Words) -> Sheet:
    inside = sheet.frame("faint")
    sheet.put(sheet.put(sheet.put(2, 0, " "), 0, title, "strong"), 0, " ")
    return inside


def _member_row(shown: LobbyShown, member: Member) -> _Row:
    name: Text = member.name
    if member.key == shown.you:
        name = Words("{name} ({marks})", name=member.name, marks=Words("you"))
    link: Text = "" if member.delay_ms is None else Words("{ms} ms", ms=member.delay_ms)
    aside = Words("host") if member.key == shown.lobby.host else link
    return _Row(name, readiness(shown, member), player=member.name, aside=aside)
