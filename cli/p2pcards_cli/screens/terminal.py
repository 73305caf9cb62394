"""The terminal's edge: puts a scene on the screen, hands it keys, and stamps both."""

import errno
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from time import perf_counter
from typing import Any

import urwid
from urwid.display.raw import Screen

from p2pcards.client.interaction.keys import PASTE_IGNORED
from p2pcards_cli.console import needs_ascii, reader_has_gone
from p2pcards_cli.screens.scene_screen import SceneScreen
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import PALETTE

# Print a suit and a rule on the second row, ask where the cursor is, and wipe them.
_WIDTH_PROBE = "\x1b[2;1H♠─\x1b[6n\r\x1b[K"
_WIDTH_PROBE_COLUMNS = 2
_WRAP_OFF, _WRAP_ON = "\x1b[?7l", "\x1b[?7h"
_LONGEST_PASTE_CHARS = 1024


class TerminalClosed(Exception):
    """Nobody is there any more."""


class _StampingScreen(Screen):
    """Stamps taken here are a millisecond or two nearer the player than a widget's would be."""

    read_at = written_at = 0.0

    def __init__(self, scene_screen: SceneScreen) -> None:
        super().__init__(
            bracketed_paste_mode=True,
            focus_reporting=False,
            # On Windows urwid's would give the console back at Ctrl-Break, while we still draw.
            install_signal_handlers=sys.platform != "win32",
        )
        self._scene_screen = scene_screen

    def get_available_raw_input(self) -> list[int]:
        self.read_at = perf_counter()
        return super().get_available_raw_input()

    def write(self, data: str) -> None:
        # A frame is one write and a flush. Those wake the terminal, which may then run before us.
        self.written_at = perf_counter()
        # A terminal may draw a name wider than we reckon. That must not spill into the next row.
        super().write(data if data.isascii() else f"{_WRAP_OFF}{data}{_WRAP_ON}")

    def draw_screen(self, size: tuple[int, int], canvas: urwid.Canvas) -> None:
        before = self.written_at
        super().draw_screen(size, canvas)
        if self.written_at != before:  # nothing is drawn during a resize
            self._scene_screen.shown(self.written_at)


class _EventLoop(urwid.TrioEventLoop):
    def enter_idle(self, callback: Callable[[], Any]) -> int:
        """urwid would look at the screen after every heartbeat. We draw when something changes."""
        return 0


class Terminal(urwid.Widget):
    _sizing = frozenset({urwid.Sizing.BOX})

    def __init__(self, scene_screen: SceneScreen, *, ascii_only: bool) -> None:
        super().__init__()
        self._scene_screen = scene_screen
        self._encoding = sys.stdout.encoding
        urwid.set_encoding(self._encoding)
        self._ascii_only = ascii_only or needs_ascii()
        self._alarm: object = None
        self._pasted: list[str] | None = None
        self._screen = _StampingScreen(scene_screen)
        self._screen.register_palette([(style, *inks) for style, inks in PALETTE.items()])
        self._events = _EventLoop()
        self._loop = urwid.MainLoop(
            self,
            screen=self._screen,
            event_loop=self._events,
            handle_mouse=False,  # so that an address can be selected and copied
            input_filter=self._take_keys,
        )

    @contextmanager
    def taken_over(self) -> Iterator[None]:
        """Take the terminal, and put it back as it was however the block ends."""
        with ExitStack() as changes:
            if sys.platform == "win32":
                from p2pcards_cli.windows import without_quick_edit

                changes.enter_context(without_quick_edit())
            changes.enter_context(self._started())
            yield

    @contextmanager
    def _started(self) -> Iterator[None]:
        self._loop.start()
        try:
            # Ctrl-S would freeze a host and its whole table, and Ctrl-\ would skip our tidying up.
            # Ctrl-Z is ours to carry out.
            self._screen.tty_signal_keys(
                quit="undefined", stop="undefined", susp="undefined", keep=True
            )
            if not self._ascii_only:
                self._screen.write(_WIDTH_PROBE)
            with suppress(TerminalClosed):
                self.draw()
            yield
        finally:
            with suppress(TerminalClosed), _noticing_hang_up():
                self._loop.stop()

    async def run(self) -> None:
        """Pass keys on until cancelled. Raises TerminalClosed."""
        with _noticing_hang_up():
            await self._events.run_async()

    def read_keys(self) -> None:
        """Pass on keys that are waiting: they answer what is on screen now, not what comes next."""
        with _noticing_hang_up():
            codes = self._screen.get_available_raw_input()
            self._screen.parse_input(self._events, self._take_keys, codes)

    def draw(self, *, bell: bool = False) -> None:
        self._invalidate()
        with _noticing_hang_up():
            self._loop.draw_screen()
            if bell:
                self._screen.bell()

    def render(self, size: Any, focus: bool = False) -> urwid.Canvas:
        width, height = size
        sheet = Sheet(
            width,
            height,
            self._scene_screen.client.language,
            ascii_only=self._ascii_only,
            encoding=self._encoding,
        )
        now = perf_counter()
        stale_at = self._scene_screen.paint(sheet, now)
        if self._alarm is not None:
            self._loop.remove_alarm(self._alarm)
        self._alarm = stale_at and self._loop.set_alarm_in(stale_at - now, lambda *_: self.draw())
        rows = [
            [(style, text.encode(self._encoding)) for style, text in row] for row in sheet.runs()
        ]
        return urwid.TextCanvas(
            [b"".join(text for _, text in row) for row in rows],
            [[(style, len(text)) for style, text in row] for row in rows],
            maxcol=width,
            check_width=False,
        )

    def _take_keys(self, keys: Sequence[Any], _raw: list[int]) -> list[Any]:
        for key in keys:
            match key:
                case "window resize":
                    self._loop.screen_size = None
                case "begin paste":
                    self._pasted = []
                case "end paste":
                    self._take_paste()
                case str() if self._pasted is not None:
                    if len(self._pasted) < _LONGEST_PASTE_CHARS:
                        self._pasted.append(key)
                case "ctrl l":
                    self._screen.clear()
                case "ctrl z":
                    self._suspend()
                case ("cursor position", column, _) if column != _WIDTH_PROBE_COLUMNS:
                    self._ascii_only = True
                    self._screen.clear()
                case str():
                    self._scene_screen.press(key, self._screen.read_at)
        if keys or self._screen.screen_buf is None:  # it is wiped by Ctrl-Z
            self.draw()
        return []

    def _take_paste(self) -> None:
        """Give the characters to a prompt. A line's end among them does not submit it."""
        pasted, self._pasted = self._pasted or [], None
        if not self._scene_screen.is_typing(self._screen.read_at):
            self._scene_screen.client.hint(PASTE_IGNORED, self._screen.read_at)
            return
        spaced = (" " if key in ("enter", "tab") else key for key in pasted)
        for char in "".join(key for key in spaced if len(key) == 1).strip():
            self._scene_screen.press(char, self._screen.read_at)

    def _suspend(self) -> None:
        """Give the terminal back, and only then stop the whole job.

        The terminal's own signal would stop a parent such as make first. The shell would take over
        before we had tidied up, and we would stop ourselves only after `fg`.
        """
        if sys.platform != "win32":
            self._screen.stop()
            os.killpg(0, signal.SIGTSTP)
            self._screen.start()
            self._loop.screen_size = None


@contextmanager
def _noticing_hang_up() -> Iterator[None]:
    try:
        yield
    except urwid.InputClosedError as error:
        raise TerminalClosed from error
    except OSError as error:
        if error.errno not in (errno.EIO, errno.ENXIO) and not reader_has_gone(error):
            raise
        raise TerminalClosed from error
