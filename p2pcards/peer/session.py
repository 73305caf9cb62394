"""One stay at one table: gives the table its links, time and disk, and carries out its effects."""

import logging
import math
import secrets
from collections.abc import Callable
from time import perf_counter, time

import trio

from p2pcards.base.keys import Identity
from p2pcards.base.words import Words
from p2pcards.net.discovery.listings import Listing
from p2pcards.net.mesh.mesh import Mesh, open_mesh
from p2pcards.net.mesh.own_hello import Description
from p2pcards.net.network import Network
from p2pcards.peer.network_report import NetworkReport, list_other_tables
from p2pcards.peer.session_files import SessionFiles
from p2pcards.table.core import events
from p2pcards.table.core.commands import TableCommand
from p2pcards.table.core.effects import (
    Diagnostic,
    DiskEffect,
    Effect,
    Leave,
    Recovered,
    Send,
)
from p2pcards.table.core.options import game_of
from p2pcards.table.local_player import LocalPlayer
from p2pcards.table.table import Table
from p2pcards_protocol.messages import TableMessage

_table_log = logging.getLogger("p2pcards.table")


class Session:
    _mesh: Mesh
    """Open for as long as `run` is. Before that, the table has nobody to send to."""
    _report: NetworkReport

    def __init__(
        self,
        identity: Identity,
        network: Network,
        player: LocalPlayer,
        files: SessionFiles | None,
        show: Callable[[events.Event], None],
    ) -> None:
        """Join one table. `files` is None for a browser's seat, which keeps nothing."""
        self._identity = identity
        self._network = network
        self._player = player
        self._files = files
        self._show = show
        past = (files.games_over, files.find_record, files.evening) if files else ()
        self._table = Table(identity, player, secrets.token_bytes, time, *past)
        self._alarm = trio.CancelScope()
        self._alarm_at = math.inf
        self._is_performing = False
        self._left = trio.Event()
        self._refusal: Words | None = None

    async def run(self) -> Words | None:
        """Stay until the peer has left. Return the reason, if the table refused it."""
        journal = self._files.read_journal() if self._files else None
        players = int(self._player.role != "watcher")
        description = Description(game_of(self._player.options), "lobby", players)
        with trio.CancelScope() as everything:  # so that no message comes after the journal stops
            async with open_mesh(self._identity, self._network, description, self) as self._mesh:
                await self._stay(journal, everything)
        return self._refusal

    async def _stay(self, journal: Recovered | None, everything: trio.CancelScope) -> None:
        self._report = NetworkReport(self._mesh, self._network, self._show)
        self._report.tell_addresses()
        if self._files:
            self._files.report_damage(journal)
        if journal:
            self.drive(lambda table: table.resume(journal))
        async with trio.open_nursery() as nursery:
            if self._files:
                nursery.start_soon(self._files.run, self.drive)
            nursery.start_soon(self._keep_time)
            nursery.start_soon(self._look_around)
            nursery.start_soon(self._report.follow)
            await self._left.wait()
            await self._mesh.flush()
            everything.cancel()

    def drive(self, act: Callable[[Table], None], at: float | None = None) -> None:
        """Let something happen to the table, and carry out the effects."""
        self._table.at(at or perf_counter(), act)
        if self._is_performing:
            return  # an event's handler has acted, and the loop below will see the effects
        self._is_performing = True
        try:
            while effects := self._table.take_effects():
                for effect in effects:
                    self._perform(effect)
        finally:
            self._is_performing = False
        if self._table.deadline < self._alarm_at:
            self._set_alarm()

    def submit(self, command: TableCommand) -> None:
        self.drive(lambda table: table.submit(command))

    def linked(self, key: bytes) -> None:
        self.drive(lambda table: table.linked(key))
        self._remember_addresses()

    def unlinked(self, key: bytes) -> None:
        self.drive(lambda table: table.unlinked(key))

    def received(self, key: bytes, message: TableMessage, at: float) -> None:
        self.drive(lambda table: table.received(key, message), at)

    def notice(self, words: Words, is_warning: bool = True) -> None:
        self._show(events.Notice(words, is_warning))

    def _remember_addresses(self) -> None:
        if self._files and self._table.match and self._table.match.log.is_stored:
            self._files.remember(self._mesh.peers)

    def _perform(self, effect: Effect) -> None:
        if isinstance(effect, Send):
            self._mesh.send(effect.to, effect.message)
        elif isinstance(effect, DiskEffect):
            if self._files:
                self._files.perform(effect)
        elif isinstance(effect, Diagnostic):
            _table_log.info("%s", effect.text)
        elif isinstance(effect, Leave):
            self._refusal = effect.refused
            self._left.set()
        else:
            if isinstance(effect, events.LobbyShown | events.GameStarted):
                self._describe(effect)
            self._show(effect)

    def _describe(self, shown: events.LobbyShown | events.GameStarted) -> None:
        description = Description(shown.game, "lobby", len(shown.seats))
        if isinstance(shown, events.GameStarted):
            description = description._replace(phase="playing")
            self._remember_addresses()
        self._mesh.describe(description)
        self._report.see_table(shown)

    def _set_alarm(self) -> None:
        self._alarm_at = self._table.deadline
        self._alarm.deadline = trio.current_time() + (self._alarm_at - perf_counter())

    async def _keep_time(self) -> None:
        while True:
            with trio.CancelScope() as self._alarm:
                self._set_alarm()
                await trio.sleep_forever()
            self.drive(lambda table: None)

    async def _look_around(self) -> None:
        await self._mesh.looked()
        self.drive(Table.open)
        if self._player.role != "bot":
            await list_other_tables(self._other_tables, self._show)

    async def _other_tables(self) -> tuple[Listing, ...]:
        """Look for other tables, but not during a game."""
        return () if self._table.match else await self._mesh.other_tables()
