"""Describes the evening's score, with those who have left, and a game's result beside it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec import Struct

from p2pcards.base.words import Text, Words
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.evening.evening import Evening, won_the_evening
from p2pcards.client.evening.finale import (
    AwardShown,
    PodiumStep,
    describe_award,
    podium_of,
    tell_awards,
)
from p2pcards.client.evening.league import LeagueTable
from p2pcards.client.evening.lobby import Waiting, readiness
from p2pcards.client.game.moments import Moment
from p2pcards.client.game.so_far import GameSoFar
from p2pcards.client.interaction.scene import Body
from p2pcards.client.naming import listed, marked_as_loser, place_named, sentences
from p2pcards_protocol.lobby import Score

SCORE_HEADINGS = (Words("points"), Words("wins"), Words("games"))
THIS_GAME, THE_EVENING = Words("This game"), Words("The evening")


class ScoreRow(Struct, frozen=True):
    place: Text
    """In the evening. Empty for one who has not finished a game yet."""
    name: str
    is_you: bool
    score: tuple[int, ...]
    """One figure for each of `SCORE_HEADINGS`, or none."""
    status: Text


class Scores(Body, tag="scores", frozen=True):
    rows: Sequence[ScoreRow]
    """The most points first."""
    scoring: Words
    """How points are won, and what wins the evening."""


class PlaceRow(Struct, frozen=True):
    place: Words
    name: str
    is_you: bool


class Results(Body, tag="results", frozen=True):
    outcome: Words
    doubt: Words | None
    """Shown in place of the outcome, if the game failed its check."""
    loser: Words | None
    places: Sequence[PlaceRow]
    """To go under `THIS_GAME`, best first."""
    rows: Sequence[ScoreRow]
    """To go under `THE_EVENING`."""
    ending: Moment | None
    following: Words | None
    waiting: Waiting | None
    league: LeagueTable | None


class Finale(Body, tag="finale", frozen=True):
    """Takes the place of the result of a game that wins the evening."""

    heading: Words
    podium: Sequence[PodiumStep]
    others: Words | None
    """Names those below the podium, with their points."""
    awards: Sequence[AwardShown]
    """They may come a moment after the rest."""
    last_game: Words | None
    """How the deciding game ended, unless the opener ended the evening."""
    following: Words
    waiting: Waiting | None
    league: LeagueTable | None


@dataclass(frozen=True, slots=True)
class _Attendee:
    name: str
    key: bytes | None
    is_you: bool
    status: Text

    def owns(self, score: Score) -> bool:
        return score.key == self.key if score.key and self.key else score.name == self.name


def describe_scores(evening: Evening) -> Scores:
    unscored, rows = list(_attendees(evening)), []
    for score in sorted(evening.scores, key=lambda score: (-score.points, -score.wins)):
        who = next((one for one in unscored if one.owns(score)), None)
        if who:
            unscored.remove(who)
        who = who or _Attendee(
            score.name, score.key, False, "" if evening.playing else Words("gone")
        )
        place = place_named(1 + sum(other.points > score.points for other in evening.scores))
        figures = score.points, score.wins, score.games
        rows.append(ScoreRow(place, who.name, who.is_you, figures, who.status))
    rows += [ScoreRow("", one.name, one.is_you, (), one.status) for one in unscored]
    return Scores(rows, _scoring(evening))


def describe_results(evening: Evening, game: GameSoFar, waiting: Waiting | None) -> Results:
    scores, following = describe_scores(evening), None
    loser = game.who_lost()
    doubt = Words("This result is not to be trusted.") if game.end and game.end.mismatch else None
    places = [
        PlaceRow(place_named(place), game.words.names[player], player == game.start.you)
        for place, player in game.standings()
    ]
    if evening.lobby:
        title = rulebook_of(evening.lobby.game, evening.lobby.rules).title
        following = sentences(Words("Next: {game}.", game=title), scores.scoring)
    return Results(
        outcome=game.outcome(),
        doubt=doubt,
        loser=loser and marked_as_loser(loser),
        places=places,
        rows=scores.rows,
        ending=game.ending,
        following=following,
        waiting=waiting,
        league=evening.league_table(),
    )


def describe_finale(
    evening: Evening, winner: Score, game: GameSoFar | None, waiting: Waiting | None
) -> Finale:
    podium, last_game = podium_of(evening.scores), None
    ranked = sorted(evening.scores, key=lambda score: -score.points)
    others = [
        Words("{name} {points}", name=score.name, points=score.points)
        for score in ranked[sum(len(step.names) for step in podium) :]
    ]
    if game:
        how = sentences(game.ending.words if game.ending else None, game.outcome(), game.who_lost())
        last_game = Words("Last game: {outcome}", outcome=how)
    return Finale(
        heading=Words("{name} won the evening!", name=winner.name),
        podium=podium,
        others=Words("Then: {names}.", names=listed(others)) if others else None,
        awards=list(map(describe_award, evening.awards)),
        last_game=last_game,
        following=_scoring(evening),
        waiting=waiting,
        league=evening.league_table(),
    )


def tell_standings(evening: Evening) -> Iterator[Words]:
    """Put the score in words. There are none until a game has been scored."""
    if rows := [row for row in describe_scores(evening).rows if row.score]:
        yield Words("The evening's score:")
        for row in rows:
            points, wins, games = row.score
            yield Words(
                "{place} {name}: points {points}, wins {wins}, games {games}.",
                place=row.place,
                name=row.name,
                points=points,
                wins=wins,
                games=games,
            )
    if evening.winner:
        yield won_the_evening(evening.winner)
        yield from tell_awards(evening.awards)


def marked_as_you(name: str) -> Words:
    return Words("{name} ({marks})", name=name, marks=Words("you"))


def _attendees(evening: Evening) -> Iterator[_Attendee]:
    if shown := None if evening.playing else evening.lobby:
        for member in shown.lobby.members:
            is_you = member.key == shown.you
            yield _Attendee(member.name, member.key, is_you, readiness(shown, member))
        yield from (_Attendee(seat.name, None, False, "") for seat in shown.seats if seat.level)
    elif game := evening.playing or evening.finished:
        for number, seat in enumerate(game.start.seats):
            status: Text = Words("gone") if number in game.attendance.left else ""
            yield _Attendee(seat.name, seat.key, number == game.start.you, status)
        for name in game.attendance.waiting:
            yield _Attendee(name, None, False, Words("plays next"))


def _scoring(evening: Evening) -> Words:
    game, shown = evening.playing, evening.lobby
    goal = game.start.options.first_to if game else shown and shown.lobby.options.first_to
    to_win = Words("First to {points} wins.", points=goal) if goal else None
    if evening.winner:
        return Words("The next game starts a new evening.")
    return sentences(Words("A point for each player that you beat."), to_win)
