"""Burn by the habits that the original advises, with no memory and no search."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from p2pcards.bots.core.turn import Turn
from p2pcards.games.burn.powers import Powers, powers_under
from p2pcards.games.cards import RANKS, parse_cards
from p2pcards.games.game import Json
from p2pcards.games.moves import Move


class Prices(NamedTuple):
    """What each power is worth keeping, on the scale of plain ranks: from 0 to 12 for an ace."""

    reset: float
    repeat: float
    under: float
    skip: float
    burn: float
    reverse: float


SIMPLE_PRICES = Prices(under=13, reverse=13.5, skip=14, repeat=15, reset=16, burn=17)


@lru_cache(maxsize=64)
def worths(powers: Powers, prices: Prices) -> tuple[float, ...]:
    """Return what each rank is worth keeping. A special that must fit counts as its rank."""
    priced = {getattr(powers, power): price for power, price in prices._asdict().items()}
    return tuple(priced[rank] if powers.wild >> rank & 1 else rank for rank in range(len(RANKS)))


# Players with fixed habits can hand the same cards round for ever. A random move ends that.
LONG_GAME = 300
_RANDOM_SHARE = 0.2
_A_TRIFLE = 0.0001  # no number of cards outweighs a step in rank


def simple_move(turn: Turn) -> Move | None:
    moves = turn.moves
    if not turn.due:
        return moves[-1] if moves else None  # a jump, with every card that it may
    kind = moves[0].do
    if kind == "split":
        dealt = _own_cards(turn.you, turn.view["hands"], most=2)
        return even_split(turn.you, dealt, powers_under(turn.rules))
    if kind == "arrange":
        return best_cards_up(turn, SIMPLE_PRICES)
    if kind != "play" or len(moves) == 1:
        return moves[0]
    if turn.seq > LONG_GAME and turn.rng.random() < _RANDOM_SHARE:
        return turn.rng.choice(moves)
    costs = _costs(powers_under(turn.rules))

    def cost(play: Move) -> float:
        worth, each_card = costs[play.rank]
        return worth + each_card * len(play.cards)

    return min([move for move in moves if move.do == "play"], key=cost)


@lru_cache(maxsize=64)
def _costs(powers: Powers) -> tuple[tuple[float, float], ...]:
    """Price a play of each rank, and each card in it.

    The cheapest is all of the lowest rank that fits, or else one card that goes on anything.
    """
    return tuple(
        (worth, _A_TRIFLE if powers.wild >> rank & 1 else -_A_TRIFLE)
        for rank, worth in enumerate(worths(powers, SIMPLE_PRICES))
    )


def best_cards_up(turn: Turn, prices: Prices) -> Move:
    view, worth = turn.view, worths(powers_under(turn.rules), prices)
    held = _own_cards(turn.you, [view["hands"][at] for at in view["laying_out"]], most=1)
    best_first = sorted(held, key=lambda card: -worth[card >> 2])
    return Move(turn.you, "arrange", tuple(sorted(best_first[: turn.rules["blind"]])))


def even_split(you: int, dealt: Sequence[int], powers: Powers) -> Move:
    """Give each hand its share of the good cards, since both must finish."""
    worth = worths(powers, SIMPLE_PRICES)
    best_first = sorted(range(len(dealt)), key=lambda at: -worth[dealt[at] >> 2])
    right = (at for n, at in enumerate(best_first) if n % 4 in (0, 3))
    return Move(you, "split", right=tuple(sorted(right)))


def _own_cards(you: int, hands: list[Json], most: int) -> list[int]:
    """Return the cards held in the first `most` of these hands that are yours."""
    yours = [hand["hand"] for hand in hands if hand["player"] == you][:most]
    return parse_cards([card for held in yours for card in held if card])
