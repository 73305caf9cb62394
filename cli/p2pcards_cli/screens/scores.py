"""The evening's score: as a table, and as a page of its own."""

from collections.abc import Sequence

from p2pcards.base.words import Words
from p2pcards.client.evening.evening import Evening
from p2pcards.client.evening.results import THE_EVENING
from p2pcards.client.evening.scores import SCORE_HEADINGS, ScoreRow, describe_scores
from p2pcards_cli.screens.chrome import KeyHint, window
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

SCORES_WIDTH = 54

_PLACE_WIDTH, _FIGURE_WIDTH, _STATUS_WIDTH = 6, 7, 12


class ScoresPage:
    keys = (KeyHint("↑↓", Words("scroll")), KeyHint("Esc", Words("back")))

    def __init__(self, evening: Evening) -> None:
        self._evening = evening
        self._top = 0

    def press(self, key: str) -> bool:
        """Whether the page stays open."""
        self._top += {"up": -1, "down": 1}.get(key, 0)
        return key in ("up", "down")

    def paint(self, sheet: Sheet) -> None:
        scores = describe_scores(self._evening)
        column = sheet.middle(SCORES_WIDTH + 10, len(scores.rows) + 4)
        table = column.area(0, 0, height=max(column.height - 3, 2))
        self._top = max(0, min(self._top, len(scores.rows) - (table.height - 1)))
        focus = self._top + (table.height - 1) // 2
        column.paragraph(paint_scores(table, scores.rows, focus) + 1, scores.scoring)


def paint_scores(sheet: Sheet, rows: Sequence[ScoreRow], focus: int) -> int:
    """Returns the rows taken. A narrow sheet gets only the points."""
    is_wide = sheet.width >= SCORES_WIDTH
    headings = SCORE_HEADINGS if is_wide else SCORE_HEADINGS[:1]
    figures_x = sheet.width - _STATUS_WIDTH * is_wide - _FIGURE_WIDTH * len(headings)
    columns = [
        sheet.area(figures_x + _FIGURE_WIDTH * at, 0, _FIGURE_WIDTH) for at in range(len(headings))
    ]
    sheet.put(0, 0, THE_EVENING, "strong", figures_x)
    for column, heading in zip(columns, headings, strict=True):
        column.right(0, heading, "faint")
    visible = window(len(rows), sheet.height - 1, focus)
    for y, row in enumerate((rows[at] for at in visible), 1):
        style: Style = "accent" if row.is_you else "plain"
        sheet.put(0, y, row.place, style)
        sheet.put(_PLACE_WIDTH, y, row.label, style, figures_x - _PLACE_WIDTH)
        for column, figure in zip(columns, row.score, strict=False):
            column.right(y, str(figure), style)
        if is_wide:
            sheet.put(sheet.width - _STATUS_WIDTH + 2, y, row.status, "faint")
    return len(visible) + 1
