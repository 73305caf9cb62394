"""Who sits at this machine, and what their command asked for."""

from dataclasses import dataclass, field

from p2pcards.games.game import Rules
from p2pcards_protocol.lobby import Options, Role


@dataclass(frozen=True, slots=True)
class LocalPlayer:
    name: str
    role: Role
    options: Options
    games: int | None = None
    """Leave after this many."""
    started_at: float = 0.0
    via: bytes | None = None
    """For a browser's seat, the key of the peer that serves it."""
    until_won: bool = False
    """Leave once the evening is won, or after one game if the table plays to no score."""
    other_rules: dict[str, Rules] = field(default_factory=dict)
    """House rules for the other games, which a lobby that this player opens starts with."""
