"""After a game: its places, and the evening's scores."""

from p2pcards.base.words import Words
from p2pcards.client.catalog import STORIES
from p2pcards.client.evening import Evening, Round
from p2pcards.client.naming import place_named
from p2pcards_cli.screens.chrome import paint_log, window
from p2pcards_cli.screens.lobby import paint_waiting, readiness
from p2pcards_cli.screens.sheet import Sheet, Text
from p2pcards_cli.screens.styles import Style

_TABLE_WIDTH = 62
_ROOMY_HEIGHT = 12
_HEADINGS = (Words("points"), Words("wins"), Words("games"))


def paint_results(sheet: Sheet, evening: Evening, game: Round) -> None:
    if sheet.height < _ROOMY_HEIGHT:
        sheet.centre(0, game.outcome(), "accent")
        _paint_table(sheet.area(0, 1, height=sheet.height - 2), evening, game)
        sheet.put(0, sheet.height - 1, Words("Enter: again; q: leave"), "faint")
        return
    sheet = sheet.area(0, int(len(game.story.names) + _ROOMY_HEIGHT < sheet.height))
    banner = sheet.area(0, 0, height=3).middle(_TABLE_WIDTH, 3)
    if game.end and game.end.mismatch:
        banner.frame("warning").centre(0, Words("This result is not to be trusted."), "warning")
    else:
        suits = banner.frame("edge")
        suits.put(suits.put(1, 0, "♠ ", "black"), 0, "♥", "red")
        suits.put(suits.put(suits.width - 4, 0, "♦ ", "red"), 0, "♣", "black")
        suits.area(5, 0, suits.width - 10).centre(0, game.outcome(), "black")
    column = sheet.area(0, 3, height=sheet.height - 6).middle(_TABLE_WIDTH, sheet.height - 6)
    y = _paint_table(column, evening, game)
    if y + 2 < column.height:
        paint_log(column.area(0, y + 1, height=4), game)
    if shown := evening.lobby:
        following = Words(
            "A point for each player that you beat. Next: {game}.", game=STORIES[shown.game].title
        )
        sheet.centre(sheet.height - 3, following, "faint")
        paint_waiting(sheet, sheet.height - 2, evening, shown)


def _paint_table(sheet: Sheet, evening: Evening, game: Round) -> int:
    """Those who played, and then those who have come since. Returns the rows taken."""
    shown, names = evening.lobby, game.story.names
    members = {one.name: one for one in shown.lobby.members} if shown else {}
    scores = {one.name: one for one in shown.lobby.scores} if shown else {}
    rows: list[tuple[Text, str]] = [
        (place_named(place), names[player]) for place, player in game.standings()
    ]
    rows += [("", name) for name in members if name not in names]
    you = evening.me.name if evening.me else None
    wide = sheet.width >= _TABLE_WIDTH
    for column, heading in enumerate(_HEADINGS * wide):
        sheet.area(26 + 8 * column, 0, 7).right(0, heading, "faint")
    yours = next((at for at, (_, name) in enumerate(rows) if name == you), 0)
    room = sheet.height - wide
    visible = window(len(rows), room, yours if yours >= room else 0)
    for y, (place, name) in enumerate((rows[at] for at in visible), wide):
        style: Style = "accent" if name == you else "plain"
        sheet.put(0, y, place, style)
        label = Words("{name} ({marks})", name=name, marks=Words("you")) if name == you else name
        sheet.put(7, y, label, style, 19)
        if wide and (score := scores.get(name)):
            for column, figure in enumerate((score.points, score.wins, score.games)):
                sheet.area(26 + 8 * column, y, 7).right(0, str(figure), style)
        if wide and shown and name in members:
            sheet.put(52, y, readiness(shown, members[name]), "faint")
    return len(visible) + wide
