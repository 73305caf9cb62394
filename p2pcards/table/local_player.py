"""Who sits at this machine, and what their command asked for."""

from dataclasses import dataclass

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
