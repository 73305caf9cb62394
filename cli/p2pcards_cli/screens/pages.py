"""Paints what a player opens in front of the table: a page to read, the menu, the invitation."""

from collections.abc import Iterator
from typing import NamedTuple

from p2pcards.base.words import Joined, Text, Words
from p2pcards.client.evening.browsers import InvitationBody
from p2pcards.client.evening.league import LeagueTable
from p2pcards.client.evening.scores import Scores
from p2pcards.client.game.report import Report
from p2pcards.client.interaction.pages import Choices, Reading
from p2pcards.client.interaction.scene import KeyHelp
from p2pcards_cli.qr import BLOCKS, qr_lines
from p2pcards_cli.screens.cards import paint_with_chips
from p2pcards_cli.screens.chart import chart_rows
from p2pcards_cli.screens.league import paint_league
from p2pcards_cli.screens.parts import window
from p2pcards_cli.screens.scores import SCORES_WIDTH, paint_score_table
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

_MENU_WIDTH, _LEAGUE_WIDTH = 70, 90
_BESIDE_CODE_WIDTH, _LEAST_BESIDE_CODE_WIDTH = 38, 28
_MARGINS = {"summary": 9, "key": 15, "point": 2}
_STYLES: dict[str, Style] = {"heading": "accent", "credit": "faint"}
_CHART_ROWS, _TALL_CHART_ROWS = 5, 9
_FAR = 10**6


class _Line(NamedTuple):
    text: Text = ""
    style: Style = "plain"
    lead: Text = ""
    """Goes in a margin of `indent` cells."""
    indent: int = 0


class ScrollingPage:
    """A page that may be longer than the window, and how far it is scrolled."""

    keys = (KeyHelp("↑↓", Words("scroll")), KeyHelp("PgUp PgDn", Words("page")))

    def __init__(self) -> None:
        self._top: int | None = None
        self._step = 1
        self._wrapped: tuple[int, list[_Line]] = 0, []
        """A width, and the text's lines at that width."""

    def scroll(self, key: str) -> bool:
        """Scroll, if that is what the key does. Say whether it is."""
        steps = {"up": -1, "down": 1, "page up": -self._step, "page down": self._step}
        steps |= {" ": self._step, "home": -_FAR, "end": _FAR}
        self._top = (self._top or 0) + steps.get(key, 0)
        return key in steps

    def paint_reading(self, sheet: Sheet, title: Text, reading: Reading) -> None:
        if sheet.width != self._wrapped[0]:
            self._wrapped = sheet.width, list(_wrapped(sheet, title, reading))
        self._paint_lines(sheet, self._wrapped[1], from_end=reading.from_end)

    def paint_report(self, sheet: Sheet, title: Text, report: Report) -> None:
        self._paint_lines(sheet, list(_report_lines(sheet, title, report)))

    def _paint_lines(self, sheet: Sheet, lines: list[_Line], *, from_end: bool = False) -> None:
        room = sheet.height - (len(lines) > sheet.height > 1)
        top = self._settle(len(lines), room, from_end=from_end)
        for y, line in enumerate(lines[top : top + room]):
            sheet.put(0, y, line.lead, "accent")
            paint_with_chips(sheet.area(line.indent, 0), y, line.text, line.style)
        if top + room < len(lines):
            sheet.right(room, Words("↓ more"), "accent")

    def paint_scores(self, sheet: Sheet, scores: Scores) -> None:
        column = sheet.middle(SCORES_WIDTH + 10, len(scores.rows) + 4)
        table = column.area(0, 0, height=max(column.height - 3, 2))
        focus = self._settle(len(scores.rows), table.height - 1) + (table.height - 1) // 2
        column.paragraph(paint_score_table(table, scores.rows, focus) + 1, scores.scoring)

    def paint_league(self, sheet: Sheet, league: LeagueTable) -> None:
        table = sheet.middle(_LEAGUE_WIDTH, len(league.rows) + 1)
        paint_league(table, league, self._settle(len(league.rows), table.height - 2))

    def _settle(self, count: int, room: int, *, from_end: bool = False) -> int:
        """Keep the scrolling within so many rows. Return the first one to show."""
        wanted = _FAR * from_end if self._top is None else self._top
        self._top, self._step = max(0, min(wanted, count - room)), max(room - 1, 1)
        return self._top


def _wrapped(sheet: Sheet, title: Text, reading: Reading) -> Iterator[_Line]:
    if not reading.from_end:
        yield _Line(title, "accent")
    role_before = None
    for paragraph in reading.paragraphs:
        role, indent = paragraph.role, _MARGINS.get(paragraph.role, 0)
        if role in ("key", "heading", "credit") and role != role_before:
            yield _Line()
        role_before, lead = role, "•" if role == "point" else paragraph.lead
        if indent > sheet.width // 2 or sheet.width_of(lead) > indent:
            yield _Line(lead=lead)
            lead, indent = "", 1
        for number, line in enumerate(sheet.wrap(paragraph.text, sheet.width - indent)):
            yield _Line(line, _STYLES.get(role, "plain"), "" if number else lead, indent)


def _report_lines(sheet: Sheet, title: Text, report: Report) -> Iterator[_Line]:
    if chart := report.chart:
        yield _Line(Joined(" · ", [title, chart.title]), "accent")
        rows = _TALL_CHART_ROWS if sheet.height > 3 * _TALL_CHART_ROWS else _CHART_ROWS
        yield from map(_Line, chart_rows(chart, sheet.width - 1, rows))
    for section in report.sections:
        yield from (_Line(line, "accent") for line in sheet.wrap(section.heading))
        for words in section.lines:
            yield from (_Line(line, indent=3) for line in sheet.wrap(words, sheet.width - 3))


def paint_menu(sheet: Sheet, title: Text, menu: Choices) -> None:
    """Paint each entry beside the key that does it directly."""
    entries = menu.entries
    box = sheet
    if sheet.height > 4:
        framed = sheet.middle(_MENU_WIDTH, len(entries) + 2)
        box = framed.frame("bar")
        framed.put(2, 0, Joined("", [" ", title, " "]), "key", framed.width - 4)
    pointed = next(at for at, entry in enumerate(entries) if entry.is_pointed)
    for y, entry in enumerate(entries[at] for at in window(len(entries), box.height, pointed)):
        style: Style = "key" if entry.is_pointed else "bar"
        box.area(0, y, height=1).fill("bar").put(0, 0, "►" if entry.is_pointed else "", style)
        box.put(2, y, entry.key, "key")
        box.put(5, y, entry.label, style)


def paint_invitation(sheet: Sheet, invitation: InvitationBody) -> None:
    """Paint the QR code if there is room, and beside it the address and who has come."""
    code = qr_lines(invitation.url)
    width, height = len(code[0]), len(code)
    fits = sheet.width > width + _LEAST_BESIDE_CODE_WIDTH and sheet.height >= height
    opening = Words("On a phone, open:")
    if fits and sheet.can_show(BLOCKS):
        sheet = sheet.middle(width + 3 + _BESIDE_CODE_WIDTH, height)
        for y, row in enumerate(code):
            sheet.put(0, y, row, "qr")
        sheet, opening = sheet.area(width + 2, 1), Words("On a phone, scan this or open:")
    paragraphs: list[tuple[Text | None, Style]] = [
        (opening, "plain"),
        (invitation.address, "accent"),
        (invitation.pin, "accent"),
        (None if fits else Words("A window of 80 by 24 would show a QR code."), "faint"),
        (" ", "plain"),
        (invitation.advice, "faint"),
        (" ", "plain"),
    ]
    paragraphs += [(words, "strong") for words in invitation.lobby]
    lines = [
        (line, style) for text, style in paragraphs if text for line in sheet.wrap(text) or [""]
    ]
    for y, (line, style) in enumerate(lines):
        sheet.put(0, y, line, style)
