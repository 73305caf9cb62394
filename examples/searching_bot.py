"""A Burn bot that guesses the hidden cards and plays each move out at random.

p2pcards simulate burn --strategy examples/searching_bot.py:choose --strategy random --games 20
"""

from random import Random

from p2pcards import Game, Move, Turn

GUESSES = 10
DEPTH = 12


def choose(turn: Turn) -> Move | None:
    if turn.game != "burn" or len(turn.moves) == 1:
        return turn.moves[0] if turn.due else None
    leads = dict.fromkeys(turn.moves, 0)
    for _ in range(GUESSES):
        game = turn.guess()
        for move in leads:
            leads[move] += lead_after(game.copy(), move, turn.you, turn.rng)
    return max(leads, key=lambda move: leads[move])


def lead_after(game: Game, move: Move, you: int, rng: Random) -> int:
    """How many more cards the others own than you, some random moves after this one."""
    game.apply(move)
    for _ in range(DEPTH):
        if not game.over:
            game.apply(rng.choice(game.legal(game.waiting_for()[0])))
    return sum(
        len(hand["hand"] + hand["up"] + hand["blind"]) * (-1 if hand["player"] == you else 1)
        for hand in game.state()["hands"]
    )
