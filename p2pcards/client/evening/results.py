"""After a game: its places, and beside them the evening's score."""

from dataclasses import dataclass
from typing import NamedTuple

from p2pcards.base.words import Words
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.evening.evening import Evening, won_the_evening
from p2pcards.client.evening.lobby import Waiting, describe_waiting
from p2pcards.client.evening.scores import ScoreRow, describe_scores
from p2pcards.client.game.so_far import GameSoFar
from p2pcards.client.naming import place_named, sentences

THIS_GAME, THE_EVENING = Words("This game"), Words("The evening")


class PlaceRow(NamedTuple):
    place: Words
    name: str
    is_you: bool


@dataclass(frozen=True, slots=True)
class ResultsDescription:
    outcome: Words
    doubt: Words | None
    """Shown in place of the outcome, if the game failed its check."""
    places: list[PlaceRow]
    """To go under `THIS_GAME`, best first."""
    rows: list[ScoreRow]
    """To go under `THE_EVENING`."""
    following: Words | None
    waiting: Waiting | None


def describe_results(evening: Evening, game: GameSoFar, deal_in_s: int = 0) -> ResultsDescription:
    shown, scores = evening.lobby, describe_scores(evening)
    outcome = won_the_evening(evening.winner) if evening.winner else game.outcome()
    doubt = Words("This result is not to be trusted.") if game.end and game.end.mismatch else None
    places = [
        PlaceRow(place_named(place), game.words.names[player], player == game.start.you)
        for place, player in game.standings()
    ]
    if shown is None:
        return ResultsDescription(outcome, doubt, places, scores.rows, None, None)
    title = rulebook_of(shown.game).title
    following = sentences(Words("Next: {game}.", game=title), scores.scoring)
    waiting = describe_waiting(evening, shown, deal_in_s)
    return ResultsDescription(outcome, doubt, places, scores.rows, following, waiting)
