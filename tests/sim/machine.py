"""A simulated laptop: the real table, with a clock, a disk and a player that are make-believe."""

from p2pcards.base.keys import Identity
from p2pcards.table.core import commands, events
from p2pcards.table.core.effects import (
    CheckDisk,
    Diagnostic,
    Discard,
    KeepEvening,
    KeepRecord,
    Leave,
    Opened,
    Recovered,
    Send,
    Store,
)
from p2pcards.table.local_player import LocalPlayer
from p2pcards.table.table import Table

LOOK_S = 0.3


class Machine:
    def __init__(self, world, name, role, options, games, hands):
        self.world, self.name, self.role, self.options, self.games = (
            world,
            name,
            role,
            options,
            games,
        )
        self.identity = Identity(world.rng.randbytes(32))
        self.key = self.identity.key
        self.hands = hands
        self.offset_s = world.rng.uniform(0, 1e6)
        self.rate = 1 + world.rng.uniform(-1e-4, 1e-4)
        self.wall_offset_s = 1_800_000_000 + self.key[0] / 4  # wrong by up to a minute
        self.sync_s = 0.002
        self.is_disk_full = False
        self.journal, self.is_journal_cut, self.over = [], False, []
        self.kept = {}  # the records of the games that it finished
        self.evening, self.evening_records = None, {}
        self.via = None  # for a browser's seat, the machine that serves it
        self.game_id = None  # of the latest game that this process was in
        self.hosted = None  # the latest game that it was the host of, unless it was deposed
        self.has_finished = False  # it has played the games that it came for, and left
        self.table = None
        self.events = []
        self.log = []
        self.refusal = None
        self._backlog = None  # a list while asleep

    def __repr__(self):
        return self.name

    @property
    def clock(self):
        return self.offset_s + self.world.now * self.rate

    @property
    def is_awake(self):
        return self.table is not None and self._backlog is None

    @property
    def match(self):
        return self.table and self.table.match

    @property
    def browsers(self):
        return [machine for machine in self.world.machines if machine.via is self]

    def wall_clock(self):
        return self.world.now + self.wall_offset_s

    def find_record(self, game):
        return self.kept.get(game) or self.evening_records.get(game)

    def seen(self, kind):
        """This process's events of one kind."""
        return [event for event in self.events if isinstance(event, kind)]

    def start(self):
        player = LocalPlayer(
            self.name, self.role, self.options, self.games, self.clock, self.via and self.via.key
        )
        self.table = Table(
            self.identity,
            player,
            self.world.rng.randbytes,
            self.wall_clock,
            self.over,
            self.find_record,
            self.evening,
        )
        self.events, self._unsynced, self._backlog = [], [], None
        self._is_syncing, self._alarm_at = False, float("inf")
        self.started_at, self.game_id, self.hosted = self.world.now, None, None
        self.has_finished, self.refusal = False, None
        self.hands.sit(self)
        self.world.checker.started(self)
        if self.journal:
            self.do("resume", Recovered(tuple(self.journal), self.is_journal_cut))
        if self.browsers:
            self.submit(commands.AllowHosting())
        self.later(LOOK_S, self.do, "open")
        return self

    def crash(self, power_cut=False):
        """What was not synced may or may not have reached the disk."""
        if self.table:
            if self._is_syncing and not self.is_disk_full and self.world.rng.random() < 0.3:
                self._write(self._unsynced)
            if not power_cut:
                self.world.network.hang_up(self)
            self.table = None
            for browser in self.browsers:
                browser.crash(power_cut)

    def cut_journal(self, pages, *, shows=True):
        """A drive that loses whole frames leaves nothing that shows it."""
        self.journal, self.is_journal_cut = self.journal[:pages], self.is_journal_cut or shows
        self.world.checker.lost_pages(self)

    def sleep(self, seconds, clock_stops=False):
        if self.is_awake:
            self._backlog = []
            self.world.call_in(seconds, self._wake, self.table, seconds * clock_stops)

    def _wake(self, table, lost_s):
        if table is self.table:
            self.offset_s -= lost_s * self.rate
            backlog, self._backlog, self._alarm_at = self._backlog, None, float("inf")
            self.do(None)
            for function, args in backlog:
                self._in_process(table, function, args)

    def later(self, seconds, function, *args):
        """Unless this process has ended by then."""
        self.world.call_in(seconds, self._in_process, self.table, function, args)

    def _in_process(self, table, function, args):
        if table is self.table and self._backlog is not None:
            self._backlog.append((function, args))
        elif table is self.table:
            function(*args)

    def submit(self, command):
        self.do("submit", command)

    def do(self, method, *args):
        table = self.table
        if table is None:
            return
        if self._backlog is not None:
            self._backlog.append((self.do, (method, *args)))
            return
        table.at(self.clock, lambda table: method and getattr(table, method)(*args))
        if match := table.match:
            self.game_id = match.id
            self.hosted = match.id if match.election.host == self.key else None
        while self.table is table and (effects := table.take_effects()):
            for effect in effects:
                if self.table is table:
                    self._perform(effect)
        wait_s = max(0.0, (table.deadline - self.clock) / self.rate) + 1e-7
        if self.table is table and self.world.now + wait_s < self._alarm_at - 1e-6:
            self._alarm_at = self.world.now + wait_s
            self.later(wait_s, self._ring, self._alarm_at)

    def _ring(self, at):
        if at == self._alarm_at:
            self._alarm_at = float("inf")
            self.do(None)

    def _perform(self, effect):
        if isinstance(effect, Send):
            self.world.send(self, effect.to, effect.message)
        elif isinstance(effect, Store):
            self._unsynced.append(effect)
            self._start_sync()
        elif isinstance(effect, CheckDisk):
            self.later(self.sync_s, self.do, "disk_checked", not self.is_disk_full)
        elif isinstance(effect, Discard):
            self.journal, self._unsynced, self.is_journal_cut = [], [], False
            self.over += [effect.over] if effect.over else []
        elif isinstance(effect, KeepEvening | KeepRecord):
            self._keep(effect)
        elif isinstance(effect, Diagnostic):
            self.log.append(effect.text)
        elif isinstance(effect, Leave):
            self.refusal = effect.refused
            self.has_finished = len(self.seen(events.GameEnded)) == self.games
            self.world.checker.left(self)
            self.crash()
        else:
            self.world.checker.shown(self, effect)
            self.events.append(effect)
            if isinstance(effect, events.GameEnded) and not self.via:
                self.kept[effect.id] = effect.record
            self.hands.hear(effect)

    def _keep(self, effect):
        if isinstance(effect, KeepRecord):
            self.evening_records[effect.game] = effect.record
        elif not self.is_disk_full:
            self.evening = effect.stored

    def _start_sync(self):
        if self._unsynced and not self._is_syncing:
            self._is_syncing = True
            seconds = 0.5 if self.is_disk_full else self.sync_s * self.world.rng.uniform(0.5, 1.5)
            self.later(seconds, self._finish_sync, self._unsynced, len(self._unsynced))

    def _finish_sync(self, unsynced, count):
        self._is_syncing = False
        if unsynced is self._unsynced and not self.is_disk_full:
            stores, self._unsynced = unsynced[:count], unsynced[count:]
            self._write(stores)
            self.do("stored", stores[-1].number)
        self._start_sync()

    def _write(self, stores):
        for store in stores:
            if isinstance(store.page, Opened):
                self.journal, self.is_journal_cut = [], False
            self.journal.append(store.page)
            self.world.checker.stored(self, store.page)
