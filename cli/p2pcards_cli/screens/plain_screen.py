"""The screen of a game that has none of its own: its view read out, and its legal moves listed."""

from typing import ClassVar

from p2pcards.base.words import Words
from p2pcards.client.game.presenter import PlainPresenter
from p2pcards.table.core.events import TurnShown
from p2pcards_cli.screens.cards import paint_with_chips
from p2pcards_cli.screens.chrome import ENTER, SPACE, KeyHint, paint_log, paint_prompt, window
from p2pcards_cli.screens.game_screen import GameScreen
from p2pcards_cli.screens.sheet import Sheet


class PlainScreen(GameScreen):
    presenter: PlainPresenter
    key_help = (
        KeyHint(ENTER, Words("make the move that is pointed at")),
        KeyHint("↑ ↓", Words("point at another legal move")),
    )
    bindings: ClassVar = {
        "enter": ("move",),
        "up": ("previous",),
        "left": ("previous",),
        "down": ("next",),
        "right": ("next",),
        " ": ("tap",),
    }
    key_names: ClassVar = {"move": ENTER, "next": "↑↓", "tap": SPACE}

    def paint(self, sheet: Sheet, turn: TurnShown) -> None:
        table = self.presenter.describe(turn)
        facts = [line for fact in table.facts for line in sheet.wrap(fact)][: sheet.height // 2]
        for y, line in enumerate(facts):
            paint_with_chips(sheet, y, line, "plain")
        paint_prompt(sheet, len(facts), table.prompt, yours=turn.due)
        moves = sheet.area(0, len(facts) + 1, sheet.width // 2)
        for y, at in enumerate(window(len(table.moves), moves.height, table.chosen or 0)):
            pointed = at == table.chosen
            moves.put(0, y, "►" if pointed else "", "accent")
            paint_with_chips(moves.area(2, 0), y, table.moves[at], "accent" if pointed else "plain")
        paint_log(sheet.area(moves.width + 1, len(facts) + 1), self.presenter.game)
