"""The evening's score: a point for each player beaten."""

from collections.abc import Sequence

from msgspec.structs import replace

from p2pcards.table.lobby.seating import free_name
from p2pcards_protocol.limits import MAX_PEERS
from p2pcards_protocol.lobby import Lobby, Score
from p2pcards_protocol.shuffle import Seat
from p2pcards_protocol.text import name_v1


def evening_winner(lobby: Lobby) -> Score | None:
    """Whoever has reached `first_to`, and leads alone."""
    goal = lobby.options.first_to
    best = max((score.points for score in lobby.scores), default=0)
    leaders = [score for score in lobby.scores if score.points == best]
    return leaders[0] if goal and best >= goal and len(leaders) == 1 else None


def carried_scores(lobby: Lobby) -> tuple[Score, ...]:
    """Those that the next game adds to. Once an evening is won, a new one begins."""
    return () if evening_winner(lobby) else lobby.scores


def scored(lobby: Lobby, seats: Sequence[Seat], places: Sequence[int | None]) -> Lobby:
    return replace(lobby, scores=with_result(carried_scores(lobby), seats, places))


def with_result(
    scores: Sequence[Score], seats: Sequence[Seat], places: Sequence[int | None]
) -> tuple[Score, ...]:
    """Points follow a player's key, whatever name they take."""
    others, played = list(scores), []
    final = [place or len(places) for place in places]
    for seat, place in zip(seats, final, strict=True):
        before = _take_score(others, seat)
        wins = before.wins + (place == 1 and final.count(1) == 1)
        points = before.points + sum(other > place for other in final)
        played.append(Score(seat.name, before.games + 1, wins, points, seat.key))
    for at, other in enumerate(others):  # a newcomer may have the name of one who has left
        taken = [score.name for score in (*played, *others[:at])]
        others[at] = replace(other, name=free_name(other.name, taken))
    return (*others, *played)[-2 * MAX_PEERS :]


def _take_score(scores: list[Score], seat: Seat) -> Score:
    """A built-in bot has no key, and a host of the first release drops them, so try the name."""
    by_key = (score for score in scores if seat.key and score.key == seat.key)
    name = name_v1(seat.name)
    by_name = (score for score in scores if score.key is None and name_v1(score.name) == name)
    found = next(by_key, None) or next(by_name, None)
    if found:
        scores.remove(found)
    return found or Score(seat.name)
