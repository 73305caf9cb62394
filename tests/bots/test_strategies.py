from random import Random

import pytest

from p2pcards import Memory, Move, Turn, new_game, simulate
from p2pcards.bots.core.lines import turn_line
from p2pcards.bots.strategies import simple, strong
from p2pcards.bots.suggest import suggest
from p2pcards.games.burn.game import Burn
from p2pcards.games.cards import card_texts, cards_besides, fresh_deck, parse_cards
from p2pcards.games.egyptian.game import Egyptian
from tests.arena.support import plan_of, run
from tests.games.burn.test_game import burn
from tests.games.support import TABLES, random_moves, table_id


def turn_in(game, you, memory=None, seq=0):
    """Built from the lines alone, as at a table."""
    legal = [move.to_json() for move in game.legal(you)]
    due = you in game.waiting_for()
    line = turn_line(seq, game.name, game.rules, 0, you, game.last(), game.view(you), legal, due)
    memory = memory or Memory(game.name, game.rules)
    memory.see(seq, line["last"], line["view"])
    return Turn(line, Random(0), memory)


def test_a_turn_reads_by_attribute_and_by_key():
    turn = turn_in(new_game("burn", seed=0), 1)
    assert set(turn) >= {"seq", "game", "rules", "seed", "you", "last", "view", "legal", "rng"}
    assert all(turn[key] is getattr(turn, key) for key in turn)
    assert turn.get("guess") is None


def test_simple_lays_specials_and_high_cards_face_up():
    dealt = parse_cards(["4S", "TS", "AS", "5S", "2S", "KS"])
    deck = cards_besides(dealt, 1)
    for n, card in enumerate(dealt):
        deck.insert(6 + 2 * n, card)
    assert card_texts(simple(turn_in(Burn(2, {}, deck), 0)).cards) == ["2S", "TS", "AS"]


@pytest.mark.parametrize(
    ("held", "pile", "played"),
    [
        ("2S 9S 9H KS", "6S", ["9S", "9H"]),
        ("2S TS AS", "KS", ["AS"]),
        ("2S 2H TS 4S", "KS", ["2S"]),
    ],
)
def test_simple_keeps_specials_until_it_needs_one(held, pile, played):
    game = burn(held, "4H", pile=pile, voluntary_pickup=True)
    assert card_texts(simple(turn_in(game, 0)).cards) == played


@pytest.mark.parametrize("table", TABLES, ids=table_id)
def test_a_suggestion_is_always_legal_and_never_a_foul(table):
    for game, _ in random_moves(*table, seed=0, most=60):
        for you in game.waiting_for():
            turn = turn_in(game, you)
            move = suggest(game.name, game.rules, you, turn.view, turn.legal)
            assert move in turn.legal or move["do"] == "split"
            assert (move["do"] == "tap") == (game.realtime and game.contested())
            game.copy().apply(Move.from_json(move))


def test_strong_sees_that_a_high_card_wins_where_simple_loses():
    game = burn("5S KS", "/ 9H", pile="4S")
    game.trash = cards_besides(parse_cards(["5S", "KS", "9H", "4S"]), 1)
    assert card_texts(simple(turn_in(game, 0)).cards) == ["5S"]
    assert card_texts(strong(turn_in(game, 0)).cards) == ["KS"]


@pytest.mark.parametrize(("remembers", "do"), [(True, "tap"), (False, "flip")])
def test_strong_buries_to_reach_a_jack_that_it_remembers(remembers, do):
    mine, theirs = parse_cards(["5S", "JS"]), parse_cards(["6S", "4S", "JH"])
    game = Egyptian(2, {}, fresh_deck(1))
    game.stacks[0].clear(), game.stacks[1].clear()
    game.stacks[0] += mine
    game.stacks[1] += theirs + cards_besides(mine + theirs, 1)
    memory = Memory("egyptian", game.rules)
    moves = [(0, "flip"), (1, "flip"), (0, "flip"), (1, "flip"), (0, "collect"), (0, "flip")]
    for seq, (player, kind) in enumerate([*moves, (1, "flip")]):
        memory.see(seq, game.last(), game.view(0))
        game.apply(Move(player, kind))
    assert strong(turn_in(game, 0, memory if remembers else None, seq=7)).do == do


@pytest.mark.parametrize("table", [*TABLES, ("burn", 48, {})], ids=table_id)
def test_strong_plays_every_variant_from_its_view_alone(table):
    name, players, rules = table
    for seq, (game, _) in enumerate(random_moves(name, players, rules, seed=0, most=70)):
        you = next(iter(game.waiting_for()), None)
        if you is not None and seq % 20 == 0:
            game.copy().apply(strong(turn_in(game, you)))


def test_strong_repeats_its_games():
    plan = plan_of("burn", "strong", "simple", max_moves=14)
    assert run(plan).records == run(plan).records


@pytest.mark.parametrize(
    ("game", "better", "worse", "games", "wins"),
    [("burn", "simple", "random", 100, 70), ("egyptian", "strong", "simple", 8, 6)],
)
def test_the_better_strategy_wins(game, better, worse, games, wins):
    assert simulate(game, (better, worse), games=games)["strategies"][0]["wins"] >= wins
