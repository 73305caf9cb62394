from collections import Counter
from random import Random

import pytest

from p2pcards import Memory, Move, new_game
from p2pcards.games.burn.game import Burn
from p2pcards.games.cards import cards_besides, parse_cards
from tests.games.support import TABLES, cards_in, random_moves, table_id


def follow(table, seed, you, skipping=0.0, most=150):
    """Yields the game and the seat's memory after each move that the seat is shown."""
    memory, rng = None, Random(seed)
    for seq, (game, _) in enumerate(random_moves(*table, seed, most)):
        memory = memory or Memory(game.name, game.rules)
        if rng.random() >= skipping:
            memory.see(seq, game.last(), game.view(you))
            yield game, memory


@pytest.mark.parametrize("skipping", [0.0, 0.1])
@pytest.mark.parametrize("table", TABLES, ids=table_id)
def test_a_guess_has_the_seats_view_its_moves_and_whole_decks(table, skipping):
    rng = Random(0)
    for game, memory in follow(table, 1, you=1, skipping=skipping):
        guess = memory.guess(rng)
        assert guess.view(1) == game.view(1)
        assert list(guess.legal(1)) == list(game.legal(1))
        assert Counter(cards_in(guess.state())) == Counter(cards_in(game.state()))


@pytest.mark.parametrize("seed", range(4))
def test_cards_seen_picked_up_are_known_and_a_pickup_shows_that_nothing_fitted(seed):
    rng, seen, pile, could_follow, pickups = Random(0), set(), [], set(), 0
    for game, memory in follow(("burn", 2, {}), seed, you=0):
        last, state = game.last() or {}, game.state()
        guessed = set(memory.guess(rng).state()["hands"][1]["hand"])
        if last.get("player") == 1:
            seen -= set(last.get("cards", []))
            if "took" in last:
                seen |= {*pile, last.get("card", pile[0])}
            if last["do"] == "pickup":
                pickups += 1
                assert not {card[0] for card in guessed - seen} & could_follow
        assert guessed >= seen
        pile, rank = state["pile"], state["rank"] or "2"
        could_follow = set("2378T" + ("456" if rank == "7" else "23456789TJQKA".split(rank)[1]))
    assert pickups


def test_unseen_cards_are_spread_evenly():
    deck = parse_cards(["AS"])
    game = Burn(2, {}, deck + cards_besides(deck, 1))
    memory, rng = Memory("burn", game.rules), Random(0)
    memory.see(0, None, game.view(0))
    hands = [memory.guess(rng).state()["hands"][1]["hand"] for _ in range(1000)]
    assert sum("AS" in hand for hand in hands) == pytest.approx(1000 * 6 / 46, abs=35)


@pytest.mark.parametrize("rules", [{}, {"foul_cards": 3}])
def test_every_card_once_turned_is_known_wherever_it_goes(rules):
    rng, turned = Random(0), set()
    for game, memory in follow(("egyptian", 3, rules), 2, you=0):
        turned |= set(game.state()["pile"])
        pairs = zip(cards_in(game.state()), cards_in(memory.guess(rng).state()), strict=True)
        assert all(true == guessed for true, guessed in pairs if true in turned)
    assert len(turned) > 30


def test_a_view_seen_twice_is_taken_in_once():
    game = new_game("egyptian", seed=0)
    memory = Memory("egyptian", game.rules)
    memory.see(0, None, game.view(0))
    game.apply(Move(0, "flip"))
    for _ in range(2):
        memory.see(1, game.last(), game.view(0))
    assert memory.guess(Random(0)).view(0) == game.view(0)


@pytest.mark.parametrize(("name", "players"), [("burn", 2), ("burn", 7), ("egyptian", 7)])
def test_settings_that_are_left_out_have_the_tables_defaults(name, players):
    game, memory = new_game(name, players, seed=0), Memory(name, {})
    memory.see(0, None, game.view(0))
    guess = memory.guess(Random(0))
    assert (guess.rules, guess.view(0)) == (game.rules, game.view(0))
