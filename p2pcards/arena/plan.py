"""Says what is to be played: who sits where for which deal, and in which batches.

All of it follows from the plan, and none of it from the workers or the clock. So even a bot that
learns as it goes meets the same games in the same order, wherever and whenever they are played.
"""

from bisect import bisect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import combinations, permutations
from math import ceil, factorial, sqrt
from pathlib import Path
from typing import NamedTuple

from p2pcards.bots.core.turn import Strategy
from p2pcards.bots.process.code_files import CodeFile
from p2pcards.bots.process.program import START_S
from p2pcards.bots.strategies import BUILT_IN, searches
from p2pcards.games.game import Rules

MOST_GAMES_A_BATCH = 250
_SEARCHED_GAMES_A_BATCH = 5
_MOST_PLAYERS_IN_EVERY_ORDER = 4

Group = tuple[int, ...]
"""The entries at one table, by their places in the plan, in rising order."""


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    strategy: str | Strategy
    """A function runs in the process that plays the game."""
    code: tuple[CodeFile, ...] = ()


@dataclass(frozen=True, slots=True)
class TimeLimits:
    """The time allowed to each strategy that has a process of its own."""

    start_s: float = START_S
    move_s: float = 5.0
    game_s: float | None = None
    may_shorten: bool = False
    """Whether a bot that has hung gets less time for a move, so that it cannot stall a long run."""


@dataclass(frozen=True, slots=True)
class Plan:
    """A contest in which each group of `players` entries plays `games` games."""

    game: str
    entries: tuple[Entry, ...]
    players: int
    games: int
    rules: Rules = field(default_factory=dict)
    seed: int = 0
    max_moves: int = 10_000
    limits: TimeLimits = TimeLimits()
    batch: int | None = None
    """How many games a bot's process plays. None leaves that to the schedule."""
    repeats_deals: bool = True
    """Whether each deal is played in every order of seats. Otherwise each game has its own."""
    gauntlet: int | None = None
    """If this is an entry, only the groups that have it play."""
    played: Mapping[Group, int] = field(default_factory=dict)
    """Each group's games in a tournament's earlier rounds. They count toward `games`."""

    # These change no game.
    keep_records: bool = False
    keep_transcripts: bool = False
    stop_on_fault: bool = False
    folder: Path = field(default_factory=Path.cwd)
    """Where strategies' files and commands are looked for."""


class Batch(NamedTuple):
    """The games that one set of bots' processes plays: of one group, each on a different deal."""

    group: Group
    numbers: range


class Schedule:
    """Numbers a plan's games: by group, then by deal, then by order of seats.

    The numbers start at 0, or after those of a tournament's earlier rounds.
    """

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.first = self.end = sum(plan.played.values())
        self.numbers: dict[Group, range] = {}
        for group in combinations(range(len(plan.entries)), plan.players):
            games = plan.games - plan.played.get(group, 0)
            if games > 0 and plan.gauntlet in (None, *group):
                self.numbers[group] = range(self.end, self.end + games)
                self.end += games
        self._groups = list(self.numbers)
        self._most_games = max(map(len, self.numbers.values()), default=1)
        self._has_every_order = plan.players <= _MOST_PLAYERS_IN_EVERY_ORDER
        self._orders = factorial(plan.players) if self._has_every_order else 2 * plan.players
        self.batch = plan.batch or self._usual_batch()

    def _usual_batch(self) -> int:
        """Choose a batch's size. Small ones keep workers busy, and large ones spare bots starts."""
        plan = self._plan
        names = {entry.strategy for entry in plan.entries if isinstance(entry.strategy, str)}
        if names <= BUILT_IN.keys() and any(searches(BUILT_IN[name], plan.game) for name in names):
            return _SEARCHED_GAMES_A_BATCH
        return min(ceil(4 * sqrt(self._most_games / self._orders)), MOST_GAMES_A_BATCH)

    def batches(self) -> Iterator[Batch]:
        """Yield some deals in each order of seats, for each group in turn; then the next deals."""
        step = self.batch * self._orders
        for first in range(0, self._most_games, step):
            for group, all_numbers in self.numbers.items():
                numbers = all_numbers[first : first + step]
                for order in range(min(self._orders, len(numbers))):
                    yield Batch(group, numbers[order :: self._orders])

    def group_of(self, number: int) -> Group:
        return self._groups[bisect(self._groups, number, key=lambda g: self.numbers[g].start) - 1]

    def deal_of(self, number: int) -> range:
        """Return the games that have the same cards as this one."""
        return self._cycle_of(number) if self._plan.repeats_deals else range(number, number + 1)

    def seats(self, number: int) -> tuple[int, ...]:
        """Return the entry in each seat. A ring is turned all the way before the next is seated."""
        group, first = self.group_of(number), self._cycle_of(number).start
        nth, turn = divmod(number - first, len(group))
        if self._has_every_order:
            ring = [group[0], *list(permutations(group[1:]))[nth]]
        else:  # one ring is drawn, and is played both ways round
            ring = sorted(group, key=lambda e: self.seed(first, f"ring {e}", 64), reverse=nth > 0)
        return (*ring[turn:], *ring[:turn])

    def seed(self, number: int, purpose: str | int, bits: int) -> int:
        """Derive a seed that is the same throughout a deal, and tells nothing of any other."""
        text = f"{self._plan.seed} {self.deal_of(number).start} {purpose}"
        return int.from_bytes(blake2b(text.encode()).digest()) % (1 << bits)

    def _cycle_of(self, number: int) -> range:
        """Return the games in which this one's group goes once through its orders of seats."""
        numbers = self.numbers[self.group_of(number)]
        first = number - (number - numbers.start) % self._orders
        return range(first, min(first + self._orders, numbers.stop))
