"""The screen after a game."""

from p2pcards.base.words import Words
from p2pcards.client.game_so_far import GameSoFar
from p2pcards.client.results import SCORE_HEADINGS, ResultRow, ResultsDescription
from p2pcards_cli.screens.chrome import paint_log, window
from p2pcards_cli.screens.lobby import paint_waiting
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

_TABLE_WIDTH = 62
_ROOMY_HEIGHT = 12


def paint_results(sheet: Sheet, results: ResultsDescription, game: GameSoFar) -> None:
    if sheet.height < _ROOMY_HEIGHT:
        sheet.centre(0, results.outcome, "accent")
        _paint_table(sheet.area(0, 1, height=sheet.height - 2), results.rows)
        sheet.put(0, sheet.height - 1, Words("Enter: again; q: leave"), "faint")
        return
    sheet = sheet.area(0, int(len(game.words.names) + _ROOMY_HEIGHT < sheet.height))
    banner = sheet.area(0, 0, height=3).middle(_TABLE_WIDTH, 3)
    if results.doubt:
        banner.frame("warning").centre(0, results.doubt, "warning")
    else:
        suits = banner.frame("edge")
        suits.put(suits.put(1, 0, "♠ ", "black"), 0, "♥", "red")
        suits.put(suits.put(suits.width - 4, 0, "♦ ", "red"), 0, "♣", "black")
        suits.area(5, 0, suits.width - 10).centre(0, results.outcome, "black")
    column = sheet.area(0, 3, height=sheet.height - 6).middle(_TABLE_WIDTH, sheet.height - 6)
    y = _paint_table(column, results.rows)
    if y + 2 < column.height:
        paint_log(column.area(0, y + 1, height=4), game)
    if results.following and results.waiting:
        sheet.centre(sheet.height - 3, results.following, "faint")
        paint_waiting(sheet, sheet.height - 2, results.waiting)


def _paint_table(sheet: Sheet, rows: list[ResultRow]) -> int:
    """Returns the rows taken."""
    wide = sheet.width >= _TABLE_WIDTH
    for column, heading in enumerate(SCORE_HEADINGS * wide):
        sheet.area(26 + 8 * column, 0, 7).right(0, heading, "faint")
    yours = next((at for at, row in enumerate(rows) if row.is_you), 0)
    room = sheet.height - wide
    visible = window(len(rows), room, yours if yours >= room else 0)
    for y, row in enumerate((rows[at] for at in visible), wide):
        style: Style = "accent" if row.is_you else "plain"
        sheet.put(0, y, row.place, style)
        sheet.put(7, y, row.label, style, 19)
        if wide:
            for column, figure in enumerate(row.score):
                sheet.area(26 + 8 * column, y, 7).right(0, str(figure), style)
            sheet.put(52, y, row.status, "faint")
    return len(visible) + wide
