"""What a stay at a table stores: its journal, its evening, and where the others were."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

import trio

from p2pcards.base.words import Words
from p2pcards.games.records import Record
from p2pcards.store.evenings import EveningFiles, find_evening_record
from p2pcards.store.home import BadHome, Profile
from p2pcards.store.journal import Journal
from p2pcards.store.journal_file import read_journal
from p2pcards.store.known_addresses import KnownAddresses
from p2pcards.store.results import find_record, games_over, note_over
from p2pcards.table.core.effects import (
    CheckDisk,
    DiskEffect,
    KeepEvening,
    KeepRecord,
    Recovered,
    Store,
)
from p2pcards.table.table import Table

Drive = Callable[[Callable[[Table], None]], None]


class SessionFiles:
    _drive: Drive

    def __init__(
        self,
        profile: Profile,
        table: str,
        code: str | None,
        known_addresses: KnownAddresses,
        warn: Callable[[Words], None],
    ) -> None:
        self.games_over = games_over(profile)
        self._profile = profile
        self._known_addresses = known_addresses
        self._warn = warn
        self._path = profile.journal_path(table)
        self._journal = Journal(self._path, self._synced, warn)
        self._disk_check_asked = trio.Event()
        self._evening_files = EveningFiles(profile.home, table, code)
        self._evening_trouble: Words | None = None
        self.evening = None
        try:
            self.evening = self._evening_files.read()
        except BadHome as bad:
            self._evening_trouble = bad.words

    def find_record(self, game: bytes) -> Record | None:
        return find_evening_record(self._profile.home, game) or find_record(self._profile, game)

    def read_journal(self) -> Recovered | None:
        return read_journal(self._path)

    def report_damage(self, journal: Recovered | None) -> None:
        if self._evening_trouble:
            self._warn(self._evening_trouble)
        if journal and journal.cut:
            self._warn(
                Words(
                    "The journal of your last game was cut short. Its whole entries are kept, "
                    "and any other machines of that game will supply the rest."
                )
            )
        elif journal and journal.is_trimmed:
            self._warn(Words("The journal of your last game was cut short, but no entry is lost."))

    def remember(self, addresses: Collection[str]) -> None:
        self._known_addresses.remember(addresses)

    def perform(self, effect: DiskEffect) -> None:
        if isinstance(effect, Store):
            self._journal.store(effect)
        elif isinstance(effect, CheckDisk):
            self._disk_check_asked.set()
        elif isinstance(effect, KeepEvening | KeepRecord):
            self._keep(effect)
        else:
            self._journal.discard()
            self._known_addresses.forget()
            if effect.over:
                with suppress(BadHome):  # it only saves asking the others
                    note_over(self._profile, effect.over)

    def _keep(self, effect: KeepEvening | KeepRecord) -> None:
        """Store the evening. The table plays on if that fails, and each cause is told once."""
        try:
            if isinstance(effect, KeepEvening):
                self._evening_files.write(effect.stored)
            else:
                self._evening_files.keep_record(effect.game, effect.record)
        except BadHome as bad:
            if bad.words != self._evening_trouble:
                self._warn(bad.words)
            self._evening_trouble = bad.words

    async def run(self, drive: Drive) -> None:
        """Do the disk's work until cancelled, and tell the table of it."""
        self._drive = drive
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._journal.run)
            while True:
                await self._disk_check_asked.wait()
                self._disk_check_asked = trio.Event()
                drive(partial(Table.disk_checked, works=await self._journal.check()))

    def _synced(self, number: int) -> None:
        self._drive(lambda table: table.stored(number))
