import sys
from functools import partial

import pytest
import trio
from msgspec.structs import replace

from p2pcards.base import advice
from p2pcards.base.words import Words, advised
from p2pcards.client.evening.evening import Evening
from p2pcards.client.evening.narrator import Narrator
from p2pcards.client.interaction.scene import Input
from p2pcards.client.language import Language
from p2pcards.client.naming import in_letters
from p2pcards.client.table_client import TableClient
from p2pcards.games.moves import Move
from p2pcards.peer.commands import SwitchTable
from p2pcards.table.core import commands, events
from p2pcards_cli.plain import PlainMode
from p2pcards_protocol.log import Tap
from tests.cli.tables import Calls, burn_with, deal, lobby_of, sound_move, start_of, turn_of


@pytest.fixture
def script(tmp_path, monkeypatch):
    """Plain mode that will read these bytes, and the commands that it submits."""
    with (tmp_path / "typed").open("w+", encoding="utf-8") as stdin:

        def begin(typed, *shown, way=Input.SCRIPT):
            (tmp_path / "typed").write_bytes(typed)
            monkeypatch.setattr(sys, "stdin", stdin)
            calls, write = Calls(), partial(print, end="")
            plain = PlainMode(TableClient(calls, Language(), way, bell=False), write)
            plain.show(shown)
            return plain, calls

        yield begin


def shown(game, **options):
    return start_of(game, **options), turn_of(game)


def lines(narrator, event):
    return [str(words) for words in narrator.hear(event)]


def moves(calls):
    return [move for _, move, _ in calls.of(commands.MakeMove)]


def test_a_turn_is_told_in_words_that_can_be_read_aloud(script, capsys):
    script(b"", *shown(burn_with("4S QH", up="AS", pile="9C")))
    assert capsys.readouterr().out.splitlines()[-3:] == [
        "You: in hand 4 of spades, queen of hearts; face up ace of spades; face down 3.",
        "Your turn: play 9 or more, or a special.",
        "Enter: play queen of hearts.",
    ]


@pytest.mark.parametrize(
    ("typed", "cards"),
    [
        (b"\n", "9S 9H"),
        (b"9\r\n", "9S"),
        (b"\xef\xbb\xbf9 9", "9S 9H"),
        (b"9, 9s\n", "9S 9H"),
        ("\uff19\u3000\uff19\n".encode(), "9S 9H"),
        (b"9h\n", "9H"),
        (b"10\n", "TS"),
        (b"Q\n", "QS"),
        (b"queen\n", "QS"),
        (b"6\n999\nnine\n\xff\xfe\n" + b"x" * 5000 + b"\nk\n", "KS"),
    ],
)
async def test_typing_a_play(script, typed, cards):
    plain, calls = script(typed, *shown(burn_with("9S 9H TS QS KS", pile="9C")))
    await plain.take_input()
    assert moves(calls) == [{"player": 0, "do": "play", "cards": cards.split()}]


@pytest.mark.parametrize(
    ("game", "typed", "move"),
    [
        (burn_with("4S", pile="9C"), b"take\n", {"do": "pickup"}),
        (burn_with(), b"2\n", {"do": "blind", "index": 1}),
        (deal("egyptian"), b"\n", {"do": "flip"}),
        (deal("egyptian"), b" \n", {"do": "tap"}),
        (deal("egyptian"), b"T\n", {"do": "tap"}),
    ],
)
async def test_typing_other_moves(script, game, typed, move):
    plain, calls = script(typed, *shown(game))
    await plain.take_input()
    assert moves(calls) == [{"player": 0, **move}]


async def test_a_split_is_typed_as_the_cards_for_the_right_hand(script):
    game = deal("burn", two_hands=True)
    left = game.state()["hands"][2]["hand"]
    plain, calls = script(" ".join(left).encode(), *shown(game))
    await plain.take_input()
    game.apply(Move.from_json(moves(calls)[0]))
    assert sorted(game.state()["hands"][0]["hand"]) == sorted(left)


async def test_each_line_of_a_script_waits_for_its_turn(script):
    game = deal("egyptian", top="2S 5H")
    plain, calls = script(b"\n\n", *shown(game))
    async with trio.open_nursery() as nursery:
        nursery.start_soon(plain.take_input)
        while not moves(calls):
            await trio.lowlevel.checkpoint()
        for seq in (1, 2):
            game.apply(sound_move(game))
            plain.show([turn_of(game, seq)])
    assert [turn.seq for turn, _, _ in calls.of(commands.MakeMove)] == [0, 2]


async def test_a_move_that_starts_like_a_command_waits_for_its_turn_too(script):
    game = burn_with("QS QH")
    plain, calls = script(b"q q\n", start_of(game))
    async with trio.open_nursery() as nursery:
        nursery.start_soon(plain.take_input)
        await trio.sleep(0.05)
        plain.show([turn_of(game)])
    assert moves(calls) == [{"player": 0, "do": "play", "cards": ["QS", "QH"]}]


@pytest.mark.parametrize("stuck", [False, True])
async def test_only_a_stuck_game_can_be_given_up(script, stuck):
    paused = events.Paused(Words("Waiting."), stuck)
    plain, calls = script(b"g\np\n", *shown(deal("burn")), paused)
    await plain.take_input()
    assert calls[1:] == [commands.GiveUpGame()] * stuck + [commands.Pause(False)]


@pytest.mark.parametrize(
    ("typed", "made"),
    [
        (
            b"b\nb hard\nb silly\n\n",
            [commands.AddBot("medium"), commands.AddBot("hard"), commands.SetReady(True)],
        ),
        (b"x Zed\nx Ann\nx Bo\no den\n", [commands.Remove("Bo"), SwitchTable("den", None)]),
        (b"v\nv\n", [commands.SetWatching(True), commands.SetWatching(False)]),
        (b"n y\nn\nAl B\nn\n\n", [commands.Rename("y"), commands.Rename("Al B")]),
        (b"give Zed\ngive Bo\n", [commands.HandOn("Bo")]),
        (b"new attic\nred fox\n", [SwitchTable("attic", "red fox")]),
        (
            b"score\nh\nreplay\nlearn\n\nq\nb\n",
            [commands.SetLearning(True), commands.SetLearning(False), commands.AddBot("medium")],
        ),
        (b"o\n+99\n+1\n", [commands.SetGame("egyptian")]),
        (b"qy\nb\n", [commands.AddBot("medium")]),
        (b"?\nrules\ns\nq\nn\nq\ny\n", [commands.LeaveTable()]),
    ],
)
async def test_lobby_commands(script, typed, made):
    plain, calls = script(typed, lobby_of())
    await plain.take_input()
    assert calls == made


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (b"x Zed", "Nobody here is called Zed."),
        (b"u Bo", "Nobody called Bo has been removed."),
        (b"give Ann", "Nobody called Ann can take the table over."),
    ],
)
async def test_a_name_that_does_not_fit_its_command_is_refused_truly(script, capsys, typed, said):
    plain, _ = script(typed, lobby_of())
    await plain.take_input()
    assert capsys.readouterr().out.splitlines()[-2:] == [said, "Press Enter when you are ready."]


async def test_at_a_terminal_a_removal_is_asked_first(script):
    plain, calls = script(b"x Bo\nn\nx Cy\ny\n", lobby_of(("Ann", "Bo", "Cy")), way=Input.LINES)
    await plain.take_input()
    assert calls == [commands.Remove("Cy")]


async def test_one_who_is_turned_away_is_asked_for_the_code_or_told_the_ways_on(script, capsys):
    why = advised(Words("Locked."), advice.GIVE_CODE)
    plain, calls = script(b"\n", events.TurnedAway("den", why, "party"))
    await plain.take_input()
    assert capsys.readouterr().out.splitlines()[:4] == [
        "Locked.",
        "What is the code for den? Its players know.",
        "Enter: give the code.",
        "Type back: go back to party.",
    ]
    assert not calls


async def test_commands_during_a_game(script, capsys):
    game = deal("burn")
    start = replace(start_of(game), people=frozenset({0, 1}))
    wait = events.AttendanceChanged((events.StandInWait(1, 30.0, 0.0),))
    plain, calls = script(b"e\nv\ng\n", start, turn_of(game), wait)
    await plain.take_input()
    assert calls[1:] == [commands.EndWait(1), commands.Resign(True), commands.AskToCallOff(True)]
    assert "in 30 s.\nType e: stop waiting for Bo." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("typed", "resigns"), [(b"v\n", False), (b"v\n\n", False), (b"v\ny\n", True)]
)
async def test_at_a_terminal_resigning_is_asked_first(script, capsys, typed, resigns):
    game = deal("burn")
    start = replace(start_of(game), people=frozenset({0, 1}))
    plain, calls = script(typed, start, turn_of(game), way=Input.LINES)
    await plain.take_input()
    assert "Give your seat to a bot, and watch?" in capsys.readouterr().out
    assert calls[1:] == [commands.Resign(True)] * resigns


def test_a_pause_holds_the_question_back_and_resuming_asks_it_again(script, capsys):
    game = deal("egyptian")
    plain, _ = script(b"", *shown(game))
    capsys.readouterr()
    plain.show([events.Paused(Words("Bo paused."), stuck=False), turn_of(game)])
    assert capsys.readouterr().out == "Bo paused.\nType p: resume.\n"
    plain.show([events.Resumed(Words("On we go."))])
    assert capsys.readouterr().out.endswith("Enter: flip.\n")


def test_a_verdict_is_told_after_the_tap_that_it_judges():
    narrator, game = Narrator(Evening(in_letters)), deal("egyptian", top="7S 7H")
    lines(narrator, start_of(game))
    for _ in range(2):
        game.apply(sound_move(game))
    game.apply(Move(1, "tap"))
    assert lines(narrator, events.RaceJudged(3, (Tap(1, 212.0),), too_close=False)) == []
    told = lines(narrator, turn_of(game, 3))
    assert told == ["Bo tapped a double and took 2 cards.", "Taps: Bo 212 ms."]


def test_practice_points_a_pattern_out(script, capsys):
    game = deal("egyptian", top="7S 7H")
    game.apply(sound_move(game))
    game.apply(sound_move(game))
    script(b"", *shown(game))
    assert "tap now" not in capsys.readouterr().out
    script(b"", *shown(game, practice=True))
    assert "tap now" in capsys.readouterr().out


def test_the_narrator_tells_each_move_once_and_only_what_changed_in_the_lobby():
    narrator, game = Narrator(Evening(in_letters)), deal("egyptian", top="TS")
    lines(narrator, lobby_of())
    assert lines(narrator, lobby_of(ready=["Bo"])) == ["Here: Ann (you, host), Bo (ready)."]
    lines(narrator, start_of(game, you=1))
    game.apply(sound_move(game))
    assert lines(narrator, turn_of(game, 1)) == ["Ann flipped 10S."]
    assert lines(narrator, turn_of(game, 1)) == []
    assert lines(narrator, events.Notice(Words("Disk full."), True)) == ["WARNING: Disk full."]
