"""Built-in bots follow a table's own rules, and mind their manners among people."""

from random import Random

import pytest

from p2pcards import Memory, Move, Turn, new_game
from p2pcards.bots.catalog import habits_for
from p2pcards.bots.strategies import simple, strong
from p2pcards.games.burn.game import Burn
from p2pcards.games.cards import card_texts
from tests.arena.support import plan_of, run
from tests.bots.test_strategies import turn_in
from tests.games.burn.test_game import burn
from tests.games.burn.test_own_rules import JUMPING
from tests.games.cases import mixed_table
from tests.games.egyptian.test_game import egyptian, make
from tests.games.support import random_moves

TAP, FLIP = Move(0, "tap"), Move(0, "flip")


@pytest.mark.parametrize(
    ("rules", "played"),
    [
        ({}, ["9S"]),
        ({"skip_card": "none"}, ["8S", "8H"]),
        ({"specials_in_order": True}, ["8S", "8H"]),
        ({"skip_card": "K", "under_card": "9", "burn_card": "8"}, ["9S"]),
    ],
)
def test_simple_keeps_whichever_cards_go_on_anything(rules, played):
    game = burn("8S 8H 9S KS", "4H", pile="6S", **rules)
    assert card_texts(simple(turn_in(game, 0)).cards) == played


@pytest.mark.parametrize("strategy", [simple, strong])
def test_a_bot_jumps_in_as_quickly_as_it_taps(strategy):
    turn = turn_in(burn("KS", "5D 5C 4S", pile="5S 5H", **JUMPING), 1)
    move = strategy(turn)
    assert card_texts(move.cards) == ["5D", "5C"]
    assert habits_for("burn").delay_s(turn, move, "hard", pace_s=60) < 1.5


def test_guesses_agree_with_who_held_the_lowest_card():
    for seed in range(12):
        game = new_game("burn", rules={"lowest_starts": True}, seed=seed)
        memory, rng = Memory("burn", game.rules), Random(0)
        memory.see(0, None, game.view(0))
        for player in (0, 1):
            game.apply(game.legal(player)[0])
            memory.see(player + 1, game.last(), game.view(0))
        if game.hands[0].held.ranks & ~game.powers.specials:
            assert {memory.guess(rng)._holder_of_lowest() for _ in range(20)} == {game.turn}


def polite(moves, **rules):
    """What becomes of player 0's tap after these moves."""
    game, history = egyptian("2S 3S 4S 5S 6S 8S", "7S 9S 5H 6H", **rules), []
    for move in moves.split():
        history.append(make(game, move).last())
    turn = Turn(dict(turn_in(game, 0)), Random(0), Memory("egyptian", {}), history)
    return habits_for("egyptian").with_manners(turn, TAP)


@pytest.mark.parametrize(
    ("moves", "made"),
    [
        ("t0", TAP),
        ("t0 t0", FLIP),
        ("t0 t1 t0 t1", FLIP),
        ("t0 t0 f0 f1", TAP),
        ("f0", None),
        ("t0 t0 t1 t1 f0 f1 f0 t1", None),
    ],
)
def test_a_polite_bot_buries_two_in_a_row_at_most_and_never_fouls(moves, made):
    assert polite(moves) == made


def test_a_polite_bot_never_buries_where_that_is_a_foul_but_still_taps_patterns():
    assert polite("", self_tap=False) == FLIP
    assert polite("f0 f1 f0", self_tap=False, tens=True) == TAP


def test_in_a_simulation_a_jump_wins_about_half_of_its_races():
    def one_at_a_time(turn):
        return turn.moves[0]

    rules, won, chances = Burn.settle_rules(2, JUMPING | {"decks": 2}), 0, 0
    for record in run(
        plan_of("burn", one_at_a_time, one_at_a_time, games=50, max_moves=300, rules=rules)
    ).records.values():
        game = record.start()
        for move in record.moves:
            if game.contested() and game.legal(1 - game.turn):
                chances, won = chances + 1, won + (move.player != game.turn)
            game.apply(move)
    assert chances > 50
    assert 0.35 < won / chances < 0.65


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("name", ["burn", "egyptian"])
def test_under_any_mix_a_guess_shows_what_the_seat_sees_and_simple_moves_legally(name, seed):
    players, rules = mixed_table(name, seed)
    rng, memory = Random(0), None
    for seq, (game, _) in enumerate(random_moves(name, players, rules, seed, most=150)):
        memory = memory or Memory(name, game.rules)
        memory.see(seq, game.last(), game.view(0))
        if not game.over and seq % 5 == 0:
            assert memory.guess(rng).view(0) == game.view(0)
            if game.legal(0) and (move := simple(turn_in(game, 0))):
                game.copy().apply(move)


def test_strong_breaks_out_of_a_circle():
    game = burn("4S AH", "6S 6C", **Burn.presets["palace"])
    round_again = [{"player": 0, "do": "play", "hand": 0, "cards": ["AH"]}] * 4

    def choices(history):
        turn = turn_in(game, 0, memory := Memory("burn", game.rules))
        return {strong(Turn(dict(turn), Random(n), memory, history)) for n in range(25)}

    assert len(choices([])) == 1
    assert len(choices(round_again)) == 2
