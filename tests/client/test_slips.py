"""No move that nobody chose: second touches, repeated keys, and what is offered but cannot act."""

import pytest
from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.interaction.scene import Input, find_action
from p2pcards.games.moves import Move
from p2pcards.table.core import commands, events
from p2pcards_protocol.lobby import Options
from tests.cli.tables import burn_with, deal, end_of, lobby_of, start_of, turn_of
from tests.client.buttons import Buttons, playing

DOUBLE_S = 0.2
THREE = ("Ann", "Bo", "Cy")
WAYS = pytest.mark.parametrize("way", [Input.KEYS, Input.TOUCH])


def on_a_phone(*heard, **details):
    return Buttons(*heard, way=Input.TOUCH, **details)


def moves(buttons):
    return [move for _, move, _ in buttons.calls.of(commands.MakeMove)]


def keys(buttons, *pressed, after_s=1.0):
    for key in pressed:
        seen = buttons.scene
        buttons.now += after_s
        buttons.client.press(key, buttons.now, seen)


def due_again_after_an_eight(act, **turn):
    """Make the move on offer, an 8, which brings the turn straight back."""
    game = burn_with("8S", up="KS", pile="4C")
    buttons = on_a_phone(start_of(game), replace(turn_of(game), **turn))
    act(buttons)
    game.apply(Move.from_json(moves(buttons)[0]))
    buttons.hear(replace(turn_of(game, 1), **turn))
    return buttons


def test_a_second_touch_does_not_play_the_next_turn():
    buttons = due_again_after_an_eight(lambda buttons: buttons.touch("move"))
    buttons.touch("move", after_s=DOUBLE_S)
    assert len(moves(buttons)) == 1
    assert "only just come up" in str(buttons.scene.notes[-1].words)
    buttons.touch("move")
    assert moves(buttons)[1]["cards"] == ["KS"]


@pytest.mark.parametrize(("pace_ms", "made"), [(700, 1), (0, 2)])
def test_nor_does_a_second_enter_unless_every_wait_is_off(pace_ms, made):
    buttons = due_again_after_an_eight(lambda buttons: keys(buttons, "enter"), pace_ms=pace_ms)
    keys(buttons, "enter", after_s=DOUBLE_S)
    assert len(moves(buttons)) == made


def test_a_card_and_then_play_may_be_touched_as_quickly_as_one_likes():
    buttons = playing(burn_with("9S KS", pile="4C"), way=Input.TOUCH)
    buttons.touch("point", "1")
    buttons.touch("move", after_s=0.05)
    assert moves(buttons)[0]["cards"] == ["KS"]


def test_when_another_resumes_first_the_touch_does_not_fall_through():
    buttons = playing(burn_with("KS"), way=Input.TOUCH)
    buttons.now += 5
    buttons.hear(events.Paused(Words("Bo paused."), stuck=False))
    buttons.now += 5
    buttons.hear(events.Resumed(Words("Bo resumed.")))
    buttons.touch("move", after_s=DOUBLE_S)
    assert not moves(buttons)


@pytest.mark.parametrize("page", ["help", "menu", "history", "scores"])
def test_a_second_touch_of_close_does_not_fall_through(page):
    buttons = playing(burn_with("KS"), way=Input.TOUCH)
    buttons.touch(page)
    buttons.touch("close")
    assert buttons.scene.page is None
    buttons.touch("move", after_s=DOUBLE_S)
    assert not moves(buttons)


@pytest.mark.parametrize("under_the_finger", ["deal_now", "unready"])
def test_a_second_touch_of_ready_does_nothing_more(under_the_finger):
    buttons = on_a_phone(lobby_of(THREE, ready=["Bo"]))
    buttons.touch("ready")
    assert find_action(
        buttons.hear(lobby_of(THREE, ready=["Ann", "Bo"])).actions, "deal_now"
    ).is_button
    buttons.touch(under_the_finger, after_s=DOUBLE_S)
    assert buttons.calls == [commands.SetReady(True)]


@pytest.mark.parametrize(("action", "move"), [("move", "flip"), ("tap", "tap")])
def test_flips_and_taps_are_never_held_back(action, move):
    buttons = playing(deal("egyptian"), way=Input.TOUCH)
    for _ in range(2):
        buttons.touch(action, after_s=0.001)
    assert [made["do"] for made in moves(buttons)] == [move, move]


@WAYS
def test_q_and_enter_neither_leaves_nor_plays(way):
    buttons = playing(burn_with("JS QS KS"), way=way)
    keys(buttons, "q")
    assert "Shift+q" in str(buttons.scene.dialog.lines[-1])
    keys(buttons, "enter")
    assert buttons.scene.dialog is None
    assert [type(command) for command in buttons.calls] == [commands.Drawn]


@WAYS
@pytest.mark.parametrize("refused", ["Q", "5", "x"])
def test_enter_after_asking_for_what_cannot_be_played_plays_nothing(way, refused):
    buttons = playing(burn_with("JS QS KS", pile="KC"), way=way)
    keys(buttons, refused, "enter")
    assert not moves(buttons)
    keys(buttons, "enter")
    assert moves(buttons)[0]["cards"] == ["KS"], "Enter alone must still finish a game"


def test_nor_does_it_lay_cards_out_after_asking_for_one_that_is_not_held():
    game = deal("burn")
    lacking = next(r for r in "456789" if all(c[0] != r for c in game.view(0)["hands"][0]["hand"]))
    keys(buttons := playing(game), lacking, "enter")
    assert not moves(buttons)


@WAYS
def test_a_bot_and_a_change_of_game_both_hold_before_the_lobby_has_answered(way):
    keys(buttons := Buttons(lobby_of(), way=way), "b", "right", after_s=0.01)
    assert buttons.calls == [commands.AddBot("medium"), commands.SetGame("egyptian")]


def test_a_watcher_is_offered_no_pause_and_is_told_why_if_they_try():
    game = deal("burn")
    buttons = on_a_phone(start_of(game, you=None), turn_of(game, seat=None), watching=True)
    buttons.touch("menu")
    assert "pause" not in {entry.id for entry in buttons.scene.page.content.entries}
    keys(buttons, "p")
    assert "Only a player" in str(buttons.scene.notes[-1].words)
    dialog = buttons.hear(events.Paused(Words("Bo paused."), stuck=False)).dialog
    assert [one.id for one in dialog.actions if one.is_button] == ["menu"]
    assert not buttons.calls.of(commands.Pause)


def test_touching_take_the_pile_takes_it():
    buttons = playing(burn_with("KS", pile="9C", voluntary_pickup=True), way=Input.TOUCH)
    buttons.touch("take_pile")
    assert moves(buttons) == [{"player": 0, "do": "pickup"}]


def test_touching_the_only_raised_card_lowers_it():
    buttons = playing(burn_with("KS"), way=Input.TOUCH)
    buttons.touch("point", "0")
    assert not buttons.scene.body.table.own.fan[0].chosen


def test_one_who_sat_a_game_out_can_take_a_seat_from_its_result():
    game = deal("burn")
    buttons = on_a_phone(start_of(game, None), end_of(game, None), lobby_of(), watching=True)
    buttons.now += 1
    assert {one.id for one in buttons.scene.actions if one.is_button} == {
        "close_result",
        "take_seat",
    }


def test_a_lesson_on_a_phone_is_of_either_game_and_both_sides_are_told():
    buttons = on_a_phone(lobby_of(options=Options("burn")))
    buttons.touch("learn", "egyptian")
    assert buttons.calls == [commands.SetLearning(True)]
    assert "waiting for you" in str(buttons.hear(lobby_of(ready=["Bo"])).notes[0].words)
    buttons.touch("move")
    buttons.touch("help")
    assert str(buttons.scene.page.title) == "Egyptian World"
    buttons.touch("close")
    for _ in range(300):
        scene = buttons.scene
        if find_action(scene.actions, "finish"):
            break
        buttons.touch("tap" if scene.body.practice_call else "move")
    buttons.touch("history")
    assert "You tapped" in " ".join(str(one.text) for one in buttons.scene.page.content.paragraphs)
    buttons.touch("close")
    assert find_action(buttons.scene.actions, "finish").is_button
    buttons.touch("finish")
    assert buttons.calls[-1] == commands.SetLearning(False)
    assert buttons.scene.guide is None


def test_the_lobby_shows_who_is_in_a_lesson():
    shown = lobby_of()
    ann, bo = shown.lobby.members
    shown = replace(shown, lobby=replace(shown.lobby, members=(ann, replace(bo, learning=True))))
    assert str(Buttons(shown).scene.body.players[1].status) == "in a lesson"
