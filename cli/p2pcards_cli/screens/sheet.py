"""A grid of terminal cells to paint on. Whatever falls outside it is dropped, so any size works."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, pairwise

import wcwidth

from p2pcards.base.words import Text
from p2pcards.client.language import Language
from p2pcards_cli.screens.styles import Style
from p2pcards_cli.wrapping import width_of, wrap

_NAME_END_CELLS = 2
# Every symbol that a screen uses, and the one ASCII character that stands in for it.
IN_ASCII = str.maketrans(
    "♠♥♦♣╭╮╰╯─│░█▀▄■►▲•·×←→↑↓…–—‘’“”☹",
    "SHDC..''-|/#\"m#>^*-x<>^v~--''\"\"L",
)


@lru_cache(maxsize=1024)
def _cells(text: str, encoding: str) -> tuple[str, ...]:
    """Split text into cells. The second cell of a wide character is empty."""
    if text.isascii():
        return tuple(text.replace("\n", " "))
    cells: list[str] = []
    for cluster in wcwidth.iter_graphemes(text.replace("\n", " ")):
        width = wcwidth.width(cluster)
        if wcwidth.width(cluster + " ") == width:  # a loose joiner, which would take the next cell
            cluster = cluster.rstrip("\N{ZERO WIDTH JOINER}")
        if cluster.encode(encoding, "ignore").decode(encoding) != cluster:
            cells += "?" * width
        elif width:
            cells += [cluster] + [""] * (width - 1)
        elif cells:  # Burmese has vowels that count as clusters, yet take no cell
            cells[max(at for at, cell in enumerate(cells) if cell)] += cluster
    return _fenced(cells, "\N{LEFT-TO-RIGHT MARK}".encode(encoding, "ignore").decode(encoding))


def _fenced(cells: list[str], mark: str) -> tuple[str, ...]:
    """End each right-to-left name with a mark, or a number after it may be drawn before it."""
    signs = [at for at, cell in enumerate(cells) if cell.strip()]
    leftward = {at for at in signs if unicodedata.bidirectional(cells[at][0]) in ("R", "AL")}
    ends = leftward - {at for at, after in pairwise(signs) if after in leftward}
    return tuple(cell + mark * (at in ends) for at, cell in enumerate(cells))


class Sheet:
    def __init__(
        self,
        width: int,
        height: int,
        language: Language,
        *,
        ascii_only: bool = False,
        encoding: str = "utf-8",
    ) -> None:
        self.width = width
        self.height = height
        self.say = language.say
        self._ascii_only = ascii_only
        self._encoding = encoding
        self._left = self._top = 0
        self._chars = [[" "] * width for _ in range(height)]
        self._styles: list[list[Style]] = [["plain"] * width for _ in range(height)]

    def area(self, x: int, y: int, width: int | None = None, height: int | None = None) -> "Sheet":
        """Take a part of this sheet, with its own corner at 0, 0. By default it is all the rest."""
        x, y = max(x, 0), max(y, 0)
        part = object.__new__(Sheet)  # a third of the cost of copy.copy, and frames make many
        part.__dict__.update(self.__dict__)
        part._left, part._top = self._left + x, self._top + y
        part.width = max(0, min(self.width - x, self.width if width is None else width))
        part.height = max(0, min(self.height - y, self.height if height is None else height))
        return part

    def middle(self, width: int, height: int) -> "Sheet":
        return self.area((self.width - width) // 2, (self.height - height) // 2, width, height)

    def grid(self, count: int, width: int, height: int) -> "list[list[Sheet]]":
        """Divide the sheet into so many areas, in as few rows as can be, if they all fit."""
        if not count or width > self.width:
            return []
        rows = -(-count // (self.width // width))
        if rows * height > self.height:
            return []
        across = -(-count // rows)
        step = self.width // across
        areas = [
            self.area(at % across * step, at // across * height, step, height)
            for at in range(count)
        ]
        return [areas[first : first + across] for first in range(0, count, across)]

    def holds(self, width: int, height: int) -> bool:
        return self.width >= width and self.height >= height

    def can_show(self, text: str) -> bool:
        """Say whether text would be drawn as it is, with no stand-ins."""
        return not self._ascii_only and "".join(self._shaped(text)) == text

    def width_of(self, text: Text) -> int:
        return width_of(self.say(text))

    def wrap(self, text: Text, width: int | None = None) -> tuple[str, ...]:
        """Break text into lines of this width, by default the sheet's."""
        return wrap(self.say(text), self.width if width is None else width)

    def put(
        self, x: int, y: int, text: Text, style: Style = "plain", width: int | None = None
    ) -> int:
        """Write one line, cut short with an ellipsis if need be. Returns the column after it."""
        room = self.width - x if width is None else min(width, self.width - x)
        if x < 0 or room <= 0 or not 0 <= y < self.height:
            return x
        cells = self._shaped(self.say(text))
        if len(cells) > room:
            kept = room - 1
            while kept and not cells[kept]:
                kept -= 1
            cells = cells[:kept] + self._shaped("…")
        self._write(self._left + x, self._top + y, cells, style)
        return x + len(cells)

    def put_name(
        self, x: int, y: int, name: Text, style: Style = "plain", width: int | None = None
    ) -> int:
        """Write a name. One that is too long keeps its end too, since many begin alike."""
        room = self.width - x if width is None else min(width, self.width - x)
        cells = self._shaped(self.say(name))
        if len(cells) <= room or room < 3 * _NAME_END_CELLS:
            return self.put(x, y, name, style, width)
        end = "".join(cells[-_NAME_END_CELLS:])
        return self.put(self.put(x, y, name, style, room - _NAME_END_CELLS), y, end, style)

    def centre(self, y: int, text: Text, style: Style = "plain") -> None:
        self.put(max(0, (self.width - self.width_of(text)) // 2), y, text, style)

    def right(self, y: int, text: Text, style: Style = "plain") -> None:
        self.put(max(0, self.width - self.width_of(text)), y, text, style)

    def paragraph(self, y: int, text: Text) -> None:
        for row, line in enumerate(self.wrap(text), y):
            self.put(0, row, line)

    def fill(self, style: Style = "plain", sign: str = " ") -> "Sheet":
        self._repeat(range(self.height), sign * self.width, style)
        return self

    def frame(self, style: Style = "plain") -> "Sheet":
        """Blank the sheet and rule a line round it. Returns the inside."""
        inner = self.width - 2
        self._repeat(range(1, self.height - 1), "│" + " " * inner + "│", style)
        self.put(0, 0, "╭" + "─" * inner + "╮", style)
        self.put(0, self.height - 1, "╰" + "─" * inner + "╯", style)
        return self.area(1, 1, inner, self.height - 2)

    def runs(self) -> Iterator[list[tuple[Style, str]]]:
        """Give each row of the whole sheet, as stretches of one style."""
        for chars, styles in zip(self._chars, self._styles, strict=True):
            row, start = [], 0
            for style, cells in groupby(styles):
                end = start + len(list(cells))
                row.append((style, "".join(chars[start:end])))
                start = end
            yield row

    def _repeat(self, rows: range, signs: str, style: Style) -> None:
        """Large cards are mostly such rows, so they are shaped once and not for each."""
        cells = self._shaped(signs)[: self.width]
        for y in rows:
            self._write(self._left, self._top + y, cells, style)

    def _shaped(self, text: str) -> tuple[str, ...]:
        return _cells(text.translate(IN_ASCII) if self._ascii_only else text, self._encoding)

    def _write(self, x: int, y: int, cells: tuple[str, ...], style: Style) -> None:
        if not cells:
            return
        chars, end = self._chars[y], x + len(cells)
        # A wide character that is half covered goes altogether.
        start = x
        while not chars[start]:
            start -= 1
        chars[start:x] = " " * (x - start)
        chars[x:end] = cells
        self._styles[y][x:end] = [style] * len(cells)
        while end < len(chars) and not chars[end]:
            chars[end] = " "
            end += 1
