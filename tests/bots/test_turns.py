import pytest

from p2pcards import new_game, new_record, new_turn
from p2pcards.bots.strategies import strong
from p2pcards.bots.turns import SeatFollower
from tests.games.support import cards_in, random_moves


def test_a_turn_of_a_game_has_the_seats_view_and_a_strategy_can_answer_it():
    game = new_game("burn", 3, seed=1)
    turn = new_turn(game, 2, seed=5)
    assert (turn.you, turn.due, turn.seed, turn.history) == (2, True, 5, [])
    assert (turn.view, turn.moves) == (game.view(2), list(game.legal(2)))
    assert turn.guess().state() == new_turn(game, 2, seed=5).guess().state() != game.state()
    game.apply(strong(turn))
    assert (new_turn(game, 2).legal, new_turn(game, 2).due) == ([], False)


def test_a_turn_of_a_record_has_the_history_and_remembers_the_cards():
    steps = [(move, game.last()) for game, move in random_moves("egyptian", 2, {}, 3)][1:60]
    record = new_record("egyptian", ["Ann", "Bo"], seed=3).with_moves(move for move, _ in steps)
    turn = new_turn(record, 0)
    assert (turn.seq, turn.history) == (59, [last for _, last in steps])
    turned = {last["card"] for last in turn.history if "card" in last}
    true, guessed = cards_in(record.replay().state()), cards_in(turn.guess().state())
    known = [(a, b) for a, b in zip(true, guessed, strict=True) if a in turned]
    assert len(known) > 10
    assert all(a == b for a, b in known)


def test_a_turn_that_is_kept_keeps_its_own_history():
    game = new_game("egyptian", seed=1)
    follower = SeatFollower(dict(new_turn(game, 0)))
    first = follower.turn
    game.apply(first.legal[0])
    follower.see(dict(new_turn(game, 0)) | {"seq": 1})
    follower.turn.history.clear()
    assert (first.history, follower.turn.history) == ([], [game.last()])


@pytest.mark.parametrize("player", [-1, 2, None])
def test_a_seat_that_is_not_there_is_refused(player):
    with pytest.raises(ValueError, match="numbered 0 to 1"):
        new_turn(new_game("burn"), player)


def test_a_games_name_is_no_game():
    with pytest.raises(TypeError, match="new_game"):
        new_turn("burn", 0)
