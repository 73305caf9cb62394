"""A lesson on the game's own screen, with the coach's tip above it."""

from collections.abc import Callable
from contextlib import suppress
from time import perf_counter

import trio

from p2pcards.base.words import Words
from p2pcards.client.interaction.keys import is_stray, unknown_key
from p2pcards.client.language import Language
from p2pcards.client.lesson import Lesson
from p2pcards.client.naming import sentences
from p2pcards_cli.running import stopping_on_signal
from p2pcards_cli.screens.catalog import screen_of
from p2pcards_cli.screens.chrome import ENTER, KeyHint, paint_bars
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.terminal import Terminal, TerminalClosed
from p2pcards_cli.screens.text_page import TextPage, help_page

_HOW = {
    "move": Words("Press Enter."),
    "next": Words("Try ← and →, then press Enter."),
    "tap": Words("Press Space!"),
}
_ALWAYS = (KeyHint("?", Words("help")), KeyHint("q", Words("close")))
_TIP_ROWS = 3


class LessonPage:
    """Fills a terminal, or a page may hand it `press` and `paint` until it calls `close`."""

    is_typing = False

    def __init__(
        self, game: str, language: Language, now: float, close: Callable[[], None]
    ) -> None:
        self.language = language
        self._close = close
        self._lesson = Lesson(game, now)
        self._screen = screen_of(game)(self._lesson.presenter)
        self._help: TextPage | None = None

    def press(self, key: str, at: float) -> None:
        lesson = self._lesson
        if self._help:
            self._help = self._help if self._help.press(key) else None
        elif key in ("q", "esc") or (key == "enter" and lesson.is_over):
            self._close()
        elif key in ("?", "f1"):
            self._help = help_page(lesson.game.rulebook, self._screen.key_help)
        elif action := self._screen.action_for(key.lower(), lesson.actions()):
            if not (action.id == "tap" and lesson.is_slip(at)):
                lesson.do(action, at)
        elif is_stray(key):
            lesson.hint = unknown_key(key)

    def shown(self, at: float) -> None:
        """The bot is slow enough that no stamp matters."""

    def paint(self, sheet: Sheet, now: float) -> float | None:
        lesson = self._lesson
        if not self._help and lesson.moves_on_at and now >= lesson.moves_on_at:
            lesson.move_on(now)
        keys = [KeyHint(ENTER, Words("close"))]
        if not lesson.is_over:
            keys = self._screen.keys(lesson.turn)
        title, aside = lesson.game.rulebook.title, Words("a lesson")
        if self._help:
            self._help.paint(paint_bars(sheet, title, aside, self._help.keys, _ALWAYS))
            return None
        body = paint_bars(sheet, title, aside, keys, _ALWAYS, for_cards=True)
        rows = min(_TIP_ROWS, body.height // 3)
        self._paint_tip(body.area(0, 0, height=rows))
        self._screen.paint(body.area(0, rows), lesson.turn)
        if lesson.hint:
            body.area(0, body.height - 1).fill().centre(0, lesson.hint, "accent")
        return lesson.moves_on_at

    def _paint_tip(self, sheet: Sheet) -> None:
        tip = self._lesson.tip
        lines = sheet.wrap(sentences(tip.words, _HOW.get(tip.action or "")), sheet.width - 2)
        sheet.fill("chosen")
        for y, line in enumerate(lines, max(0, (sheet.height - len(lines)) // 2)):
            sheet.centre(y, line, "chosen")


async def give_lesson(game: str, language: Language, ascii_only: bool) -> None:
    """Raises KeyboardInterrupt, with the terminal put back, if a signal ends it."""
    scope = trio.CancelScope()
    page = LessonPage(game, language, perf_counter(), scope.cancel)
    terminal = Terminal(page, ascii_only=ascii_only)
    async with stopping_on_signal(scope.cancel):
        with suppress(TerminalClosed), terminal.taken_over(), scope:
            await terminal.run()
