"""The page around the games: stamps, keys that work anywhere, the lobby, and an evening's flow."""

import re

import pytest
from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.evening.evening import Evening
from p2pcards.client.evening.narrator import Narrator
from p2pcards.peer.commands import SwitchTable
from p2pcards.table.core import commands, events
from p2pcards_protocol.lobby import Options, Score
from tests.cli.tables import NAMES, Player, deal, end_of, lobby_of, sound_move, start_of


def in_lobby(**details):
    player = Player()
    player.hear(lobby_of(**details))
    return player


def after_a_game(mismatch=None, **details):
    player = Player(deal("burn", seed=3))
    player.play_on(2000)
    player.hear(end_of(player.game, mismatch=mismatch), lobby_of(**details))
    return player


def test_a_turn_is_stamped_once_by_the_flush_that_first_showed_it():
    player = Player(deal("egyptian"))
    player.now += 1
    player.look()
    assert [(turn.seq, at) for turn, at in player.calls.of(commands.Drawn)] == [(0, 100.0)]


def test_a_key_answers_the_turn_on_screen_and_not_one_still_to_be_drawn():
    player = Player(deal("egyptian"))
    player.game.apply(sound_move(player.game))
    player.client.hear(player.turn(), player.now)
    player.page.press(" ", 100.25)
    assert [(turn.seq, at) for turn, _, at in player.calls.of(commands.MakeMove)] == [(0, 100.25)]


def test_a_bots_turn_and_refusal_never_reach_the_screen():
    player = Player(deal("burn"))
    before, bots_turn = player.look(), replace(player.turn(), seat=1, bot="easy")
    bots_turn = replace(bots_turn, view=player.game.view(1))
    refusal = events.MoveRefused(1, "easy", 0, {}, False, Words("No."))
    assert player.hear(bots_turn, refusal) == before
    assert len(player.calls.of(commands.Drawn)) == 1


def test_the_bell_rings_once_for_your_turn_and_can_be_switched_off():
    player = Player(deal("egyptian", top="2S 5H 9D 4C"))
    assert [player.client.take_bell(), player.client.take_bell()] == [True, False]
    player.apply({"player": 1, "do": "tap"})
    assert not player.client.take_bell()
    assert "The bell is off." in player.press("m")
    player.play_on(2)
    assert not player.client.take_bell()


@pytest.mark.parametrize(
    ("keys", "left"), [("q", False), ("qy", True), ("qny", False), ("QY", True)]
)
def test_q_asks_and_y_leaves(keys, left):
    player = Player(deal("egyptian"))
    player.press(*keys)
    assert bool(player.calls.of(commands.LeaveTable)) == left


def test_after_a_game_q_leaves_at_once():
    player = after_a_game()
    player.press("q")
    assert player.calls.of(commands.LeaveTable) == [()]


def test_help_has_keys_rulings_and_credit_and_its_keys_make_no_move():
    player = Player(deal("egyptian"))
    pages = " ".join(player.press(key) for key in "?    ")
    for words in ("flip, on your turn", "Ruling:", "Lin Shuang", "The game is waiting for you."):
        assert words in pages
    assert "top card" in player.press("enter")
    assert not player.calls.of(commands.MakeMove)


@pytest.mark.parametrize("game", [None, "burn", "egyptian"])
def test_help_lists_every_letter_that_does_something(game):
    player = Player(deal(game)) if game else after_a_game(names=("Ann", "Bo", "Cy"), ready=["Bo"])
    bound = {key for one in player.client.on_screen.actions for key in one.keys if len(key) == 1}
    player.press("?")
    keys = (
        one.lead for one in player.client.on_screen.page.content.paragraphs if one.role == "key"
    )
    listed = set(" ".join(map(str, keys)).split())
    assert {"q", "s", "o"} < bound
    assert set(filter(str.isalpha, bound)) - listed <= {"r"}  # r is on Enter's line


@pytest.mark.parametrize("key", "?sq")
def test_the_bottom_row_lists_no_key_that_a_page_or_a_question_has_taken(key):
    assert not re.search("help|leave|ready", in_lobby().press(key).splitlines()[-1])


def test_the_history_reaches_further_back_than_the_screen():
    player = Player(deal("burn"))
    assert player.play_on(30).count("played") < player.press("h").count("played")


def test_a_new_host_and_a_stand_in_are_one_line_each():
    player = Player(deal("burn", 3))
    screen = player.hear(
        events.HostSettled("Cy", is_you=False),
        events.SeatsChanged(frozenset({1}), frozenset({1})),
    )
    assert screen.count("Cy took over as host.") == screen.count("A bot is playing for Bo.") == 1
    assert "Bo came back." in player.hear(events.SeatsChanged(frozenset(), frozenset()))


def test_pausing_and_resuming():
    player = Player(deal("egyptian"))
    player.press("p")
    assert "p resumes" in player.hear(events.Paused(Words("Ann paused."), stuck=False))
    player.press(" ", "g", "y", "p")
    assert player.calls[1:] == [commands.Pause(True), commands.Pause(False)]
    assert "p resumes" not in player.hear(events.Resumed(Words("On we go.")))


def test_a_stuck_game_says_for_whom_it_waits_and_can_be_given_up():
    player = Player(deal("burn"))
    assert "Waiting for Bo." in player.hear(events.Paused(Words("Waiting for Bo."), stuck=True))
    player.press("g", "n", "g", "y")
    assert player.calls.of(commands.GiveUpGame) == [()]
    assert "Given up." in player.hear(events.GameCalledOff(Words("Given up.")), lobby_of())


def test_the_turn_timer_counts_down_and_nothing_else_wakes_the_screen():
    player = Player(deal("burn"))
    assert player.stale_at is None
    assert "10 s left" in player.hear(player.turn(turn_s=9.5))
    player.now = player.stale_at
    assert "9 s left" in player.look()


def test_a_late_comer_is_told_that_they_play_next():
    assert "you play the next game" in Player(deal("burn"), you=None).look()


def test_the_result_stays_with_the_scores_and_one_key_asks_for_a_rematch():
    player = after_a_game(names=("Ann", "Bo", "Cy"), scores=[Score("Ann", 3, 2, 17)])
    words = " ".join(player.press("enter").split())
    assert "won!" in words
    assert "Ann (you) 17 2 3 not ready" in words
    assert "Cy not ready" in words
    assert not player.calls.of(commands.SetReady), "that Enter was meant for the game"
    player.now = player.stale_at
    assert "Enter rematch" in player.press("enter")
    assert player.calls.of(commands.SetReady) == [(True,)]
    assert "What we play" in player.press("c")


def test_adding_a_bot_from_the_result_goes_to_the_lobby():
    player = after_a_game()
    assert "What we play" in player.press("b")
    assert player.calls.of(commands.AddBot) == [("medium",)]


def test_a_result_is_carried_into_a_game_that_starts_at_once():
    player = after_a_game()
    player.game = deal("burn")
    assert "Last game:" in player.hear(start_of(player.game), player.turn())


def test_a_mismatch_is_loud_and_enter_does_not_dismiss_it():
    player = after_a_game(mismatch=Words("The deal differs."))
    assert "WARNING" in player.press("enter", " ")
    assert "not to be trusted" in player.press("esc")
    assert "The deal differs." in str(player.client.evening.warnings[0])


def test_a_small_window_doubts_such_a_result_too():
    player = after_a_game(mismatch=Words("The deal differs."))
    player.size = 40, 10
    assert "not to be trusted" in player.press("esc")


def test_the_lobby_shows_who_what_and_where():
    player = in_lobby(ready=["Bo"], options=Options(bots=("hard",)))
    words = " ".join(
        player.hear(events.OtherTables((events.OtherTable("den", "burn", 3),))).split()
    )
    for shown in (
        "Ann (you) not ready host",
        "Bo ready 12 ms",
        "Bot 1 hard bot",
        "• Burn, the original",
        "Equal or beat the top card",
        "--connect 192.168.1.5:47620",
        "1 den",
    ):
        assert shown in words
    player.press("1")
    assert player.calls == [SwitchTable("den", None)]


def test_twelve_players_fit_in_the_lobby():
    screen = in_lobby(names=NAMES).look()
    assert all(name in screen for name in NAMES)


@pytest.mark.parametrize(
    ("keys", "call"),
    [
        (["enter"], commands.SetReady(True)),
        (["b"], commands.AddBot("medium")),
        (["x"], commands.Remove("Bot 1")),
        (["tab", "down", "x", "y"], commands.Remove("Bo")),
    ],
)
def test_lobby_keys(keys, call):
    player = in_lobby(options=Options(bots=("easy",)))
    player.press(*keys)
    assert player.calls == [call]


@pytest.mark.parametrize(
    ("before", "keys", "after"),
    [
        (Options(rules={"blind": 4}), ["right"], commands.SetGame("egyptian")),
        (Options(), ["c", "tab", "right"], commands.SetRule("burn", "decks", 1)),
        (
            Options(rules={"decks": 1}),
            ["c", "tab", "left"],
            commands.SetRule("burn", "decks", None),
        ),
        (Options(), ["c", "tab", "down", "right"], commands.SetRule("burn", "blind", 4)),
        (
            Options(),
            ["c", "tab", "down", "down", "left"],
            commands.SetRule("burn", "two_hands", True),
        ),
        (Options(pace_ms=650), ["c", *["up"] * 6, "left"], commands.SetOption("pace_ms", 500)),
        (Options(), ["c", *["up"] * 4, "right"], commands.SetOption("turn_s", 5.0)),
        (Options(), ["c", *["up"] * 5, "enter"], commands.SetOption("hints", False)),
        (Options("egyptian"), ["c", *["up"] * 6, " "], commands.SetOption("quicken", True)),
        (Options("egyptian"), ["c", *["up"] * 5, " "], commands.SetOption("practice", True)),
        (Options(bots=("easy", "easy")), ["up", "right"], commands.SetLevel("Bot 2", "medium")),
    ],
)
def test_the_opener_changes_one_option_and_says_nothing_of_the_rest(before, keys, after):
    player = in_lobby(options=before)
    player.press(*keys)
    assert player.calls == [after]


def test_a_guest_is_told_who_can_change_the_options():
    player = in_lobby(you="Bo")
    assert "Only Ann" in player.press("right")
    assert "Only Ann" in player.press("tab", "x")
    assert not player.calls


def test_a_game_from_a_newer_release_is_named_with_what_to_do():
    shown = replace(lobby_of(), game="poker")
    assert "plays poker, which is new. Upgrade" in Player().hear(shown)
    assert "Upgrade" in "".join(map(str, Narrator(Evening()).hear(shown)))


def test_what_blocks_the_deal_is_shown_whole():
    why = "With these rules, 9 players need 2 decks. Set decks=2, or leave it out. And then some."
    assert why in " ".join(in_lobby(waiting=Words(why)).look().split())
