from itertools import cycle

import pytest

from p2pcards import IllegalMove, Move
from p2pcards.games.cards import JACK, fresh_deck
from p2pcards.games.egyptian.game import Egyptian


def egyptian(*stacks, moves="", **rules):
    """Moves are written as `f0` (player 0 flips), `t1` (taps) and `c0` (collects)."""
    state = Egyptian(len(stacks), {}, fresh_deck(1)).state()
    rules = Egyptian.settle_rules(len(stacks), rules)
    game = Egyptian.from_state(rules, state | {"stacks": [s.split() for s in stacks]})
    return make(game, moves)


def make(game, moves):
    for kind, player in moves.split():
        game.apply(Move(int(player), {"f": "flip", "t": "tap", "c": "collect"}[kind]))
    return game


def stacks(game):
    return [" ".join(stack) for stack in game.state()["stacks"]]


def test_all_cards_are_dealt_and_early_players_may_get_one_more():
    dealt = Egyptian(3, {}, fresh_deck(1)).state()["stacks"]
    assert [len(stack) for stack in dealt] == [18, 17, 17]
    assert dealt[1][:2] == ["2H", "3S"]


@pytest.mark.parametrize(("players", "decks"), [(2, 1), (6, 1), (7, 2), (13, 3)])
def test_there_is_a_deck_for_each_six_players(players, decks):
    assert Egyptian.settle_rules(players, {})["decks"] == decks


def test_the_turn_passes_to_the_next_who_holds_cards_even_yourself():
    game = egyptian("2S 3S 4S", "5S", "6S 7S", moves="f0 f1 f2 f0")
    assert game.turn == 2
    assert egyptian("2S 3S 4S", "5S", moves="f0 f1 f0").turn == 0
    with pytest.raises(IllegalMove, match="not your turn"):
        make(game, "f0")


@pytest.mark.parametrize(("royal", "price"), [("JS", 1), ("QS", 2), ("KS", 3), ("AS", 4)])
def test_a_royal_that_is_paid_in_full_is_collected_by_its_owner(royal, price):
    game = egyptian(royal + " 9S", "2S 3S 4S 5S 6S", "9H", moves="f0")
    assert game.state()["challenge"] == {"owner": 0, "owed": price}
    make(game, "f1 " * price)
    assert (game.turn, game.table_move()) == (None, Move(0, "collect"))
    for wrong in ("f1", "f0", "c1"):
        with pytest.raises(IllegalMove):
            make(game, wrong)
    assert make(game, "c0").turn == 0
    assert stacks(game)[0].split() == ["9S", royal, *["2S", "3S", "4S", "5S"][:price]]


def test_a_royal_among_the_payment_challenges_the_next_player():
    state = egyptian("AS 9S", "2S JS 3S", "9H", moves="f0 f1 f1").state()
    assert (state["turn"], state["challenge"]) == (2, {"owner": 1, "owed": 1})


@pytest.mark.parametrize("others", [[], ["9H 8H"]])
def test_when_the_payer_runs_out_the_royals_owner_collects(others):
    game = egyptian("AS 9S", "2S 3S", *others, moves="f0 f1 f1")
    assert game.table_move() == Move(0, "collect")
    assert make(game, "c0").places[1] == 2 + len(others)


def test_the_owner_collects_when_nobody_else_can_pay():
    assert egyptian("2S JS 3S", "5S", moves="f0 f1 f0").collector == 0


def test_a_royal_played_as_your_last_card_can_win_the_pile():
    game = egyptian("JS", "2S 3S", moves="f0 f1 c0")
    assert (stacks(game), game.over) == (["JS 2S", "3S"], False)


def test_with_no_cards_and_no_royal_the_last_to_turn_collects():
    assert egyptian("2S", "3S", moves="f0 f1 c1").places == [2, 1]


@pytest.mark.parametrize("tapper", [0, 1])
@pytest.mark.parametrize(
    ("first", "second", "flips", "pattern"),
    [("7S 2S", "7H 3S", "f0 f1", "double"), ("7S 7H 2S", "4S 3S", "f0 f1 f0", "sandwich")],
)
def test_anyone_may_tap_a_pattern_and_then_leads(tapper, first, second, flips, pattern):
    game = egyptian(first, second, moves=flips)
    assert game.contested()
    make(game, f"t{tapper}")
    assert (game.turn, game.pile, game.last()["pattern"]) == (tapper, [], pattern)


def test_a_tap_beats_a_collect():
    game = egyptian("QS 9S", "2S 2H 3S", moves="f0 f1 f1 t1")
    assert (stacks(game), game.table_move()) == (["9S", "3S QS 2S 2H"], None)


def test_burying_keeps_your_turn_and_pays_nothing():
    game = egyptian("JS 9S", "2S 3S 4S 5S", moves="f0 t1 t1")
    assert "foul" not in game.last()
    assert not game.overtook
    assert (game.turn, game.owed, game.state()["buried"]) == (1, 1, ["3S", "2S"])
    assert stacks(make(game, "f1 c0"))[0] == "9S 3S 2S JS 4S"


def test_you_cannot_bury_your_last_card():
    game = egyptian("2S", "3S")
    assert game.legal(0) == (Move(0, "flip"),)
    with pytest.raises(IllegalMove, match="last card"):
        make(game, "t0")


def test_a_foul_buries_even_your_last_card():
    game = egyptian("2S 4S", "3S", moves="t1")
    assert (game.last()["foul"], stacks(game)[1], game.turn) == (True, "", 0)


@pytest.mark.parametrize(
    ("stack", "foul_cards", "buried", "told"),
    [
        ("3S 5S 6S 8S", 1, ["3S"], {}),
        ("3S 5S 6S 8S", 3, ["6S", "5S", "3S"], {"lost": 3}),
        ("3S 5S", 3, ["5S", "3S"], {"lost": 2}),
        ("3S", 2, ["3S"], {}),
    ],
)
def test_a_foul_buries_its_cards_one_after_another(stack, foul_cards, buried, told):
    game = egyptian("2S 4S", stack, moves="t1", foul_cards=foul_cards)
    assert game.state()["buried"] == buried
    assert game.last() == {"player": 1, "do": "tap", "buried": True, "foul": True} | told
    assert game.state()["barred"] == []


def test_a_tap_on_your_own_turn_buries_one_whatever_a_foul_costs():
    assert egyptian("2S 4S 5S 6S", "3S", moves="t0", foul_cards=3).state()["buried"] == ["2S"]


def test_a_house_rules_pattern_is_raced_for_and_taken():
    game = egyptian("KS 2S", "QS 3S", moves="f0 f1", marriage=True)
    assert game.contested()
    assert make(game, "t1").last() == {"player": 1, "do": "tap", "pattern": "marriage", "took": 2}


def test_a_buried_card_is_not_the_bottom_one():
    game = egyptian("7S 2S 4S 2H", "9S 7H 3S", moves="t0 f0 f1 f0 f1", top_bottom=True)
    assert game.pattern() is None
    assert make(game, "f0").pattern() == "top_bottom"


def test_the_rules_have_every_setting():
    assert set(Egyptian.settle_rules(2, {})) == {setting.key for setting in Egyptian.settings}


def test_while_a_pile_waits_even_its_owner_fouls():
    game = egyptian("JS 9S", "2S 3S", moves="f0 f1 t0")
    assert (game.last()["foul"], game.collector) == (True, 0)


@pytest.mark.parametrize(
    ("stack", "moves"), [("7S 7H 2S", "t0 f0"), ("7S 4S 2S", "t0 f0 f1"), ("JS 4S 2S", "t0 f0")]
)
def test_a_buried_card_makes_no_pattern_and_no_challenge(stack, moves):
    game = egyptian(stack, "7D 3S", moves=moves)
    assert (game.pattern(), game.owner) == (None, None)


def test_a_foul_with_no_card_to_pay_misses_the_next_card():
    game = egyptian("2S 4S 4H 9S", "3S", "4D 9H 9D", moves="f0 f1 f2 t1 f0")
    assert (game.contested(), game.legal(1), game.state()["barred"]) == (True, (), [1])
    with pytest.raises(IllegalMove, match="miss"):
        make(game, "t1")
    assert make(game, "f2").legal(1) == (Move(1, "tap"),)


def test_a_player_with_no_cards_may_tap_back_in():
    game = egyptian("2S 4S 9S", "3S", "4D 9H", moves="f0 f1 f2 f0 t1")
    assert (game.places, stacks(game)[1]) == ([None] * 3, "2S 3S 4D 4S")


def test_players_who_go_out_together_share_a_place():
    game = egyptian("2S 9S", "3S", "4S", "4H 9H", moves="f0 f1 f2 f3 t0")
    assert game.places == [None, 3, 3, None]
    with pytest.raises(IllegalMove):
        make(game, "t1")


def test_a_stop_ranks_by_most_cards_and_the_pile_counts_for_nobody():
    game = egyptian("AS 3S", "4S 5S", "6S 7S", moves="f0")
    game.apply(Move(None, "stop"))
    assert (game.places, game.turn) == ([3, 1, 1], None)


def beggar_my_neighbour(first, second):
    """Yields the game after each move of two players who never tap."""
    plain = cycle(range(4 * JACK))
    royals = {rank: cycle(range(4 * n, 4 * n + 4)) for n, rank in enumerate("JQKA", JACK)}
    deck = [
        next(royals.get(rank, plain)) for pair in zip(first, second, strict=True) for rank in pair
    ]
    game = Egyptian(2, {}, deck)
    while game.turn is None or game.stacks[1 - game.turn] or game.owner is not None:
        game.apply(game.table_move() or Move(game.turn, "flip"))
        yield game
        if game.over:
            return


# Record deals by Paulhus (1999), Nessler (2022) and Casella (2024), as listed by the project
# matthewmayer/beggarmypython.
@pytest.mark.parametrize(
    ("first", "second", "flips", "collects"),
    [
        ("------------KAQ----J------", "-JQQK---K----JK--QA-A-JA--", 4791, 670),
        ("---AJ--Q---------QAKQJJ-QK", "-----A----KJ-K--------A---", 8344, 1164),
    ],
)
def test_published_deals_take_their_published_lengths(first, second, flips, collects):
    made = [game.last()["do"] for game in beggar_my_neighbour(first, second)]
    assert (made.count("flip"), made.count("collect")) == (flips, collects)


def test_the_published_endless_deal_comes_round_again():
    seen = set()
    for game in beggar_my_neighbour("---K---Q-KQAJ-----AAJ--J--", "----------Q----KQ-J-----KA"):
        if not game.pile:
            royals = [[max(card >> 2, JACK - 1) for card in stack] for stack in game.stacks]
            if (position := repr((game.turn, royals))) in seen:
                break
            seen.add(position)
    assert not game.over
    assert all(game.stacks)


@pytest.mark.parametrize(("stack", "left"), [("2S 3S 4S 5S 6S", "5S 6S"), ("2S 3S 4S", "4S")])
def test_without_self_taps_one_is_a_foul_that_spares_the_last_card(stack, left):
    game = egyptian(stack, "9S", moves="t0", self_tap=False, foul_cards=3)
    assert (stacks(game)[0], game.turn, game.last()["foul"]) == (left, 0, True)
    with pytest.raises(IllegalMove, match="last card"):
        egyptian("2S", "9S", moves="t0", self_tap=False)


def test_staying_in_a_player_taps_back_in_after_a_pile_has_gone():
    game = egyptian("5S 6S 6H", "5H", "4S 4H", moves="f0 f1 t2 f2 f0 f2 t1", stay_in=True)
    assert (game.places, stacks(game)[1]) == ([None] * 3, "4S 6S 4H")


def test_staying_in_those_with_no_cards_are_placed_by_when_they_ran_out():
    game = egyptian("5S 6S", "5H", "6H 7S", "6D", moves="f0 f1 t2 f2 f3 t2", stay_in=True)
    assert make(game, "f2 f0").places == [None] * 4
    stopped = game.copy()
    stopped.apply(Move(None, "stop"))
    assert stopped.places == [2, 4, 1, 3]
    assert make(game, "f2 f2 t2").places == [2, 4, 1, 3]
