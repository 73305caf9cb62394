"""One player's results and reaction times, added up over the games that were kept."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from datetime import datetime
from statistics import median

from p2pcards.games.game import Json
from p2pcards.games.race_notes import races_in
from p2pcards.games.table_notes import stand_in_moves
from p2pcards.store.results import KeptGame
from p2pcards_protocol.text import name_id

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

    def add(self, kept: KeptGame) -> None:
        if kept.you is None:
            self.watched += 1
            return
        own = list(_own_taps(kept))
        times = [ms for ms, _ in own]
        self.reactions_ms += times
        self.races_won += sum(quickest for _, quickest in own)
        places = kept.record.replay().places
        if _is_stand_ins_game(kept):
            self.stood_in += 1
        elif (place := places[kept.you]) is not None:
            self._meet(kept, place, places)
            alone = places.count(place) == 1
            self.results.append(
                PastResult(
                    kept.finished,
                    kept.record.game,
                    place,
                    players=len(places),
                    won=alone and place == 1,
                    last=alone and place == len(places),
                    median_ms=median(times) if times else None,
                )
            )

    def _meet(self, kept: KeptGame, place: int, places: Sequence[int | None]) -> None:
        for seat, (name, theirs) in enumerate(zip(kept.record.players, places, strict=True)):
            if seat != kept.you and theirs is not None:
                any_spelling = name_id(unicodedata.normalize("NFKC", name))
                _, tally = self._opponents.setdefault(any_spelling, (name, HeadToHead()))
                tally.ahead += place < theirs
                tally.behind += place > theirs
                tally.level += place == theirs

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


def _is_stand_ins_game(kept: KeptGame) -> bool:
    own = {seq for seq, move in enumerate(kept.record.moves, 1) if move.player == kept.you}
    return 2 * len(own & stand_in_moves(kept.record)) > len(own)


def _own_taps(kept: KeptGame) -> Iterator[tuple[float, bool]]:
    """List each reaction time, and whether it was its race's quickest."""
    for race in races_in(kept.record):
        for rank, tap in enumerate(race.taps):
            if tap.player == kept.you and not tap.stand_in:
                yield tap.ms, rank == 0
