"""Writes each finished game to the file that was asked for, which may be a pipe that is full."""

import threading
from collections.abc import Callable
from pathlib import Path

import trio

from p2pcards.base import advice
from p2pcards.base.words import Problem, Words, advised
from p2pcards.games.records import Record
from p2pcards.store.record_files import write_record

PATIENCE_S = 1.0
MAX_UNREAD = 100
_UNREAD = Words("nothing is reading it")


class RecordWriter:
    """Each record has a thread, which waits for the one before and can be abandoned."""

    def __init__(self, path: Path, failed: Callable[[Problem], None]) -> None:
        self._path = path
        self._failed = failed
        self._threads: list[threading.Thread] = []
        self._errors: list[Words | str] = []
        self._waiting = trio.CancelScope()

    def write(self, record: Record) -> None:
        """Write a record, and wait unless that is slow: a script may read it on the result."""
        before = [thread for thread in self._threads if thread.is_alive()]
        if len(before) >= MAX_UNREAD:
            self._errors.append(_UNREAD)
        else:
            self._write_in_thread(record, before)
        self._report()

    def _write_in_thread(self, record: Record, before: list[threading.Thread]) -> None:
        thread = threading.Thread(target=self._write, args=(record, before[-1:]), daemon=True)
        try:
            thread.start()
        except RuntimeError as refusal:
            self._errors.append(str(refusal))
        else:
            thread.join(0 if before else PATIENCE_S)
            self._threads = [*before, thread]

    async def finish(self, warn: Callable[[Words], None]) -> None:
        """Wait until all are written, or until shortly after `hurry`."""
        with self._waiting:
            with trio.move_on_after(PATIENCE_S):
                await self._all_written()
            if self._is_busy():
                warn(
                    Words("Waiting for {path} to be read. Ctrl-C drops the rest.", path=self._path)
                )
                await self._all_written()
        if self._is_busy():
            self._errors.append(_UNREAD)
        self._report()

    def hurry(self) -> None:
        self._waiting.deadline = min(self._waiting.deadline, trio.current_time() + PATIENCE_S)

    def _is_busy(self) -> bool:
        return any(thread.is_alive() for thread in self._threads)

    async def _all_written(self) -> None:
        while self._is_busy():  # noqa: ASYNC110
            await trio.sleep(0.02)

    def _write(self, record: Record, before: list[threading.Thread]) -> None:
        for thread in before:
            thread.join()
        try:
            write_record(record, self._path)
        except OSError as error:
            self._errors.append(error.strerror or str(error))

    def _report(self) -> None:
        while self._errors:
            self._failed(cannot_record(self._path, self._errors.pop(0)))


def cannot_record(path: Path, why: Words | str) -> Problem:
    return Problem(
        advised(
            Words("Cannot write the record {path}: {why}.", path=path, why=why),
            advice.GIVE_OTHER_RECORD,
        )
    )
