"""What a trained network's file says of how it was trained."""

from typing import Annotated

from msgspec import Meta, Struct

from p2pcards.games.settings import Value

_Count = Annotated[int, Meta(ge=0)]
_Seconds = Annotated[float, Meta(ge=0, le=1e12)]


class Table(Struct, frozen=True):
    players: int
    rules: dict[str, Value]


class Point(Struct, frozen=True):
    """How far a run had come, and how strong it then was."""

    seconds: _Seconds
    cpu_seconds: _Seconds
    games: _Count
    moves: _Count
    strength: Annotated[float, Meta(ge=0, le=1)]
    """The share of `simple` rivals that it finished ahead of."""
