"""Checks that a storm's games end for everyone: with the result, or else with a true reason."""

from p2pcards.table.core import events
from p2pcards.table.departure import RESULT_S
from p2pcards_protocol.shuffle import Charter, Propose
from tests.sim.checker import TO_ASK_S, Checker, demand

TO_LEARN_S = 2 * TO_ASK_S
"""Time enough to get a record, even from a peer that has first to get it itself."""


class EndingsChecker(Checker):
    """For honest peers only: a cheat gives cause for other reasons."""

    def __init__(self):
        super().__init__()
        self.filled, self.cut = set(), set()  # names of those that ever did
        self._proposed_on_full_disk = set()
        self._owed = {}  # by a host's process: when it ended a game, and who was still in it
        self._without_result = {}  # by process: its last game, and when that was called off
        self._kept_at = {}  # by machine and game

    def lost_pages(self, machine):
        super().lost_pages(machine)
        self.cut.add(machine.name)

    def sent(self, sender, receiver, message, data):
        super().sent(sender, receiver, message, data)
        if isinstance(message, Propose) and sender.is_disk_full:
            self._proposed_on_full_disk.add(message.game)
        elif isinstance(message, Charter) and sender.is_disk_full and (match := sender.match):
            is_dealer = match.signed.terms.host == sender.key
            is_doomed = is_dealer and match.id in self._proposed_on_full_disk
            demand(not is_doomed, "a machine whose disk is full does not deal")

    def shown(self, machine, event):
        super().shown(machine, event)
        world, process = machine.world, machine.table
        if isinstance(event, events.GameStarted):
            self._without_result[process] = event.id, None
        elif isinstance(event, events.GameCalledOff):
            self._check_reason(machine, str(event.why))
            if (game := self._without_result.get(process, (None,))[0]) == machine.game_id:
                self._without_result[process] = game, world.now
        elif isinstance(event, events.GameEnded):
            del self._without_result[process]
            self._kept_at.setdefault((machine, event.id), world.now)
            hosts = self.games[event.id].hosts
            if hosts and hosts[max(hosts)] is machine and machine.hosted == event.id:
                presences = process._ctx.presences()
                there = [key for key, presence in presences.items() if presence.game == event.id]
                waiting = [(m, m.table) for m in world.machines if m.key in there]
                self._owed[process] = event.id, machine.clock, waiting

    def left(self, machine):
        super().left(machine)
        game, ended_at, waiting = self._owed.get(machine.table, (None, 0, ()))
        if machine.clock < ended_at + RESULT_S - 0.1 and not (machine.match or machine.refusal):
            for other, process in waiting:
                is_there = other.table is process and other.match and other.match.id == game
                is_stranded = is_there and other.name not in self.quit
                demand(not is_stranded, "a host stays a while for those who missed the end")

    def is_settled(self, world):
        """False while a peer that gave its game up is still to get the result from another."""
        owed_since = [self._owed_since(machine) for machine in world.machines if machine.table]
        for since in filter(None, owed_since):
            demand(world.now < since + TO_LEARN_S, "a result follows a reason, if any peer has it")
        return not any(owed_since)

    def _owed_since(self, machine):
        game, off_at = self._without_result.get(machine.table, (None, None))
        if off_at is None or game != machine.game_id or machine.match or self.games[game].may_fork:
            return None
        holders = [m for m in machine.world.machines if m.table and game in m.kept]
        had_at = [max(m.started_at, self._kept_at[m, game]) for m in holders]
        return max(off_at, self.healed_at, min(had_at)) if had_at else None

    def _check_reason(self, machine, why):
        names = {other.name for other in machine.world.machines if other.name in why}
        if "disk" in why:
            demand(names & self.filled, f"a reason is true: {why}")
        elif "cannot be trusted" in why:
            demand(self.games[machine.game_id].may_fork, f"a reason is true: {why}")
        elif "may have lost" in why or "has lost" in why:
            demand(names & self.cut, f"a reason is true: {why}")
        elif "called the game off" in why:
            demand(names & self.quit, f"a reason is true: {why}")
