"""The settings by which a table plays a relative of Burn."""

from collections import Counter
from random import Random

import pytest

from p2pcards import BadRules, IllegalMove, Memory, Move, new_game
from p2pcards.games.burn.game import Burn
from p2pcards.games.burn.powers import POWER_KEYS
from p2pcards.games.cards import RANKS, card_texts, cards_besides, parse_cards
from tests.games.burn.test_game import burn, hand, listed, play, ranks_that_follow
from tests.games.cases import mixed_table
from tests.games.support import cards_in, random_moves

JUMPING = {"jump_in": True, "burn_across_plays": True}
NO_POWERS = dict.fromkeys(POWER_KEYS, "none")


def jump(player, cards):
    return Move(player, "play", tuple(parse_cards(cards.split())))


@pytest.mark.parametrize(
    ("pile", "rules", "follow"),
    [
        ("2S", NO_POWERS, RANKS),
        ("TS", NO_POWERS, "TJQKA"),
        ("AS KS", NO_POWERS | {"reset_card": "K"}, RANKS),
        ("5S", {"under_card": "5"}, "23458T"),
        ("2S", {"reset_card": "A", "under_card": "2"}, "238TA"),
        ("KS", {"reverse_card": "4"}, "23478TKA"),
        ("KS", {"reverse_card": "4", "specials_in_order": True}, "23TKA"),
        ("7S", {"specials_in_order": True}, "234567T"),
        ("7S JS", {"repeat_card": "J", "specials_in_order": True}, "234567TJ"),
    ],
)
def test_what_may_follow(pile, rules, follow):
    assert ranks_that_follow(pile, **rules) == follow


def test_in_order_four_of_a_kind_must_fit_too():
    game = burn("5S 5H 5D 5C", "4S", pile="KS", specials_in_order=True)
    assert listed(game) == ["pickup"]
    with pytest.raises(IllegalMove, match="play K or more, or 2/3/10"):
        play(game, "5S 5H 5D 5C")


def test_powers_go_with_their_new_ranks():
    rules = NO_POWERS | {"skip_card": "2", "repeat_card": "A", "burn_card": "4"}
    game = burn("2S 8S TS 4S", "KS", "AS KH", "KD", **rules)
    assert play(game, "2S").last()["skipped"] == [1]
    assert play(game, "AS").last()["skipped"] == [3]
    assert (play(game.copy(), "8S").turn, play(game.copy(), "TS").state()["rank"]) == (1, "T")
    assert play(game, "4S").last()["burned"]


@pytest.mark.parametrize(
    ("cards", "turn", "direction"), [("9S", 3, -1), ("9S 9H", 1, 1), ("9S 9H 9D 9C", 1, 1)]
)
def test_each_reverse_card_turns_the_ring_round_unless_they_burn(cards, turn, direction):
    game = play(burn("9S 9H 9D 9C 4S", "KS", "KH", "KD", reverse_card="9"), cards)
    assert (game.turn, game.state()["direction"]) == (turn, direction)


def test_a_repeat_does_not_reverse_again_and_skips_count_backward():
    game = burn("9S 4S", "KS 4H", "8S 4D", "3S 4C", reverse_card="9")
    assert play(game, "9S", "3S").turn == 2
    assert (play(game, "8S").last()["skipped"], game.turn) == ([1], 0)


@pytest.mark.parametrize(
    ("held", "starter"),
    [
        (("2S 3S 5S", "4S KS KH", "4H AS AH"), 1),
        (("2S 3S 7S", "8S TS 2H", "AS 3H 7H"), 2),
        (("2S 3S 7S", "8S TS 2H", "8H 3H 7H"), 0),
    ],
)
def test_the_earliest_holder_of_the_lowest_plain_card_starts(held, starter):
    ups = ("4D 4C 6S", "6H 6D 6C", "9S 9H 9D")
    hands = [parse_cards(f"{up} {own}".split()) for up, own in zip(ups, held, strict=True)]
    dealt = [card for round_ in zip(*hands, strict=True) for card in round_]
    rest = cards_besides(dealt, 1)
    game = Burn(3, {"lowest_starts": True}, rest[:9] + dealt + rest[9:])
    for player in (2, 0, 1):
        game.apply(Move(player, "arrange", tuple(hands[player][:3])))
    assert game.turn == starter


@pytest.mark.parametrize(
    ("cards", "taken"), [("/ 2S 9C 9H", "9H"), ("/ TS 8D 8H", "8H"), ("4S / 5S", None)]
)
def test_a_face_up_card_goes_with_the_pile(cards, taken):
    game = burn(cards, "4H", pile="KS", pickup_takes_up_card=True, voluntary_pickup=True)
    game.apply(Move(0, "pickup"))
    assert game.last().get("took_up") == taken
    assert set(hand(game, 0).split()) == {"KS", taken or "4S"}


@pytest.mark.parametrize(("again", "leader"), [(False, 3), (True, 2)])
def test_a_jump_is_an_ordinary_burn_by_the_jumpers_hand(again, leader):
    hands = "KS", "KH", "5D 5C 4S", "KD"
    game = burn(*hands, pile="5S 5H", stock="6S 6H 6D", burn_plays_again=again, **JUMPING)
    assert list(game.legal(2)) == [jump(2, "5D 5C")]
    game.apply(jump(2, "5D 5C"))
    assert game.last().items() >= {"jumped": True, "burned": True, "hand": 2}.items()
    assert (game.turn, hand(game, 2), game.pile) == (leader, "4S 6S 6H", [])


@pytest.mark.parametrize(
    ("held", "pile", "cards"),
    [
        ("5D 5C", "5S 5H", "5D"),
        ("5D 5C", "5S 3S 5H", "5D 5C"),
        ("9S 9H 9D 9C", "5S", "9S 9H 9D 9C"),
        ("9S 9H 9D 9C", "", "9S 9H 9D 9C"),
        ("4S / 5C", "5S 5H 5D", "5C"),
        ("/ / 5C", "5S 5H 5D", "5C"),
    ],
)
def test_no_other_play_out_of_turn_is_a_jump(held, pile, cards):
    game = burn("KS", held, pile=pile, **JUMPING)
    before = game.state()
    with pytest.raises(IllegalMove):
        game.apply(jump(1, cards))
    assert game.state() == before
    assert jump(1, cards) not in game.legal(1)


def test_the_last_jump_listed_has_every_card_even_from_the_table():
    game = burn("KS", "/ 5C 5S 5C", pile="5S 5H 5D", decks=2, **JUMPING)
    assert card_texts(game.legal(1)[-1].cards) == ["5S", "5C", "5C"]


def test_nothing_tells_a_seat_that_a_rival_could_jump():
    could, cannot = (burn("KS", held, "4S", pile="5S 5H 5D", **JUMPING) for held in ("5C", "6C"))
    assert (bool(could.legal(1)), bool(cannot.legal(1))) == (True, False)
    assert could.contested() is cannot.contested() is True
    for seat in (0, 2):
        assert (could.view(seat), could.legal(seat)) == (cannot.view(seat), cannot.legal(seat))


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ({"skip_card": "10"}, "skip_card and burn_card are both 10"),
        ({"jump_in": True}, "needs burn_across_plays"),
        (JUMPING | {"two_hands": True}, "cannot go with two_hands"),
        ({"skip_card": True}, "must be a rank"),
    ],
)
def test_settings_that_contradict_are_refused_with_the_cause(rules, why):
    with pytest.raises(BadRules, match=why):
        new_game("burn", rules=rules)


def test_in_a_lobby_a_rank_gives_up_its_power_for_a_new_one():
    assert Burn.with_rule({}, "reverse_card", "8") == {"reverse_card": "8", "skip_card": "none"}


def test_lobbies_that_meet_take_one_sides_powers_whole():
    theirs = {"skip_card": "J", "reverse_card": "8", "blind": 4}
    assert Burn.merged_rules({"under_card": "5"}, theirs) == {"under_card": "5", "blind": 4}
    assert Burn.merged_rules({"blind": 5}, theirs) == theirs | {"blind": 5}


def test_lobbies_that_meet_never_contradict_themselves():
    for seed in range(200):
        ours, theirs, rng = mixed_table("burn", seed)[1], {}, Random(seed)
        for setting in rng.sample(Burn.settings[1:], 4):
            theirs = Burn.with_rule(theirs, setting.key, rng.choice(setting.values()))
        for first, second in ((ours, theirs), (theirs, ours)):
            assert Burn.settle_rules(2, Burn.merged_rules(first, second)).items() >= first.items()


def fits(rank, pile, rules):
    """The rules' own words, with no table worked out ahead."""
    wild = ["reset_card", "repeat_card", "burn_card"]
    if not rules["specials_in_order"]:
        wild += ["under_card", "skip_card", "reverse_card"]
    beneath = [card[0] for card in pile if card[0] != rules["repeat_card"]]
    if not beneath or beneath[-1] == rules["reset_card"] or rank in map(rules.get, wild):
        return True
    rise = RANKS.index(rank) - RANKS.index(beneath[-1])
    return rise <= 0 if beneath[-1] == rules["under_card"] else rise >= 0


@pytest.mark.parametrize("seed", range(20))
def test_under_any_mix_the_plays_follow_the_rules_and_a_guess_agrees(seed):
    players, rules = mixed_table("burn", seed)
    memory, rng = Memory("burn", rules), Random(seed)
    for seq, (game, _) in enumerate(random_moves("burn", players, rules, seed, most=120)):
        state = game.state()
        memory.see(seq, game.last(), game.view(0))
        if game.turn is not None:
            due = state["hands"][state["due_hand"]]
            ranks = {card[0] for card in due["hand"] or due["up"]}
            singles = {RANKS[m.rank] for m in game.legal(game.turn) if len(m.cards) == 1}
            assert singles == {rank for rank in ranks if fits(rank, state["pile"], game.rules)}
        if seq % 10 == 0:
            guess = memory.guess(rng)
            assert guess.view(0) == game.view(0)
            assert Counter(cards_in(guess.state())) == Counter(cards_in(state))
