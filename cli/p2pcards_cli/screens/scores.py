"""Paints a game's result, and the evening's score."""

from collections.abc import Sequence

from p2pcards.base.words import Words
from p2pcards.client.evening.scores import (
    SCORE_HEADINGS,
    THE_EVENING,
    THIS_GAME,
    PlaceRow,
    Results,
    ScoreRow,
    marked_as_you,
)
from p2pcards_cli.screens.league import paint_your_place
from p2pcards_cli.screens.lobby import paint_waiting
from p2pcards_cli.screens.moments import paint_how_it_ended
from p2pcards_cli.screens.parts import window
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

SCORES_WIDTH = 54

_PLACE_WIDTH, _FIGURE_WIDTH, _STATUS_WIDTH = 6, 7, 12
_BANNER_WIDTH, _PLACES_WIDTH = 62, 22
_BOTH_WIDTH = _PLACES_WIDTH + 2 + SCORES_WIDTH
_ROOMY_HEIGHT, _ENDING_HEIGHT = 12, 4


def paint_results(sheet: Sheet, results: Results) -> None:
    if sheet.height < _ROOMY_HEIGHT:
        sheet.centre(0, results.doubt or results.outcome, "warning" if results.doubt else "accent")
        _paint_places(sheet.area(0, 1, height=sheet.height - 2), results.places)
        sheet.put(0, sheet.height - 1, Words("Enter: again; q: leave"), "faint")
        return
    sheet = sheet.area(0, int(len(results.places) + _ROOMY_HEIGHT < sheet.height))
    banner = sheet.area(0, 0, height=3).middle(_BANNER_WIDTH, 3)
    if results.doubt:
        banner.frame("warning").centre(0, results.doubt, "warning")
    else:
        suits = banner.frame("edge")
        suits.put(suits.put(1, 0, "♠ ", "black"), 0, "♥", "red")
        suits.put(suits.put(suits.width - 4, 0, "♦ ", "red"), 0, "♣", "black")
        suits.area(5, 0, suits.width - 10).centre(0, results.outcome, "black")
    top = 3
    if results.loser and not results.doubt:
        sheet.centre(top, results.loser, "accent")
        top += 1 + (len(results.places) + _ROOMY_HEIGHT + 2 < sheet.height)
    height = sheet.height - top - 3
    column = sheet.area(0, top, height=height).middle(_BOTH_WIDTH, height)
    y = _paint_tables(column, results)
    if y + _ENDING_HEIGHT < column.height:
        paint_your_place(column, column.height - 1, results.league)
        column = column.area(0, 0, height=column.height - 1)
    if results.ending:
        paint_how_it_ended(column.area(0, y + (y + 2 < column.height)), results.ending)
    if results.following and results.waiting:
        sheet.centre(sheet.height - 3, results.following, "faint")
        paint_waiting(sheet, sheet.height - 2, results.waiting)


def _paint_tables(sheet: Sheet, results: Results) -> int:
    """Paint the places beside the score. Return the rows taken."""
    left = sheet.area(0, 0, min(_PLACES_WIDTH, sheet.width // 2 - 1))
    left.put(0, 0, THIS_GAME, "strong")
    places = 1 + _paint_places(left.area(0, 1), results.places)
    yours = next((at for at, row in enumerate(results.rows) if row.is_you), 0)
    focus = yours if yours >= sheet.height - 1 else 0
    return max(places, paint_score_table(sheet.area(left.width + 2, 0), results.rows, focus))


def _paint_places(sheet: Sheet, rows: Sequence[PlaceRow]) -> int:
    yours = next((at for at, row in enumerate(rows) if row.is_you), 0)
    visible = window(len(rows), sheet.height, yours if yours >= sheet.height else 0)
    for y, row in enumerate(rows[at] for at in visible):
        style: Style = "accent" if row.is_you else "plain"
        sheet.put(0, y, row.place, style)
        sheet.put_name(6, y, marked_as_you(row.name) if row.is_you else row.name, style)
    return len(visible)


def paint_score_table(sheet: Sheet, rows: Sequence[ScoreRow], focus: int) -> int:
    """Paint the score, and return the rows taken. A narrow sheet gets only the points."""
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
        label = marked_as_you(row.name) if row.is_you else row.name
        sheet.put_name(_PLACE_WIDTH, y, label, style, figures_x - _PLACE_WIDTH)
        for column, figure in zip(columns, row.score, strict=False):
            column.right(y, str(figure), style)
        if is_wide:
            sheet.put(sheet.width - _STATUS_WIDTH + 2, y, row.status, "faint")
    return len(visible) + 1
