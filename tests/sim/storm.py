"""One seeded run: a table under a storm of faults, which then clears, so that the game must end."""

from collections import Counter
from contextlib import nullcontext
from itertools import combinations

from msgspec.structs import replace

from p2pcards.base import advice
from p2pcards.games.burn.settings import PRESETS
from p2pcards.table.core import commands
from p2pcards_protocol import log, play, shuffle
from tests.sim.checker import demand
from tests.sim.endings import EndingsChecker
from tests.sim.hands import Hands
from tests.sim.person import person_at
from tests.sim.stacking import clumped_decks
from tests.sim.world import World

LONGEST_SLEEP_S = 8
PATIENCE_S = 15
"""Then a person gives a stuck game up, if a machine is gone for good. A bot sees to itself."""
_DELICATE = (log.Vote, log.RequestVote, log.GiveShare, log.TakeOver, shuffle.Sign, shuffle.Charter)
_DELICATE += (shuffle.Reveal, play.Poll, play.Show, log.Ack)


class Storm:
    def __init__(self, seed, opening=None):
        """`opening` names the first fault, which is otherwise left to chance like the others."""
        self._opening = opening
        self.world = world = World(seed, EndingsChecker)
        self.rng = rng = world.rng
        self.tally = Counter()
        self._may_lose_game = False
        self._gone = set()
        self._games_to_end = None
        size = rng.choice([2, 3, 3, 3, 4, 4, 5, 6, 7])
        bots = ("easy",) * (rng.random() < 0.2)
        phones = rng.choice([0, 0, 0, 0, 1, 2])
        self._role = "person" if phones or rng.random() < 0.75 else "bot"
        self._games = 1 if self._role == "bot" or rng.random() < 0.2 else None
        self._finishers_go_home = self._games and rng.random() < 0.5
        self._options = {
            "game": rng.choice(["burn", "egyptian"]),
            "players": size + len(bots) + phones,
            "bots": bots,
            "pace_ms": rng.choice([0, 100, 250]),
            "stand_in_s": rng.choice([0.0, 0.5, 2.0, 12.0]),
            "turn_s": rng.choice([None, None, None, 0.25]),
            "max_moves": rng.randint(10, 40),
            "minutes": rng.choice([None] * 9 + [0.05]),
        }
        self._has_jumps = self._options["game"] == "burn" and rng.random() < 0.5
        if self._has_jumps:
            self._options["rules"] = PRESETS["shithead"] | {"decks": 4}
        for number in range(size):
            machine = self._add_player(f"P{number}")
            if rng.random() < (0.3 if opening == "fill_disk" else 0.04):  # from before the deal
                self._fill_disk(machine)
        if rng.random() < 0.15:
            watcher = world.add("Watcher", "watcher", hands=person_at(rng))
            world.call_in(rng.uniform(0, 3), self._restart, watcher)
        server = rng.choice(world.machines)
        for number in range(phones):
            phone = world.add(f"Phone {number}", hands=person_at(rng, phone=True))
            phone.via = server
        for a, b in combinations(world.machines, 2):
            delays_s = rng.choices([0.001, 0.005, 0.02, 0.06], k=2)
            world.network.set_link(a, b, *delays_s, rng.choice([0, 0.01]), rng.choice([0, 0, 0.05]))

    def _add_player(self, name):
        hands = Hands(fouls=0.03) if self._role == "bot" else person_at(self.rng)
        machine = self.world.add(name, self._role, self._games, hands, **self._options)
        machine.sync_s = self.rng.choice([0.001, 0.01, 0.08])
        self.world.call_in(self.rng.uniform(0, 0.4), self._restart, machine)
        return machine

    def run(self):
        with clumped_decks() if self._has_jumps else nullcontext():
            return self._run()

    def _run(self):
        world, rng = self.world, self.rng
        faults = [self._kill] * 4 + [self._split] * 3 + [self._ambush] * 3 + [self._heal] * 2
        faults += [self._maroon] * 2
        faults += [self._kill_all, self._one_way, self._sleep, self._jump_clock, self._reset]
        faults += [self._quit, self._fill_disk, self._cut_journal, self._pause]
        faults += [self._lose_frames, self._replace, self._miss_end, self._leave_behind]
        faults += [self._lock_phones, self._resign, self._replace_most, self._give_up]
        world.run(rng.uniform(0.3, 1.5))
        planned = rng.choices(faults, k=rng.randint(2, 10))
        if self._opening:
            planned[0] = getattr(self, f"_{self._opening}")
        for fault in planned:
            self.tally[fault.__name__.strip("_")] += 1
            fault(world.host if world.host and rng.random() < 0.5 else rng.choice(world.machines))
            world.run(rng.choice([0.05, 0.3, 0.3, 1.0, 1.0, 3.0]) * rng.uniform(0.5, 1.5))
            if self._is_over():
                break
        world.wiretaps.clear()
        self._calm_at = world.now
        world.checker.healed_at = world.now + LONGEST_SLEEP_S
        world.until(self._clear_up, within_s=240, step_s=0.25, promise="the game ends")
        self._sum_up()
        return self.tally

    def _clear_up(self):
        self._heal(None)
        for machine in self.world.machines:
            machine.is_disk_full = False
            self._restart(machine)
            if machine.match and self.tally["pause"]:
                machine.hands.wish("resume")
            if machine.match and self._gone and self.world.now > self._calm_at + PATIENCE_S:
                self._give_up(machine)
            if machine.role != "bot":
                machine.submit(commands.SetAway(False))
                machine.hands.wish("unready" if self._is_over() else "ready")
        if not self.world.checker.is_settled(self.world) or not self._is_over():
            return False
        playing = {machine.match.id for machine in self.world.machines if machine.match}
        self._games_to_end = self._games_to_end or playing
        return not playing & self._games_to_end

    def _is_over(self):
        return any(facts.record for facts in self.world.checker.games.values())

    def _sum_up(self):
        for game, facts in self.world.checker.games.items():
            self.tally["hosts"] += len(facts.hosts)
            self.tally["moves"] += len(facts.moves)
            self.tally["jumps_won"] += len(facts.jumps)
            is_under_way = any(m.match and m.match.id == game for m in self.world.machines)
            if facts.moves and not facts.record and not is_under_way:
                # The last to leave ends a game, and so may a lost journal or a voter gone for good.
                is_excused = facts.was_forsaken or self._may_lose_game or self._has_bot_given_up
                demand(is_excused, "no shown move is lost")
                self.tally["forsaken"] += 1

    @property
    def _has_bot_given_up(self):
        return any("is given up" in line for m in self.world.machines for line in m.log)

    def _restart(self, machine):
        if machine.has_finished and self._finishers_go_home:
            self._gone.add(machine)
        if machine.table is None and machine not in self._gone:
            if str(advice.NAME_NO_GAME) in str(machine.refusal):  # the player does as told
                self.tally["refused"] += 1
                machine.options = replace(machine.options, game=None)
            if machine.via is None or machine.via.table:
                machine.start()
            for browser in machine.browsers:
                self._restart(browser)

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
        machine.sleep(
            self.rng.choice([0.3, 2.5, LONGEST_SLEEP_S]), clock_stops=self.rng.random() < 0.5
        )

    def _jump_clock(self, machine):
        machine.offset_s += self.rng.choice([0.1, 5, 3600])
        machine.do(None)

    def _pause(self, machine):
        machine.hands.wish("pause")

    def _fill_disk(self, machine):
        machine.is_disk_full = True
        self.world.checker.filled.add(machine.name)

    def _quit(self, machine):
        self.world.checker.quit.add(machine.name)
        machine.hands.wish("leave")
        self.world.call_in(self.rng.choice([1, 4]), self._restart, machine)

    def _give_up(self, machine):
        if machine.role == "person" and machine.match and machine.match.is_stuck:
            self._may_lose_game = True
            self.world.checker.quit.add(machine.name)
            machine.hands.wish("give_up")

    def _cut_journal(self, machine):
        if len(machine.journal) > 1:
            self._may_lose_game = True
            self._kill(machine)
            machine.cut_journal(self.rng.randrange(len(machine.journal)))

    def _lose_frames(self, machine):
        """Only at a table of two: in a larger one, a voter that forgets breaks Raft's promise."""
        if machine.match and len(machine.match.signed.electors) == 2 and len(machine.journal) > 1:
            self._may_lose_game = True
            self._kill(machine)
            machine.cut_journal(max(1, len(machine.journal) - self.rng.randint(1, 4)), shows=False)

    def _replace(self, machine):
        """It is gone for good, and a newcomer comes: perhaps with its journal, but a new key."""
        is_plain_player = machine.role != "watcher" and not (machine.via or machine.browsers)
        if is_plain_player and machine not in self._gone:
            self._may_lose_game = True
            self._gone.add(machine)
            machine.crash(power_cut=self.rng.random() < 0.5)
            newcomer = self._add_player(f"New{len(self.world.machines)}.")
            if self.rng.randint(0, 1):
                newcomer.journal = list(machine.journal)
                newcomer.is_journal_cut = machine.is_journal_cut

    def _replace_most(self, _):
        machines = self.world.machines
        for machine in [] if self._gone else self.rng.sample(machines, len(machines) // 2 + 1):
            self._replace(machine)

    def _miss_end(self, _):
        """A guest hears nothing for a while, from just before the game's last entry."""
        world = self.world

        def wiretap(sender, receiver, message):
            entries = message.entries if isinstance(message, log.Append) else ()
            if any(isinstance(entry, log.Ended) for entry in entries) and wiretap in world.wiretaps:
                world.wiretaps.remove(wiretap)
                world.network.cut(world.machines, [receiver], both_ways=False)

        world.wiretaps.append(wiretap)
        self._play_on()
        if self._is_over():
            world.run(self.rng.choice([0.5, 2, 5, 9]))

    def _play_on(self):
        for _ in range(24):
            if not self._is_over():
                self.world.run(0.5)

    def _leave_behind(self, machine):
        """The others play on without it. It may give the game up, and they may all start again."""
        self.world.network.isolate(machine, *machine.browsers)
        self._play_on()
        if self.rng.random() < 0.5:
            self._kill_all(None)
        elif self.rng.random() < 0.7:
            self._give_up(machine)
            self.world.run(1)

    def _lock_phones(self, _):
        for phone in self.world.machines:
            if phone.via:
                phone.submit(commands.SetAway(True))

    def _resign(self, machine):
        machine.hands.wish("resign")
