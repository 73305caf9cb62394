"""Every game's words and presenter, by the game's name."""

from typing import NamedTuple

from p2pcards.client.burn import rulebook as burn
from p2pcards.client.burn.coach import BurnCoach
from p2pcards.client.burn.presenter import BurnPresenter
from p2pcards.client.burn.words import BurnWords
from p2pcards.client.coach import Coach
from p2pcards.client.egyptian import rulebook as egyptian
from p2pcards.client.egyptian.coach import EgyptianCoach
from p2pcards.client.egyptian.presenter import EgyptianPresenter
from p2pcards.client.egyptian.words import EgyptianWords
from p2pcards.client.game_words import GameWords
from p2pcards.client.presenter import GamePresenter, PlainPresenter
from p2pcards.client.rulebook import Rulebook, plain_rulebook
from p2pcards.games.catalog import find_game


class Presentation(NamedTuple):
    rulebook: Rulebook
    words: type[GameWords] = GameWords
    presenter: type[GamePresenter] = PlainPresenter


_PRESENTATIONS = {
    "burn": Presentation(burn.RULEBOOK, BurnWords, BurnPresenter),
    "egyptian": Presentation(egyptian.RULEBOOK, EgyptianWords, EgyptianPresenter),
}
_COACHES: dict[str, type[Coach]] = {"burn": BurnCoach, "egyptian": EgyptianCoach}


def coach_of(game: str) -> type[Coach] | None:
    """None if the game has no lesson."""
    return _COACHES.get(game)


def presentation_of(game: str) -> Presentation:
    """A game that is not listed here gets plain words."""
    return _PRESENTATIONS.get(game) or Presentation(plain_rulebook(find_game(game)))


def rulebook_of(game: str) -> Rulebook:
    return presentation_of(game).rulebook
