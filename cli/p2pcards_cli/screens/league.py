"""Paints the league's rows, with as many of their columns as there is room for."""

from p2pcards.base.words import Text, Words
from p2pcards.client.evening.league import LeagueTable
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

_PLACE_WIDTH, _LEAST_NAME_WIDTH = 5, 12
_ROOMY_WIDTH = 84


def paint_league(sheet: Sheet, league: LeagueTable, first: int = 0) -> None:
    """Paint the rows from `first` on, and count any that have no room."""
    if sheet.height < 2:
        return
    rows = league.rows[first:]
    if len(rows) >= sheet.height:
        rows = rows[: sheet.height - 2]
        more = Words("{count} more", count=len(league.rows) - first - len(rows))
        sheet.right(sheet.height - 1, more, "faint")
    columns: list[list[Text]] = [[league.rating_heading, *(row.rating for row in rows)]]
    if any(row.change for row in league.rows):
        columns.append([league.change_heading, *(row.change for row in rows)])
    for at, heading in enumerate(league.headings):
        columns.append([heading, *(row.figures[at] for row in rows)])
    gap = 2 if sheet.width >= _ROOMY_WIDTH else 1
    widths = [max(map(sheet.width_of, column)) + gap for column in columns]
    while len(widths) > 1 and sum(widths) > sheet.width - _PLACE_WIDTH - _LEAST_NAME_WIDTH:
        widths.pop()
    styles: list[Style] = ["faint", *("accent" if row.is_you else "plain" for row in rows)]
    x = sheet.width - sum(widths)
    sheet.put(0, 0, league.title, "strong", x)
    for y, row in enumerate(rows, 1):
        sheet.put(0, y, row.place, styles[y])
        sheet.put(_PLACE_WIDTH, y, row.name, styles[y], x - _PLACE_WIDTH)
    for column, width in zip(columns, widths, strict=False):
        for y, cell in enumerate(column):
            sheet.area(x, 0, width).right(y, cell, styles[y])
        x += width
