"""One game as a frontend needs it: its table as plain data, and its moves as actions."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass

from p2pcards.base.words import Words
from p2pcards.client.game.so_far import GameSoFar
from p2pcards.client.interaction.actions import Action
from p2pcards.games.game import Json
from p2pcards.table.core.events import TurnShown


class GamePresenter(ABC):
    """A subclass adds `describe(turn)`, which returns what its game's screens draw."""

    def __init__(self, game: GameSoFar) -> None:
        self.game = game

    @abstractmethod
    def actions(self, turn: TurnShown) -> Iterator[Action]:
        """What the turn's seat may do. "move" makes the move on offer, whatever the game."""


@dataclass(frozen=True, slots=True)
class PlainTable:
    facts: list[Words]
    prompt: Words
    moves: list[Words]
    chosen: int | None
    """Which of `moves` is on offer."""


class PlainPresenter(GamePresenter):
    """For a game that brings only rules: its legal moves are a list to choose from."""

    def __init__(self, game: GameSoFar) -> None:
        super().__init__(game)
        self._picked: Json | None = None

    def describe(self, turn: TurnShown) -> PlainTable:
        words = self.game.words
        return PlainTable(
            facts=list(words.survey(turn.view)),
            prompt=self.game.situation(turn),
            moves=[words.offer(move, turn.view) for move in turn.legal],
            chosen=self._chosen(turn),
        )

    def actions(self, turn: TurnShown) -> Iterator[Action]:
        legal, chosen = turn.legal, self._chosen(turn)
        if chosen is not None:
            move = legal[chosen]
            yield Action("move", self.game.words.offer(move, turn.view), lambda _: self._make(move))
        if chosen is not None and len(legal) > 1:
            before, after = legal[chosen - 1], legal[(chosen + 1) % len(legal)]
            yield Action("previous", Words("choose"), lambda _: self._pick(before))
            yield Action("next", Words("choose"), lambda _: self._pick(after))
        if tap := next((move for move in legal if move["do"] == "tap"), None):
            yield Action("tap", Words("tap"), lambda _: tap)

    def _chosen(self, turn: TurnShown) -> int | None:
        move = self._picked
        if move not in turn.legal:
            move = self.game.words.suggestion(turn.view, turn.legal)
        return turn.legal.index(move) if move else None

    def _pick(self, move: Json) -> None:
        self._picked = move

    def _make(self, move: Json) -> Json:
        self._picked = None
        return move
