"""What the client must be able to say about any game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, NamedTuple

from p2pcards.base.words import Words
from p2pcards.client.naming import card_sign, card_spoken, listed
from p2pcards.games.game import Json, Rules

Spelling = Callable[[str], str]
"""How a card such as "TH" is written for the player."""


class Section(NamedTuple):
    """Part of a rules page."""

    title: Words
    points: tuple[Words, ...]


class Label(NamedTuple):
    """A setting as the lobby and the rules page explain it."""

    name: Words
    meaning: Words


def ruling(point: Words) -> Words:
    return Words("Ruling: {point}", point=point)


class GameStory(ABC):
    """One game in words, for the player in seat `you` or for a watcher.

    Moves are told in the past tense, in which "You" and a name take the same verb.
    """

    title: ClassVar[Words]
    gist: ClassVar[Words]
    """Enough to start playing."""
    rules_page: ClassVar[tuple[Section, ...]]
    labels: ClassVar[dict[str, Label]]
    """For each of the game's settings."""
    typing_help: ClassVar[Words]
    """How to move in plain mode."""

    def __init__(
        self, names: Sequence[str], rules: Rules, you: int | None, spell: Spelling = card_sign
    ) -> None:
        self.names = names
        self.rules = rules
        self.you = you
        self._spell = spell

    @abstractmethod
    def tell(self, last: Json, view: Json, before: Json | None) -> Iterable[Words]:
        """What a move did. `before` is the view that it was made in, if that was shown."""

    @abstractmethod
    def routine(self, last: Json) -> bool:
        """Whether the picture says it all, so that a screen need not tell the move."""

    @abstractmethod
    def situation(self, view: Json) -> Words:
        """Who must do what now."""

    @abstractmethod
    def survey(self, view: Json) -> Iterable[Words]:
        """The whole table."""

    def holding(self, view: Json) -> Iterable[Words]:
        """The cards that you choose from now."""
        return ()

    @abstractmethod
    def suggestion(self, view: Json, legal: Sequence[Json]) -> Json | None:
        """The move that Enter makes."""

    @abstractmethod
    def offer(self, move: Json, view: Json) -> Words:
        """What a move would do, to follow "Enter: "."""

    @abstractmethod
    def read(self, text: str, view: Json) -> Json | None:
        """The move that you typed, legal or not; None if it is none."""

    def subject(self, player: int) -> Words | str:
        return Words("You") if player == self.you else self.names[player]

    def whom(self, player: int) -> Words | str:
        return Words("you") if player == self.you else self.names[player]

    def cards(self, cards: Iterable[str]) -> str:
        spelt = map(self._spell, cards)
        return listed(spelt) if self._spell is card_spoken else " ".join(spelt)
