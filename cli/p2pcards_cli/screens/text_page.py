"""A page of text to scroll through: the help, or the moves so far."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from p2pcards.base.words import Text, Words
from p2pcards.client.game.rulebook import Rulebook
from p2pcards.client.game.so_far import GameSoFar
from p2pcards_cli.screens.cards import paint_with_chips
from p2pcards_cli.screens.chrome import KeyHint
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

_KEY_COLUMN, _LEAD_COLUMN = 15, 9


class Paragraph(NamedTuple):
    text: Text = ""
    style: Style = "plain"
    lead: Text = ""
    """Goes in a margin of `indent` cells."""
    indent: int = 0


class TextPage:
    keys = (
        KeyHint("↑↓", Words("scroll")),
        KeyHint("PgUp PgDn", Words("page")),
        KeyHint("Esc", Words("back")),
    )

    def __init__(self, paragraphs: Iterable[Paragraph], *, from_end: bool = False) -> None:
        self._paragraphs = list(paragraphs)
        self._width = 0
        self._lines: list[Paragraph] = []
        self._top = 10**6 if from_end else 0
        self._page = 1

    def press(self, key: str) -> bool:
        """Whether the page stays open. Any key that does not scroll closes it."""
        steps = {"up": -1, "down": 1, "page up": -self._page, "page down": self._page}
        steps |= {" ": self._page, "home": -len(self._lines), "end": len(self._lines)}
        self._top += steps.get(key, 0)
        return key in steps

    def paint(self, sheet: Sheet) -> None:
        if sheet.width != self._width:
            self._width, self._lines = sheet.width, list(self._wrapped(sheet))
        room = sheet.height - (len(self._lines) > sheet.height > 1)
        self._page = max(room - 1, 1)
        self._top = max(0, min(self._top, len(self._lines) - room))
        for y, line in enumerate(self._lines[self._top : self._top + room]):
            sheet.put(0, y, line.lead, "accent")
            paint_with_chips(sheet.area(line.indent, 0), y, line.text, line.style)
        if self._top + room < len(self._lines):
            sheet.right(room, Words("↓ more"), "accent")

    def _wrapped(self, sheet: Sheet) -> Iterator[Paragraph]:
        for text, style, lead, indent in self._paragraphs:
            if indent > sheet.width // 2 or sheet.width_of(lead) > indent:
                yield Paragraph(lead=lead)
                lead, indent = "", 1
            for number, line in enumerate(sheet.wrap(text, sheet.width - indent)):
                yield Paragraph(line, style, "" if number else lead, indent)


def help_page(rulebook: Rulebook, keys: Sequence[KeyHint]) -> TextPage:
    """It opens on the summary and the first of the keys. The whole rules follow."""
    summary = [Paragraph(words, "plain", lead, _LEAD_COLUMN) for lead, words in rulebook.summary]
    paragraphs = [Paragraph(rulebook.title, "accent"), *(summary or [Paragraph(rulebook.gist)])]
    paragraphs.append(Paragraph())
    paragraphs += [Paragraph(key.does, "plain", key.name, _KEY_COLUMN) for key in keys]
    for section in rulebook.page():
        paragraphs += [Paragraph(), Paragraph(section.title, "accent")]
        paragraphs += [Paragraph(point, "plain", "•", 2) for point in section.points]
    return TextPage([*paragraphs, Paragraph(), Paragraph(rulebook.credit or "", "faint")])


def history_page(game: GameSoFar) -> TextPage:
    told = [Paragraph(line.words) for line in game.log]
    return TextPage(told or [Paragraph(Words("Nothing has happened yet."))], from_end=True)
