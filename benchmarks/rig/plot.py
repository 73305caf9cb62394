"""The fairness plot, as SVG: a panel for each link, with the share of races won at each gap."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape

from p2pcards.arena.scores.bounds import wilson

_PANEL, _LEFT, _TOP, _HEIGHT, _GUTTER = 170, 48, 84, 200, 14
_INK, _GRID = "#24292f", "#d8dee4"


@dataclass(frozen=True)
class Share:
    wins: int
    races: int

    def __str__(self) -> str:
        low, high = wilson(self.wins, self.races)
        return f"{self.wins / self.races:.1%} ({100 * low:.1f}–{100 * high:.1f})"


@dataclass(frozen=True)
class Line:
    label: str
    colour: str
    dashes: str = "none"


def fairness_svg(
    gaps_ms: Sequence[int], panels: Mapping[str, Mapping[Line, Sequence[Share]]]
) -> str:
    width, height = _LEFT + len(panels) * (_PANEL + _GUTTER), _TOP + _HEIGHT + 48
    title = "Races won by the quicker player, with 95% bounds"
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" role="img" '
        f'font-family="sans-serif" font-size="12" fill="{_INK}"><title>{title}</title>',
        f'<rect width="{width}" height="{height}" fill="white"/>',
        f'<text x="{_LEFT}" y="22" font-size="15" font-weight="bold">{title}</text>',
        *_legend(next(iter(panels.values()))),
        *(_text(_LEFT - 6, _y(n / 4) + 4, f"{n / 4:.0%}", "end") for n in range(5)),
        _text(width / 2, height - 10, "gap between the two reactions, ms"),
    ]
    for number, (name, lines) in enumerate(panels.items()):
        parts += _panel(_LEFT + number * (_PANEL + _GUTTER), name, gaps_ms, lines)
    return "\n".join((*parts, "</svg>\n"))


def _legend(lines: Mapping[Line, object]) -> Iterator[str]:
    for number, line in enumerate(lines):
        x = _LEFT + 230 * number
        yield _stroke(f"M{x} 42h26", line.colour, 2, line.dashes)
        yield _text(x + 32, 46, line.label, "start")


def _panel(
    left: int, name: str, gaps_ms: Sequence[int], lines: Mapping[Line, Sequence[Share]]
) -> Iterator[str]:
    xs = [left + _PANEL * (n + 0.5) / len(gaps_ms) for n in range(len(gaps_ms))]
    yield _text(left + _PANEL / 2, _TOP - 12, name)
    yield _stroke("".join(f"M{left} {_y(n / 4)}h{_PANEL}" for n in range(5)), _GRID, 1)
    for x, gap_ms in zip(xs, gaps_ms, strict=True):
        yield _text(x, _TOP + _HEIGHT + 16, str(gap_ms))
    for number, (line, shares) in enumerate(lines.items()):
        nudge = 6 * (number - (len(lines) - 1) / 2)  # or equal lines would hide each other
        points = []
        for x, share in zip(xs, shares, strict=True):
            if share.races:
                low, high = wilson(share.wins, share.races)
                points.append(f"{x + nudge:.1f} {_y(share.wins / share.races)}")
                yield _stroke(f"M{x + nudge:.1f} {_y(low)}V{_y(high)}", line.colour, 1)
                yield _stroke(f"M{points[-1]}m-2.5 0h5", line.colour, 5)
        yield _stroke("M" + "L".join(points), line.colour, 2, line.dashes)


def _y(share: float) -> float:
    return round(_TOP + _HEIGHT * (1 - share), 1)


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(text)}</text>'


def _stroke(path: str, colour: str, width: int, dashes: str = "none") -> str:
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
        f'stroke-dasharray="{dashes}"/>'
    )
