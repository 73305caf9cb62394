"""One seeded evening: several games under a storm, after which every screen must show the score."""

from collections import Counter
from itertools import combinations

from p2pcards.client.evening.scores import describe_scores
from p2pcards.table.core import commands, events
from p2pcards.table.deal.proof import check_deal
from p2pcards.table.deal.terms import evening_id
from p2pcards_protocol.lobby import Options
from tests.sim.checker import Checker, demand
from tests.sim.person import person_at
from tests.sim.storm import LONGEST_SLEEP_S, Storm
from tests.sim.world import World

TO_AGREE_S = 20


def score_of(records):
    """Work out the points and games of each key or bot, without the table's own sums."""
    points, games = Counter(), Counter()
    for record in records:
        places = record.replay().places
        for seat, place in zip(check_deal(record).terms.seats, places, strict=True):
            points[seat.key or seat.name] += sum(other > place for other in places)
            games[seat.key or seat.name] += 1
    return {who: (points[who], games[who]) for who in games}


class Evening(Storm):
    """People play one short game after another. No machine is lost for good, and no disk fails."""

    def __init__(self, seed):
        self.world = world = World(seed, Checker)
        self.rng = rng = world.rng
        self.tally = Counter()
        self._gone, self._finishers_go_home = set(), False
        self._goal = rng.choice([None, None, None, 4, 8])
        self._ends = 0
        laptops, phones = rng.choice([1, 2, 3, 3, 4, 5]), rng.choice([0, 0, 1, 2])
        self._options = Options(
            game=rng.choice(["burn", "egyptian"]),
            bots=("easy",) * rng.randint(laptops + phones == 1, 2),
            pace_ms=0,
            stand_in_s=rng.choice([0.5, 2.0]),
            max_moves=rng.randint(3, 9),
            first_to=self._goal,
        )
        for number in range(laptops):
            world.add(f"P{number}", hands=person_at(rng)).options = self._options
        for number in range(phones):
            phone = world.add(f"Phone {number}", hands=person_at(rng, phone=True))
            phone.via = rng.choice(world.machines[:laptops])
        for a, b in combinations(world.machines, 2):
            world.network.set_link(a, b, *rng.choices([0.001, 0.005, 0.02], k=2))

    def run(self):
        world, rng = self.world, self.rng
        faults = [self._kill, self._split, self._heal] * 3 + [self._kill_all, self._quit] * 2
        faults += [self._sleep, self._reset, self._lock_phones, self._forget_command]
        faults += [self._swap_bot, self._rename, self._end_evening]
        for machine in world.machines:
            self._restart(machine)
        world.run(1)
        for _ in range(rng.randint(3, 7)):
            self._play(rng.choice([0.5, 2, 4]))
            fault = rng.choice(faults)
            self.tally[fault.__name__.strip("_")] += 1
            fault(rng.choice(world.machines))
            if fault == self._split:
                self._play(rng.choice([0, 10]))
        world.checker.healed_at = world.now + LONGEST_SLEEP_S
        self._calm_at = world.now
        world.until(self._clear_up, within_s=120, step_s=0.5, promise="the evening's games end")
        promise = "every screen shows the score that the finished games give"
        world.until(self._is_score_shown, within_s=TO_AGREE_S, step_s=0.5, promise=promise)
        self._check_evening()
        self.tally["games"] = len(self._finished())
        return self.tally

    def _play(self, seconds):
        for _ in range(int(seconds * 2)):
            for machine in self.world.machines:
                machine.hands.wish("ready")
                if self.rng.random() < 0.3:
                    self._give_up(machine)
            self.world.run(0.5)

    def _clear_up(self):
        """Bring everyone back, and let no more games begin."""
        self._heal(None)
        for machine in self.world.machines:
            self._restart(machine)
            machine.submit(commands.SetAway(False))
            machine.hands.wish("unready")
            if self.world.now > self._calm_at + 30:
                self._give_up(machine)
        is_quiet = self.world.now > self.world.checker.healed_at
        return is_quiet and all(m.is_awake and not m.match for m in self.world.machines)

    def _finished(self):
        return [facts.record for facts in self.world.checker.games.values() if facts.record]

    def _is_score_shown(self):
        shown = [machine.seen(events.LobbyShown)[-1:] for machine in self.world.machines]
        lobbies = [last[0].lobby for last in shown if last]
        if len(lobbies) < len(shown) or len({(one.evening, one.scores) for one in lobbies}) > 1:
            return False
        self._lobby = lobby = lobbies[0]
        tonight = evening_id(lobby.evening)
        due = score_of(r for r in self._finished() if check_deal(r).terms.evening == tonight)
        for machine in self.world.machines:
            rows = describe_scores(machine.hands.screen.client.evening).rows
            on_screen = sorted(row.score for row in rows if row.score)
            if on_screen != sorted((one.points, one.wins, one.games) for one in lobby.scores):
                return False
        scores = () if lobby.winner else lobby.scores
        return due == {one.key or one.name: (one.points, one.games) for one in scores}

    def _check_evening(self):
        """The score must not be right merely because the table has gone to an empty evening."""
        evening, dealt_in = self._lobby.evening, self.world.checker.evenings
        played = {dealt_in[check_deal(record).id] for record in self._finished()}
        if played:
            demand(evening.id in {one.id for one in played}, "an evening outlasts every fault")
        numbers = [one.number for one in played if one.id == evening.id]
        demand(evening.number >= max(numbers, default=0), "an evening that has ended stays so")
        if not self._goal:
            demand(evening.number <= self._ends, "only a game or the opener ends an evening")

    def _forget_command(self, machine):
        """Start again with a bare command, which is to find the table as it was."""
        if machine.evening and machine.evening.results:
            machine.options = Options()
        self._kill(machine)

    def _swap_bot(self, machine):
        machine.hands.wish("add_bot", "easy")
        machine.hands.wish("remove", "Bot 1")

    def _rename(self, machine):
        machine.hands.wish("rename", answer=self.rng.choice(self.world.machines).name)

    def _end_evening(self, _):
        for machine in self.world.machines:
            machine.hands.wish("end_evening")
        self._ends += 1
