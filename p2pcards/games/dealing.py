"""Games for bots and scripts. A table shuffles in its own way, which every peer can check.

A shuffle with no seed is the only thing in `games/` that its arguments do not decide.
"""

from collections.abc import Iterable, Mapping, Sequence
from random import Random

from p2pcards.games.cards import BadDeck, fresh_deck, parse_card
from p2pcards.games.catalog import find_game
from p2pcards.games.game import Game
from p2pcards.games.records import Record
from p2pcards.games.settings import BadRules


def new_record(
    game: str,
    players: Sequence[str],
    rules: Mapping[str, int | bool] | None = None,
    seed: int | str | None = None,
) -> Record:
    """A shuffled deal for the players with these names, with no moves yet. Raises BadRules."""
    settled = find_game(game).settle_rules(len(players), rules or {})
    return Record(game, tuple(players), settled, tuple(_shuffled(settled["decks"], seed)))


def new_game(
    game: str,
    players: int = 2,
    rules: Mapping[str, int | bool] | None = None,
    seed: int | str | None = None,
    *,
    deck: Iterable[str | int] | None = None,
) -> Game:
    """Shuffle and deal the game of this name. One seed gives one deal. Raises BadRules.

    A `deck` is dealt as it is. It has every card, top first, as in `["7S", "TH", ...]`.
    """
    kind = find_game(game)
    if deck is None:
        settled = kind.settle_rules(players, rules or {})
        return kind(players, settled, _shuffled(settled["decks"], seed))
    cards = deck.split() if isinstance(deck, str) else deck
    try:
        # A Record's deck has the engine's own numbers.
        return kind(players, rules or {}, [c if type(c) is int else parse_card(c) for c in cards])
    except BadDeck as bad:
        raise BadRules(bad.words) from None


def _shuffled(decks: int, seed: int | str | None) -> list[int]:
    # Of Python's methods, only random() is promised to repeat from one version to the next.
    draw = Random(seed).random
    return sorted(fresh_deck(decks), key=lambda _: draw())
