"""What a game brings to its lesson: a prepared deal, and what to say as it is played."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from p2pcards.base.words import Words
from p2pcards.games.game import Game, Json, Rules
from p2pcards.games.settings import defaults_of
from p2pcards.table.core.events import TurnShown

LEARNER, BOT = 0, 1


class Tip(NamedTuple):
    words: Words
    action: str | None = None
    """The id of the action to try. Each frontend says how, in its own terms."""


class Coach(ABC):
    game: ClassVar[type[Game]]
    bot_wait_s: ClassVar[float]
    """How long the bot leaves each move on show."""

    def __init__(self, rules: Rules | None = None) -> None:
        """Teach these rules. A setting that they lack has its default."""
        self.rules = defaults_of(self.game.settings) | (rules or {})

    @property
    @abstractmethod
    def reminder(self) -> Tip:
        """Return the tip for a turn of the learner's that has nothing new in it."""

    @property
    @abstractmethod
    def last_word(self) -> Words:
        """Say what the lesson's game did not show."""

    @abstractmethod
    def deal(self) -> Game:
        """Deal a short game for two, in which the moves on offer lead past every tip."""

    @abstractmethod
    def tips(self, turn: TurnShown, offer: Json | None) -> Iterator[Tip]:
        """List the tips for the learner's turn and the move on offer, most pressing first."""
