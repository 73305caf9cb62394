"""Adds games up, in memory that does not grow with their number."""

from collections import defaultdict
from copy import copy
from dataclasses import dataclass, field
from itertools import permutations, product

from p2pcards.arena.plan import Group, Plan, Schedule
from p2pcards.arena.results import FaultReport, GameResult, PlayedGame, Thinking
from p2pcards.arena.scores.bounds import ScoreByDeal
from p2pcards.bots.process.faults import MOST_REPORTS


@dataclass(slots=True)
class EntryTotals:
    games: int = 0
    wins: int = 0
    faults: int = 0
    forfeits: int = 0
    thinking: Thinking = field(default_factory=Thinking)
    points: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    """Against each other entry: 1 for each game in which it was placed ahead, and 0.5 if level."""
    wins_by_deal: ScoreByDeal = field(default_factory=ScoreByDeal)
    points_by_deal: dict[Group, ScoreByDeal] = field(
        default_factory=lambda: defaultdict(ScoreByDeal)
    )
    """In each group. Like `wins_by_deal`, it has only deals that were played in all orders."""
    products: dict[int, float] = field(default_factory=lambda: defaultdict(float))
    """With each entry, itself included: the sum over those deals of the two's points multiplied."""


class Totals:
    def __init__(self, plan: Plan) -> None:
        self.entries: list[EntryTotals] = []
        self.games = self.moves = self.stopped = 0
        self._open_deals: dict[range, list[GameResult]] = {}
        self._reported: dict[int, set[str]] = defaultdict(set)
        self.start_round(plan)

    def start_round(self, plan: Plan) -> None:
        """Take this plan's games from now on. Its entries begin with all that have played."""
        self._schedule = Schedule(plan)
        new = [EntryTotals() for _ in plan.entries[len(self.entries) :]]
        self.entries = self.entries[: len(plan.entries)] + new

    @property
    def is_balanced(self) -> bool:
        """Whether each deal that was begun has been played in all its orders."""
        return not self._open_deals

    def add(self, result: GameResult) -> None:
        self.games += 1
        self.moves += result.moves
        self.stopped += result.stopped
        for seat in result.seats:
            entry = self.entries[seat.entry]
            entry.games += 1
            entry.faults += seat.faults
            entry.forfeits += seat.faults > 0
            entry.thinking.add(seat.thinking)
        if (winner := result.winner) is not None:
            self.entries[winner].wins += 1
        deal = self._schedule.deal_of(result.number)
        self._open_deals.setdefault(deal, []).append(result)
        if len(self._open_deals[deal]) == len(deal):
            self._close_deal(self._open_deals.pop(deal))

    def _close_deal(self, results: list[GameResult]) -> None:
        points: dict[int, float] = defaultdict(float)
        for result in results:
            for seat, other in permutations(result.seats, 2):
                point = 0.5 if seat.place == other.place else float(seat.place < other.place)
                self.entries[seat.entry].points[other.entry] += point
                points[seat.entry] += point
        group = self._schedule.group_of(results[0].number)
        winners = [result.winner for result in results]
        for index, scored in points.items():
            entry = self.entries[index]
            entry.wins_by_deal.add_deal(winners.count(index), len(results))
            entry.points_by_deal[group].add_deal(scored, len(results) * (len(points) - 1))
        for first, second in product(points, repeat=2):
            self.entries[first].products[second] += points[first] * points[second]

    def win_bounds(self, entry: int) -> tuple[float, float]:
        """Return the 95% bounds on an entry's win rate, over all its games so far."""
        wins = copy(self.entries[entry].wins_by_deal)
        for results in self._open_deals.values():
            if any(seat.entry == entry for seat in results[0].seats):
                wins.add_deal(sum(result.winner == entry for result in results), len(results))
        return wins.bounds()

    def new_reports(self, played: PlayedGame) -> list[FaultReport]:
        """Return those of a game's reports whose like has not been returned before."""
        new = []
        for report in played.reports:
            reported = self._reported[report.entry]
            if report.kind not in reported and len(reported) < MOST_REPORTS:
                reported.add(report.kind)
                new.append(report)
        return new
