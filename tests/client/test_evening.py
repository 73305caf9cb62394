"""An evening as any frontend meets it: what is announced, what is on offer, and the score."""

import pytest
from msgspec.structs import replace

from p2pcards.base import advice
from p2pcards.base.words import Words, advised
from p2pcards.client.evening.lobby import LobbyBody
from p2pcards.client.evening.scores import Results, describe_scores, tell_standings
from p2pcards.client.interaction.scene import YES
from p2pcards.games.moves import Move
from p2pcards.peer.commands import GoBack, SwitchTable, TryAgain
from p2pcards.table.core import commands, events
from p2pcards_protocol.lobby import Member, Options, Removed, Score
from p2pcards_protocol.log import Tap
from tests.cli.tables import (
    burn_with,
    deal,
    end_of,
    key_of,
    lobby_of,
    sound_move,
    start_of,
    turn_of,
)
from tests.client.buttons import Buttons

THREE = ("Ann", "Bo", "Cy")
HERE = events.Listening("party", 47620, ("127.0.0.1:47620",))
DEN = events.OtherTable("den", "egyptian", 4, is_locked=True, is_playing=True)


def changed(shown, **fields):
    return replace(shown, lobby=replace(shown.lobby, **fields))


def with_member(shown, at, **fields):
    members = list(shown.lobby.members)
    members[at] = replace(members[at], **fields)
    return changed(shown, members=tuple(members))


def told(buttons, event):
    return [str(line.words) for line in buttons.client.hear(event, buttons.now)]


def notes(buttons):
    return [str(note.words) for note in buttons.scene.notes]


def history(buttons):
    return [str(line.words) for line in buttons.client.evening.playing.log]


def seated(game=None, **attendance):
    game = game or deal("burn", 3)
    start = replace(start_of(game), people=frozenset(range(game.players)))
    return Buttons(start, turn_of(game), events.AttendanceChanged(**attendance))


@pytest.mark.parametrize(
    ("after", "news"),
    [
        (lobby_of(THREE), ["Cy came to the table."]),
        (lobby_of(["Ann"]), ["Bo left the table."]),
        (changed(lobby_of(["Ann"]), removed=(key_of("Bo"),)), ["Bo was removed from the table."]),
        (with_member(lobby_of(), 1, name="Bob"), ["Bo is now called Bob."]),
        (with_member(lobby_of(), 1, role="watcher"), ["Bo will watch the next game."]),
        (lobby_of(("Bo", "Ann")), ["Bo runs the table."]),
        (lobby_of(options=Options("egyptian")), ["The game is now Egyptian World."]),
        (lobby_of(options=Options(rules={"blind": 4})), ["Changed: Face-down cards, to 4."]),
        (lobby_of(options=Options(minutes=5)), ["Changed: Time limit, to 5 min."]),
        (lobby_of(options=Options(bots=("hard",))), ["Bots now: hard bot."]),
        (lobby_of(options=Options(browsers=True)), ["Phones may now join."]),
        (with_member(lobby_of(), 1, delay_ms=80), []),
    ],
)
def test_every_change_in_the_lobby_is_announced(after, news):
    assert told(Buttons(lobby_of()), after) == news


def test_a_guest_whose_readiness_was_taken_back_is_told():
    buttons = Buttons(lobby_of(you="Bo", ready=["Bo"]))
    assert "say again" in told(buttons, lobby_of(you="Bo", options=Options("egyptian")))[-1]


def test_coming_back_from_a_game_is_no_arrival():
    game = deal("burn")
    buttons = Buttons(lobby_of(), start_of(game), end_of(game), changed(lobby_of(["Ann"]), games=1))
    assert told(buttons, changed(lobby_of(THREE), games=1)) == ["Cy came to the table."]


def test_another_game_is_never_offered_as_a_rematch():
    game = deal("burn")
    buttons = Buttons(start_of(game), end_of(game), lobby_of())
    assert isinstance(buttons.scene.body, Results)
    buttons.hear(lobby_of(options=Options("egyptian")))
    assert isinstance(buttons.scene.body, LobbyBody)


def test_changes_in_a_burst_all_count_while_the_host_catches_up():
    buttons = Buttons(lobby_of())
    buttons.press("settings")
    for _ in range(3):
        buttons.press("previous_value", "pace_ms")
    buttons.hear(lobby_of(options=Options(pace_ms=500)))
    buttons.press("previous_value", "pace_ms")
    buttons.press("next_value", "first_to")
    assert [change.value for change in buttons.calls] == [500, 400, 300, 200, 3]


def test_a_watcher_by_choice_cannot_be_ready_but_one_who_was_dealt_out_can():
    dealt_out = with_member(lobby_of(you="Bo"), 1, role="watcher")
    buttons = Buttons(dealt_out)
    assert "ready" in buttons.offered()
    buttons.press("watch")
    assert "ready" not in buttons.offered()
    buttons.press("take_seat")
    assert buttons.calls == [commands.SetWatching(True), commands.SetWatching(False)]


@pytest.mark.parametrize(
    ("shown", "offered"),
    [
        (lobby_of(THREE, ready=["Bo"]), True),
        (lobby_of(THREE, "Bo", ready=["Bo"]), False),
        (lobby_of(THREE), False),
        (lobby_of(THREE, ready=["Bo", "Cy"]), False),
    ],
)
def test_the_opener_may_deal_without_some_if_two_are_left(shown, offered):
    assert ("deal_now" in Buttons(shown).offered()) == offered


def test_a_removal_is_asked_first_and_can_be_undone():
    buttons = Buttons(lobby_of())
    buttons.press("remove", "Bo")
    assert not buttons.calls
    buttons.press("yes")
    buttons.hear(changed(lobby_of(["Ann"]), removed_names=(Removed("Bo", key_of("Bo")),)))
    buttons.press("let_back", "Bo")
    assert buttons.calls == [commands.Remove("Bo"), commands.LetBack("Bo")]


def test_the_deal_counts_down_and_a_change_stops_it():
    buttons = Buttons(replace(lobby_of(), deal_in_s=2.5))
    buttons.now = buttons.scene.stale_at
    assert "Dealing in 2 s" in str(buttons.scene.body.waiting.words)
    buttons.hear(lobby_of())
    assert "Dealing" not in str(buttons.scene.body.waiting.words)


def test_a_scripted_peer_is_marked_as_a_bot():
    shown = changed(lobby_of(), members=(Member("Ada", key_of("Ada"), "bot", True),))
    (row,) = Buttons(shown).scene.body.players
    assert (str(row.label), row.is_opener) == ("Ada (bot)", False)


def test_a_locked_table_asks_for_its_code_except_on_the_way_back():
    buttons = Buttons(HERE, lobby_of(), events.OtherTables((DEN,)))
    buttons.press("go_to_named", answer=" den ")
    assert "code for den" in str(buttons.scene.dialog.lines[0])
    buttons.client.answer("red fox", buttons.now)
    buttons.hear(replace(HERE, previous_table="den"), lobby_of(), events.OtherTables((DEN,)))
    buttons.press("go_to", "den")
    assert buttons.calls == [SwitchTable("den", "red fox"), GoBack()]


@pytest.mark.parametrize(("typed", "code"), [("red fox", "red fox"), (" \u200b", None)])
def test_a_new_table_is_named_and_then_perhaps_locked(typed, code):
    buttons = Buttons(lobby_of())
    buttons.press("open_table", answer="attic")
    buttons.client.answer(typed, buttons.now)
    assert buttons.calls == [SwitchTable("attic", code)]


@pytest.mark.parametrize(
    ("step", "call"),
    [
        (advice.GIVE_RIGHT_CODE, SwitchTable("den", "fox")),
        (advice.DROP_CODE, SwitchTable("den", None)),
        (advice.NAME_NO_GAME, TryAgain()),
        (advice.OPEN_ANOTHER, TryAgain()),
    ],
)
def test_one_who_is_turned_away_is_offered_the_step_that_fits(step, call):
    buttons = Buttons(events.TurnedAway("den", advised(Words("No."), step), "party"))
    if buttons.scene.is_typing:
        buttons.press("no")
    assert {"go_back", "open_table", "leave"} <= buttons.offered()
    buttons.press("try_again", answer="fox")
    assert buttons.calls == [call]


def test_new_addresses_are_shown_and_nothing_else_is_reset():
    buttons = Buttons(HERE, lobby_of())
    buttons.hear(replace(HERE, addresses=("192.168.1.5:47620",), is_renewal=True))
    assert "192.168.1.5" in str(buttons.scene.body.way_in)


def test_one_who_resigns_is_asked_for_no_move_until_they_take_the_seat_back():
    buttons = seated()
    buttons.press("resign", answer=YES)
    assert told(buttons, events.AttendanceChanged(resigned=frozenset({0}))) == ["You resigned."]
    assert "move" not in buttons.offered()
    assert not buttons.scene.awaits_you
    buttons.press("take_seat_back")
    assert buttons.calls.of(commands.Resign) == [(True,), (False,)]


def test_a_resigned_seat_is_offered_no_cards_and_told_to_take_no_pile():
    game = burn_with("4S", pile="9C")
    table = seated(game, resigned=frozenset({0})).scene.body.table
    assert (str(table.prompt), table.offer) == ("A bot is playing for you.", None)


def test_a_call_to_stop_stands_until_it_is_decided():
    buttons = seated(calling_off=frozenset({1}), needed=2)
    buttons.now += 600
    assert notes(buttons) == ["Bo asked to call the game off: 1 of the 2 needed."]
    buttons.press("call_off", answer=YES)
    assert buttons.calls.of(commands.AskToCallOff) == [(True,)]


def test_a_wait_counts_down_and_a_guest_may_end_it_only_after_a_while():
    buttons = seated(waits=(events.StandInWait(1, 30.0, 10.0),))
    buttons.now += 4
    assert notes(buttons) == ["A bot steps in for Bo in 26 s."]
    assert "in 6 s" in str(buttons.press("end_wait", "1"))
    buttons.now += 6
    buttons.press("end_wait", "1")
    assert buttons.calls.of(commands.EndWait) == [(1,)]


def test_players_are_told_who_has_left_and_who_waits():
    buttons = seated()
    news = told(buttons, events.AttendanceChanged(left=frozenset({2}), waiting=("Dee",)))
    assert news == ["Cy left the table.", "Waiting to join the next game: Dee."]
    assert told(buttons, events.SeatsChanged(frozenset({2}), frozenset())) == []


def test_the_games_clock_stands_in_a_pause():
    game = deal("burn")
    buttons = Buttons(start_of(game), replace(turn_of(game), game_s=125.0))
    buttons.now += 5
    buttons.hear(events.Paused(Words("Paused."), stuck=False))
    buttons.now += 50
    buttons.hear(events.Resumed(Words("On.")))
    assert str(buttons.client.scene(buttons.now + 1).status[0]) == "ends in 1:59"


def test_missed_moves_take_their_places_in_the_history():
    game = deal("burn")
    there, absent, turns = seated(game), seated(game), []
    for seq in range(1, 13):
        game.apply(sound_move(game))
        turns.append(turn_of(game, seq))
    there.hear(*turns)
    absent.hear(*turns[:4], *turns[9:])
    absent.hear(events.MovesMissed(5, tuple(turn.last for turn in turns[4:9])))
    assert absent.client.evening.playing.log == there.client.evening.playing.log
    assert len(absent.client.evening.playing.log) == 10


@pytest.mark.parametrize("name", ["burn", "egyptian"])
def test_missed_moves_tell_who_went_out_once_and_in_its_place(name):
    game = deal(name, 4)
    there, absent, turns = seated(game), seated(game), []
    while not game.over:
        game.apply(move := sound_move(game))
        turns.append(turn_of(game, len(turns) + 1))
        absent.hear(events.MoveMade(len(turns), move.to_json()))
    there.hear(*turns)
    absent.hear(turns[-1])
    missed = [turn.last for turn in turns[:-1]]
    for at in range(0, len(missed), 7):
        absent.hear(events.MovesMissed(at + 1, tuple(missed[at : at + 7])))

    def exits(buttons):
        # A missed move does not tell how many cards it left.
        told = [line for line in history(buttons) if "ran out" not in line]
        return [(at, line) for at, line in enumerate(told) if "went out" in line]

    assert exits(absent) == exits(there)
    assert len(exits(absent)) == 3


def test_a_late_tap_amends_its_verdict_in_the_history():
    game = deal("egyptian", 3, top="7S 7H")
    buttons, quickest, slower = seated(game), Tap(1, 200.0), Tap(0, 900.0)
    for move in (Move(0, "flip"), Move(1, "flip"), Move(1, "tap")):
        game.apply(move)
    buttons.hear(events.RaceJudged(3, (quickest,), too_close=False), turn_of(game, 3))
    game.apply(Move(2, "tap"))
    buttons.hear(turn_of(game, 4), events.RaceJudged(3, (quickest, slower), False, amended=True))
    _, verdict, foul = history(buttons)
    assert (verdict, foul[:5]) == ("Taps: Bo 200 ms, Ann 900 ms.", "Foul!")


def test_a_stand_ins_move_and_tap_are_marked():
    game = deal("egyptian", top="7S 7H")
    buttons = seated(game)
    game.apply(move := sound_move(game))
    buttons.hear(events.MoveMade(1, move.to_json(), stand_in=True))
    assert told(buttons, turn_of(game, 1)) == ["You flipped 7♠. (stand-in)"]
    race = events.RaceJudged(1, (Tap(1, 200.0, stand_in=True), Tap(0, 300.0)), too_close=False)
    assert told(buttons, race) == ["Taps: bot for Bo 200 ms, Ann 300 ms."]
    race = events.RaceJudged(1, (Tap(1, 400.0), Tap(0, 250.0, late=True)), too_close=False)
    assert told(buttons, race) == ["Taps: Bo 400 ms, Ann (late) 250 ms."]


def test_the_score_is_in_order_of_points_follows_keys_and_keeps_those_who_left():
    scores = [Score("Bob", 2, 0, 1, key_of("Bo")), Score("Zed", 2, 2, 4, key_of("Zed"))]
    rows = describe_scores(Buttons(lobby_of(scores=scores)).client.evening).rows
    assert [(str(row.place), row.name, row.score, str(row.status)) for row in rows] == [
        ("1st", "Zed", (4, 2, 2), "gone"),
        ("2nd", "Bo", (1, 0, 2), "not ready"),
        ("", "Ann", (), "not ready"),
    ]


def test_the_standings_have_the_last_game_even_if_no_lobby_follows_it():
    game = deal("burn")
    start = replace(start_of(game), scores=(Score("Bo", 1, 1, 1),))
    buttons = Buttons(start, replace(end_of(game), places=(2, 1)))
    buttons.hear(events.EveningWon(Score("Bo", 2, 2, 2)))
    assert [*map(str, tell_standings(buttons.client.evening))][1:] == [
        "1st Bo: points 2, wins 2, games 2.",
        "2nd Ann: points 0, wins 0, games 1.",
        "Bo won the evening! Points: 2.",
    ]
