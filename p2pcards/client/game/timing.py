"""Times what a player is shown of one game: its moments, its held ending, and then its result."""

import math

from p2pcards.client.game.moments import Moment, MomentFinder, MomentSchedule
from p2pcards.table.core.events import RaceJudged, TurnShown

RESULT_HELD_S = 1.0
"""A hand that is still drumming on Enter has not asked for a rematch."""

_NOTICEABLE_S = 0.1


class GameTiming:
    def __init__(self, finder: MomentFinder | None = None) -> None:
        """With no `finder`, no moment is shown and no ending is held."""
        self._moments = MomentSchedule(finder) if finder else None
        self._turn: TurnShown | None = None
        self._turn_came_at = self._ending_until = self._result_held_until = -math.inf

    def see_turn(self, turn: TurnShown, now: float) -> None:
        self._turn, self._turn_came_at = turn, now
        if self._moments:
            self._moments.see_turn(turn, now)

    def see_race(self, race: RaceJudged, now: float) -> None:
        if self._moments:
            self._moments.see_race(race, now)

    def see_end(self, ending: Moment | None, now: float) -> None:
        if self._moments and ending and self._turn:
            self._ending_until = self._moments.see_ending(ending, now)
        self._result_held_until = max(now, self._ending_until) + RESULT_HELD_S

    def skip_ending(self) -> None:
        self._moments = None
        self._ending_until = self._result_held_until = -math.inf

    def moment(self, now: float) -> Moment | None:
        return self._moments.showing(now) if self._moments else None

    def held_turn(self, now: float) -> TurnShown | None:
        """Give the turn to draw while a card is turned slowly, or the deciding move is held."""
        turning = self._moments.held_turn(now) if self._moments else None
        return turning or (self._turn if self.is_ending_held(now) else None)

    def is_ending_held(self, now: float) -> bool:
        return now < self._ending_until

    def is_result_held(self, now: float) -> bool:
        return now < self._result_held_until

    def is_early(self, turn: TurnShown, at: float) -> bool:
        """Say whether a move must wait for the pace long enough for its player to wonder."""
        return self._turn_came_at + turn.pace_ms / 1000 - at > _NOTICEABLE_S

    def next_change(self, now: float) -> float | None:
        times = self._result_held_until, self._moments.next_change(now) if self._moments else None
        return min((when for when in times if when and when > now), default=None)
