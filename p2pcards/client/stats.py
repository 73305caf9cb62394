"""One player's results and reaction times, added up over the games that were kept."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from statistics import median

from p2pcards.games.game import Json
from p2pcards.store.summaries import GameSummary, SeatSummary, player_id
from p2pcards.table.lobby.scores import placings

BAND_MS = 50
SLOWEST_BAND_MS = 1000


@dataclass(frozen=True, slots=True)
class PastResult:
    finished: datetime
    game: str
    place: int
    players: int
    won: bool
    """A shared first place is no win."""
    last: bool
    median_ms: float | None


@dataclass(slots=True)
class HeadToHead:
    """In how many games this player was placed above, below and level with another."""

    ahead: int = 0
    behind: int = 0
    level: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.behind + self.level


@dataclass
class PlayerStats:
    name: str
    results: list[PastResult] = field(default_factory=list)
    reactions_ms: list[float] = field(default_factory=list)
    races_won: int = 0
    watched: int = 0
    stood_in: int = 0
    """Games left out of the results, since a stand-in made most of the seat's moves."""
    _opponents: dict[str, tuple[str, HeadToHead]] = field(default_factory=dict)
    """By what the spellings of a name have in common: the first one met, and the tally."""

    def add(self, game: GameSummary, seat: int | None) -> None:
        """Count a game that was played in that seat, or watched."""
        if seat is None:
            self.watched += 1
            return
        own = game.seats[seat]
        self.reactions_ms += own.taps_ms
        self.races_won += own.races_won
        if own.is_stand_ins:
            self.stood_in += 1
        elif own.place is not None:
            self._meet(own.place, [*game.seats[:seat], *game.seats[seat + 1 :]])
            placing = placings(tuple(one.place for one in game.seats))[seat]
            self.results.append(
                PastResult(
                    game.finished.astimezone(),
                    game.game,
                    own.place,
                    players=len(game.seats),
                    won=placing.is_win,
                    last=placing.is_last,
                    median_ms=median(own.taps_ms) if own.taps_ms else None,
                )
            )

    def _meet(self, place: int, rivals: Iterable[SeatSummary]) -> None:
        for rival in rivals:
            if rival.place is not None:
                new = rival.name, HeadToHead()
                _, tally = self._opponents.setdefault(player_id(rival.name), new)
                tally.ahead += place < rival.place
                tally.behind += place > rival.place
                tally.level += place == rival.place

    def head_to_head(self) -> list[tuple[str, HeadToHead]]:
        """List the results against each rival, the most often met first."""
        return sorted(self._opponents.values(), key=lambda item: (-item[1].games, item[0]))

    def by_game(self) -> dict[str, Json]:
        totals = {}
        for game in sorted({result.game for result in self.results}):
            results = [result for result in self.results if result.game == game]
            totals[game] = {
                "played": len(results),
                "wins": sum(result.won for result in results),
                "last": sum(result.last for result in results),
            }
        return totals

    def bands(self) -> dict[int, int]:
        """Count the taps in each band of time, by its start, from quickest to slowest."""
        counts = Counter(
            min(int(ms // BAND_MS) * BAND_MS, SLOWEST_BAND_MS) for ms in self.reactions_ms
        )
        starts = range(min(counts), max(counts) + 1, BAND_MS) if counts else ()
        return {start: counts[start] for start in starts}

    def to_json(self) -> Json:
        times = self.reactions_ms
        return {
            "name": self.name,
            "games": self.by_game(),
            "watched": self.watched,
            "taps": len(times),
            "races_won": self.races_won,
            "best_ms": round(min(times), 1) if times else None,
            "median_ms": round(median(times), 1) if times else None,
            "stood_in": self.stood_in,
            "head_to_head": {name: asdict(tally) for name, tally in self.head_to_head()},
        }


def stats_of(name: str, games: Sequence[GameSummary]) -> PlayerStats | None:
    """Add up the games that were kept under a name, and any others in which it had a seat."""
    wanted, stats, counted = player_id(name), None, set[str]()
    own = {game.kept_id: game for game in games if player_id(game.kept_by) == wanted}
    for game in sorted(own.values(), key=lambda game: game.you is None):
        # Whoever watches on the laptop may well be playing on a phone.
        seat = _seat_of(wanted, game, person_only=True) if game.you is None else game.you
        if game.you is not None or game.id not in counted:
            stats = stats or PlayerStats(game.kept_by)
            stats.add(game, seat)
            counted.add(game.id)
    for game in games:
        if game.id not in counted and (seat := _seat_of(wanted, game)) is not None:
            stats = stats or PlayerStats(game.seats[seat].name)
            stats.add(game, seat)
            counted.add(game.id)
    return stats


def _seat_of(player: str, game: GameSummary, *, person_only: bool = False) -> int | None:
    for number, seat in enumerate(game.seats):
        if player_id(seat.name) == player and (seat.is_person or not person_only):
            return number
    return None
