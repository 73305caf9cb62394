"""What the client needs from any game's screen."""

from abc import ABC, abstractmethod
from typing import ClassVar

from p2pcards.base.words import Words
from p2pcards.client.evening import Round
from p2pcards.games.game import Json
from p2pcards.table.core.events import TurnShown
from p2pcards_cli.screens.chrome import Key
from p2pcards_cli.screens.sheet import Sheet, Text


class GameScreen(ABC):
    key_help: ClassVar[tuple[Key, ...]]

    def __init__(self, game: Round) -> None:
        self.game = game

    @abstractmethod
    def paint(self, sheet: Sheet, turn: TurnShown) -> None: ...

    @abstractmethod
    def keys(self, turn: TurnShown) -> list[Key]:
        """Those of use now, the most useful first."""

    @abstractmethod
    def press(self, key: str, turn: TurnShown) -> Json | Words | None:
        """The move that the key makes, or a hint for the player."""

    def wants(self, key: str, turn: TurnShown) -> bool:
        """Whether the key means something here that it does not mean elsewhere."""
        return False


def seat_name(game: Round, player: int) -> Text:
    """A mark goes first, since a long name is cut short."""
    name = game.story.subject(player)
    if player in game.stood_in:
        return Words("bot for {name}", name=game.story.whom(player))
    return Words("away: {name}", name=name) if player in game.away else name


def situation(game: Round, turn: TurnShown) -> Words:
    if turn.view["over"]:
        return game.outcome() if game.end else Words("The game is over.")
    if (due := turn.view["turn"]) in game.away - game.stood_in:
        name = game.story.names[due]
        return Words("Waiting for {name} to come back, or for a bot to step in.", name=name)
    return game.story.situation(turn.view)
