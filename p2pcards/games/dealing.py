"""Games for bots and scripts. A table shuffles in its own way, which every peer can check.

A shuffle with no seed is the only thing in `games/` that its arguments do not decide.
"""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral
from random import Random

from p2pcards.base.words import Words, quoted
from p2pcards.games.cards import BadDeck, fresh_deck, parse_card
from p2pcards.games.catalog import find_game
from p2pcards.games.game import Game
from p2pcards.games.records import Record
from p2pcards.games.settings import BadRules, is_whole


def new_record(
    game: str,
    players: Sequence[str],
    rules: Mapping[str, int | bool | str] | None = None,
    seed: int | str | None = None,
) -> Record:
    """Shuffle a deal for the players with these names, with no moves yet. Raises BadRules."""
    is_list = isinstance(players, Sequence) and not isinstance(players, str)
    if not is_list or not all(isinstance(name, str) for name in players):
        raise BadRules(
            Words("The players must be a list of names, not {value}.", value=quoted(players))
        )
    settled = find_game(game).settle_rules(len(players), {} if rules is None else rules)
    return Record(game, tuple(players), settled, tuple(_shuffled(settled["decks"], seed)))


def new_game(
    game: str,
    players: int = 2,
    rules: Mapping[str, int | bool | str] | None = None,
    seed: int | str | None = None,
    *,
    deck: Iterable[str | int] | None = None,
) -> Game:
    """Shuffle and deal the game of this name. One seed gives one deal. Raises BadRules.

    A `deck` is dealt as it is. It has every card, top first, as in `["7S", "TH", ...]`.
    """
    kind = find_game(game)
    settled = kind.settle_rules(players, {} if rules is None else rules)
    if deck is None:
        return kind(int(players), settled, _shuffled(settled["decks"], seed))
    cards = deck.split() if isinstance(deck, str) else deck
    try:
        # A Record's deck has the engine's own numbers.
        return kind(
            int(players), settled, [int(c) if is_whole(c) else parse_card(c) for c in cards]
        )
    except BadDeck as bad:
        raise BadRules(bad.words) from None


def _shuffled(decks: int, seed: int | str | None) -> list[int]:
    if not isinstance(seed, Integral | str | float | bytes | None):
        raise BadRules(
            Words("A seed is a whole number or a text, not {value}.", value=quoted(seed))
        )
    # Of Python's methods, only random() is promised to repeat from one version to the next.
    draw = Random(int(seed) if is_whole(seed) else seed).random
    return sorted(fresh_deck(decks), key=lambda _: draw())
