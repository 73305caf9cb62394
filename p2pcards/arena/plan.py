"""Says what is to be played: who sits where for which deal, and in which batches.

All of it follows from the plan, and none of it from the workers or the clock. So even a bot that
learns as it goes meets the same games in the same order, wherever and whenever they are played.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import combinations, permutations
from math import ceil, factorial, sqrt
from pathlib import Path
from typing import NamedTuple

from p2pcards.bots.core.turn import Strategy
from p2pcards.bots.process.program import START_S
from p2pcards.bots.strategies import BUILT_IN, searches
from p2pcards.games.game import Rules

MOST_GAMES_A_BATCH = 250
_SEARCHED_GAMES_A_BATCH = 5
_MOST_PLAYERS_IN_EVERY_ORDER = 4


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    strategy: str | Strategy
    """A function runs in the process that plays the game."""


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

    # These change no game.
    keep_records: bool = False
    keep_transcripts: bool = False
    stop_on_fault: bool = False
    folder: Path = field(default_factory=Path.cwd)
    """Where strategies' files and commands are looked for."""


class Batch(NamedTuple):
    """The games that one set of bots' processes plays: of one group, each on a different deal."""

    group: tuple[int, ...]
    numbers: range


class Schedule:
    """Numbers a plan's games from 0: by group, then by deal, then by order of seats."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.groups = list(combinations(range(len(plan.entries)), plan.players))
        self.games = plan.games * len(self.groups)
        self._has_every_order = plan.players <= _MOST_PLAYERS_IN_EVERY_ORDER
        self.orders = factorial(plan.players) if self._has_every_order else 2 * plan.players
        """How many times a deal is played."""
        self.batch = plan.batch or self._usual_batch()

    def _usual_batch(self) -> int:
        """Choose a batch's size. Small ones keep workers busy, and large ones spare bots starts."""
        plan = self._plan
        names = {entry.strategy for entry in plan.entries if isinstance(entry.strategy, str)}
        if names <= BUILT_IN.keys() and any(searches(BUILT_IN[name], plan.game) for name in names):
            return _SEARCHED_GAMES_A_BATCH
        return min(ceil(4 * sqrt(plan.games / self.orders)), MOST_GAMES_A_BATCH)

    def batches(self) -> Iterator[Batch]:
        """Yield some deals in each order of seats, for each group in turn; then the next deals."""
        games, step = self._plan.games, self.batch * self.orders
        for first in range(0, games, step):
            for index, group in enumerate(self.groups):
                numbers = range(index * games, (index + 1) * games)[first : first + step]
                for order in range(min(self.orders, len(numbers))):
                    yield Batch(group, numbers[order :: self.orders])

    def group_of(self, number: int) -> int:
        return number // self._plan.games

    def deal_of(self, number: int) -> range:
        """Return the games that have the same cards as this one."""
        group, within = divmod(number, self._plan.games)
        first = number - within % self.orders
        return range(first, min(first + self.orders, (group + 1) * self._plan.games))

    def seats(self, number: int) -> tuple[int, ...]:
        """Return the entry in each seat. A ring is turned all the way before the next is seated."""
        group = self.groups[self.group_of(number)]
        nth, turn = divmod(number - self.deal_of(number).start, len(group))
        if self._has_every_order:
            ring = [group[0], *list(permutations(group[1:]))[nth]]
        else:  # one ring is drawn for the deal, and is played both ways round
            ring = sorted(group, key=lambda e: self.seed(number, f"ring {e}", 64), reverse=nth > 0)
        return (*ring[turn:], *ring[:turn])

    def seed(self, number: int, purpose: str | int, bits: int) -> int:
        """Derive a seed that is the same throughout a deal, and tells nothing of any other."""
        text = f"{self._plan.seed} {self.deal_of(number).start} {purpose}"
        return int.from_bytes(blake2b(text.encode()).digest()) % (1 << bits)
