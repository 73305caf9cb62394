"""Prints from the event loop: each line at once, and a burst of lines in a few writes."""

import sys
from collections.abc import Callable
from time import perf_counter
from typing import TextIO

import trio

BURST_S = 0.001
"""A peer that comes back tells thousands of moves in one go, and a write for each is slow."""


class Printer:
    def __init__(self, on_failure: Callable[[], None]) -> None:
        self.error: OSError | None = None
        self._on_failure = on_failure
        self._unwritten: list[str] = []
        self._written_at = float("-inf")

    def write(self, text: str) -> None:
        self._unwritten.append(text)
        if perf_counter() - self._written_at > BURST_S:
            self._flush()
        elif len(self._unwritten) == 1:
            trio.lowlevel.current_trio_token().run_sync_soon(self._flush)

    def warn(self, line: str) -> None:
        self._flush()
        self._print(line + "\n", sys.stderr)

    def _flush(self) -> None:
        text, self._unwritten = "".join(self._unwritten), []
        if text:
            self._print(text, sys.stdout)
            self._written_at = perf_counter()

    def _print(self, text: str, file: TextIO) -> None:
        try:
            print(end=text, file=file, flush=True)  # one write, even if unbuffered
        except OSError as error:
            self.error = self.error or error
            self._on_failure()
