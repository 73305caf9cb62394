"""After a game: its places, and the evening's scores."""

from dataclasses import dataclass

from p2pcards.base.words import Text, Words
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.evening import Evening
from p2pcards.client.game_so_far import GameSoFar
from p2pcards.client.lobby import Waiting, describe_waiting, marked_as_you, readiness
from p2pcards.client.naming import place_named

SCORE_HEADINGS = (Words("points"), Words("wins"), Words("games"))


@dataclass(frozen=True, slots=True)
class ResultRow:
    place: Text
    label: Text
    is_you: bool
    score: tuple[int, ...]
    """One figure for each of `SCORE_HEADINGS`, or none."""
    status: Text


@dataclass(frozen=True, slots=True)
class ResultsDescription:
    outcome: Words
    doubt: Words | None
    """Shown in place of the outcome, if the game failed its check."""
    rows: list[ResultRow]
    """Those who played, best first, and then those who have come since."""
    following: Words | None
    waiting: Waiting | None


def describe_results(evening: Evening, game: GameSoFar) -> ResultsDescription:
    shown, names = evening.lobby, game.words.names
    statuses = {one.name: readiness(shown, one) for one in shown.lobby.members} if shown else {}
    scores = {s.name: (s.points, s.wins, s.games) for s in shown.lobby.scores} if shown else {}

    def row(place: Text, name: str) -> ResultRow:
        is_you = evening.me is not None and name == evening.me.name
        label = marked_as_you(name) if is_you else name
        return ResultRow(place, label, is_you, scores.get(name, ()), statuses.get(name, ""))

    rows = [row(place_named(place), names[player]) for place, player in game.standings()]
    rows += [row("", name) for name in statuses if name not in names]
    doubt = Words("This result is not to be trusted.") if game.end and game.end.mismatch else None
    if shown is None:
        return ResultsDescription(game.outcome(), doubt, rows, None, None)
    following = Words(
        "A point for each player that you beat. Next: {game}.", game=rulebook_of(shown.game).title
    )
    return ResultsDescription(
        game.outcome(), doubt, rows, following, describe_waiting(evening, shown)
    )
