"""Prints for a peer. A reader that stalls, or a console that is held, must not stall the table."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Self, TextIO

import trio

from p2pcards.base.words import Words
from p2pcards.client.language import Language
from p2pcards_cli.console import reader_has_gone

MAX_UNREAD_CHARS = 16_000_000
LAST_CHANCE_S = 1.0
BURST_S = 0.001
"""A peer that comes back tells thousands of moves in one go, and a write for each is slow."""


class Printer:
    """Takes text from the event loop, and calls `on_failure` there if it can print no more.

    The end of its `with` block waits for the reader, though only briefly after Ctrl-C. It raises
    any failure but that of a reader who has gone, as `head` does.
    """

    def __init__(self, language: Language, on_failure: Callable[[], None]) -> None:
        self._language = language
        self._on_failure = on_failure
        self._writer = _Writer()
        self._is_full = False

    def write(self, text: str) -> None:
        self._put(sys.stdout, text)

    def warn(self, words: Words) -> None:
        self._put(sys.stderr, self._language.say(words) + "\n")

    def _put(self, stream: TextIO | None, text: str) -> None:
        if self._is_full or not (stream and text):
            return
        token = trio.lowlevel.current_trio_token()

        def fail() -> None:
            with suppress(trio.RunFinishedError):
                token.run_sync_soon(self._on_failure)

        if self._writer.unwritten_chars + len(text) > MAX_UNREAD_CHARS:
            self._is_full = True
            fail()
        else:
            self._writer.put(stream, text, fail)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        is_written = self._writer.finish(LAST_CHANCE_S)
        if kind is KeyboardInterrupt:
            return
        if self._is_full:
            self._last_word(
                Words(
                    "Nothing is reading this program's output, so it has left the table. "
                    "Read the output as it comes, or send it to a file."
                )
            )
            sys.exit(1)
        if not is_written:
            self._last_word(Words("Waiting for the output to be read. Ctrl-C drops the rest."))
            while not self._writer.finish(LAST_CHANCE_S):  # on Windows, a wait holds Ctrl-C back
                pass
        if (error := self._writer.error) and not (kind or reader_has_gone(error)):
            raise error

    def _last_word(self, words: Words) -> None:
        """Past the queue. Errors may go to the same stalled reader, so this too is not awaited."""
        if sys.stderr:
            writer = _Writer()
            writer.put(sys.stderr, self._language.say(words) + "\n", lambda: None)
            writer.finish(LAST_CHANCE_S)


class _Writer:
    """A thread that writes in order: each text at once, and a burst in a few writes."""

    def __init__(self) -> None:
        self.error: OSError | None = None
        self.unwritten_chars = 0
        self._texts: list[tuple[TextIO, str]] = []
        self._on_error: Callable[[], None] = lambda: None
        self._is_finished = False
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="printer", daemon=True)
        self._thread.start()

    def put(self, stream: TextIO, text: str, on_error: Callable[[], None]) -> None:
        with self._changed:
            self._texts.append((stream, text))
            self.unwritten_chars += len(text)
            self._on_error = on_error
            self._changed.notify()

    def finish(self, patience_s: float) -> bool:
        """Wait so long for all to be written, and say whether it was."""
        with self._changed:
            self._is_finished = True
            self._changed.notify()
        self._thread.join(patience_s)
        return not self._thread.is_alive()

    def _run(self) -> None:
        while texts := self._take():
            for stream, run in groupby(texts, itemgetter(0)):
                self._write(stream, "".join(text for _, text in run))
            time.sleep(BURST_S)

    def _take(self) -> list[tuple[TextIO, str]]:
        with self._changed:
            self._changed.wait_for(lambda: self._texts or self._is_finished)
            texts, self._texts = self._texts, []
        return texts

    def _write(self, stream: TextIO, text: str) -> None:
        try:
            # Not through the stream itself: a thread that holds its lock would hang the exit.
            with open(
                stream.fileno(), "w", encoding=stream.encoding, errors="replace", closefd=False
            ) as file:
                file.write(text)
        except OSError as error:
            self.error = self.error or error
            self._on_error()
        with self._changed:
            self.unwritten_chars -= len(text)
