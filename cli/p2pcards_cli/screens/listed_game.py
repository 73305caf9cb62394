"""Paints a game that has no screen of its own: its view read out, and its legal moves listed."""

from p2pcards.client.game.presenter import GameBody, ListedTable
from p2pcards_cli.screens.cards import paint_with_chips
from p2pcards_cli.screens.parts import paint_log, paint_prompt, window
from p2pcards_cli.screens.sheet import Sheet


def paint_listed_game(sheet: Sheet, game: GameBody) -> None:
    table = game.table
    assert isinstance(table, ListedTable)
    facts = [line for fact in table.facts for line in sheet.wrap(fact)][: sheet.height // 2]
    for y, line in enumerate(facts):
        paint_with_chips(sheet, y, line, "plain")
    paint_prompt(sheet, len(facts), table.prompt, yours=game.is_due)
    moves = sheet.area(0, len(facts) + 1, sheet.width // 2)
    for y, at in enumerate(window(len(table.moves), moves.height, table.chosen or 0)):
        pointed = at == table.chosen
        moves.put(0, y, "►" if pointed else "", "accent")
        paint_with_chips(moves.area(2, 0), y, table.moves[at], "accent" if pointed else "plain")
    paint_log(sheet.area(moves.width + 1, len(facts) + 1), game.log)
