"""Every game's words and presenter, by the game's name."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from p2pcards.client.burn import rulebook as burn
from p2pcards.client.burn.coach import BurnCoach
from p2pcards.client.burn.facts import burn_facts
from p2pcards.client.burn.moments import BurnMoments
from p2pcards.client.burn.presenter import BurnPresenter
from p2pcards.client.burn.report import report as burn_report
from p2pcards.client.burn.words import BurnWords
from p2pcards.client.egyptian import rulebook as egyptian
from p2pcards.client.egyptian.coach import EgyptianCoach
from p2pcards.client.egyptian.drill import TappingDrill
from p2pcards.client.egyptian.facts import egyptian_facts
from p2pcards.client.egyptian.moments import EgyptianMoments
from p2pcards.client.egyptian.presenter import EgyptianPresenter
from p2pcards.client.egyptian.report import report as egyptian_report
from p2pcards.client.egyptian.words import EgyptianWords
from p2pcards.client.game.coach import Coach
from p2pcards.client.game.moments import MomentFinder
from p2pcards.client.game.presenter import GamePresenter, ListingPresenter
from p2pcards.client.game.report import Report
from p2pcards.client.game.rulebook import Rulebook, plain_rulebook
from p2pcards.client.game.so_far import FindFacts, no_facts
from p2pcards.client.game.words import GameWords
from p2pcards.client.naming import Spelling
from p2pcards.games.catalog import find_game, preset_within
from p2pcards.games.game import Rules
from p2pcards.games.records import Record
from p2pcards.games.settings import Value, defaults_of


class Presentation(NamedTuple):
    rulebook: Callable[[Rules], Rulebook]
    words: type[GameWords] = GameWords
    presenter: type[GamePresenter] = ListingPresenter
    moments: type[MomentFinder] = MomentFinder
    facts: FindFacts = no_facts
    reporter: Callable[[Any, Record, Spelling], Report] | None = None
    """Puts the findings of the game's review in words."""


_PRESENTATIONS = {
    "burn": Presentation(
        burn.rulebook, BurnWords, BurnPresenter, BurnMoments, burn_facts, burn_report
    ),
    "egyptian": Presentation(
        egyptian.rulebook,
        EgyptianWords,
        EgyptianPresenter,
        EgyptianMoments,
        egyptian_facts,
        egyptian_report,
    ),
}
_COACHES: dict[str, type[Coach]] = {"burn": BurnCoach, "egyptian": EgyptianCoach}
DRILL = TappingDrill
"""What a player may practise alone, against the clock."""


def coach_of(game: str) -> type[Coach] | None:
    """Find the coach of a game's lesson, if it has one."""
    return _COACHES.get(game)


def presentation_of(game: str) -> Presentation:
    """Find how a game is presented. One that is not listed here gets plain words."""
    return _PRESENTATIONS.get(game) or Presentation(partial(plain_rulebook, find_game(game)))


def rulebook_of(game: str, rules: Rules | None = None) -> Rulebook:
    """Give a game's rulebook under these rules. A setting that they lack has its default.

    Under a preset's rules, the game goes by that preset's name.
    """
    return _rulebook(game, frozenset((rules or {}).items()))


@lru_cache(maxsize=16)
def _rulebook(game: str, chosen: frozenset[tuple[str, Value]]) -> Rulebook:
    settled = defaults_of(find_game(game).settings) | dict(chosen)
    rulebook, (preset, _) = presentation_of(game).rulebook(settled), preset_within(game, settled)
    return replace(rulebook, title=rulebook.presets[preset].name) if preset else rulebook
