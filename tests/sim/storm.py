"""One seeded run: a table under a storm of faults, which then clears, so that the game must end."""

from collections import Counter
from itertools import combinations

from p2pcards_protocol import log, play, shuffle
from tests.sim.checker import demand
from tests.sim.hands import Hands
from tests.sim.world import World

_DELICATE = (log.Vote, log.RequestVote, log.GiveShare, log.TakeOver, shuffle.Sign, shuffle.Charter)
_DELICATE += (shuffle.Reveal, play.Poll, play.Show, log.Ack)


class Storm:
    def __init__(self, seed):
        self.world = world = World(seed)
        self.rng = rng = world.rng
        self.tally = Counter()
        self._has_cut_journal = False
        size = rng.choice([2, 3, 3, 3, 4, 4, 5, 6, 7])
        bots = ("easy",) * (rng.random() < 0.2)
        options = {
            "game": rng.choice(["burn", "egyptian"]),
            "players": size + len(bots),
            "bots": bots,
            "pace_ms": rng.choice([0, 100, 250]),
            "stand_in_s": rng.choice([0.0, 0.5, 2.0, 30.0]),
            "turn_s": rng.choice([None, None, None, 0.25]),
            "max_moves": rng.randint(10, 40),
        }
        for number in range(size):
            machine = world.add(f"P{number}", hands=Hands(fouls=0.03), **options)
            machine.sync_s = rng.choice([0.001, 0.01, 0.08])
            world.call_in(rng.uniform(0, 0.4), self._restart, machine)
        if rng.random() < 0.1:
            world.call_in(rng.uniform(0, 3), self._restart, world.add("Watcher", "watcher"))
        for a, b in combinations(world.machines, 2):
            delays_s = rng.choices([0.001, 0.005, 0.02, 0.06], k=2)
            world.network.set_link(a, b, *delays_s, rng.choice([0, 0.01]), rng.choice([0, 0, 0.05]))

    def run(self):
        world, rng = self.world, self.rng
        faults = [self._kill] * 4 + [self._split] * 3 + [self._ambush] * 3 + [self._heal] * 2
        faults += [self._maroon] * 2
        faults += [self._kill_all, self._one_way, self._sleep, self._jump, self._reset]
        faults += [self._quit, self._fill_disk, self._cut_journal, self._pause]
        world.run(rng.uniform(0.3, 1.5))
        for _ in range(rng.randint(2, 10)):
            fault = rng.choice(faults)
            self.tally[fault.__name__.strip("_")] += 1
            fault(world.host if world.host and rng.random() < 0.5 else rng.choice(world.machines))
            world.run(rng.choice([0.05, 0.3, 0.3, 1.0, 1.0, 3.0]) * rng.uniform(0.5, 1.5))
            if self._is_over():
                break
        world.wiretaps.clear()
        world.until(self._clear_up, within_s=120, step_s=0.25, promise="the game ends")
        self._sum_up()
        return self.tally

    def _clear_up(self):
        self._heal(None)
        for machine in self.world.machines:
            machine.is_disk_full = False
            self._restart(machine)
            if machine.match and self.tally["pause"]:
                machine.do("pause", False)
            machine.do("set_ready", not self._is_over())
        return self._is_over() and not any(machine.match for machine in self.world.machines)

    def _is_over(self):
        return any(facts.record for facts in self.world.checker.games.values())

    def _sum_up(self):
        for facts in self.world.checker.games.values():
            self.tally["hosts"] += len(facts.hosts)
            self.tally["moves"] += len(facts.moves)
            if facts.moves and not facts.record:
                # The last to leave ends a game, and so may the loss of a journal that it needs.
                demand(facts.was_forsaken or self._has_cut_journal, "no shown move is lost")
                self.tally["forsaken"] += 1

    def _restart(self, machine):
        if machine.table is None:
            machine.start()

    def _kill(self, machine):
        machine.crash(power_cut=self.rng.random() < 0.3)
        self.world.call_in(self.rng.choice([0.02, 0.5, 2, 8]), self._restart, machine)

    def _kill_all(self, _):
        for machine in self.world.machines:
            self._kill(machine)

    def _ambush(self, _):
        """Crash the next machine to send a delicate message, just as it has."""
        kind = self.rng.choice(_DELICATE)
        self._on_next(kind, lambda sender, _: self.world.call_in(0, self._kill, sender))

    def _maroon(self, _):
        """Close every link of the next machine to get a delicate message, just as it has."""
        world, network = self.world, self.world.network

        def cut_off(machine):
            network.isolate(machine)
            for other in world.machines:
                network.reset(machine, other)

        self._on_next(
            self.rng.choice([play.Show, self.rng.choice(_DELICATE)]),
            lambda a, b: world.call_in(network.way(a, b).delay_s + 1e-4, cut_off, b),
        )

    def _on_next(self, kind, act):
        def wiretap(sender, receiver, message):
            if isinstance(message, kind) and wiretap in self.world.wiretaps:
                self.world.wiretaps.remove(wiretap)
                act(sender, receiver)

        self.world.wiretaps.append(wiretap)

    def _split(self, machine):
        company = [other for other in self.world.machines if self.rng.random() < 0.3]
        self.world.network.isolate(machine, *company)

    def _one_way(self, machine):
        others = [m for m in self.world.machines if m is not machine and self.rng.random() < 0.7]
        ends = self.rng.choice([([machine], others), (others, [machine])])
        self.world.network.cut(*ends, both_ways=False)

    def _heal(self, _):
        self.world.network.heal()

    def _reset(self, machine):
        for other in self.world.machines:
            if other is not machine and self.rng.random() < 0.6:
                self.world.network.reset(machine, other)

    def _sleep(self, machine):
        machine.sleep(self.rng.choice([0.3, 2.5, 8]), clock_stops=self.rng.random() < 0.5)

    def _jump(self, machine):
        machine.offset_s += self.rng.choice([0.1, 5, 3600])
        machine.do(None)

    def _pause(self, machine):
        machine.do("pause", True)

    def _fill_disk(self, machine):
        machine.is_disk_full = True

    def _quit(self, machine):
        machine.do("leave")
        self.world.call_in(self.rng.choice([1, 4]), self._restart, machine)

    def _cut_journal(self, machine):
        if len(machine.journal) > 1:
            self._has_cut_journal = True
            self._kill(machine)
            machine.cut_journal(self.rng.randrange(len(machine.journal)))
