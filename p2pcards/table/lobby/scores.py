"""The evening's score: a point for each player beaten, and who has won."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from p2pcards.table.lobby.seating import free_name
from p2pcards_protocol.limits import MAX_PEERS
from p2pcards_protocol.lobby import Evening, Lobby, Score
from p2pcards_protocol.shuffle import Seat
from p2pcards_protocol.text import name_id


class Placing(NamedTuple):
    """What one game gives one player. A shared first place is no win, nor a shared last a loss."""

    points: int
    is_win: bool
    is_last: bool


@lru_cache(maxsize=1024)
def placings(places: tuple[int | None, ...]) -> tuple[Placing, ...]:
    final = [place or len(places) for place in places]
    beaten = [sum(other > place for other in final) for place in final]
    return tuple(
        Placing(points, points == len(final) - 1, points == 0 and beaten.count(0) == 1)
        for points in beaten
    )


def with_result(
    scores: Sequence[Score], seats: Sequence[Seat], places: Sequence[int | None]
) -> tuple[Score, ...]:
    """Add one game. Points follow a player's key, and a built-in bot's follow its name."""
    others = {score.key or score.name: replace(score, came_last=False) for score in scores}
    played = []
    for seat, placing in zip(seats, placings(tuple(places)), strict=True):
        before = others.pop(seat.key or seat.name, None) or Score(seat.name)
        wins, points = before.wins + placing.is_win, before.points + placing.points
        played.append(Score(seat.name, before.games + 1, wins, points, seat.key, placing.is_last))
    return (*_apart_from(played, list(others.values())), *played)[-2 * MAX_PEERS :]


def _apart_from(played: list[Score], absent: list[Score]) -> list[Score]:
    """Give a suffix to any absent player whose name a newcomer has taken."""
    seated = {name_id(score.name) for score in played} if absent else set()
    taken = [score.name for score in (*played, *absent)]
    return [
        replace(score, name=free_name(score.name, taken))
        if score.key and name_id(score.name) in seated
        else score
        for score in absent
    ]


def carried_scores(lobby: Lobby) -> tuple[Score, ...]:
    """Return the scores that the next game adds to. Those of a won evening are only on show."""
    return () if lobby.winner else lobby.scores


def loser_among(seats: Sequence[Seat], scores: Sequence[Score]) -> int | None:
    """Find the seat of whoever lost the latest game, if they have one."""
    losers = {score.key or score.name for score in scores if score.came_last}
    return next((at for at, seat in enumerate(seats) if (seat.key or seat.name) in losers), None)


def leader_at_goal(lobby: Lobby) -> Score | None:
    """Return whoever has reached `first_to` in the evening under way, and leads alone."""
    scores, goal = carried_scores(lobby), lobby.options.first_to
    best = max((score.points for score in scores), default=0)
    leaders = [score for score in scores if score.points == best]
    return leaders[0] if goal and best >= goal and len(leaders) == 1 else None


def scored(lobby: Lobby, seats: Sequence[Seat], places: Sequence[int | None]) -> Lobby:
    """Add a game's result to the lobby that it was dealt from. That may end the evening."""
    lobby = replace(
        lobby,
        scores=with_result(carried_scores(lobby), seats, places),
        played=lobby.played + 1,
        winner=None,
        evening=lobby.evening and with_game_of(lobby.evening, seats),
    )
    return with_evening_ended(lobby) if leader_at_goal(lobby) else lobby


def with_game_of(evening: Evening, seats: Sequence[Seat]) -> Evening:
    """Mark the evening as having had a game between these seats."""
    is_shared = evening.state == "shared" or sum(seat.key is not None for seat in seats) > 1
    return replace(evening, state="shared" if is_shared else "solo")


def with_evening_ended(lobby: Lobby) -> Lobby:
    """Go on to the next evening. It is the same one for both sides of a split that do so."""
    now = lobby.evening
    following = now and replace(now, number=now.number + 1, state="new")
    return replace(lobby, evening=following, played=0, winner=leader_at_goal(lobby))
