"""How built-in bots take their time, miss patterns and foul, as people do."""

from dataclasses import dataclass
from random import Random

from p2pcards.bots.core.reactions import MEDIAN_REACTION_S, reaction_s
from p2pcards.bots.core.turn import Turn
from p2pcards.games.cards import parse_cards
from p2pcards.games.egyptian.game import FLIPS, TAPS
from p2pcards.games.egyptian.patterns import Pattern, pattern_in
from p2pcards.games.moves import TAP, Move


def shown_pattern(turn: Turn) -> Pattern | None:
    pile = turn.view["pile"]
    first_and_top_three = pile if len(pile) < 5 else [pile[0], *pile[-3:]]
    return pattern_in(parse_cards(first_and_top_three), turn.rules)


@dataclass(frozen=True, slots=True)
class Reflexes:
    median_s: float
    misses_double: float
    misses_other: float
    """Every pattern but a double takes a second look."""
    fouls: float
    """The chance of a tap on a card that makes no pattern."""
    dawdles: float
    """A flip comes up to this share of the pace late, which leaves slow hands time to tap."""

    def slip(self, turn: Turn, move: Move | None) -> Move | None:
        rng = turn.rng
        if pattern := shown_pattern(turn):
            if rng.random() < (self.misses_double if pattern == "double" else self.misses_other):
                move = FLIPS[turn.you] if turn.due else None
        elif not turn.due and turn.last and "card" in turn.last and rng.random() < self.fouls:
            move = TAPS[turn.you]
        return move

    def delay_s(self, move: Move, pace_s: float, rng: Random) -> float:
        if move.do == TAP:
            return reaction_s(self.median_s, rng)
        return pace_s * (1 + self.dawdles * rng.uniform(0.5, 1.0))


REFLEXES = {
    "easy": Reflexes(
        MEDIAN_REACTION_S["easy"], misses_double=0.4, misses_other=0.65, fouls=0.04, dawdles=0.6
    ),
    "medium": Reflexes(
        MEDIAN_REACTION_S["medium"],
        misses_double=0.1,
        misses_other=0.25,
        fouls=0.015,
        dawdles=0.15,
    ),
    "hard": Reflexes(
        MEDIAN_REACTION_S["hard"],
        misses_double=0.02,
        misses_other=0.08,
        fouls=0.005,
        dawdles=0.0,
    ),
}
REFLEXES["expert"] = REFLEXES["hard"]
