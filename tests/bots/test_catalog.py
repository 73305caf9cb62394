"""What a game gets that brings only its rules."""

from random import Random

import pytest

from p2pcards import Memory, new_game
from p2pcards.bots.catalog import HABITS
from p2pcards.bots.strategies import AT_LEVEL, searches, strong
from p2pcards.bots.suggest import suggest
from p2pcards.games.catalog import GAMES
from tests.arena.support import live_turn


def test_each_real_game_has_habits_and_a_strong_that_searches():
    assert HABITS.keys() == GAMES.keys()
    assert all(searches(strong, game) for game in GAMES)


@pytest.mark.parametrize("level", AT_LEVEL)
def test_every_level_plays_it_at_random(third_game, level):
    game = new_game("tricks", seed=0)
    assert {AT_LEVEL[level](live_turn(game, 0, seed)) for seed in range(30)} == {*game.legal(0)}
    assert not searches(AT_LEVEL[level], "tricks")


def test_a_legal_move_is_suggested(third_game):
    game = new_game("tricks", seed=0)
    legal = [move.to_json() for move in game.legal(0)]
    assert suggest("tricks", game.rules, 0, game.view(0), legal) in legal


def test_it_can_be_seen_but_not_guessed(third_game):
    game = new_game("tricks", seed=0)
    memory = Memory("tricks", game.rules)
    memory.see(0, None, game.view(0))
    with pytest.raises(NotImplementedError, match="tricks cannot be guessed"):
        memory.guess(Random(0))
