import subprocess
import sys

import pytest

from p2pcards import BadRules, IllegalMove, Move, new_game
from p2pcards.games.catalog import GAMES, find_game, find_typed_game, register


def test_only_a_name_that_was_typed_may_have_capitals_and_spaces():
    assert find_typed_game(" BURN ") is find_game("burn")
    with pytest.raises(BadRules, match="There is no game"):
        find_game("BURN")


def test_a_registered_game_is_dealt_and_its_moves_are_read(third_game):
    game = new_game("tricks", seed=0)
    game.apply(Move.from_json({"player": 0, "do": "lay", "cards": game.view(0)["own"][0][:1]}))
    assert (type(game), game.waiting_for()) == (third_game, (1,))


@pytest.mark.parametrize("do", ["lay", ["play"], {}])
def test_no_other_move_is_read(do):
    moves = "split, arrange, play, pickup, blind, flip, tap, collect, stop"
    with pytest.raises(IllegalMove, match=f"The moves are: {moves}"):
        Move.from_json({"player": 0, "do": do})


@pytest.mark.parametrize(
    ("clash", "said"),
    [
        ({"name": "burn"}, "already called"),
        ({"name": "other", "move_kinds": {"play": "index"}}, "carries cards"),
    ],
)
def test_a_game_that_clashes_is_refused(third_game, clash, said):
    before = dict(GAMES)
    with pytest.raises(ValueError, match=said):
        register(type("Other", (third_game,), clash))
    assert before == GAMES


def test_a_script_that_imports_only_move_can_read_one():
    code = "from p2pcards import Move; print(Move.from_json({'player': 0, 'do': 'flip'}).do)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["flip"]
