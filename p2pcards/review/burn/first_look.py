"""The network's opinion of every move of a game, which takes a moment and gives the chart."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from p2pcards.bots.burn.encoding import burns_as_four
from p2pcards.bots.burn.expert.judge import Judge, Position, Question
from p2pcards.bots.burn.expert.network import PICKUP_MARGIN
from p2pcards.games.burn.game import Burn
from p2pcards.games.moves import Move
from p2pcards.games.records import Record

_POSITIONS_AT_ONCE = 256
_OVERRATING_OF_TWO = 1.2
"""At a table of two, the network's odds for both seats are too high by about this factor."""
_SURENESS_OF_TWO = 0.9
"""A power for those odds, since weaker equals throw more of a lead away than networks do."""


class Opinion(NamedTuple):
    """Of one move, from its maker's seat."""

    seq: int
    move: Move
    best: Move
    chance: float
    loss: float
    had_choice: bool
    still_in: tuple[int, ...]


def opinions(record: Record, judge: Judge, players: set[int]) -> list[Opinion]:
    """Judge each move that these players made. The judge is shown only what its maker saw."""
    found, asked = [], _questions(record, judge, players)
    while some := list(islice(asked, _POSITIONS_AT_ONCE)):
        answers = judge.chances([question for _, question in some])
        for (seq, (position, _, moves)), chances in zip(some, answers, strict=True):
            game, best = position.game, chances.index(max(chances))
            had_choice = len(moves) > 1 or moves[0].player != game.turn
            still_in = tuple(seat for seat, place in enumerate(game.places) if place is None)
            # The margin is the expert's caution, and no part of what a move costs.
            margins = [PICKUP_MARGIN * (move.do == "pickup" and had_choice) for move in moves]
            share = (len(still_in) - 1) / (game.players - 1)
            made, chance = (chances[at] + margins[at] * share for at in (0, best))
            loss = max(chance - made, 0)
            if game.players == 2:
                chance = _calibrated_for_two(chance)
            found.append(Opinion(seq, moves[0], moves[best], chance, loss, had_choice, still_in))
    return found


def _calibrated_for_two(chance: float) -> float:
    wins, loses = (math.pow(max(share, 0), _SURENESS_OF_TWO) for share in (chance, 1 - chance))
    return wins / (wins + _OVERRATING_OF_TWO * loses)


def _questions(record: Record, judge: Judge, players: set[int]) -> Iterator[tuple[int, Question]]:
    """Yield each position with its moves, the one that was made first."""
    game = record.start()
    assert isinstance(game, Burn)
    position = Position.at_the_deal(game)
    for seq, move in enumerate(record.moves, 1):
        if move.player is not None and move.player in players:
            others = (
                one for one in judge.options(game, move.player) if not _alike(game, one, move)
            )
            yield seq, Question(position.copy(), move.player, [move, *others])
        position.apply(move)


def _alike(game: Burn, one: Move, other: Move) -> bool:
    """Tell whether two moves differ only by suits that change nothing, or by a face-down card."""
    if one.do == "play" == other.do and burns_as_four(game, one) != burns_as_four(game, other):
        return False
    return _outline(one) == _outline(other)


def _outline(move: Move) -> tuple[str, list[int], list[int]]:
    return move.do, sorted(card >> 2 for card in move.cards), sorted(move.right)
