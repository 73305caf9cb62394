"""Games that are prepared for the page's tests."""

from p2pcards import new_record, write_record

HAND = 35


def big_hand(folder):
    """The options of Burn for twelve, at a point where Mei is to play from 35 cards or more."""
    names = ["Mei", "Ann", *(f"Bot {number}" for number in range(1, 11))]
    record = new_record("burn", names, {"voluntary_pickup": True}, seed=1)
    game, moves = record.start(), []
    while len(game.view(0)["hands"][0]["hand"]) < HAND or game.view(0)["turn"] != 0:
        player = game.waiting_for()[0]
        legal = game.legal(player)
        pickups = [move for move in legal if move.do == "pickup" and player == 0]
        moves.append((pickups or legal)[0])
        game.apply(moves[-1])
    write_record(record.with_moves(moves), path := folder / "big-hand.jsonl")
    return "--from", path, "--players", len(names), "--bots", 10, "--pace", 0
