"""What simulated games add up to, and how sure that is."""

from dataclasses import dataclass, field
from math import sqrt

from p2pcards.base.words import Words

_Z_95 = 1.959964


@dataclass(slots=True)
class Totals:
    """Some games' results. The lists go by strategy."""

    wins: list[int]
    faults: list[int]
    games: int = 0
    moves: int = 0
    causes: dict[tuple[int, str], Words] = field(default_factory=dict)
    """The first fault of each kind, for each strategy."""
    records: dict[int, str] = field(default_factory=dict)

    @classmethod
    def empty(cls, strategies: int) -> "Totals":
        return cls([0] * strategies, [0] * strategies)

    def add(self, other: "Totals") -> None:
        """Count the other's games too. Its records are not kept."""
        wins = [a + b for a, b in zip(self.wins, other.wins, strict=True)]
        faults = [a + b for a, b in zip(self.faults, other.faults, strict=True)]
        self.wins, self.faults = wins, faults  # no call between the sums, so no Ctrl-C either
        self.games += other.games
        self.moves += other.moves
        self.causes = other.causes | self.causes


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The bounds within which the true win rate lies, with 95% confidence."""
    if not games:
        return 0.0, 1.0
    middle = wins + _Z_95**2 / 2
    reach = _Z_95 * sqrt(wins * (games - wins) / games + _Z_95**2 / 4)
    scale = games + _Z_95**2
    return max(0.0, (middle - reach) / scale), min(1.0, (middle + reach) / scale)
