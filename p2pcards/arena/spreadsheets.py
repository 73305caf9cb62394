"""A tournament as CSV files."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from p2pcards.arena.game_files import RecordFolder, writing
from p2pcards.arena.plan import Plan
from p2pcards.arena.results import GameResult
from p2pcards.arena.schedule import Schedule
from p2pcards.arena.tournament import Standing

_FORMULA_OR_NUMBER = re.compile(r"[=+\-@＝＋－＠]|\W*\d[\d\We]*$|(true|false)$", re.IGNORECASE)


def as_text(name: str) -> str:
    """With an apostrophe first, if a spreadsheet would take it for anything but text."""
    return f"'{name}" if _FORMULA_OR_NUMBER.match(name) else name


def write_standings(path: Path, standings: Sequence[Standing]) -> None:
    rows = (
        (
            *(row.rank, as_text(row.name), *row.rating),
            *(row.totals.games, row.totals.wins, row.totals.forfeits, row.totals.faults),
            *(f"{row.mean_ms:.3f}", f"{row.slowest_ms:.3f}"),
        )
        for row in standings
    )
    _write(path, "rank name rating low high games wins forfeits faults mean_ms slowest_ms", rows)


def write_games(
    path: Path, plan: Plan, results: Iterable[GameResult], records: RecordFolder
) -> None:
    """A row for each seat of each game."""
    schedule, names = Schedule(plan), [as_text(entry.name) for entry in plan.entries]

    def rows() -> Iterator[Sequence[object]]:
        for result in results:
            deal = schedule.deal_of(result.number).start + 1
            record = records.path_of(result.number).relative_to(path.parent).as_posix()
            for player, seat in enumerate(result.seats):
                yield (
                    *(result.number + 1, deal, player, names[seat.entry], seat.place),
                    *(int(result.winner == seat.entry), seat.faults),
                    *(result.moves, int(result.stopped), record),
                )

    _write(path, "game deal player name place won faults moves stopped record", rows())


def _write(path: Path, headings: str, rows: Iterable[Sequence[object]]) -> None:
    # Without the byte-order mark, Excel reads a name in the machine's legacy code page.
    with writing(path), path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(headings.split())
        writer.writerows(rows)
