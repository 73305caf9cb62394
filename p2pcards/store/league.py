"""The league: everyone's results and rating, added up over the games in the data folder."""

from collections.abc import Iterable
from dataclasses import dataclass

from openskill.models import PlackettLuce, PlackettLuceRating

from p2pcards.store.evenings import Win
from p2pcards.store.summaries import GameSummary, SeatSummary, player_id
from p2pcards.table.core.events import Standing
from p2pcards.table.lobby.scores import Placing, placings
from p2pcards_protocol.text import table_id


@dataclass(slots=True)
class _Player:
    name: str
    rating: PlackettLuceRating
    games: int = 0
    wins: int = 0
    last: int = 0
    points: int = 0
    evenings_won: int = 0
    best_ms: float | None = None
    evening: str | None = None
    """The one that they last played in."""
    rating_before: float | None = None
    """As that evening began, unless it was their first."""

    def add(self, seat: SeatSummary, placing: Placing, evening: str | None) -> None:
        if evening != self.evening:
            self.evening, self.rating_before = evening, self.rating.mu if self.games else None
        self.name = seat.name
        self.games += 1
        self.wins += placing.is_win
        self.last += placing.is_last
        self.points += placing.points
        if seat.taps_ms and (self.best_ms is None or min(seat.taps_ms) < self.best_ms):
            self.best_ms = min(seat.taps_ms)


class League:
    """Give it the games in the order that they were played, and then the evenings' wins."""

    def __init__(self) -> None:
        self._model = PlackettLuce()
        self._players: dict[str, _Player] = {}
        self._games: set[str] = set()
        self._evenings: set[str | None] = set()
        self._wins: set[tuple[str, str]] = set()

    def add_game(self, game: GameSummary) -> None:
        """Count a game, unless it is unfinished or a copy of it has been counted."""
        places = tuple(seat.place for seat in game.seats if seat.place)
        if game.id in self._games or len(places) < len(game.seats):
            return
        self._games.add(game.id)
        self._evenings.add(game.evening)
        players = [self._player(seat.name) for seat in game.seats]
        rated = self._model.rate([[one.rating] for one in players], ranks=[*map(float, places)])
        for player, seat, placing, (rating,) in zip(
            players, game.seats, placings(places), rated, strict=True
        ):
            player.add(seat, placing, game.evening)
            player.rating = rating

    def add_win(self, win: Win) -> None:
        """Count the win of an evening, if any of its games has been counted."""
        key = win.evening, player_id(win.winner)
        if win.evening in self._evenings and key not in self._wins:
            self._wins.add(key)
            self._player(win.winner).evenings_won += 1

    def standings(self) -> tuple[Standing, ...]:
        """List everyone, the highest rating first."""
        ranked = sorted(self._players.values(), key=lambda p: (-p.rating.mu, -p.points, p.name))
        return tuple(
            Standing(
                one.name,
                one.games,
                one.wins,
                one.last,
                one.points,
                one.evenings_won,
                one.rating.mu,
                one.best_ms,
                one.evening,
                one.rating_before,
            )
            for one in ranked
        )

    def _player(self, name: str) -> _Player:
        if (key := player_id(name)) not in self._players:
            self._players[key] = _Player(name, self._model.rating())
        return self._players[key]


def chosen_games(
    in_order: Iterable[GameSummary],
    *,
    table: str | None = None,
    game: str | None = None,
    latest_evening: bool = False,
    everything: bool = False,
) -> list[GameSummary]:
    """Pick the games that a league is made of. Without `everything`, only contests count."""
    games = [one for one in in_order if everything or one.is_contest]
    if table is not None:
        spellings = {one.table for one in games if one.table}
        wanted = {spelt for spelt in spellings if table_id(spelt) == table_id(table)}
        games = [one for one in games if one.table in wanted]
    if latest_evening:
        latest = next((one.evening for one in reversed(games) if one.evening), None)
        games = [one for one in games if one.evening and one.evening == latest]
    return [one for one in games if game in (None, one.game)]
