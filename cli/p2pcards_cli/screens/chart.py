"""Draws a review's chart as lines of text, for the full screen and for `review` in a pipe."""

from bisect import bisect_right
from collections.abc import Iterator

from p2pcards.client.game.report import Chart

_AXIS_WIDTH = 5
_WIDEST = 120


def chart_rows(chart: Chart, width: int, height: int) -> Iterator[str]:
    """Yield `height` rows of columns, and then the axis with its marks."""
    seqs = [seq for seq, _ in chart.points]
    columns, span = max(min(width, _WIDEST) - _AXIS_WIDTH, 2), max(seqs[-1], 1)

    def column_of(seq: int) -> int:
        return seq * (columns - 1) // span

    at = [*map(column_of, seqs)]
    shares = (chart.points[max(bisect_right(at, column) - 1, 0)][1] for column in range(columns))
    halves = [round(share * 2 * height) for share in shares]
    labels = {height - 1: "100%", height // 2: "50%", 0: "0%"}
    for row in reversed(range(height)):
        cells = "".join(" ▄█"[min(max(half - 2 * row, 0), 2)] for half in halves)
        yield f"{labels.get(row, ''):>4}│{cells}".rstrip()
    axis = ["─"] * columns
    for mark in chart.marks:
        free = (column for column, cell in enumerate(axis) if cell == "─")
        axis[min(free, key=lambda n: abs(n - column_of(mark.seq)), default=0)] = mark.label
    yield f"{'╰':>{_AXIS_WIDTH}}{''.join(axis)}"
