"""Paints the league's rows, with as many of their columns as there is room for."""

from p2pcards.base.words import Text, Words
from p2pcards.client.evening.league import LeagueTable, rating_in_words
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

_LEAST_NAME_WIDTH = 12
_ROOMY_WIDTH = 84


def paint_your_place(sheet: Sheet, y: int, league: LeagueTable | None) -> None:
    """Paint one line, for a screen that has no room for the rows."""
    if yours := next((row for row in league.rows if row.is_you), None) if league else None:
        words = Words("In the league you are {place}, on {rating}. L shows it.")
        sheet.centre(y, words.filled(place=yours.place, rating=rating_in_words(yours)))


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
    name_x = max(sheet.width_of(row.place) for row in league.rows) + 1
    gap = 2 if sheet.width >= _ROOMY_WIDTH else 1
    widths = [max(map(sheet.width_of, column)) + gap for column in columns]
    while len(widths) > 1 and sum(widths) > sheet.width - name_x - _LEAST_NAME_WIDTH:
        widths.pop()
    styles: list[Style] = ["faint", *("accent" if row.is_you else "plain" for row in rows)]
    x = sheet.width - sum(widths)
    sheet.put(0, 0, league.title, "strong", x)
    for y, row in enumerate(rows, 1):
        sheet.put(0, y, row.place, styles[y])
        sheet.put_name(name_x, y, row.name, styles[y], x - name_x)
    for column, width in zip(columns, widths, strict=False):
        for y, cell in enumerate(column):
            sheet.area(x, 0, width).right(y, cell, styles[y])
        x += width
