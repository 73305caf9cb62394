"""Stepping through a record, on the screens that the players had."""

import signal
from collections.abc import AsyncIterator
from contextlib import suppress

import trio

from p2pcards.base.words import Words
from p2pcards.client.evening import Evening
from p2pcards.client.replay import Replay
from p2pcards_cli.screens.catalog import SCREENS
from p2pcards_cli.screens.chrome import SPACE, Key, paint_bars
from p2pcards_cli.screens.reader import Reader, help_page
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.terminal import Terminal, TerminalClosed

_MOVES_RETOLD = 40
_STEP_S = 0.7
_STEPS = {"left": -1, "right": 1, "enter": 1, "page up": -20, "page down": 20}
_KEY_HELP = (
    Key("← →", Words("one move back or on")),
    Key("PgUp PgDn", Words("twenty moves")),
    Key("Home End", Words("the deal, or the last move")),
    Key(SPACE, Words("play by itself, or stop")),
    Key("↑ ↓", Words("see another player's cards")),
    Key("q", Words("close")),
)


class ReplayPage:
    def __init__(self, replay: Replay) -> None:
        self.scope = trio.CancelScope()
        self._replay = replay
        self._seq = self._seat = 0
        self._next_step_at: float | None = None
        self._reader: Reader | None = None

    def press(self, key: str, at: float) -> None:
        length = self._replay.length
        steps = _STEPS | {"home": -length, "end": length}
        if self._reader:
            self._reader = self._reader if self._reader.press(key) else None
        elif key in steps:
            self._seq, self._next_step_at = max(0, min(self._seq + steps[key], length)), None
        elif key in ("up", "down", "tab"):
            self._seat = (self._seat + (-1 if key == "up" else 1)) % len(
                self._replay.record.players
            )
        elif key == " ":
            self._next_step_at = None if self._next_step_at else at
        elif key == "?":
            self._reader, self._next_step_at = help_page(self._replay.record.game, _KEY_HELP), None
        elif key in ("q", "Q", "esc"):
            self.scope.cancel()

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
            Key("←→", Words("step")),
            Key(SPACE, Words("stop") if self._next_step_at else Words("play")),
            Key("Home End", Words("jump")),
            Key("↑↓", Words("whose cards")),
        ]
        position = Words("move {seq} of {length}", seq=self._seq, length=replay.length)
        always = Key("?", Words("help")), Key("q", Words("close"))
        body = paint_bars(
            sheet, game.story.title, position, self._reader.keys if self._reader else keys, always
        )
        if self._reader:
            self._reader.paint(body)
        else:
            SCREENS[replay.record.game](game).paint(body, game.turn)
        return self._next_step_at


async def step_through(replay: Replay, ascii_only: bool) -> None:
    """Raises KeyboardInterrupt, with the terminal put back, if a signal ends it."""
    page = ReplayPage(replay)
    terminal = Terminal(page, ascii_only=ascii_only)
    interrupted = False

    async def heed(signals: AsyncIterator[int]) -> None:
        nonlocal interrupted
        await anext(signals)
        interrupted = True
        page.scope.cancel()

    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(heed, signals)
            with suppress(TerminalClosed), terminal.taken_over(), page.scope:
                await terminal.run()
            nursery.cancel_scope.cancel()
    if interrupted:
        raise KeyboardInterrupt
