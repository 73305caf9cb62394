"""Finds in a game's record what is worth an award: quick taps, close races, hauls and comebacks."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from p2pcards.games.race_notes import races_in
from p2pcards.games.records import Record
from p2pcards.games.table_notes import stand_in_moves

FeatKind = Literal["quickest tap", "closest race", "biggest pile", "biggest pick-up", "comeback"]

LEAST_IS_BEST: frozenset[FeatKind] = frozenset({"quickest tap", "closest race"})
_LEAST_COMEBACK = 3


class Feat(NamedTuple):
    kind: FeatKind
    player: int
    amount: float
    """Milliseconds for a tap or a race's margin, and otherwise cards."""
    rival: int | None = None
    """Who lost the race."""


def feats_in(record: Record) -> Iterator[Feat]:
    """List every feat of a finished game. What a stand-in did is nobody's."""
    yield from _in_races(record)
    yield from _in_moves(record)


def _in_races(record: Record) -> Iterator[Feat]:
    for race in races_in(record):
        winner, *others = race.taps
        if winner.stand_in or winner.late:
            continue
        yield Feat("quickest tap", winner.player, winner.ms)
        if others and not others[0].late and others[0].ms >= winner.ms:
            yield Feat("closest race", winner.player, others[0].ms - winner.ms, others[0].player)


def _in_moves(record: Record) -> Iterator[Feat]:
    game, stood_in = record.start(), stand_in_moves(record)
    scores, most_behind = game.scores(), [0] * game.players
    for seq, move in enumerate(record.moves, 1):
        game.apply(move)
        before, scores = scores, game.scores()
        behind = [score - min(scores) for score in scores]
        most_behind = list(map(max, most_behind, behind))
        took = (game.last() or {}).get("took")
        if took and move.player is not None and seq not in stood_in:
            is_gain = scores[move.player] < before[move.player]
            yield Feat("biggest pile" if is_gain else "biggest pick-up", move.player, took)
    if game.places.count(1) == 1 and most_behind[winner := game.places.index(1)] >= _LEAST_COMEBACK:
        yield Feat("comeback", winner, most_behind[winner])
