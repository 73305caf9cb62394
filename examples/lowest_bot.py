"""A whole bot for both games.

p2pcards simulate burn --strategy examples/lowest_bot.py:choose --strategy random
"""

CHEAPEST_FIRST = "4569JQKA7832T"


def choose(turn):
    if turn.game == "egyptian":
        depth = 3 if turn.rules.get("sandwiches", True) else 2
        top, *under = [card[0] for card in turn.view["pile"][::-1][:depth]] or [None]
        if top in under:
            return turn.legal[-1]  # a double or a sandwich, and a tap is listed last
        return turn.legal[0] if turn.due else None
    plays = [move for move in turn.legal if move["do"] == "play"]
    plays.sort(key=lambda move: (CHEAPEST_FIRST.index(move["cards"][0][0]), -len(move["cards"])))
    return plays[0] if plays else turn.rng.choice(turn.legal)
