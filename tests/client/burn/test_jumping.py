"""Jumping in, as its player sees it and does it."""

import pytest
from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.interaction.scene import Input, find_action
from p2pcards.client.interaction.typed_lines import type_line
from p2pcards.games.moves import Move
from p2pcards.table.core import commands, events
from tests.cli.tables import Player, burn_with, start_of, turn_of
from tests.client.buttons import Buttons

JUMP = {"player": 0, "do": "play", "cards": ["4S", "4H"]}


def with_two_fours(pile="4D 4C", *, is_due=False):
    game = burn_with("4S 4H 9C", pile=pile, jump_in=True, burn_across_plays=True)
    due = 0 if is_due else 1
    return type(game).from_state(game.rules, game.state() | {"turn": due, "due_hand": due})


def seated(game, way=Input.KEYS, **options):
    return Buttons(start_of(game, **options), turn_of(game), way=way)


def moves(buttons):
    return [move for _, move, _ in buttons.calls.of(commands.MakeMove)]


@pytest.mark.parametrize("size", [(80, 24), (40, 8)])
def test_the_screen_calls_the_jump_and_only_its_own_key_makes_it(size):
    player = Player(with_two_fours(), size=size)
    assert "You can jump in with 4♠ 4♥!" in player.look()
    assert "f jump in" in player.look().replace(":", "")
    assert player.sent("enter", " ", "4", "enter") is None
    assert player.sent("f") == JUMP


@pytest.mark.parametrize(
    ("game", "why"),
    [(with_two_fours("4C"), "cannot complete"), (with_two_fours(is_due=True), "your turn")],
)
def test_with_no_jump_its_key_moves_nothing_and_says_why(game, why):
    player = Player(game)
    assert player.sent("f") is None
    assert why in str(player.client.on_screen.notes[-1].words)


def test_a_table_without_the_rule_offers_no_jump():
    assert find_action(seated(burn_with("4S 4H", pile="4D 4C")).scene.actions, "jump") is None


@pytest.mark.parametrize("is_due", [False, True])
def test_neither_side_of_the_race_waits_for_the_slip_guard(is_due):
    buttons = seated(with_two_fours(is_due=is_due), Input.TOUCH)
    buttons.touch("move" if is_due else "jump", after_s=0.01)
    assert len(moves(buttons)) == 1


def test_a_held_key_never_jumps():
    player, before = Player(with_two_fours("4C")), with_two_fours()
    for repeat in range(60):
        if repeat == 10:
            player.hear(turn_of(before, 1))
        player.now += 0.03
        assert player.sent("f") is None
    player.now += 0.5
    assert player.sent("f") == JUMP


def test_one_who_types_is_told_of_the_jump_and_an_empty_line_does_not_make_it():
    game = with_two_fours("4D")
    buttons = seated(game, Input.LINES)
    game.apply(Move.from_json({"player": 1, "do": "play", "cards": ["4C"]}))
    turn = replace(turn_of(with_two_fours(), 1), last=game.last())
    *_, call = buttons.client.hear(turn, buttons.now)
    assert str(call.words).endswith("Type f to jump in.")
    assert not buttons.scene.prompt
    type_line(buttons.client, "", buttons.now)
    assert not moves(buttons)
    type_line(buttons.client, "f", buttons.now)
    assert moves(buttons) == [JUMP]


def test_the_loser_is_told_and_the_moves_so_far_are_not():
    buttons = seated(with_two_fours())
    why = Words("Too late: the game had moved on.")
    scene = buttons.hear(events.MoveRefused(0, None, 0, JUMP, late=True, why=why))
    assert [note.words for note in scene.notes] == [why]
    assert not scene.body.log


def test_practice_does_not_take_a_pile_for_a_pattern():
    assert seated(with_two_fours("4C"), practice=True).scene.body.practice_call is None
