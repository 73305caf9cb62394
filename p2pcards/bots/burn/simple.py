"""Burn by the habits that the original advises, with no memory and no search."""

from p2pcards.bots.core.turn import Turn
from p2pcards.games.burn.plays import SPECIALS
from p2pcards.games.cards import RANKS, parse_cards
from p2pcards.games.game import Json
from p2pcards.games.moves import Move


def worths(cheapest_first: str) -> tuple[int, ...]:
    """For each rank, how much it is worth keeping."""
    return tuple(cheapest_first.index(rank) for rank in RANKS)


WORTH = worths("4569JQKA7832T")

# Players with fixed habits can hand the same cards round for ever. A random move ends that.
_LONG_GAME = 300
_RANDOM_SHARE = 0.2


def simple_move(turn: Turn) -> Move:
    moves = turn.moves
    kind = moves[0].do
    if kind == "split":
        return _even_split(turn)
    if kind == "arrange":
        return best_cards_up(turn, WORTH)
    if kind != "play" or len(moves) == 1:
        return moves[0]
    if turn.seq > _LONG_GAME and turn.rng.random() < _RANDOM_SHARE:
        return turn.rng.choice(moves)
    return min(moves, key=_cost)


def _cost(move: Move) -> tuple[int, int]:
    """Cheapest is all of the lowest plain rank; failing that, one special."""
    if move.do != "play":
        return len(RANKS), 0
    count = len(move.cards)
    return WORTH[move.rank], count if SPECIALS >> move.rank & 1 else -count


def best_cards_up(turn: Turn, worth: tuple[int, ...]) -> Move:
    view = turn.view
    held = _own_cards(turn.you, [view["hands"][at] for at in view["laying_out"]], most=1)
    best_first = sorted(held, key=lambda card: -worth[card >> 2])
    return Move(turn.you, "arrange", tuple(sorted(best_first[: turn.rules["blind"]])))


def _even_split(turn: Turn) -> Move:
    """Both hands must finish, so each gets its share of the good cards."""
    dealt = _own_cards(turn.you, turn.view["hands"], most=2)
    best_first = sorted(range(len(dealt)), key=lambda at: -WORTH[dealt[at] >> 2])
    right = (at for n, at in enumerate(best_first) if n % 4 in (0, 3))
    return Move(turn.you, "split", right=tuple(sorted(right)))


def _own_cards(you: int, hands: list[Json], most: int) -> list[int]:
    """The cards held in the first `most` of these hands that are yours."""
    yours = [hand["hand"] for hand in hands if hand["player"] == you][:most]
    return parse_cards([card for held in yours for card in held if card])
