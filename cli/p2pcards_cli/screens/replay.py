"""Stepping through a record, on the screens that the players had."""

from collections.abc import Callable
from contextlib import suppress

import trio

from p2pcards.base.words import Words
from p2pcards.client.catalog import presentation_of, rulebook_of
from p2pcards.client.evening.evening import Evening
from p2pcards.client.language import Language
from p2pcards.client.replay import Replay
from p2pcards_cli.running import stopping_on_signal
from p2pcards_cli.screens.catalog import screen_of
from p2pcards_cli.screens.chrome import SPACE, KeyHint, paint_bars
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.terminal import Terminal, TerminalClosed
from p2pcards_cli.screens.text_page import TextPage, help_page

_MOVES_RETOLD = 40
_STEP_S = 0.7
_STEPS = {"left": -1, "right": 1, "enter": 1, "page up": -20, "page down": 20}
_KEY_HELP = (
    KeyHint("← →", Words("one move back or on")),
    KeyHint("PgUp PgDn", Words("twenty moves")),
    KeyHint("Home End", Words("the deal, or the last move")),
    KeyHint(SPACE, Words("play by itself, or stop")),
    KeyHint("↑ ↓", Words("see another player's cards")),
    KeyHint("q", Words("close")),
)


class ReplayPage:
    is_typing = False

    def __init__(
        self, replay: Replay, language: Language, close: Callable[[], None], seat: int = 0
    ) -> None:
        self.language = language
        self._close = close
        self._replay = replay
        self._seq, self._seat = 0, seat
        self._next_step_at: float | None = None
        self._text_page: TextPage | None = None

    def press(self, key: str, at: float) -> None:
        length = self._replay.length
        steps = _STEPS | {"home": -length, "end": length}
        if self._text_page:
            self._text_page = self._text_page if self._text_page.press(key) else None
        elif key in steps:
            self._seq, self._next_step_at = max(0, min(self._seq + steps[key], length)), None
        elif key in ("up", "down", "tab"):
            self._seat = (self._seat + (-1 if key == "up" else 1)) % len(
                self._replay.record.players
            )
        elif key == " ":
            self._next_step_at = None if self._next_step_at else at
        elif key == "?":
            record = self._replay.record
            self._text_page, self._next_step_at = (
                help_page(rulebook_of(record.game, record.rules), _KEY_HELP),
                None,
            )
        elif key in ("q", "Q", "esc"):
            self._close()

    def shown(self, at: float) -> None:
        """Nobody races in a replay."""

    def paint(self, sheet: Sheet, now: float) -> float | None:
        replay = self._replay
        if self._next_step_at and now >= self._next_step_at:
            self._seq = min(self._seq + 1, replay.length)
            self._next_step_at = now + _STEP_S if self._seq < replay.length else None
        evening = Evening()
        for event in replay.events(max(0, self._seq - _MOVES_RETOLD), self._seq, self._seat):
            evening.hear(event)
        game = evening.playing or evening.finished
        assert game
        assert game.turn
        keys = [
            KeyHint("←→", Words("step")),
            KeyHint(SPACE, Words("stop") if self._next_step_at else Words("play")),
            KeyHint("Home End", Words("jump")),
            KeyHint("↑↓", Words("whose cards")),
        ]
        position = Words("move {seq} of {length}", seq=self._seq, length=replay.length)
        always = KeyHint("?", Words("help")), KeyHint("q", Words("close"))
        body = paint_bars(
            sheet,
            game.rulebook.title,
            position,
            self._text_page.keys if self._text_page else keys,
            always,
            for_cards=not self._text_page,
        )
        if self._text_page:
            self._text_page.paint(body)
        else:
            name = replay.record.game
            screen_of(name)(presentation_of(name).presenter(game)).paint(body, game.turn)
        return self._next_step_at


async def step_through(replay: Replay, language: Language, ascii_only: bool) -> None:
    """Raises KeyboardInterrupt, with the terminal put back, if a signal ends it."""
    scope = trio.CancelScope()
    page = ReplayPage(replay, language, scope.cancel)
    terminal = Terminal(page, ascii_only=ascii_only)
    async with stopping_on_signal(scope.cancel):
        with suppress(TerminalClosed), terminal.taken_over(), scope:
            await terminal.run()
