"""Paints the lobby: who is here on the left, and what they will play on the right."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p2pcards.base.words import Joined, Text, Words
from p2pcards.client.evening.lobby import ChoiceRow, LobbyBody, TableNearby, Waiting
from p2pcards.client.naming import listed, sentences
from p2pcards_cli.screens.league import paint_league
from p2pcards_cli.screens.parts import window
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

_ADVICE = {
    "add_bot": Words("Or press b, to play a bot."),
    "ready": Words("Press Enter when you are ready."),
    "select": Words("Enter selects the row that you point at."),
    "take_seat": Words("Press v to play too."),
    "deal_now": Words("Or press d, to deal without them."),
}
_FULL_WIDTH, _FULL_HEIGHT = 68, 14
_FOOT_HEIGHT = 6
_OPENER_MARK = "*"
_CURRENT_MARK = "•"
_KEYS = {"settings": "c", "save_set_up": "k"}


class _PointableRow(NamedTuple):
    """A player, or something to play."""

    name: Text
    value: Text
    meaning: Words | None
    aside: Text = ""
    mark: str = ""


def paint_lobby(sheet: Sheet, lobby: LobbyBody) -> None:
    choices = list(map(_choice_row, lobby.choices))
    players = [
        _PointableRow(
            one.label,
            one.status,
            one.option.meaning if one.option else None,
            one.aside,
            _OPENER_MARK * one.is_opener,
        )
        for one in lobby.players
    ]
    is_choosing = any(one.is_current is not None for one in lobby.choices)
    if sheet.width < _FULL_WIDTH or sheet.height < _FULL_HEIGHT:
        y = paint_waiting(sheet, 0, lobby.waiting)
        if not is_choosing:
            sheet.put(2, y, lobby.plays.name, "strong")
        _paint_rows(sheet.area(0, y + (not is_choosing)), choices + players, lobby.pointed)
        return
    summary_rows = 3 if is_choosing else len(lobby.plays.differences) + 2
    league_rows = len(lobby.league.rows) + 2 if lobby.league else 0
    wanted = max(len(players) + league_rows, len(choices) + summary_rows, 8) + 2
    height, half = min(sheet.height - _FOOT_HEIGHT, wanted), sheet.width // 2
    boxes = sheet.area(0, 0, half + 2, height), sheet.area(half + 3, 0, height=height)
    opener = lobby.opener and Joined(" ", [_OPENER_MARK, lobby.opener])
    hidden = len(players) - _paint_rows(
        boxes[0].frame("faint"), players, lobby.pointed - len(choices)
    )
    _label_box(boxes[0], lobby.heading, hidden, opener)
    if lobby.league:
        below = len(players) + 1 + (len(players) + league_rows <= height - 2)
        paint_league(boxes[0].area(3, below, boxes[0].width - 5, height - 1 - below), lobby.league)
    paint_plays = _paint_short_choice if is_choosing else _paint_differences
    hidden = paint_plays(boxes[1].frame("faint"), lobby, choices)
    _label_box(boxes[1], Words("What we play"), hidden)
    foot = sheet.area(0, height)
    meaning = (choices + players)[lobby.pointed].meaning if lobby.pointed >= 0 else None
    _paint_cut(foot.area(1, 0, foot.width - 2, 2), meaning or lobby.plays.gist, "plain")
    y = paint_waiting(foot, 2 + (foot.height > _FOOT_HEIGHT + 2), lobby.waiting)
    for row, (text, style) in enumerate(_offers(foot, lobby), y):
        foot.centre(row, text, style)


def _choice_row(choice: ChoiceRow) -> _PointableRow:
    if choice.is_current is None:
        return _PointableRow(choice.name, _KEYS[choice.id], choice.meaning)
    name = Joined(" ", [_CURRENT_MARK if choice.is_current else " ", choice.name])
    return _PointableRow(name, "", choice.meaning)


def _paint_short_choice(sheet: Sheet, lobby: LobbyBody, choices: list[_PointableRow]) -> int:
    """Paint the opener's choices, and beneath them what differs. Return how many had no room."""
    shown = _paint_rows(sheet, choices, lobby.pointed)
    differences = (
        Words("{name}: {value}", name=one.name, value=one.value)
        for one in lobby.plays.differences
        if not one.is_in_preset
    )
    below = sheet.area(2, shown, sheet.width - 3)
    _paint_cut(below, listed(differences), "faint")
    return len(choices) - shown


def _paint_differences(sheet: Sheet, lobby: LobbyBody, choices: list[_PointableRow]) -> int:
    """Paint how the table differs from the original. Return how many differences had no room."""
    plays = lobby.plays
    sheet.put(2, 0, plays.name, "accent")
    rows = [_PointableRow(one.name, one.value, None) for one in plays.differences]
    room = sheet.area(0, 1, height=sheet.height - 1 - len(choices))
    _paint_rows(sheet.area(0, sheet.height - len(choices)), choices, lobby.pointed)
    return len(rows) - _paint_rows(room, rows, -1) if rows else 0


def _paint_cut(sheet: Sheet, words: Words, style: Style) -> None:
    """Paint a paragraph. If it is too long, its last row ends in an ellipsis."""
    lines = sheet.wrap(words) if sheet.height else ()
    for y, line in enumerate(lines[: sheet.height]):
        sheet.put(0, y, " ".join(lines[y:]) if y == sheet.height - 1 else line, style)


def _offers(sheet: Sheet, lobby: LobbyBody) -> Iterator[tuple[Words, Style]]:
    if lobby.evening:
        yield lobby.evening, "accent"
    if name := lobby.may_let_back:
        yield Words("{name} is out. Press u to let them back in.", name=name), "plain"
    elif lobby.offers_lesson:
        yield Words("Never played? Press l, or run p2pcards learn: it takes two minutes."), "plain"
    if lobby.way_in:
        yield lobby.way_in, "faint"
    if tables := lobby.other_tables[:9]:
        yield _offer_tables(sheet, tables), "plain"


def _offer_tables(sheet: Sheet, tables: Sequence[TableNearby]) -> Words:
    """List the tables in one line. The menu describes them, if that line cannot."""
    numbered = [(str(number), table) for number, table in enumerate(tables, 1)]
    in_full = listed(Joined(" ", [key, table.description]) for key, table in numbered)
    offer = Words("Tables (press the number): {names}", names=in_full)
    if sheet.width_of(offer) <= sheet.width:
        return offer
    names = listed(f"{key} {table.name}" for key, table in numbered)
    return Words("Other tables (o describes them): {names}", names=names)


def paint_waiting(sheet: Sheet, y: int, waiting: Waiting) -> int:
    """Paint what the table waits for. Return the row after it."""
    style: Style = "warning" if waiting.blocked else "call" if waiting.for_you else "strong"
    advice = _ADVICE.get(waiting.advice or "")
    lines = sheet.wrap(sentences(waiting.words, advice))[: max(1, min(2, sheet.height - y))]
    for row, line in enumerate(lines, y):
        sheet.area(0, row, height=1).fill(style).centre(0, line, style)
    return y + len(lines)


def _paint_rows(sheet: Sheet, rows: list[_PointableRow], cursor: int) -> int:
    """Paint the rows around the pointer. Return how many had room."""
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


def _label_box(sheet: Sheet, title: Words, hidden: int, legend: Words | None = None) -> None:
    sheet.put(2, 0, _spaced(title), "strong")
    bottom = sheet.area(2, sheet.height - 1, sheet.width - 4)
    more = _spaced(Words("{count} more", count=hidden)) if hidden else ""
    bottom.right(0, more, "accent")
    if legend:
        bottom.put(0, 0, _spaced(legend), "faint", bottom.width - sheet.width_of(more))


def _spaced(words: Words) -> Words:
    return Joined("", [" ", words, " "])
