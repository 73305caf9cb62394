"""A terminal's screen as SVG. Lines and blocks are shapes, so no font can put gaps in them."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

import pyte
from pyte.screens import Char

W, H = 10, 20
_FONTS = "DejaVu Sans Mono, Menlo, Consolas, monospace"
_NAMED = {"black": "000000", "red": "cd0000", "white": "e5e5e5", "blue": "0000ee", "cyan": "00cdcd"}
_LINES = {
    "─": "m0 10h10",
    "│": "m5 0v20",
    "╭": "m5 20v-5q0-5 5-5",
    "╮": "m5 20v-5q0-5-5-5",
    "╰": "m5 0v5q0 5 5 5",
    "╯": "m5 0v5q0 5-5 5",
    "░": "m0 5l5-5m-5 15l10-10m-5 15l5-5",
}
_BLOCKS = {
    "█": "m0 0h10v20h-10z",
    "▀": "m0 0h10v10h-10z",
    "▄": "m0 10h10v10h-10z",
    "■": "m1 6h8v8h-8z",
}


def svg_of(screen: pyte.Screen, ink: str = "e5e5e5", ground: str = "000000") -> str:
    width, height = screen.columns * W, screen.lines * H
    grounds, marks = [], []
    for y in range(screen.lines):
        cells = [(x, screen.buffer[y][x]) for x in range(screen.columns)]
        for (fg, bg, bold), group in groupby(cells, lambda cell: _look(cell[1], ink, ground)):
            run = [(x, char.data) for x, char in group]
            box = f'x="{run[0][0] * W}" y="{y * H}" width="{len(run) * W}" height="{H}"'
            grounds.append(f'<rect {box} fill="#{bg}"/>')
            marks += _marks(run, y * H, fg, bold=bold)
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
            f' viewBox="0 0 {width} {height}" font-family="{_FONTS}" font-size="16">',
            '<g shape-rendering="crispEdges">',
            *grounds,
            "</g>",
            *marks,
            "</svg>\n",
        ]
    )


def _look(char: Char, ink: str, ground: str) -> tuple[str, str, bool]:
    fg = ink if char.fg == "default" else _NAMED.get(char.fg.removeprefix("bright"), char.fg)
    bg = ground if char.bg == "default" else _NAMED.get(char.bg, char.bg)
    return (bg, fg, char.bold) if char.reverse else (fg, bg, char.bold)


def _marks(run: list[tuple[int, str]], top: int, ink: str, *, bold: bool) -> Iterator[str]:
    for shapes, paint in ((_LINES, f'fill="none" stroke="#{ink}"'), (_BLOCKS, f'fill="#{ink}"')):
        if path := "".join(f"M{x * W} {top}{shapes[char]}" for x, char in run if char in shapes):
            yield f'<path d="{path}" {paint}/>'
    if letters := [(x, char) for x, char in run if char.strip() and char not in _LINES | _BLOCKS]:
        places = " ".join(str(x * W) for x, _ in letters)
        weight = ' font-weight="bold"' * bold
        text = escape("".join(char for _, char in letters))
        yield f'<text x="{places}" y="{top + 15}" fill="#{ink}"{weight}>{text}</text>'
