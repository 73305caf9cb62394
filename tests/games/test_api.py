import doctest
import json
import subprocess
import sys

import pytest

import p2pcards

PROMISED = """BadRecord BadRules Game IllegalMove Memory Move Record Turn
batch_env env join new_game new_record new_turn read_record simulate strategy write_record"""


def test_the_exports_are_exactly_those_promised_and_each_is_documented():
    assert p2pcards.__all__ == dir(p2pcards) == PROMISED.split()
    for name in p2pcards.__all__:
        assert getattr(p2pcards, name).__name__ == name
        assert getattr(p2pcards, name).__doc__
    with pytest.raises(AttributeError):
        p2pcards.Burn  # noqa: B018


def test_the_package_loads_nothing_until_it_is_used_and_a_bot_needs_no_trio():
    code = """if True:
        import sys, p2pcards
        print([name for name in sys.modules if name.startswith("p2pcards")])
        for name in set(p2pcards.__all__) - {"join"}:
            getattr(p2pcards, name)
        print("trio" in sys.modules)"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.split() == ["['p2pcards']", "False"]


def test_the_packages_example_runs():
    assert doctest.testmod(p2pcards) == (0, 5)


def test_a_seed_gives_the_same_deal_in_every_release():
    assert p2pcards.new_game("egyptian", seed=1).state()["stacks"][0][:4] == [
        "5H",
        "7S",
        "8D",
        "4S",
    ]


@pytest.mark.parametrize("game", ["burn", "egyptian"])
def test_a_deck_is_dealt_as_it_is_however_it_is_written(game):
    record = p2pcards.new_record(game, ["Ann", "Bo", "Cy"], seed=4)
    texts = json.loads(record.text())["deck"]
    for deck in (texts, " ".join(texts).lower(), record.deck):
        assert p2pcards.new_game(game, 3, deck=deck).state() == record.start().state()


@pytest.mark.parametrize(
    ("deck", "why"),
    [([], "0 cards"), (["AS"] * 52, "0 of 2S"), (["1X"], "not a card"), (range(1, 53), "0 of 2S")],
)
def test_a_deck_that_is_not_whole_is_refused(deck, why):
    with pytest.raises(p2pcards.BadRules, match=why):
        p2pcards.new_game("burn", deck=deck)


def test_a_record_takes_a_dict_for_a_move_unless_it_is_a_note():
    lines = [{"player": 0, "do": "flip"}, {"note": "mine"}]
    record = p2pcards.new_record("egyptian", ["Ann", "Bo"]).with_moves(lines)
    assert record.lines == (p2pcards.Move(0, "flip"), {"note": "mine"})


def test_from_state_on_no_particular_game_says_what_to_write():
    game = p2pcards.new_game("burn")
    with pytest.raises(TypeError, match=r"game\.from_state"):
        p2pcards.Game.from_state(game.rules, game.state())
    assert game.from_state(game.rules, game.state()).state() == game.state()
