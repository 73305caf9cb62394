"""Ranks a tournament's entries, and writes its CSV files."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from p2pcards.arena.files import record_name, writing
from p2pcards.arena.plan import Plan, Schedule
from p2pcards.arena.results import GameResult
from p2pcards.arena.scores.ratings import Rating, ratings_of
from p2pcards.arena.scores.totals import EntryTotals, Totals
from p2pcards.arena.tournament.log import Round

_FORMULA_OR_NUMBER = re.compile(r"[=+\-@＝＋－＠]|\W*\d[\d\We]*$|(true|false)$", re.IGNORECASE)


class Standing(NamedTuple):
    rank: int
    """Shared by equal ratings."""
    entry: int
    name: str
    rating: Rating
    totals: EntryTotals

    def share_against(self, other: "Standing") -> float | None:
        """Return this entry's share of the points between the two, or None if they never met."""
        won, lost = self.totals.points.get(other.entry, 0), other.totals.points.get(self.entry, 0)
        return won / (won + lost) if won + lost else None

    @property
    def mean_ms(self) -> float:
        thinking = self.totals.thinking
        return 1000 * thinking.seconds / (thinking.answers or 1)

    @property
    def slowest_ms(self) -> float:
        return 1000 * self.totals.thinking.slowest_s


def standings(plan: Plan, totals: Totals) -> list[Standing]:
    """Rank the entries, best first, with ratings to one decimal place."""
    rated = [Rating(*(round(elo, 1) + 0.0 for elo in each)) for each in ratings_of(totals.entries)]
    rows = [
        Standing(1 + sum(r.elo > rating.elo for r in rated), index, entry.name, rating, total)
        for index, (entry, rating, total) in enumerate(
            zip(plan.entries, rated, totals.entries, strict=True)
        )
    ]
    return sorted(rows, key=lambda row: (row.rank, row.totals.forfeits))


def as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet would take for anything but text."""
    return f"'{name}" if _FORMULA_OR_NUMBER.match(name) else name


def write_standings(path: Path, standings: Sequence[Standing]) -> None:
    def cells(row: Standing) -> Sequence[object]:
        counts = row.totals.games, row.totals.wins, row.totals.forfeits, row.totals.faults
        times = f"{row.mean_ms:.3f}", f"{row.slowest_ms:.3f}"
        return row.rank, as_text(row.name), *row.rating, *counts, *times

    headings = "rank name rating low high games wins forfeits faults mean_ms slowest_ms"
    _write(path, headings, map(cells, standings))


def write_games(path: Path, log: Iterable[Round | list[GameResult]], records: str) -> None:
    """Write a row for each seat of each game. `records` is their folder, as seen from `path`."""

    def rows() -> Iterator[Sequence[object]]:
        round_number = 0
        for item in log:
            if isinstance(item, Round):
                round_number, schedule = round_number + 1, Schedule(item.plan)
                names = [as_text(entry.name) for entry in item.plan.entries]
                game = item.plan.game
                continue
            for result in item:
                numbers = result.number + 1, schedule.deal_of(result.number).start + 1
                record = f"{records}/{record_name(game, result.number, schedule)}"
                ending = result.moves, int(result.stopped), record, round_number
                for player, seat in enumerate(result.seats):
                    outcome = seat.place, int(result.winner == seat.entry), seat.faults
                    yield *numbers, player, names[seat.entry], *outcome, *ending

    _write(path, "game deal player name place won faults moves stopped record round", rows())


def _write(path: Path, headings: str, rows: Iterable[Sequence[object]]) -> None:
    # Without the byte-order mark, Excel reads a name in the machine's legacy code page.
    with writing(path), path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(headings.split())
        writer.writerows(rows)
