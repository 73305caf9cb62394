"""The full screen's ways round an evening: the menu, text prompts, the score and diversions."""

import pytest
from msgspec.structs import replace

from p2pcards.base import advice
from p2pcards.base.words import Words, advised
from p2pcards.peer.commands import GoBack, SwitchTable
from p2pcards.table.core import commands, events
from p2pcards_protocol.lobby import Options, Score
from tests.cli.screens.test_scene_screen import after_a_game, in_lobby
from tests.cli.tables import Player, deal, end_of, lobby_of, record_of, start_of

DEN = events.OtherTable("den", "egyptian", 4, is_locked=True, is_playing=True)


def words_of(screen):
    return " ".join(screen.split())


@pytest.mark.parametrize(
    ("keys", "call"),
    [
        (["v"], commands.SetWatching(True)),
        (["d"], commands.DealNow()),
        (["o", "enter"], commands.DealNow()),
        (["o", "down", "enter"], commands.SetWatching(True)),
        (["o", "v"], commands.SetWatching(True)),
        (["tab", "down", "g"], commands.HandOn("Bo")),
        ([*"nqy 林x", "backspace", "enter"], commands.Rename("qy 林")),
        ([*"nZed", "esc", *"nAl", "enter"], commands.Rename("Al")),
        ([*"1Fox", "enter"], SwitchTable("den", "Fox")),
        ([*"tattic", "enter", "enter"], SwitchTable("attic", None)),
    ],
)
def test_keys_between_games(keys, call):
    player = in_lobby(names=("Ann", "Bo", "Cy"), ready=["Bo"])
    player.hear(events.OtherTables((DEN,)))
    player.press(*keys)
    assert player.calls == [call]


def test_the_lobby_marks_its_opener_its_lock_its_limits_and_the_other_tables():
    player = Player()
    shown = lobby_of(you="Bo", options=Options(minutes=10, first_to=15))
    here = events.Listening("attic", 1, (), is_locked=True)
    screen = player.hear(here, shown, events.OtherTables((DEN,)))
    assert "* Ann runs the table." in screen
    assert "attic (locked)" in screen
    assert "Time limit 10 min" in words_of(screen)
    assert "Points to win 15" in words_of(screen)
    assert "1 den (Egyptian World, 4 players, locked, playing)" in screen
    assert "1 den, 2 loft" in player.hear(events.OtherTables((DEN, replace(DEN, name="loft"))))
    assert "2 go to loft (Egyptian World, 4 players, locked" in words_of(player.press("o"))


def test_the_pointer_stays_on_its_player_when_another_leaves():
    player = in_lobby(names=("Ann", "Bo", "Cy", "Dee"))
    player.press("tab", "down", "down")
    player.hear(lobby_of(("Ann", "Cy", "Dee")))
    player.press("g")
    assert player.calls == [commands.HandOn("Cy")]


def test_one_key_changes_the_language():
    player = in_lobby()
    assert "桌主" in player.press("z")
    assert "What we play" in player.press("z")


def test_the_chinese_menu_does_not_speak_of_choosing_a_card():
    assert "选牌" not in in_lobby().press("z", "o")


def test_keys_pressed_before_the_table_is_found_count_there_but_never_in_a_game():
    player = Player()
    assert "will count" in player.press("b", "enter")
    player.hear(lobby_of())
    assert player.calls == [commands.AddBot("medium"), commands.SetReady(True)]
    player = Player()
    player.press("enter")
    player.game = deal("egyptian")
    assert "did nothing" in player.hear(start_of(player.game), player.turn())
    assert not player.calls.of(commands.MakeMove)


def test_a_wrong_code_is_asked_again_and_there_is_a_way_back():
    player = Player()
    why = advised(Words("Wrong code."), advice.GIVE_RIGHT_CODE)
    screen = player.hear(events.TurnedAway("den", why, "party"))
    assert "Wrong code." in screen
    assert "code for den" in screen
    assert "--code" not in screen
    assert "go back to party" in player.press("esc")
    player.press("0")
    assert player.calls == [GoBack()]
    assert "Enter select" not in player.hear(events.Listening("party", 1, ()), lobby_of())


def test_a_wait_names_its_key():
    player = Player(deal("burn"))
    screen = player.hear(events.AttendanceChanged((events.StandInWait(1, 30.0, 0.0),)))
    assert "A bot steps in for Bo in 30 s. e: stop waiting for Bo." in screen
    player.press("e")
    assert player.calls.of(commands.EndWait) == [(1,)]


def test_the_score_is_one_key_away_in_a_game():
    player = Player()
    player.game = deal("burn")
    player.hear(replace(start_of(player.game), scores=(Score("Zed", 3, 2, 17),)), player.turn())
    assert "points wins games 1st Zed 17 2 3" in words_of(player.press("s"))


def test_the_games_places_and_the_evenings_are_apart_and_labelled():
    player = after_a_game(scores=[Score("Ann", 3, 0, 1), Score("Bo", 3, 3, 9)])
    words = words_of(player.look())
    assert "This game The evening points wins games" in words
    assert words.index("1st Bo 9") < words.index("2nd Ann (you) 1")


def test_the_result_replays_its_game_until_the_next_one_begins():
    player = Player(deal("burn"))
    player.hear(replace(end_of(player.game), record=record_of("burn", moves=9)), lobby_of())
    assert "move 2 of 9" in player.press("a", "right", "right")
    assert "The evening" in player.press("q")
    player.press("a")
    assert "move 0" not in player.hear(start_of(player.game), player.turn())
    assert not player.calls.of(commands.LeaveTable)


def test_a_newcomer_is_offered_a_lesson_and_takes_it_without_leaving():
    player = in_lobby()
    assert "Never played?" not in player.look()
    player = Player(is_newcomer=True)
    assert "Never played?" in player.hear(lobby_of())
    assert "a lesson" in player.press("l")
    assert "What we play" in player.press("q")
    assert player.calls == [commands.SetLearning(True), commands.SetLearning(False)]
