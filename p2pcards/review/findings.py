"""What every game's review has."""

from msgspec import Struct

from p2pcards.games.game import Json


class Findings(Struct, frozen=True):
    """A review as far as it has come. Each game adds what it finds."""

    player: int
    progress: float
    """From 0 to 1. Until it is 1, only the chart is final."""
    chart: list[tuple[int, float]]
    """How well the player stood, from 0 to 1, after so many moves."""

    def to_json(self) -> Json:
        """Give what `review --json` prints."""
        raise NotImplementedError
