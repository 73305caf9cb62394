"""What a learner needs to be told of a game: its moves and its views, as numbers."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar, Generic, TypeVar

from p2pcards.games.game import Game, Rules
from p2pcards.games.moves import Move

MOST = 255
"""Each number of an observation is one byte, so greater counts are cut to this."""

Picks = tuple[int, ...]
"""The actions taken so far toward a move that takes several."""
Choices = dict[int, Move | Picks | None]
"""For each action that is allowed: the move that it makes, the picks with it, or None to wait."""

_Game = TypeVar("_Game", bound=Game)


class Encoding(ABC, Generic[_Game]):
    """For one size of table and one set of rules. It reads nothing that the seat cannot see."""

    raced_after: ClassVar[str | None] = None
    """The kind of move after which every seat is asked for its reaction."""

    actions: int
    highs: list[int]
    """The greatest value of each number in an observation."""

    @abstractmethod
    def __init__(self, players: int, rules: Rules, memory: bool = False) -> None:
        """With `memory`, `highs` goes on to cover what `remember` gives."""

    @abstractmethod
    def observe(self, game: _Game, you: int, picks: Picks) -> bytearray: ...

    @abstractmethod
    def remember(self, game: _Game, you: int, memory: Any) -> bytearray:
        """Return what follows `observe` in an observation with memory, from the game's memory."""

    @abstractmethod
    def choices(self, game: _Game, you: int, picks: Picks) -> Choices:
        """Return the choices of a seat that the game waits for."""

    def reactions(self, game: _Game, you: int) -> Choices:
        """Return a seat's choices in a race, which are none if it has no part in it."""
        return {}
