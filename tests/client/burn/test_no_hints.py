"""Playing unaided: nothing is raised or marked, and Enter alone makes only a forced move."""

import pytest

from p2pcards.client.interaction.scene import Input, find_action
from p2pcards.client.interaction.typed_lines import type_line
from p2pcards.table.core.commands import MakeMove
from tests.cli.tables import Player, burn_with, deal, start_of, turn_of
from tests.client.buttons import Buttons
from tests.games.burn.test_game import burn
from tests.games.burn.test_own_rules import JUMPING


def unaided(game, **details):
    return Player(game, hints=False, **details)


def made(move):
    return move and " ".join([move["do"], *move.get("cards", ())])


@pytest.mark.parametrize(
    "game",
    [
        deal("burn"),
        deal("burn", two_hands=True),
        burn_with("4S 9H KS", pile="9C"),
        burn_with("4S KS", pile="9C"),
        burn_with(up="4S 9H KS", pile="9C"),
        burn_with(pile="9C"),
    ],
)
def test_nothing_is_raised_marked_or_named(game):
    player = unaided(game)
    table = player.client.scene(player.now).body.table
    assert [one for one in table.own.fan if one.chosen or one.playable is not None] == []
    assert table.effect is None
    assert not set(str(table.offer)) & set("♠♥♦♣")


@pytest.mark.parametrize(
    ("hand", "rules", "keys", "move"),
    [
        ("4S 9H KS", {}, ["enter", "enter"], None),
        ("4S KS", {}, ["enter"], "play KS"),
        ("4S 5S", {}, ["enter"], "pickup"),
        ("", {}, ["enter"], "blind"),
        ("4S KS", {"voluntary_pickup": True}, ["enter"], None),
        ("4S KS", {"voluntary_pickup": True}, ["x", "enter"], "pickup"),
        ("4S KS", {}, ["Q", "enter"], None),
        ("4S KS", {}, ["x", "enter"], None),
        ("4S KS", {}, ["k", "down", "enter"], None),
        ("4S 9H KS", {}, ["right", "enter"], "play 4S"),
        ("4S 9H KS", {}, ["left", "left", "enter"], "play 9H"),
        ("9S 9H 9D KS", {}, ["9", "9", "enter"], "play 9S 9H"),
        ("9S 9H 9D KS", {}, ["9", "up", "up", "down", " ", "enter"], "play 9S 9D"),
        ("9S 9S 9H 9D 9C", {"decks": 2}, [*"9999", "enter"], "play 9S 9H 9D 9C"),
    ],
)
def test_keys(hand, rules, keys, move):
    assert made(unaided(burn_with(hand, pile="9C", **rules)).sent(*keys)) == move


def test_touches_raise_cards_of_one_rank():
    game = burn_with("4S 9S 9H KS", pile="9C")
    phone = Buttons(start_of(game, hints=False), turn_of(game), way=Input.TOUCH)
    for at in "0321":
        phone.touch("point", at)
    phone.touch("move")
    assert [made(move) for _, move, _ in phone.calls.of(MakeMove)] == ["play 9S 9H"]


def test_laying_out_waits_for_the_players_own_three():
    player = unaided(deal("burn"))
    assert player.sent("enter", "enter", " ", "enter") is None
    assert len(player.sent("right", " ", "right", " ", "enter")["cards"]) == 3


def test_nothing_gives_a_chance_to_jump_in_away():
    can, cannot = (
        unaided(burn("KS", hand, pile="5S 5H", **JUMPING), you=1) for hand in ("5D 5C", "5D 6C")
    )
    for player in (can, cannot):
        assert "You can jump" not in player.look()
        assert find_action(player.client.scene(player.now).actions, "jump").refusal is None
    assert (made(can.sent("f")), cannot.sent("f")) == ("play 5D 5C", None)


@pytest.mark.parametrize(
    ("way", "hand", "moves"),
    [
        (Input.LINES, "9H KS", []),
        (Input.LINES, "4H KS", ["play KS"]),
        (Input.SCRIPT, "9H KS", ["play 9H"]),
    ],
)
def test_an_empty_line_is_offered_no_move_unless_it_comes_from_a_pipe(way, hand, moves):
    game = burn_with(hand, pile="9C")
    typist = Buttons(start_of(game, hints=False), turn_of(game), way=way)
    assert ("Enter: play" in " ".join(map(str, typist.scene.prompt))) == (way is Input.SCRIPT)
    type_line(typist.client, "", typist.now)
    assert [made(move) for _, move, _ in typist.calls.of(MakeMove)] == moves
