"""Games for bots and scripts. A table shuffles in its own way, which every peer can check.

A shuffle with no seed is the only thing in `games/` that its arguments do not decide.
"""

from collections.abc import Mapping, Sequence
from random import Random

from p2pcards.games.cards import fresh_deck
from p2pcards.games.catalog import find_game
from p2pcards.games.game import Game
from p2pcards.games.records import Record


def new_record(
    game: str,
    players: Sequence[str],
    rules: Mapping[str, int | bool] | None = None,
    seed: int | str | None = None,
) -> Record:
    """A shuffled deal for the players with these names, with no moves yet. Raises BadRules."""
    settled = find_game(game).settle_rules(len(players), rules or {})
    # Of Python's methods, only random() is promised to repeat from one version to the next.
    draw = Random(seed).random
    deck = sorted(fresh_deck(settled["decks"]), key=lambda _: draw())
    return Record(game, tuple(players), settled, tuple(deck))


def new_game(
    game: str,
    players: int = 2,
    rules: Mapping[str, int | bool] | None = None,
    seed: int | str | None = None,
) -> Game:
    """Shuffle and deal the game of this name. One seed gives one deal. Raises BadRules."""
    find_game(game).settle_rules(players, rules or {})
    return new_record(game, [""] * players, rules, seed).start()
