"""Who sits where for which deal, and which games one set of bots' processes plays.

All of it follows from the plan, and none of it from the workers or the clock. So even a bot that
learns as it goes meets the same games in the same order, wherever and whenever they are played.
"""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import combinations, permutations
from math import ceil, factorial, sqrt
from typing import NamedTuple

from p2pcards.arena.plan import Plan
from p2pcards.bots.strategies import BUILT_IN, searches

MOST_GAMES_A_BATCH = 250
_SEARCHED_GAMES_A_BATCH = 5
_MOST_PLAYERS_IN_EVERY_ORDER = 4


class Batch(NamedTuple):
    """Games of one group, each on a different deal."""

    group: tuple[int, ...]
    numbers: range


class Schedule:
    """Games are numbered from 0: by group, then by deal, then by order of seats."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self.groups = list(combinations(range(len(plan.entries)), plan.players))
        self.games = plan.games * len(self.groups)
        self._has_every_order = plan.players <= _MOST_PLAYERS_IN_EVERY_ORDER
        self.orders = factorial(plan.players) if self._has_every_order else 2 * plan.players
        """How many times a deal is played."""
        self.batch = plan.batch or self._usual_batch()

    def _usual_batch(self) -> int:
        """Many small batches keep workers busy, and a few large ones spare bots their starts."""
        plan = self._plan
        built_in = [BUILT_IN.get(e.strategy) for e in plan.entries if isinstance(e.strategy, str)]
        if any(strategy and searches(strategy, plan.game) for strategy in built_in) and all(
            built_in
        ):
            return _SEARCHED_GAMES_A_BATCH
        return min(ceil(4 * sqrt(plan.games / self.orders)), MOST_GAMES_A_BATCH)

    def batches(self) -> Iterator[Batch]:
        """Some deals in each order, for each group in turn; then the next deals."""
        games, step = self._plan.games, self.batch * self.orders
        for first in range(0, games, step):
            for index, group in enumerate(self.groups):
                numbers = range(index * games, (index + 1) * games)[first : first + step]
                for order in range(min(self.orders, len(numbers))):
                    yield Batch(group, numbers[order :: self.orders])

    def group_of(self, number: int) -> int:
        return number // self._plan.games

    def deal_of(self, number: int) -> range:
        """The games that have the same cards as this one."""
        group, within = divmod(number, self._plan.games)
        first = number - within % self.orders
        return range(first, min(first + self.orders, (group + 1) * self._plan.games))

    def seats(self, number: int) -> tuple[int, ...]:
        """The entry in each seat. A ring takes all its turns before the next ring is seated."""
        group = self.groups[self.group_of(number)]
        nth, turn = divmod(number - self.deal_of(number).start, len(group))
        if self._has_every_order:
            ring = [group[0], *list(permutations(group[1:]))[nth]]
        else:  # one ring is drawn for the deal, and is played both ways round
            ring = sorted(group, key=lambda e: self.seed(number, f"ring {e}", 64), reverse=nth > 0)
        return (*ring[turn:], *ring[:turn])

    def seed(self, number: int, purpose: str | int, bits: int) -> int:
        """The same throughout a deal, so that luck stays with the seat. None tells of another."""
        text = f"{self._plan.seed} {self.deal_of(number).start} {purpose}"
        return int.from_bytes(blake2b(text.encode()).digest()) % (1 << bits)
