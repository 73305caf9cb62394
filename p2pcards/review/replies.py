"""The expert's moves in a game that a player is trying again."""

from random import Random

from p2pcards.bots.strategies import expert
from p2pcards.bots.turns import new_turn
from p2pcards.games.moves import Move
from p2pcards.games.records import Record


def experts_reply(record: Record, you: int) -> Move | None:
    """Choose the next move of the other seats, or None if it is for the player to move."""
    game, rng = record.replay(), Random(len(record.lines))
    waiting = game.waiting_for()
    # Among equals, one jump in two is quicker than the move that is due.
    seats = [seat for seat in range(game.players) if seat not in waiting and rng.random() < 0.5]
    for seat in (*seats, *(() if you in waiting else waiting)):
        if seat != you and game.legal(seat):
            return expert(new_turn(record, seat, rng.getrandbits(32)))
    return None
