"""The numbers mean what docs/learning.md says."""

from p2pcards import new_game
from p2pcards.bots.burn.encoding import BurnEncoding
from p2pcards.bots.egyptian.encoding import EgyptianEncoding
from p2pcards.games.cards import RANKS


def position(name, rules=None, **parts):
    game = new_game(name, rules=rules, seed=0)
    return game.from_state(game.rules, game.state() | parts)


def burn(held, pile="", rank=None, rules=None):
    hands = [
        {"player": 0, "hand": ["9C", "9D"], "up": ["AS"], "blind": ["2C"]},
        {"player": 1, "hand": held.split(), "up": ["KS", "KH"], "blind": ["2D", "2H"]},
    ]
    due = {"turn": 1, "due_hand": 1, "laying_out": [], "stock": ["6C"] * 7, "trash": ["TS"]}
    game = position("burn", rules, hands=hands, pile=pile.split(), rank=rank, **due)
    return game, BurnEncoding(2, game.rules)


def counts(ranks):
    return [ranks.count(rank) for rank in RANKS]


def plays(game, encoding):
    choices = encoding.choices(game, 1, ())
    return {action: " ".join(move.to_json()["cards"]) for action, move in choices.items()}


def test_burns_observation():
    game, encoding = burn("4S QS QH", pile="3C 5S 3S 3H", rank="5")
    assert list(encoding.observe(game, 1, ())) == [
        *(*counts(""), *counts("3533"), *counts("33"), *counts("T"), *counts("5"), 7, 0, 0),
        *counts("4QQ"),
        *(*counts("KK"), 3, 2),
        *(*counts("A"), 2, 1),
    ]


def test_burns_actions():
    game, encoding = burn("4S QS QH", pile="5S", rank="5")
    assert (encoding.actions, plays(game, encoding)) == (67, {25: "QH", 38: "QS QH"})
    game, encoding = burn("4S", pile="5S", rank="5")
    assert encoding.choices(game, 1, ())[13].do == "pickup"


def test_with_more_decks_a_play_that_burns_has_an_action_of_its_own():
    game, encoding = burn("4S 4S 4H 4D 4C", rules={"decks": 2})
    four_fours = 15 + 13 * 3 + 2
    assert plays(game, encoding)[four_fours].count("4S") == 2
    assert plays(game, encoding)[four_fours + 52 * 2] == "4S 4H 4D 4C"
    game, encoding = burn("4S 4C", "4S 4H 4D", "4", {"decks": 2, "burn_across_plays": True})
    assert plays(game, encoding) == {17: "4S", 17 + 104: "4C", 30 + 104: "4S 4C"}


def test_a_seat_that_lays_out_second_does_not_see_what_the_first_laid():
    seen = set()
    for choice in range(20):
        game = new_game("burn", seed=0)
        game.apply(game.legal(0)[choice])
        seen.add(bytes(BurnEncoding(2, game.rules).observe(game, 1, ())))
    assert len(seen) == 1


def test_egyptian_worlds_observation():
    game = position(
        "egyptian",
        pile=["2S", "9S", "9H", "KS", "4S"],
        buried=["5S"],
        stacks=[["6S"] * 4, ["7S"] * 9],
        challenge={"owner": 0, "owed": 2},
        turn=1,
    )
    assert list(EgyptianEncoding(2, game.rules).observe(game, 1, ())) == [
        *(*counts("4"), *counts("K"), *counts("9"), *counts("2"), *counts("299K4"), 1, 2),
        *(9, 1, 0, 0),
        *(4, 0, 1, 0),
    ]


def test_a_jump_has_its_plays_action_and_waiting_has_a_new_one():
    game, encoding = burn("4S", "9S 9H", "9", {"jump_in": True, "burn_across_plays": True})
    jumps = encoding.reactions(game, 0)
    assert (encoding.actions, list(jumps), jumps[67]) == (68, [15 + 13 + 7, 67], None)
    assert encoding.reactions(game, 1) == {}
    assert [encoding.observe(game, seat, ())[111] for seat in (0, 1)] == [1, 0]


def test_the_ring_is_seen_in_the_direction_of_play():
    game = new_game("burn", 3, {"reverse_card": "9"}, seed=0)
    for player in range(3):
        game.apply(game.legal(player)[0])
    encoding = BurnEncoding(3, game.rules)
    turned = game.from_state(game.rules, game.state() | {"direction": -1})
    onward, back = (encoding.observe(each, 0, ()) for each in (game, turned))
    assert back == onward[:96] + onward[111:] + onward[96:111] != onward
