"""Describes the league: as a whole, or the rows of those who are at the table."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from p2pcards.base.words import Joined, Text, Words
from p2pcards.client.interaction.scene import Body
from p2pcards.client.naming import listed, place_named
from p2pcards.store.summaries import player_id
from p2pcards.table.core.events import Standing

LEAGUE = Words("The league")
RATING, TONIGHT = Words("rating"), Words("tonight")
FIGURE_HEADINGS = (
    Words("games"),
    Words("wins"),
    Words("last"),
    Words("points"),
    Words("evenings"),
    Words("best tap"),
)
NO_LEAGUE_YET = Words(
    "Nobody here is in the league yet. It counts games between two people or more."
)


class LeagueRow(Struct, frozen=True):
    place: Words
    """In the whole league, with those who are not here."""
    name: str
    is_you: bool
    rating: str
    change: Text
    """What tonight did to the rating and the place, such as "+1.2 ↑2". Empty if it did nothing."""
    figures: Sequence[Text]
    """One for each of the table's `headings`."""


class LeagueTable(Body, tag="league", frozen=True):
    rows: Sequence[LeagueRow]
    """The best first, and never empty."""
    title: Words = LEAGUE
    rating_heading: Words = RATING
    change_heading: Words = TONIGHT
    headings: Sequence[Words] = FIGURE_HEADINGS


class KnownLeague:
    """Holds the league, and finds any player's row without a search."""

    def __init__(self, standings: Sequence[Standing] = ()) -> None:
        self._standings = standings
        self._numbers = {player_id(one.name): at for at, one in enumerate(standings)}

    def table(
        self, names: Iterable[str], you: str | None, tonight: str | None
    ) -> LeagueTable | None:
        """Describe the rows of these players, if any has one. `tonight` is an evening's id."""
        found = {self._numbers.get(player_id(name)) for name in names}
        yours = self._numbers.get(player_id(you)) if you else None
        rows = [
            LeagueRow(
                place_named(at + 1),
                self._standings[at].name,
                at == yours,
                f"{self._standings[at].rating:.1f}",
                self._change(at, tonight),
                figures_of(self._standings[at]),
            )
            for at in sorted(at for at in found if at is not None)
        ]
        return LeagueTable(rows) if rows else None

    def _change(self, at: int, tonight: str | None) -> Text:
        standing = self._standings[at]
        if tonight is None or standing.evening != tonight:
            return ""
        if (before := standing.rating_before) is None:
            return Words("new")
        earlier = (
            one.rating_before if one.evening == tonight else one.rating for one in self._standings
        )
        risen = sum(rating > before for rating in earlier if rating is not None) - at
        arrow = f" {'↑' if risen > 0 else '↓'}{abs(risen)}" if risen else ""
        return f"{standing.rating - before:+z.1f}{arrow}"


def figures_of(standing: Standing) -> list[Text]:
    counts = standing.games, standing.wins, standing.last, standing.points, standing.evenings_won
    best = "-" if standing.best_ms is None else Words("{ms} ms", ms=round(standing.best_ms))
    return [*map(str, counts), best]


def league_in_brief(table: LeagueTable) -> Words:
    rows = (Joined(" ", [row.place, row.name, rating_in_words(row)]) for row in table.rows)
    return Words("The league: {rows}.", rows=listed(rows))


def tell_league(table: LeagueTable | None) -> Iterator[Words]:
    """Put each whole row in words."""
    if table is None:
        yield NO_LEAGUE_YET
        return
    for row in table.rows:
        named = zip((RATING, *table.headings), (rating_in_words(row), *row.figures), strict=True)
        figures = listed(Joined(" ", pair) for pair in named)
        yield Words("{place} {name}: {figures}.", place=row.place, name=row.name, figures=figures)


def rating_in_words(row: LeagueRow) -> Text:
    """Leave out the arrow, which not every console or screen reader has."""
    change = row.change.partition(" ")[0] if isinstance(row.change, str) else row.change
    return (
        Words("{rating} ({change} tonight)", rating=row.rating, change=change)
        if change
        else row.rating
    )
