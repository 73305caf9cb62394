import random

import pytest

from p2pcards.client.naming import card_sign, rank_sign
from p2pcards.games.cards import RANKS, card_texts
from p2pcards.games.moves import Move
from tests.cli.tables import NAMES, Player, burn_with, deal, sound_move

BIG_HAND = " ".join(card_texts(card for card in range(52) if card % 3 or card == 0))
VARIANTS = [
    {},
    {"blind": 6},
    {"two_hands": True},
    {"two_hands": True, "blind": 6, "voluntary_pickup": True},
    {"decks": 3, "burn_across_plays": True, "burn_plays_again": True, "three_repeats_skip": False},
]


def played(player, *keys):
    return " ".join(player.sent(*keys, "enter")["cards"])


@pytest.mark.parametrize("rules", VARIANTS, ids=str)
def test_enter_alone_finishes_a_game(rules):
    player = Player(deal("burn", 2, seed=3, **rules))
    for _ in range(2000):
        if player.game.over:
            break
        yours = 0 in player.game.waiting_for()
        player.apply(player.sent("enter") if yours else sound_move(player.game))
    assert sorted(player.game.places) == [1, 2]


@pytest.mark.parametrize("rules", VARIANTS, ids=str)
def test_no_keys_lead_to_an_illegal_move(rules):
    rng, player = random.Random(1), Player(deal("burn", 2, **rules), size=(20, 5))
    keys = ["left", "right", "up", "down", " ", "x", *"1023456789tjQka"]
    made = 0
    while made < 60 and not player.game.over:
        if 0 not in player.game.waiting_for():
            player.play_on(1)
        elif move := player.sent(*rng.choices(keys, k=rng.randrange(6)), "enter"):
            player.apply(move)  # the engine raises for an illegal one
            made += 1
    assert made > 10


@pytest.mark.parametrize(
    ("pile", "rank", "words"),
    [
        ("", None, "play anything"),
        ("9C", "9", "play 9 or more"),
        ("7C", "7", "play under 7"),
        ("7C 3C", "7", "play under 7"),
        ("AD", "A", "play an ace"),
    ],
)
def test_what_must_be_beaten_is_said_in_words(pile, rank, words):
    assert f"Your turn: {words}" in Player(burn_with("2S 5S", pile=pile, rank=rank)).look()


def test_cards_that_fit_are_marked_without_colour():
    rows = Player(burn_with("4S 5S 9S KS AS", pile="9C")).look().splitlines()
    ranks, marks = rows[-6], rows[-3]
    assert [marks[ranks.index(rank) + 1] for rank in "45KA"] == [" ", " ", "•", "•"]
    assert marks[rows[-7].index("9") + 1] == "▲"


@pytest.mark.parametrize(
    ("keys", "cards"),
    [
        (["9"], "9S"),
        (["9", "9"], "9S 9H"),
        (["9", "9", "9"], "9S"),
        (["9", "up"], "9S 9H"),
        (["9", "up", "up", "down"], "9S"),
        (["9", " "], "9H"),
        (["1", "0"], "TS"),
        (["0"], "TS"),
        (["t", "T"], "TS TH"),
        (["Q"], "QS"),
        (["q", "Q"], "QS"),
        (["K"], "KS"),
        (["k", "right"], "9S 9H"),
        (["k", "left"], "QS"),
    ],
)
def test_choosing_by_rank_or_arrows(keys, cards):
    assert played(Player(burn_with("4S 9S 9H TS TH QS KS", pile="9C")), *keys) == cards


def test_a_rank_that_cannot_be_played_is_explained():
    player = Player(burn_with("4S KS", pile="9C"))
    assert "Your 4 does not fit" in player.press("4")
    assert "You have no 6" in player.press("6")
    assert "so you must play" in player.press("x")
    assert played(player, "k") == "KS"


def test_a_small_q_asks_about_leaving_and_points_to_the_queen():
    assert "Shift+q" in Player(burn_with("QS")).press("q")


def test_a_low_four_of_a_kind_is_offered_whole():
    assert played(Player(burn_with("4S 4H 4D 4C KS", pile="9C")), "4") == "4S 4H 4D 4C"


def test_four_from_several_decks_are_picked_to_have_every_suit():
    player = Player(burn_with("9S 9S 9H 9D 9C", decks=2))
    assert played(player, *"9999") == "9S 9H 9D 9C"


def test_with_nothing_that_fits_enter_takes_the_pile():
    player = Player(burn_with("4S", pile="9C"))
    assert "Nothing fits: take the pile" in player.look()
    assert player.sent("enter") == {"player": 0, "do": "pickup"}


def test_the_pile_may_be_taken_at_will_under_the_house_rule():
    player = Player(burn_with("KS", pile="9C", voluntary_pickup=True))
    assert "x take the pile" in player.look()
    assert player.sent("x", "enter")["do"] == "pickup"


@pytest.mark.parametrize(("keys", "index"), [([], 0), (["right"], 1), (["left"], 2), (["3"], 2)])
def test_choosing_a_face_down_card(keys, index):
    assert Player(burn_with()).sent(*keys, "enter")["index"] == index


@pytest.mark.parametrize(
    ("cards", "told"),
    [
        ({"hand": "8S 4S"}, "You played 8♠. That skipped Bo."),
        ({"hand": "TS 4S"}, "You played 10♠. The pile burned!"),
        ({"blind": "4S 2C"}, "You turned up 4♠, and had to take 2"),
        ({"blind": "KS"}, "You went out: 1st."),
    ],
)
def test_what_a_move_did_is_told(cards, told):
    player = Player(burn_with(pile="9C", **cards))
    assert told in player.apply(player.sent("enter"))


def dealt_to_ann(cards):
    """A deal for two in which player 0 holds these six cards."""
    spare = iter(["4D", "4C", "5D", "5C", "6D", "6C", "9D", "9C", "JD", "JC", "QD", "QC"])
    blind = [next(spare) for _ in range(6)]
    held = [card for mine in cards.split() for card in (mine, next(spare))]
    return deal("burn", top=" ".join(blind + held))


def test_laying_out_starts_from_the_best_cards_and_can_be_changed():
    player = Player(dealt_to_ann("4S TS 5S 2S 6S AS"))
    assert played(player) == "2S TS AS"
    assert played(player, "a", "5") == "2S 5S TS"
    assert played(player, " ", "left", "up") == "2S 4S TS"


def test_picks_outlast_another_players_laying_out():
    player = Player(dealt_to_ann("4S TS 5S 2S 6S AS"))
    player.press("a", "4")
    player.apply(player.game.legal(1)[0])
    assert played(player) == "2S 4S TS"


@pytest.mark.parametrize(("keys", "kept"), [(["4"], "4S"), (["2", "t"], "AS")])
def test_enter_mends_a_wrong_count_and_shows_it_before_sending(keys, kept):
    player = Player(dealt_to_ann("4S TS 5S 2S 6S AS"))
    assert player.sent(*keys, "enter") is None
    assert "3 of 3" in player.look()
    assert kept in played(player)


def test_the_raised_cards_of_a_split_go_to_the_right_hand():
    player = Player(deal("burn", two_hands=True), size=(60, 12))
    player.press(" ", "left", "left")
    player.sent("enter")
    raised = [token.split("]")[0] for token in player.look().replace("►", "[").split("[")[1:]]
    player.game.apply(Move.from_json(player.sent("enter")))
    right = [card_sign(card) for card in player.game.state()["hands"][0]["hand"]]
    assert right == [card for card in raised if len(card) <= 3]


def test_the_hand_that_is_due_is_named():
    player = Player(deal("burn", two_hands=True))
    assert "Your turn (right)" in player.play_on(6)
    while player.game.due != 2:
        player.play_on(1)
    assert "Your turn (left)" in player.look()


@pytest.mark.parametrize("size", [(80, 24), (50, 14), (20, 5)])
def test_every_rank_of_a_35_card_hand_can_be_seen_and_played(size):
    player = Player(burn_with(BIG_HAND, up="KS QS JS"), size=size)
    assert len(BIG_HAND.split()) == 35
    own_rows = "\n".join(player.look().splitlines()[-9:] if size[1] == 24 else [player.look()])
    for rank in RANKS:
        assert rank_sign(rank) in own_rows
        assert played(player, rank)[0] == rank


@pytest.mark.parametrize("players", [7, 10])
def test_a_large_party_is_shown_in_words_and_not_codes(players):
    player = Player(deal("burn", players))
    rows = player.play_on(60).splitlines()
    for name, hand in list(zip(NAMES, player.game.state()["hands"], strict=False))[1:]:
        y, x = next((y, row.index(f" {name} ")) for y, row in enumerate(rows) if f" {name} " in row)
        assert f"{len(hand['hand'])} in hand" in rows[y][x : x + 24]
        assert rows[y + 1][x : x + 24].split() == [*map(card_sign, hand["up"]), "3", "face", "down"]


@pytest.mark.parametrize("rules", VARIANTS[:4], ids=str)
def test_twelve_players_fit_with_their_counts_and_face_up_cards(rules):
    player = Player(deal("burn", 12, **rules))
    screen = player.play_on(60)
    assert "…" not in "".join(screen.splitlines()[1:8])
    for seat, name in enumerate(("You", *NAMES[1:])):
        entry = screen[screen.index(f" {name}   ") :][:40].replace("10", "T")
        for hand in player.game.state()["hands"][seat::12]:
            assert f"{len(hand['hand']):>2} ░{len(hand['blind'])}" in entry.replace("T ░", "10 ░")
            assert all(card[0] in entry for card in hand["up"])


def test_at_the_largest_table_the_player_due_is_in_view():
    player = Player(deal("burn", 48), names=[f"P{seat}" for seat in range(48)])
    screen = player.play_on(48 + 30)
    assert "more" in screen
    assert f"P{player.game.turn} " in "".join(screen.splitlines()[1:8])


def test_a_watcher_sees_no_hand_and_makes_no_move():
    player = Player(deal("burn"), you=None, watching=True)
    assert "Your hand" not in player.play_on(5)
    assert player.sent("enter", " ") is None
