import json
import shutil
from pathlib import Path

import pytest
from msgspec.structs import replace

from p2pcards.client.interaction.scene import Input
from p2pcards.store.drills import PersonalBests
from p2pcards.table.core import commands
from tests.cli.tables import deal, key_of, lobby_of, start_of, turn_of
from tests.client.buttons import Buttons

SAMPLE = Path(__file__).parent.parent / "samples" / "drill-1.json"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("P2PCARDS_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


def in_the_drill(guest=None):
    shown = lobby_of((guest or "Ann", "Bo"), guest or "Ann")
    if guest:
        me, bo = shown.lobby.members
        members = replace(me, via=key_of("Bo")), bo
        shown = replace(shown, lobby=replace(shown.lobby, members=members))
    buttons = Buttons(shown, way=Input.TOUCH if guest else Input.KEYS, bests=PersonalBests())
    buttons.press("drill")
    return buttons


def is_pattern(scene):
    ranks = [card[0] for card in scene.body.table.top if card]
    return not scene.body.table.taken and ranks[-1] in ranks[:-1]


def run(buttons, reaction_s, *, taps_on=is_pattern, lag_s=0.0):
    """Play one run, in which each scene is drawn `lag_s` after it is due. Return the last."""
    client = buttons.client
    buttons.press("move")
    while (scene := client.scene(buttons.now)).stale_at:
        client.drawn(scene, drawn_at := buttons.now + lag_s)
        if not scene.body.table.taken and taps_on(scene):
            client.press(" ", drawn_at + reaction_s)
        buttons.now = scene.stale_at
    return buttons.scene


def told(scene):
    body = scene.body
    lines = body.table.taken.told, body.table.prompt, *(line.words for line in body.log)
    return " ".join(map(str, lines))


@pytest.mark.parametrize("lag_s", [0, 0.2])
def test_it_lasts_a_minute_and_times_each_tap_from_the_drawing_of_its_card(lag_s):
    buttons = in_the_drill()
    began = buttons.now
    assert told(run(buttons, 0.3, lag_s=lag_s)) == (
        "Points: 840 A new personal best! Patterns tapped: 12 of 12. Fouls: 0. "
        "On average 300 ms, and at best 300 ms."
    )
    assert buttons.now - began == pytest.approx(60)


def test_tapping_on_every_card_scores_nothing():
    assert "Points: 0 You have no" in told(run(in_the_drill(), 0.01, taps_on=lambda _: True))


def test_a_tap_just_after_a_pattern_is_gone_is_no_foul():
    buttons = in_the_drill()
    buttons.press("move")
    while not (scene := buttons.scene).body.table.taken:
        buttons.now = scene.stale_at
    buttons.client.press(" ", buttons.now + 0.1)
    assert "You missed a" in told(buttons.scene)
    buttons.now += 60
    assert "tapped: 0 of 12. Fouls: 0." in told(buttons.scene)


def test_only_a_better_run_replaces_the_best_and_each_guest_has_their_own():
    run(in_the_drill(), 0.3)
    assert "Points: 600 Your best: 840." in told(run(in_the_drill(), 0.5))
    run(in_the_drill("Mei"), 0.4)
    assert "Your best: 840." in told(in_the_drill().scene)
    assert "Your best: 720." in told(in_the_drill("MEI").scene)
    assert "no personal best" in told(in_the_drill("../own").scene)


def test_a_stored_best_opens(home):
    (home / "drills").mkdir(parents=True)
    shutil.copy(SAMPLE, home / "drills" / "own.json")
    assert "Your best: 812." in told(in_the_drill().scene)


@pytest.mark.parametrize(
    ("text", "why"), [("{", "damaged"), (json.dumps({"format": 2, "best": 1}), "Upgrade")]
)
def test_a_best_that_cannot_be_read_is_reported_and_left_alone(home, text, why):
    (home / "drills").mkdir(parents=True)
    (home / "drills" / "own.json").write_text(text)
    (note,) = run(in_the_drill(), 0.3).notes
    assert why in str(note.words)
    assert (home / "drills" / "own.json").read_text() == text


def test_the_others_are_told_and_a_deal_ends_it():
    buttons, game = in_the_drill(), deal("burn")
    buttons.press("move")
    assert buttons.hear(start_of(game), turn_of(game)).body.game == "burn"
    assert buttons.calls.of(commands.SetLearning) == [(True,), (False,)]
