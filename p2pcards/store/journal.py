"""Writes a table's pages in a thread, so that no disk delays a key's stamp or a heartbeat."""

import logging
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from time import perf_counter

import trio

from p2pcards.base.words import Words
from p2pcards.net.threads import in_thread
from p2pcards.store.journal_file import JournalFile
from p2pcards.table.core.effects import Store

_log = logging.getLogger(__name__)

RETRY_S = 1.0
SLOW_SYNC_S = 0.1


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
        self._work = trio.Event()

    def store(self, store: Store) -> None:
        """Store a page without blocking. `synced` is told once it, or a later one, is safe."""
        self._waiting.append(store)
        self._work.set()

    async def check(self) -> bool:
        """Say whether a journal could be started now. If not, tell the player why."""
        try:
            await in_thread(self._file.try_room, abandon_on_cancel=True)
        except OSError as error:
            self._report(error)
            return False
        self._report_mended()
        return True

    def discard(self) -> None:
        """Delete the journal, and forget the pages that are not yet written."""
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
        began = perf_counter()
        try:
            await in_thread(self._file.write, [store.page for store in stores])
        except OSError as error:
            self._report(error)
            await trio.sleep(RETRY_S)
            self._work.set()
            return
        if (took_s := perf_counter() - began) > SLOW_SYNC_S:
            _log.info("slow sync: %.0f ms for %d page(s)", 1000 * took_s, len(stores))
        del waiting[: len(stores)]
        self._report_mended()
        self._synced(stores[-1].number)

    def _report_mended(self) -> None:
        if self._is_failing:
            self._is_failing = False
            _log.info("the journal can be written again")
            self._warn(Words("The journal can be written again."))

    def _report(self, error: OSError) -> None:
        if not self._is_failing:
            self._is_failing = True
            _log.info("cannot write the journal: %s", error.strerror or type(error).__name__)
            self._warn(
                Words(
                    "Cannot write the journal in {folder}: {why}. Until that is put right, "
                    "this machine cannot vote or keep a game going.",
                    folder=self._path.parent,
                    why=error.strerror or error,
                )
            )
