"""Machines on a simulated LAN, in simulated time. One seed decides everything that happens."""

import heapq
from itertools import count
from random import Random

from p2pcards.table.core import events
from p2pcards_protocol.lobby import Options
from tests.sim.checker import Broken, Checker
from tests.sim.hands import Hands
from tests.sim.machine import Machine
from tests.sim.network import Network

TEND_S = 0.1


class World:
    def __init__(self, seed=0, checker=Checker):
        self.rng = Random(seed)
        self.now = 0.0
        self.machines = []
        self.network = Network(self)
        self.checker = checker()
        self.wiretaps = []  # each sees every message, and may return another to send in its place
        self._by_key = {}
        self._calls, self._order = [], count()
        self.call_in(0, self._tend)

    def add(self, name, role="person", games=None, hands=None, **options):
        machine = Machine(self, name, role, Options(**options), games, hands or Hands())
        self.machines.append(machine)
        self._by_key[machine.key] = machine
        return machine

    def seat(self, players, hands=Hands, **options):
        """That many people, who start together and have just been dealt to."""
        names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"] + [f"P{n}" for n in range(7, 48)]
        seats = players + len(options.get("bots", ()))
        for name in names[:players]:
            self.add(name, hands=hands(), players=seats, **options).start()
        self.until(lambda: all(machine.seen(events.TurnShown) for machine in self.machines))
        return sorted(self.machines, key=lambda machine: machine is not self.host)

    @property
    def host(self):
        """The running machine that hosts a game in the latest term, if any does."""
        hosts = [m for m in self.machines if m.match and m.match.election.host == m.key]
        return max(hosts, key=lambda machine: machine.match.log.term, default=None)

    def send(self, sender, to, message):
        receiver = self._by_key[to]
        for wiretap in self.wiretaps:
            message = wiretap(sender, receiver, message) or message
        self.checker.sent(sender, receiver, message, self.network.send(sender, receiver, message))

    def call_at(self, at, function, *args):
        heapq.heappush(self._calls, (at, next(self._order), function, args))

    def call_in(self, seconds, function, *args):
        self.call_at(self.now + seconds, function, *args)

    def run(self, seconds):
        end = self.now + seconds
        while self._calls[0][0] <= end:
            self.now, _, function, args = heapq.heappop(self._calls)
            function(*args)
        self.now = end

    def until(self, is_done, within_s=60.0, step_s=0.01, promise="it happens in time"):
        """Returns how long it took."""
        began = self.now
        while not is_done():
            if self.now - began > within_s:
                raise Broken(promise)
            self.run(step_s)
        return self.now - began

    def _tend(self):
        self.call_in(TEND_S, self._tend)
        self.network.tend()
