"""What the opener is asked, and what everyone is told of an evening that goes on."""

import pytest
from msgspec.structs import replace

from p2pcards.client.interaction.scene import Input
from p2pcards.client.language import Language
from p2pcards.client.table_client import TableClient
from p2pcards.table.core import commands
from p2pcards_cli.plain import PlainMode
from p2pcards_protocol.lobby import Options, Score, Wish
from tests.cli.tables import Calls, Player, key_of, lobby_of
from tests.client.buttons import Buttons
from tests.client.test_evening import changed, notes, told

SCORES = (Score("Ann", 4, 1, 2, key_of("Ann")), Score("Bo", 4, 3, 7, key_of("Bo")))


def wishing(you="Ann", **wish):
    shown = lobby_of(you=you, options=Options("burn", {"blind": 4}, pace_ms=300))
    return changed(shown, wishes=(Wish(key_of("Bo"), Options(**wish)),))


def going_on(you="Ann", **options):
    return changed(lobby_of(you=you, scores=SCORES, options=Options(**options)), played=4)


@pytest.mark.parametrize(
    ("wish", "named"),
    [
        ({"game": "egyptian", "first_to": 10}, "Egyptian World, Points to win: 10"),
        ({"rules": {"blind": 3}, "pace_ms": 300}, "Face-down cards: 3"),
        ({"bots": ("hard",), "max_moves": 9}, "Bots: hard bot, at most 9 moves a game"),
    ],
)
def test_only_the_opener_is_asked_and_just_about_what_would_change(wish, named):
    (question,) = Buttons(wishing(**wish)).scene.dialog.lines
    assert str(question) == f"Bo came asking for {named}. Change the table?"
    assert Buttons(wishing("Bo", **wish)).scene.dialog is None


@pytest.mark.parametrize(("key", "granted"), [("y", [True]), ("n", [False]), ("enter", [])])
def test_a_key_that_was_meant_for_the_lobby_is_no_answer(key, granted):
    ann = Player()
    assert "Change the table?" in ann.hear(wishing(game="egyptian"))
    ann.press(key)
    assert ann.calls == [commands.AnswerWish(key_of("Bo"), answer) for answer in granted]


@pytest.mark.parametrize("way", [Input.LINES, Input.SCRIPT])
def test_a_person_who_types_is_asked_and_a_pipe_keeps_its_table(way):
    calls, written = Calls(), []
    PlainMode(TableClient(calls, Language(), way), written.append).show([wishing(pace_ms=0)])
    is_asked = "Change the table? Type y to change it." in "".join(written)
    declined = [commands.AnswerWish(key_of("Bo"), False)]
    assert (is_asked, calls) == ((True, []) if way is Input.LINES else (False, declined))


def test_the_lobby_says_that_an_evening_goes_on_and_that_a_new_one_has_begun():
    assert "goes on, with game 5. In the lead on 7: Bo." in Player().hear(going_on())
    assert "goes on" not in Player().hear(lobby_of())
    assert told(Buttons(going_on()), lobby_of()) == ["A new evening begins, with no points."]


@pytest.mark.parametrize(("goal", "question"), [(10, "points go back to 0"), (5, "Bo wins it")])
def test_the_opener_is_told_what_ending_the_evening_would_do_before_it_ends(goal, question):
    ann = Player()
    ann.hear(going_on(first_to=goal))
    assert (question in " ".join(ann.press("e").split()), ann.calls) == (True, [])
    ann.press("y")
    assert ann.calls == [commands.EndEvening()]
    assert "end_evening" not in Buttons(going_on("Bo")).offered() | Buttons(lobby_of()).offered()


def test_a_goal_under_the_leaders_points_is_pointed_out_until_it_is_raised():
    ann = Buttons(going_on(first_to=5))
    assert "Bo has enough points to win" in notes(ann)[0]
    ann.hear(going_on(first_to=10))
    assert notes(ann) == ["Changed: Points to win, to 10."]
    won = replace(changed(going_on(first_to=5), played=0, winner=SCORES[1]), winner=SCORES[1])
    assert notes(Buttons(won)) == []
