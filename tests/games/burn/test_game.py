import pytest

from p2pcards import BadRules, IllegalMove, Move, new_game
from p2pcards.games.burn.game import Burn
from p2pcards.games.cards import RANKS, card_texts, fresh_deck, parse_cards

STOP = Move(None, "stop")


def burn(*hands, pile="", stock="", players=None, **rules):
    """Each hand is "held / face up / face down". Player 0 is due."""
    players = players or len(hands)
    parts = [[part.split() for part in (hand + "//").split("/")] for hand in hands]
    settled = Burn.settle_rules(players, rules)
    ranks = [card[0] for card in pile.split() if card[0] != settled["repeat_card"]]
    state = {
        "over": False,
        "places": [None] * players,
        "turn": 0,
        "due_hand": 0,
        "pile": pile.split(),
        "rank": ranks[-1] if ranks and ranks[-1] != settled["reset_card"] else None,
        "stock": stock.split(),
        "trash": [],
        "hands": [
            {"player": at % players, "hand": part[0], "up": part[1], "blind": part[2]}
            for at, part in enumerate(parts)
        ],
        "laying_out": [],
        "splitting": [],
    }
    return Burn.from_state(settled, state)


def play(game, *plays):
    for cards in plays:
        game.apply(Move(game.turn, "play", tuple(parse_cards(cards.split()))))
    return game


def listed(game):
    return [" ".join(card_texts(move.cards)) or move.do for move in game.legal(game.turn)]


def ranks_that_follow(pile, **rules):
    every_rank = " ".join(rank + "C" for rank in RANKS)
    return "".join(cards[0] for cards in listed(burn(every_rank, "AH", pile=pile, **rules)))


def hand(game, at, key="hand"):
    return " ".join(game.state()["hands"][at][key])


def test_cards_are_dealt_one_at_a_time_face_down_first():
    game = Burn(2, {}, fresh_deck(1))
    assert [hand(game, at, "blind") for at in (0, 1)] == ["2S 2D 3S", "2H 2C 3H"]
    assert hand(game, 0) == "3D 4S 4D 5S 5D 6S"
    assert game.state()["stock"][:2] == ["6D", "6C"]


@pytest.mark.parametrize("blind", [3, 4, 5, 6])
def test_everyone_lays_as_many_face_up_as_lie_face_down_in_any_order(blind):
    game = new_game("burn", 3, {"blind": blind}, seed=0)
    for player in (2, 0, 1):
        assert game.turn is None
        assert player in game.waiting_for()
        game.apply(game.legal(player)[-1])
        assert not game.overtook
        assert not game.legal(player) or game.turn == player
    assert game.turn == 0
    sizes = {tuple(len(h[key]) for key in ("hand", "up", "blind")) for h in game.state()["hands"]}
    assert sizes == {(3, blind, blind)}


@pytest.mark.parametrize("cards", ["3D 4S", "3D 4S 4D 5S", "3D 4S AS", "3D 3D 4S"])
def test_laying_out_takes_the_right_number_of_your_own_cards(cards):
    with pytest.raises(IllegalMove):
        Burn(2, {}, fresh_deck(1)).apply(Move(0, "arrange", tuple(parse_cards(cards.split()))))


@pytest.mark.parametrize(
    ("players", "rules", "decks"),
    [(5, {}, 1), (6, {}, 2), (4, {"blind": 6}, 2), (2, {"two_hands": True}, 2), (12, {}, 3)],
)
def test_the_fewest_decks_that_cover_the_deal_are_used(players, rules, decks):
    assert Burn.settle_rules(players, rules)["decks"] == decks


@pytest.mark.parametrize(
    ("players", "rules", "needed"),
    [(9, {}, 2), (4, {"blind": 6}, 2), (2, {"two_hands": True}, 2), (30, {}, 6)],
)
def test_too_few_decks_are_refused_with_the_number_needed(players, rules, needed):
    with pytest.raises(BadRules, match=f"need {needed} decks"):
        Burn.settle_rules(players, rules | {"decks": 1})


@pytest.mark.parametrize(
    ("pile", "following"),
    [
        ("", RANKS),
        ("4S", RANKS),
        ("6S", "23678 9TJQKA"),
        ("QS", "2378TQKA"),
        ("AS", "2378TA"),
        ("AS 2S", RANKS),
        ("7S", "2345678T"),
        ("7S 5S", "235678 9TJQKA"),
        ("8S", "2378 9TJQKA"),
        ("KS 3S 3H", "2378TKA"),
        ("7S 3S", "2345678T"),
        ("3S", RANKS),
    ],
)
def test_what_may_follow(pile, following):
    played = burn(pile + " 4D", pile + " 4D")
    for card in pile.split():
        play(played, card)
    assert played.rank == burn("AH", "AD", pile=pile).rank
    assert ranks_that_follow(pile) == following.replace(" ", "")


@pytest.mark.parametrize(
    ("cards", "why"),
    [
        ("5S", "too low"),
        ("KS KH", "no KH"),
        ("KS AS", "one rank"),
        ("", "one rank"),
        ("AH", "no AH"),
    ],
)
def test_a_wrong_play_says_why(cards, why):
    with pytest.raises(IllegalMove, match=why):
        play(burn("5S KS AS / AH", "4S", pile="9S"), cards)


def test_nobody_plays_out_of_turn():
    with pytest.raises(IllegalMove, match="not your turn"):
        burn("5S", "4S").apply(Move(1, "play", tuple(parse_cards(["4S"]))))


def test_every_choice_of_one_rank_is_listed_fewest_first():
    assert listed(burn("5S 5H 5D", "4S")) == [
        "5S",
        "5H",
        "5D",
        "5S 5H",
        "5S 5D",
        "5H 5D",
        "5S 5H 5D",
    ]


def test_many_decks_list_each_count_with_and_without_a_burn():
    game = burn("5S 5H 5D 5C " * 3, "4S", decks=3)
    kinds = {(len(move.cards), move.all_suits) for move in game.legal(0)}
    assert kinds == {(n, False) for n in range(1, 10)} | {(n, True) for n in range(4, 13)}
    assert play(game, "5C 5C 5D").turn == 1


def test_cards_lie_in_the_order_laid():
    assert play(burn("5S 5H 9S", "4S"), "5H 5S").state()["pile"] == ["5H", "5S"]


@pytest.mark.parametrize(
    ("players", "cards", "turn"),
    [(2, "8S", 0), (2, "8S 8H", 1), (3, "8S", 2), (3, "8S 8H", 0), (3, "8S 8H 8D", 1)],
)
def test_each_eight_skips_a_hand(players, cards, turn):
    assert play(burn("8S 8H 8D 4S", *["5S"] * (players - 1)), cards).turn == turn


def test_a_hand_that_goes_out_on_eights_is_not_counted_among_those_skipped():
    assert play(burn("8S 8H", "5S", "5H"), "8S 8H").turn == 1


@pytest.mark.parametrize(("rule", "turn"), [(True, 2), (False, 1)])
def test_threes_on_an_eight_skip_one_hand_in_all(rule, turn):
    game = burn("3S 3H 4S", "5S", "5H", "5D", pile="8S 3D", three_repeats_skip=rule)
    assert play(game, "3S 3H").turn == turn


@pytest.mark.parametrize("cards", ["TS", "TS TH", "4S 4H 4D 4C", "8S 8H 8D 8C", "3S 3H 3D 3C"])
@pytest.mark.parametrize(("again", "turn"), [(False, 1), (True, 0)])
def test_a_ten_or_four_of_a_kind_burns_any_pile(cards, again, turn):
    game = burn(cards + " 5S", "6S", "6H", pile="AS", burn_plays_again=again)
    assert cards in listed(game)
    state = play(game, cards).state()
    assert (state["pile"], state["rank"], state["turn"]) == ([], None, turn)
    assert state["trash"] == ["AS", *cards.split()]


def test_a_hand_that_goes_out_on_a_burn_does_not_lead():
    assert play(burn("TS", "5S", "5H", burn_plays_again=True), "TS").turn == 1


def test_four_cards_without_all_suits_are_an_ordinary_play():
    assert listed(burn("5S 5S 5H 5D", "4S", pile="KS", decks=2)) == ["pickup"]
    assert len(play(burn("5S 5S 5H 5D 9S", "4S", decks=2), "5S 5S 5H 5D").pile) == 4


@pytest.mark.parametrize(
    ("rule", "pile", "burns"),
    [(True, "5S 5H", True), (False, "5S 5H", False), (True, "5S 3S 5H", False)],
)
def test_four_of_a_kind_may_build_up_in_an_unbroken_run(rule, pile, burns):
    game = play(burn("5D 5C 9S", "4S", pile=pile, burn_across_plays=rule), "5D 5C")
    assert (not game.pile) == burns


@pytest.mark.parametrize(
    ("held", "stock", "after"),
    [
        ("5S 5H 9S", "JS QS KS", "9S JS QS"),
        ("5S 5H 9S", "JS", "9S JS"),
        ("5S 5H 9S 9H 9D", "JS", "9S 9H 9D"),
    ],
)
def test_you_draw_back_up_to_three_while_the_stock_lasts(held, stock, after):
    assert hand(play(burn(held, "4S", stock=stock), "5S 5H"), 0) == after


def test_with_no_play_you_take_the_pile_and_the_next_hand_leads():
    game = burn("5S / AS", "4S", pile="9S KS")
    assert listed(game) == ["pickup"]
    game.apply(Move(0, "pickup"))
    assert (hand(game, 0), hand(game, 0, "up"), game.turn) == ("5S 9S KS", "AS", 1)
    assert listed(game) == ["4S"]


def test_you_must_play_if_you_can_unless_the_house_allows_a_pickup():
    with pytest.raises(IllegalMove, match="must play"):
        burn("KS", "4S", pile="9S").apply(Move(0, "pickup"))
    assert listed(burn("KS", "4S", pile="9S", voluntary_pickup=True)) == ["KS", "pickup"]
    with pytest.raises(IllegalMove, match="no pile"):
        burn("KS", "4S", voluntary_pickup=True).apply(Move(0, "pickup"))


def test_a_play_comes_from_one_place():
    with pytest.raises(IllegalMove):
        play(burn("5S / 5H", "4S"), "5S 5H")
    assert listed(burn("/ 5H / AS", "4S")) == ["5H"]


def test_face_up_cards_stay_when_you_take_the_pile():
    game = burn("/ 5S 6S", "4S", pile="KS")
    game.apply(Move(0, "pickup"))
    assert (hand(game, 0), hand(game, 0, "up")) == ("KS", "5S 6S")


def test_a_face_down_card_that_fits_takes_effect():
    game = burn("// 4S 8S 5S", "4H", pile="KS")
    game.apply(Move(0, "blind", index=1))
    assert (game.turn, hand(game, 0, "blind"), game.last()["card"]) == (0, "4S 5S", "8S")


def test_a_face_down_card_that_does_not_fit_comes_with_the_pile():
    game = burn("// 4S", "4H", pile="KS")
    game.apply(Move(0, "blind"))
    assert (game.turn, hand(game, 0), game.over) == (1, "4S KS", False)


def test_there_is_no_pickup_in_place_of_a_face_down_card_which_comes_last():
    with pytest.raises(IllegalMove, match="turn one"):
        burn("// 4S", "4H", pile="KS", voluntary_pickup=True).apply(Move(0, "pickup"))
    with pytest.raises(IllegalMove, match="come last"):
        burn("/ 5S / 4S", "4H").apply(Move(0, "blind"))


def test_the_others_play_on_for_places():
    game = play(burn("2S", "5S 9S", "6S"), "2S")
    assert (game.places, game.over) == ([1, None, None], False)
    assert (play(game, "5S", "6S").places, game.over, game.turn) == ([1, 3, 2], True, None)


def test_a_stop_ranks_by_fewest_cards_and_equals_share_the_better_place():
    game = play(burn("2S", "5S / 6S / 7S", "9S 9H", "/ JS / JH"), "2S")
    game.apply(STOP)
    assert (game.places, game.state()["pile"]) == ([1, 4, 2, 2], ["2S"])


def test_two_hands_are_split_then_laid_out_right_first():
    game = Burn(2, {"two_hands": True}, fresh_deck(2))
    dealt = (hand(game, 1) + " " + hand(game, 3)).split()
    with pytest.raises(IllegalMove, match="split"):
        game.apply(Move(1, "arrange", tuple(parse_cards(dealt[:3]))))
    for right in [(0, 1, 2), (0, 0, 1, 2, 3, 4), (0, 1, 2, 3, 4, 12)]:
        with pytest.raises(IllegalMove, match="Choose 6"):
            game.apply(Move(1, "split", right=right))
    game.apply(Move(1, "split", right=(0, 1, 2, 9, 10, 11)))
    assert sorted(hand(game, 1).split()) == sorted(dealt[:3] + dealt[9:])
    game.apply(game.legal(1)[0])
    assert (len(hand(game, 1, "up").split()), hand(game, 3, "up")) == (3, "")


def test_two_hands_take_turns_and_a_player_finishes_with_both():
    game = burn("4S", "5S JS AS", "6S QS", "9S KS", players=2, two_hands=True)
    due = []
    for card in ["4S", "5S", "6S", "9S", "JS", "QS"]:
        assert game.places == [None, None]
        due.append(game.state()["due_hand"])
        play(game, card)
    assert due == [0, 1, 2, 3, 1, 2]
    assert game.places == [1, 2]
