"""A tournament's tables, for the terminal and the report alike."""

from collections.abc import Sequence

from p2pcards.arena.tournament import Standing
from p2pcards.base.words import Text, Words

Rows = list[Sequence[Text]]
"""Headings first. The names are in the second column."""


def standings_rows(standings: Sequence[Standing]) -> Rows:
    rows: Rows = [
        (
            *("#", Words("Entry"), Words("Rating"), Words("95% bounds"), Words("Games")),
            *(Words("Wins"), Words("Forfeits"), Words("Mean ms"), Words("Max ms")),
        )
    ]
    for row in standings:
        (elo, low, high), totals = map(signed, row.rating), row.totals
        rows.append(
            (
                *(str(row.rank), row.name, elo, Words("{low} to {high}", low=low, high=high)),
                *(f"{totals.games:,}", f"{totals.wins:,}", f"{totals.forfeits:,}"),
                *(f"{row.mean_ms:,.2f}", f"{row.slowest_ms:,.0f}"),
            )
        )
    return rows


def cross_table_rows(standings: Sequence[Standing]) -> Rows:
    """The columns go by the rows' numbers, since names would not fit."""
    rows: Rows = [("", "", *(str(number) for number in range(1, len(standings) + 1)))]
    for number, row in enumerate(standings, 1):
        shares = map(row.share_against, standings)
        rows.append((str(number), row.name, *("-" if s is None else f"{s:.0%}" for s in shares)))
    return rows


def cross_table_caption() -> Words:
    return Words("How often each row was placed ahead of each column; a tie counts half:")


def signed(elo: float) -> str:
    return f"{round(elo):+d}"
