"""How built-in bots take their time, miss patterns and foul, as people do."""

from dataclasses import dataclass
from math import exp
from random import Random

from p2pcards.bots.simple import random, shows_pattern, simple
from p2pcards.bots.turn import BuiltIn, Turn
from p2pcards.games.egyptian.game import FLIPS, TAPS
from p2pcards.games.moves import Move

_FASTEST_S = 0.18
_SPREAD = 0.35
_LONGEST_THOUGHT_S = 2.0


@dataclass(frozen=True, slots=True)
class Reflexes:
    median_s: float
    misses_double: float
    misses_sandwich: float
    fouls: float
    """The chance of a tap on a card that makes no pattern."""
    dawdles: float
    """A flip comes up to this share of the pace late, which leaves slow hands time to tap."""

    def reaction_s(self, rng: Random) -> float:
        """Skewed as people's times are: a floor, and a long tail of slow ones."""
        return _FASTEST_S + (self.median_s - _FASTEST_S) * exp(rng.gauss(0, _SPREAD))

    def perform(self, turn: Turn, move: Move | None, pace_s: float) -> tuple[Move | None, float]:
        """What a person who meant to make the move would do, and how long after seeing the turn."""
        rng = turn.rng
        if turn.game == "burn":
            return move, min(pace_s * rng.uniform(1.0, 1.7), _LONGEST_THOUGHT_S)
        if pattern := shows_pattern(turn):
            if rng.random() < (self.misses_double if pattern == "double" else self.misses_sandwich):
                move = FLIPS[turn.you] if turn.due else None
        elif not turn.due and turn.last and "card" in turn.last and rng.random() < self.fouls:
            move = TAPS[turn.you]
        if move == TAPS[turn.you]:
            return move, self.reaction_s(rng)
        return move, pace_s * (1 + self.dawdles * rng.uniform(0.5, 1.0))


REFLEXES = {
    "easy": Reflexes(1.1, misses_double=0.4, misses_sandwich=0.65, fouls=0.04, dawdles=0.6),
    "medium": Reflexes(0.62, misses_double=0.1, misses_sandwich=0.25, fouls=0.015, dawdles=0.15),
    "hard": Reflexes(0.42, misses_double=0.02, misses_sandwich=0.08, fouls=0.005, dawdles=0.0),
}


def _careless(turn: Turn) -> Move | None:
    return random(turn) if turn.game == "burn" and turn.rng.random() < 0.5 else simple(turn)


HABITS: dict[str, BuiltIn] = {"easy": _careless, "medium": simple, "hard": simple}
"""How each level chooses at once. A hard bot does so only when `strong` cannot answer."""
