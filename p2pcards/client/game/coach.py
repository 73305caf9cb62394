"""What a game brings to its lesson: a prepared deal, and what to say as it is played."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from p2pcards.base.words import Words
from p2pcards.games.game import Game, Json
from p2pcards.table.core.events import TurnShown

LEARNER, BOT = 0, 1


class Tip(NamedTuple):
    words: Words
    action: str | None = None
    """The id of the action to try. Each frontend says how, in its own terms."""


class Coach(ABC):
    bot_wait_s: ClassVar[float]
    """How long the bot leaves each move on show."""
    reminder: ClassVar[Tip]
    """For a turn of the learner's that has nothing new in it."""
    last_word: ClassVar[Words]
    """What the lesson's game did not show."""

    @abstractmethod
    def deal(self) -> Game:
        """A short game for two, in which the moves on offer lead past every tip."""

    @abstractmethod
    def tips(self, turn: TurnShown, offer: Json | None) -> Iterator[Tip]:
        """All that apply to the learner's turn and the move on offer, the most pressing first."""
