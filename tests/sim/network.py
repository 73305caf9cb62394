"""Simulated links that behave as TCP does: in order and whole, or else late, or else closed."""

from collections import defaultdict, deque
from dataclasses import dataclass
from itertools import combinations

from p2pcards_protocol.frames import frame
from p2pcards_protocol.messages import MESSAGES

DROP_S = 6.0
RETRANSMIT_S = 0.2


@dataclass
class Way:
    """One direction between two machines."""

    delay_s: float = 0.001
    jitter_s: float = 0.0
    loss: float = 0.0
    is_cut: bool = False


class Connection:
    def __init__(self, a, b):
        self.ends = {a: a.table, b: b.table}  # the processes that still hold it open
        self.in_flight = {a: deque(), b: deque()}  # by sender
        self.clear_at = {a: 0.0, b: 0.0}
        self.troubled_since = None


class Network:
    def __init__(self, world):
        self.world = world
        self.ways = defaultdict(Way)
        self.connections = {}
        self._last = None, None, None

    def way(self, sender, receiver):
        return self.ways[sender, receiver]

    def set_link(self, a, b, there_s, back_s=None, jitter_s=0.0, loss=0.0):
        self.ways[a, b] = Way(there_s, jitter_s, loss)
        self.ways[b, a] = Way(there_s if back_s is None else back_s, jitter_s, loss)

    def cut(self, senders, receivers, both_ways=True):
        for a in senders:
            for b in receivers:
                self.way(a, b).is_cut = True
                self.way(b, a).is_cut |= both_ways

    def isolate(self, *machines):
        self.cut(machines, [other for other in self.world.machines if other not in machines])

    def heal(self):
        for way in self.ways.values():
            way.is_cut = False

    def send(self, sender, receiver, message):
        """Through the real encoding, so that only what the protocol can carry arrives."""
        if message is not self._last[0]:
            data = frame(message)
            self._last = message, data, MESSAGES.read(data[4:])
        connection = self.connections.get(frozenset((sender, receiver)))
        if connection and connection.ends.get(sender) is sender.table:
            self._launch(connection, sender, receiver, self._last[2])
        return self._last[1]

    def hang_up(self, machine):
        """The process has ended, and its system says so to the other ends."""
        for pair, connection in self.connections.items():
            if machine in connection.ends:
                (other,) = pair - {machine}
                self._launch(connection, machine, other, None)

    def _launch(self, connection, sender, receiver, message):
        world, way = self.world, self.way(sender, receiver)
        delay_s, backoff_s = way.delay_s, RETRANSMIT_S
        if way.jitter_s:
            delay_s += world.rng.expovariate(1 / way.jitter_s)
        while way.loss and world.rng.random() < way.loss:
            delay_s, backoff_s = delay_s + backoff_s, backoff_s * 2
        at = connection.clear_at[sender] = max(connection.clear_at[sender], world.now + delay_s)
        connection.in_flight[sender].append((at, message))
        world.call_at(at, self._land, connection, sender, receiver)

    def _land(self, connection, sender, receiver):
        queue = connection.in_flight[sender]
        while queue and queue[0][0] <= self.world.now and not self.way(sender, receiver).is_cut:
            message = queue.popleft()[1]
            if message is None:
                self._close(connection, receiver, sender)
            elif receiver.table and connection.ends.get(receiver) is receiver.table:
                receiver.do("received", sender.key, message)

    def _close(self, connection, machine, other):
        if machine.table and connection.ends.pop(machine, None) is machine.table:
            machine.do("unlinked", other.key)

    def reset(self, a, b):
        if connection := self.connections.pop(frozenset((a, b)), None):
            self._close(connection, a, b)
            self._close(connection, b, a)

    def tend(self):
        """What the mesh does: drop silent links, and dial again."""
        now = self.world.now
        for a, b in combinations(self.world.machines, 2):
            connection = self.connections.get(frozenset((a, b)))
            is_open = not (self.way(a, b).is_cut or self.way(b, a).is_cut)
            can_talk = is_open and a.is_awake and b.is_awake
            if connection:
                self._land(connection, a, b)
                self._land(connection, b, a)
            if connection and connection.ends == {a: a.table, b: b.table} and can_talk:
                connection.troubled_since = None
            elif can_talk:
                self.reset(a, b)
                self.connections[frozenset((a, b))] = Connection(a, b)
                a.do("linked", b.key)
                b.do("linked", a.key)
            elif connection:
                connection.troubled_since = connection.troubled_since or now
                if now - connection.troubled_since > DROP_S:
                    self.reset(a, b)
