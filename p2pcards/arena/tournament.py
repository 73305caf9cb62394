"""A round robin's entries, and where they stand."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from p2pcards.arena.plan import Entry, Plan
from p2pcards.arena.ratings import Rating, ratings_of
from p2pcards.arena.totals import EntryTotals, Totals
from p2pcards.base.words import Words, quoted
from p2pcards.bots.process.loading import BadStrategy, check_strategy
from p2pcards_protocol.text import clean

MOST_ENTRIES = 100
MOST_GROUPS = 10_000
MOST_NAME_CHARS = 40


class Standing(NamedTuple):
    rank: int
    """Shared by equal ratings."""
    entry: int
    name: str
    rating: Rating
    totals: EntryTotals

    def share_against(self, other: "Standing") -> float | None:
        """Of the points between the two. None if they have not met."""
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
    """Best first, with ratings to one decimal place."""
    rated = [Rating(*(round(elo, 1) + 0.0 for elo in each)) for each in ratings_of(totals.entries)]
    rows = [
        Standing(1 + sum(r.elo > rating.elo for r in rated), index, entry.name, rating, total)
        for index, (entry, rating, total) in enumerate(
            zip(plan.entries, rated, totals.entries, strict=True)
        )
    ]
    return sorted(rows, key=lambda row: (row.rank, row.totals.forfeits))


def named_entries(texts: Sequence[str], players: int, start_s: float) -> tuple[Entry, ...]:
    """From `NAME=STRATEGY` texts, each of which is tried. Raises BadStrategy."""
    _check_size(len(texts), players)
    strategies: dict[str, str] = {}
    for text in texts:
        name, strategy = _name_and_strategy(text)
        if name.casefold() in map(str.casefold, strategies):
            raise BadStrategy(
                Words("Two entries are called {name}. Rename one.", name=quoted(name))
            )
        strategies[name] = strategy
    for name, strategy in strategies.items():
        try:
            check_strategy(strategy, start_s)
        except BadStrategy as bad:
            raise BadStrategy(Words("Entry {name}: {why}", name=name, why=bad.words)) from None
    return tuple(Entry(*pair) for pair in strategies.items())


def _check_size(entries: int, players: int) -> None:
    if not players <= entries <= MOST_ENTRIES:
        raise BadStrategy(
            Words(
                "Tables of {players} take {players} to {most} entries, not {count}.",
                players=players,
                most=MOST_ENTRIES,
                count=entries,
            )
        )
    if comb(entries, players) > MOST_GROUPS:
        raise BadStrategy(
            Words(
                "These entries make over {most} different tables. "
                "Use smaller tables, or fewer entries.",
                most=f"{MOST_GROUPS:,}",
            )
        )


def _name_and_strategy(text: str) -> tuple[str, str]:
    rest, equals, strategy = text[1:].partition("=")  # a name may begin with any sign
    name = clean(text[:1] + rest, MOST_NAME_CHARS + 1)
    if not (equals and name) or name.startswith("exec:"):
        raise BadStrategy(
            Words(
                "The entry {text} has no name. Write NAME=STRATEGY, as in ann=ann.py:choose.",
                text=quoted(text, 80),
            )
        )
    if len(name) > MOST_NAME_CHARS:
        raise BadStrategy(
            Words(
                "The name {name} has over {most} characters. Shorten it.",
                name=quoted(name),
                most=MOST_NAME_CHARS,
            )
        )
    return name, strategy.strip()
