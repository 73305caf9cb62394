"""What any game's screen does: it draws its presenter's table, and binds keys to its actions."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar

from p2pcards.base.words import Text, Words
from p2pcards.client.game.presenter import GamePresenter
from p2pcards.client.interaction.actions import Action, find_action
from p2pcards.table.core.events import TurnShown
from p2pcards_cli.screens.chrome import KeyHint, key_hints
from p2pcards_cli.screens.sheet import Sheet


class GameScreen(ABC):
    key_help: ClassVar[tuple[KeyHint, ...]]
    bindings: ClassVar[Mapping[str, tuple[str, ...]]]
    """The actions that each key stands for."""
    key_names: ClassVar[Mapping[str, Text]]
    """The actions for the bottom row, the most useful first, and the keys to show for them."""
    capitals: ClassVar[Mapping[str, Words]] = {}
    """Capitals that the game needs on your turn, each with a tip for whoever types it small."""

    def __init__(self, presenter: GamePresenter) -> None:
        self.presenter = presenter

    @abstractmethod
    def paint(self, sheet: Sheet, turn: TurnShown) -> None: ...

    def action_for(self, key: str, actions: Sequence[Action]) -> Action | None:
        return find_action(actions, *self.bindings.get(key, ()))

    def keys(self, turn: TurnShown) -> list[KeyHint]:
        return key_hints(self.key_names, list(self.presenter.actions(turn)))
