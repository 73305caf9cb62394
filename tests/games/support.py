from random import Random

from p2pcards import Move, new_game
from p2pcards.games.cards import card_texts, fresh_deck
from p2pcards.games.catalog import GAMES
from tests.games.cases import CASES

ALL_TABLES = [(name, *table) for name, case in CASES.items() for table in case.tables]
TABLES = [table for table in ALL_TABLES if table[0] in GAMES]
"""Those that need no `third_game` fixture."""
_CARDS = set(card_texts(fresh_deck(1)))


def table_id(table):
    return "-".join(map(str, (table[0], table[1], *list(table[2])[:4])))


def random_moves(name, players, rules, seed, most=250):
    """Yields the game as dealt with None, then after each move with that move."""
    game, rng = new_game(name, players, rules, seed), Random(seed)
    yield game, None
    for made in range(most + 1):
        if game.over:
            return
        anyone = [player for player in range(players) if game.legal(player)]
        if made == most:
            move = Move(None, "stop")
        elif anyone and rng.random() < (0.6 if game.contested() else 0.15):
            move = rng.choice(game.legal(rng.choice(anyone)))
        elif not (move := game.table_move()):
            legal = game.legal(rng.choice(game.waiting_for()))
            move = legal[0] if game.realtime else rng.choice(legal)
        game.apply(move)
        yield game, move


def cards_in(state):
    """Every card in a state, wherever the game keeps it."""
    if isinstance(state, dict | list):
        parts = state.values() if isinstance(state, dict) else state
        return [card for part in parts for card in cards_in(part)]
    return [state] if state in _CARDS else []
