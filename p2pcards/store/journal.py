"""Writes a table's pages, in the background unless the table wants speed above all else."""

from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from time import perf_counter

import trio

from p2pcards.base.words import Words
from p2pcards.store.journal_file import JournalFile
from p2pcards.table.core.effects import Store

RETRY_S = 1.0
QUICK_SYNC_S = 0.005
"""Waiting in place spares two thread switches, but a slower disk would hold up heartbeats."""


class Journal:
    """A disk that fails is treated as a very slow one: nothing is promised until it works."""

    def __init__(
        self, path: Path, synced: Callable[[int], None], warn: Callable[[Words], None]
    ) -> None:
        self._path = path
        self._file = JournalFile(path)
        self._synced = synced
        self._warn = warn
        self._waiting: list[Store] = []
        self._is_unwanted = False
        self._is_failing = False
        self._is_quick = False
        self._is_writing = False
        self._work = trio.Event()

    def store(self, store: Store) -> None:
        """Call `sync` after the last of a batch."""
        self._waiting.append(store)

    def sync(self, *, may_block: bool) -> None:
        if not self._waiting:
            return
        if may_block and self._is_quick and not (self._is_writing or self._is_unwanted):
            try:
                self._timed_write(self._waiting)
            except OSError:
                pass  # the background will meet it too, and deal with it
            else:
                last, self._waiting = self._waiting[-1], []
                self._synced(last.number)
                return
        self._work.set()

    def discard(self) -> None:
        self._waiting, self._is_unwanted = [], True
        self._work.set()

    async def run(self) -> None:
        with closing(self._file):
            try:
                while True:
                    await self._work.wait()
                    self._work = trio.Event()
                    self._delete_if_unwanted()
                    if self._waiting:
                        await self._write(self._waiting)
            finally:
                self._delete_if_unwanted()

    def _delete_if_unwanted(self) -> None:
        if self._is_unwanted:
            self._is_unwanted = False
            with suppress(OSError):  # it will be replaced, or cleared when it is old
                self._file.delete()

    async def _write(self, waiting: list[Store]) -> None:
        stores = list(waiting)
        self._is_writing = True
        try:
            await trio.to_thread.run_sync(self._timed_write, stores)
        except OSError as error:
            self._report(error)
            await trio.sleep(RETRY_S)
            self._work.set()
            return
        finally:
            self._is_writing = False
        del waiting[: len(stores)]
        if self._is_failing:
            self._is_failing = False
            self._warn(Words("The journal can be written again."))
        self._synced(stores[-1].number)

    def _timed_write(self, stores: list[Store]) -> None:
        self._is_quick, began = False, perf_counter()
        self._file.write([store.page for store in stores])
        self._is_quick = perf_counter() - began < QUICK_SYNC_S

    def _report(self, error: OSError) -> None:
        if not self._is_failing:
            self._is_failing = True
            self._warn(
                Words(
                    "Cannot write the journal in {folder}: {why}. Until that is put right, "
                    "this machine cannot vote or keep a game going.",
                    folder=self._path.parent,
                    why=error.strerror or error,
                )
            )
