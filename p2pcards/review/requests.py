"""What the reviewing process is asked, and what it answers."""

from typing import Literal

from msgspec import Struct

from p2pcards.games.game import Json


class Request(Struct, frozen=True):
    """Asks for a player's review, or for the expert's next move against them."""

    number: int
    wants: Literal["review", "move"]
    record: str
    player: int


class Answer(Struct, frozen=True):
    number: int
    """That of its request. A review has several answers, as it goes on."""
    found: Json | None
