"""Egyptian World's one choice: flip now, or bury cards to reach a royal that is remembered."""

from collections.abc import Iterable
from itertools import islice

from p2pcards.bots.core.turn import Turn
from p2pcards.games.egyptian.game import FLIPS, TAPS, Egyptian, price

_GUESSES = 6
_DEEPEST = 12
_WORTH = (1.0, 9.0, 6.0, 4.5, 3.5)
"""By price: a jack is the hardest royal to pay for, and so the best to own."""
_MARGIN = 0.5


def should_bury(turn: Turn) -> bool:
    games = [game for _ in range(_GUESSES) if isinstance(game := turn.guess(), Egyptian)]
    tops = zip(*(islice(game.stacks[turn.you], _DEEPEST + 1) for game in games), strict=True)
    # A card is remembered if every guess has it in the same place.
    royals = [n for n, cards in enumerate(tops) if len(set(cards)) == 1 and price(cards[0])]
    depths = [depth for depth in royals if depth]
    if not depths:
        return False

    def gain(depth: int) -> float:
        return sum(_gain(game.copy(), turn.you, depth) for game in games) / len(games)

    return max(map(gain, depths)) > gain(0) + _MARGIN


def _gain(game: Egyptian, you: int, buried: int) -> float:
    """Return what this pile wins or costs if you bury so many cards, and then all only flip."""
    before, kept = _worth(game.stacks[you]), len(game.stacks[you]) - buried
    while len(game.stacks[you]) > kept:  # where it is a foul, one tap may bury several
        game.apply(TAPS[you])
    while game.turn is not None and not game.pattern():
        game.apply(FLIPS[game.turn])
    share = 1 / game.places.count(None) if game.pattern() else float(game.collector == you)
    return _worth(game.stacks[you]) + share * _worth(game.pile + game.buried) - before


def _worth(cards: Iterable[int]) -> float:
    return sum(_WORTH[price(card)] for card in cards)
