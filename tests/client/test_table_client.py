"""The client as any frontend works it: by its scenes and their actions, with no screen."""

import pytest
from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.interaction.scene import Input
from p2pcards.peer.commands import SwitchTable
from p2pcards.table.core import commands, events
from p2pcards.table.lobby.seating import plan_for
from p2pcards_protocol.lobby import Options
from p2pcards_protocol.log import Tap
from tests.cli.tables import Player, burn_with, deal, end_of, lobby_of, start_of, turn_of
from tests.client.buttons import Buttons, playing

ALWAYS = {"leave", "bell", "language", "help", "menu"}
AT_A_TABLE = ALWAYS | {"scores", "league", "history"}


def test_each_moment_offers_its_own_actions():
    lobby = {"ready", "add_bot", "go_to_named", "open_table", "watch", "rename", "learn"}
    lobby |= {"point_up", "point_down", "point_across", "settings", "drill"}
    assert Buttons().offered() == ALWAYS
    assert Buttons(lobby_of(you="Bo")).offered() == AT_A_TABLE | lobby
    assert Buttons(lobby_of()).offered() - AT_A_TABLE - lobby == {
        "previous_value",
        "next_value",
        "choose_set_up",
        "save_set_up",
        "remove",
        "hand_on",
    }
    buttons = playing(deal("egyptian"))
    assert buttons.offered() == AT_A_TABLE | {"pause", "move", "tap"}
    buttons.hear(events.Paused(Words("Waiting for Bo."), stuck=True))
    assert buttons.offered() == AT_A_TABLE | {"resume", "give_up"}


def test_a_browser_stays_with_its_laptops_table():
    here, den = events.Listening("party", 1, ()), events.OtherTable("den", "burn", 2)
    heard = here, lobby_of(), events.OtherTables((den,))
    only_on_a_laptop = Buttons(*heard).offered() - Buttons(*heard, way=Input.TOUCH).offered()
    assert only_on_a_laptop == {"go_to", "go_to_named", "open_table", "serve", "bell"}


@pytest.mark.parametrize(
    "buttons",
    [
        lambda: Buttons(lobby_of(options=Options(bots=("easy", "easy")))),
        lambda: playing(deal("burn")),
        lambda: playing(burn_with("9S 9S 9H KS", decks=2, pile="9C", voluntary_pickup=True)),
    ],
)
def test_an_id_and_a_target_name_one_action(buttons):
    names = [(action.id, action.target) for action in buttons().scene.actions]
    assert len(names) == len(set(names))


def test_a_question_holds_its_action_until_it_is_answered():
    buttons = Buttons(lobby_of())
    for action_id, reply, text in (
        ("leave", "no", None),
        ("go_to_named", "answer", "den"),
        ("leave", "yes", None),
    ):
        before = len(buttons.calls)
        buttons.press(action_id)
        assert buttons.scene.dialog
        assert len(buttons.calls) == before
        buttons.press(reply, answer=text)
    assert buttons.calls == [SwitchTable("den", None), commands.LeaveTable()]
    assert buttons.offered() == set()


def test_a_game_that_has_gone_on_is_not_given_up_by_a_late_yes():
    buttons = playing(deal("burn"))
    buttons.hear(events.Paused(Words("Waiting for Bo."), stuck=True))
    buttons.press("give_up")
    buttons.client.hear(events.Resumed(Words("Bo is back.")), buttons.now)
    buttons.client.press("y", buttons.now)
    assert not buttons.calls.of(commands.GiveUpGame)


def test_a_yes_or_no_question_closes_when_its_moment_has_passed():
    buttons = Buttons(lobby_of())
    buttons.press("remove", "Bo")
    buttons.hear(lobby_of(("Ann", "Bo", "Cy")))
    assert buttons.scene.dialog
    buttons.hear(start_of(deal("burn")))
    assert not buttons.scene.dialog


def test_a_prompt_for_text_stays_open_and_says_if_its_answer_came_too_late():
    buttons = Buttons(lobby_of())
    buttons.press("rename")
    buttons.hear(start_of(deal("burn")))
    assert "too late" in str(buttons.client.answer("Zed", buttons.now))
    assert not buttons.calls


def test_a_refused_action_says_why_and_does_nothing():
    buttons = Buttons(lobby_of(you="Bo"))
    hint = buttons.press("next_value", "game")
    assert "Only Ann" in str(hint)
    assert [str(note.words) for note in buttons.scene.notes] == [hint]
    assert not buttons.calls


def test_a_rematch_is_offered_only_once_the_result_has_been_seen():
    buttons = playing(game := deal("burn"))
    buttons.hear(end_of(game), lobby_of())
    assert "ready" not in buttons.offered()
    buttons.now = buttons.scene.stale_at
    assert "ready" in buttons.offered()


def rotated(games):
    """Ann, an easy bot and a hard one, seated as the table seats them after so many games."""
    shown = lobby_of(names=["Ann"], options=Options(bots=("easy", "hard")))
    lobby = replace(shown.lobby, games=games)
    return replace(shown, lobby=lobby, seats=plan_for(lobby).seats)


@pytest.mark.parametrize("games", [0, 1, 2])
def test_the_bot_that_is_pointed_at_is_the_one_changed_however_the_seats_have_rotated(games):
    buttons = Buttons(rotated(games))
    rows = {row.name: row for row in buttons.scene.body.players}
    buttons.press("next_value", rows["Bot 1"].option.key)
    buttons.now += 5  # the host never showed that change
    buttons.press("previous_value", rows["Bot 2"].option.key)
    assert buttons.calls.of(commands.SetLevel) == [("Bot 1", "medium"), ("Bot 2", "medium")]


def test_the_last_bot_is_the_one_last_added_however_the_seats_have_rotated():
    player = Player()
    player.hear(rotated(2))
    player.press("x")
    assert player.calls == [commands.Remove("Bot 2")]


def test_a_stand_ins_race_is_marked_on_the_shared_screen():
    game = deal("egyptian")
    screen = Buttons(start_of(game, None), turn_of(game, 1, None), way=Input.TOUCH, watching=True)
    taps = Tap(1, 200.0, stand_in=True), Tap(0, 300.0)
    race = screen.hear(events.RaceJudged(1, taps, too_close=False)).body.race
    assert [str(tap.name) for tap in race.taps] == ["bot for Bo", "Ann"]
