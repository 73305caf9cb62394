"""A table that gets well-formed messages in the wrong order, from the wrong peer, or altered."""

import msgspec

from p2pcards.client.interaction.scene import Input
from p2pcards.table.core.events import GameEnded
from p2pcards_protocol.frames import PeerErred, pack
from p2pcards_protocol.log import Ack
from p2pcards_protocol.messages import MESSAGES
from tests.sim.checker import Checker
from tests.sim.person import Person
from tests.sim.world import World


class Blind(Checker):
    """With a lying player or host, a table promises only that no peer crashes."""

    def sent(self, *_):
        pass

    stored = shown = started = sent


class Mischief:
    def __init__(self, seed, by_players):
        self.world = world = World(seed)
        self.rng = rng = world.rng
        self.heard = {}
        options = {"game": rng.choice(["burn", "egyptian"]), "pace_ms": 50, "stand_in_s": 0.5}
        ways = {"Ann": Input.KEYS, "Bo": Input.LINES, "Cy": Input.KEYS}
        options |= {"players": 3, "max_moves": 40}
        self.players = [
            world.add(name, hands=Person(way, (0.01, 0.1), fouls=0), **options).start()
            for name, way in ways.items()
        ]
        self.stranger = world.add("Eve", "watcher").start()
        self.liars = world.machines if by_players else [self.stranger]
        if by_players:
            world.checker = Blind()
        world.wiretaps.append(self._overhear)

    def _overhear(self, sender, receiver, message):
        self.heard.setdefault(type(message), []).append(message)

    def run(self):
        world, rng = self.world, self.rng
        is_polite = len(self.liars) == 1
        world.until(lambda: self.players[0].match if is_polite else self.heard)
        world.call_in(rng.uniform(0.5, 2), self._bounce, rng.choice(self.players))
        for _ in range(300):
            world.run(0.01)
            liar, victim = rng.choice(self.liars), rng.choice(world.machines)
            if liar is not victim and (message := self._forge()):
                victim.do("received", liar.key, message)

    def finishes(self):
        self.stranger.crash()
        self.world.until(lambda: all(player.seen(GameEnded) for player in self.players))

    def _bounce(self, machine):
        if machine.match:
            machine.crash()
            self.world.call_in(0.3, machine.start)

    def _forge(self):
        kinds = [kind for kind in self.heard if kind is not Ack or self.rng.random() < 0.5]
        plain = msgspec.to_builtins(
            self.rng.choice(self.heard[self.rng.choice(kinds)][-8:]), builtin_types=(bytes,)
        )
        try:
            return MESSAGES.read(pack(self._alter(plain, self.rng.choice([0, 0.1, 0.3]))))
        except PeerErred:
            return None

    def _alter(self, value, chance):
        rng = self.rng
        if isinstance(value, dict):
            kept = {key: inner for key, inner in value.items() if rng.random() > chance / 8}
            return {
                k: v if k in ("type", "game") else self._alter(v, chance) for k, v in kept.items()
            }
        if isinstance(value, list | tuple):
            items = [self._alter(inner, chance) for inner in value]
            return rng.choice([[], items[1:], items * 2]) if rng.random() < chance else items
        if rng.random() >= chance:
            return value
        if isinstance(value, bool):
            return not value
        if isinstance(value, int | float):
            return type(value)(rng.choice([0, 1, 5, 47, value + 1, value - 1, 1e9, -1e9, 2**53]))
        if isinstance(value, bytes):
            keys = [machine.key for machine in self.world.machines if len(value) == 32]
            return rng.choice([*keys, rng.randbytes(len(value))])
        return rng.choice([None, "", "tap", "stop", "burn", "watcher", "bot", "\x1b[2J", 3])
