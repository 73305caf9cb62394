"""The dialog for the client's question: yes or no, or a line of text."""

import wcwidth

from p2pcards.base.words import Words
from p2pcards.client.interaction.actions import ActionQuestion
from p2pcards_cli.screens.chrome import paint_dialog
from p2pcards_cli.screens.sheet import Sheet

_LONGEST_CHARS = 200
_SHOWN_CHARS = 40


class TextBox:
    def __init__(self) -> None:
        self._text = ""

    def edit(self, key: str) -> None:
        if key == "backspace":
            self._text = "".join(list(wcwidth.iter_graphemes(self._text))[:-1])
        elif key == "ctrl u":
            self._text = ""
        elif len(key) == 1 and len(self._text) < _LONGEST_CHARS:
            self._text += key

    def take(self) -> str:
        text, self._text = self._text, ""
        return text

    def paint(self, sheet: Sheet, question: ActionQuestion) -> None:
        typed = "…" * (len(self._text) > _SHOWN_CHARS) + self._text[-_SHOWN_CHARS:]
        how = Words("Type it, and press Enter. Esc goes back.")
        paint_dialog(sheet, [question.text, f"► {typed}_", how])


def paint_confirmation(sheet: Sheet, question: ActionQuestion, tip: Words | None) -> None:
    assert question.outcomes
    yes, no = question.outcomes
    how = Words("y {yes}. Any other key {no}.", yes=yes, no=no)
    paint_dialog(sheet, list(filter(None, (question.text, tip, how))))
