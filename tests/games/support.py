from random import Random

from p2pcards import Move, new_game

TABLES = [
    ("burn", 2, {}),
    ("burn", 5, {"burn_plays_again": True, "three_repeats_skip": False}),
    ("burn", 2, {"two_hands": True, "blind": 4}),
    ("burn", 3, {"decks": 3, "blind": 6, "burn_across_plays": True}),
    ("burn", 3, {"voluntary_pickup": True}),
    ("egyptian", 2, {}),
    ("egyptian", 7, {}),
]


def table_id(table):
    return "-".join(map(str, (table[0], table[1], *table[2])))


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
    """Every card in a state or a view, with None for a hidden one."""
    places = [state.get(key, []) for key in ("pile", "stock", "trash", "buried")]
    places += state.get("stacks", [])
    places += [hand[key] for hand in state.get("hands", []) for key in ("hand", "up", "blind")]
    return [card for place in places for card in place]
