"""Presets and saved set-ups, from a command's options down to the files."""

import json
import shutil
from pathlib import Path

import pytest

from p2pcards.base.words import Problem
from p2pcards.games.catalog import GAMES
from p2pcards.games.settings import without_defaults
from p2pcards.store.home import data_folder
from p2pcards.store.set_ups import SetUpFiles
from p2pcards.table.core.set_ups import checked_name, set_up_of
from p2pcards_cli.peer_setup import Timing, TypedOptions
from p2pcards_protocol.lobby import Options
from tests.arena.support import command
from tests.cli.test_headless import events_of

SAMPLES = Path(__file__).parents[1] / "samples"
FRIDAY = set_up_of(
    Options("burn", {"reverse_card": "9"}, bots=("hard", "easy"), pace_ms=400, first_to=15),
    {"egyptian": {"runs": True}},
)


@pytest.fixture
def friday():
    (data_folder() / "set-ups").mkdir(parents=True)
    return shutil.copy(SAMPLES / "set-up-1.json", data_folder() / "set-ups" / "copied.json")


def typed(game=None, preset=None, *rules, players=None, bots=None, pace=None):
    timing = Timing(pace, None, None, None, None, None, None)
    return TypedOptions(
        game, preset, players, bots, "medium", rules, None, None, None, timing
    ).set_up()


def changed(set_up):
    options = set_up.options
    return options.game, without_defaults(GAMES[options.game].settings, options.rules)


def test_with_no_preset_nothing_is_chosen(friday):
    assert (typed().options, typed("Burn").options) == (Options(), Options("burn"))


@pytest.mark.parametrize("names", [("Ratscrew",), (None, "RATSCREW "), ("egyptian", "ratscrew")])
def test_a_preset_is_named_as_the_game_or_by_its_option(names):
    assert changed(typed(*names)) == ("egyptian", {"self_tap": False, "stay_in": True})


def test_a_stored_set_up_covers_both_games_and_the_table(friday):
    assert SetUpFiles(data_folder()).read() == ([("Friday night", FRIDAY)], [])
    burn, egyptian = typed(None, "friday NIGHT"), typed("egyptian", "friday night")
    assert changed(burn) == ("burn", {"reverse_card": "9"})
    assert changed(egyptian) == ("egyptian", {"runs": True})
    assert egyptian.other_rules == {"burn": {"reverse_card": "9"}}
    assert (egyptian.options.pace_ms, egyptian.options.bots) == (400, ("hard", "easy"))


def test_other_options_override_a_set_up(friday):
    set_up = typed(None, "friday night", "reverse_card=j", players=2, pace=0)
    assert changed(set_up) == ("burn", {"reverse_card": "J"})
    assert (set_up.options.pace_ms, set_up.options.bots, set_up.options.first_to) == (
        0,
        ("hard",),
        15,
    )
    assert typed(None, "friday night", bots=0).options.bots == ()
    assert changed(typed("palace", "friday night")) == changed(typed("palace"))


@pytest.mark.parametrize(
    ("names", "why"),
    [
        (("poker",), "The presets are: palace, shithead, ratscrew"),
        (
            (None, "fridy"),
            "Choose one of: original, palace, shithead, ratscrew, Friday night, last",
        ),
        (("egyptian", "palace"), "do not go together"),
        (("shithead", "palace"), "do not go together"),
        (("shithead", None, "two_hands"), "cannot go with two_hands"),
        (("palace", None, "skip_card=10"), "both 10"),
        ((None, "last"), "played no game yet"),
    ],
)
def test_what_cannot_be_played_is_refused_with_the_cause(friday, names, why):
    with pytest.raises(Problem, match=why):
        typed(*names)


def test_the_last_game_is_played_again_with_its_rules_and_options():
    events_of("ratscrew", "--rule", "runs", "--pace", "0", "--max-moves", "7")
    again = typed(None, "last")
    assert changed(again) == ("egyptian", {"self_tap": False, "stay_in": True, "runs": True})
    assert (again.options.pace_ms, again.options.max_moves, again.options.players) == (0, 7, 2)


def test_the_last_game_may_be_one_that_an_earlier_release_kept():
    (data_folder() / "games").mkdir(parents=True)
    shutil.copy(next((SAMPLES / "home" / "games").glob("*egyptian*")), data_folder() / "games")
    assert changed(typed(None, "last")) == ("egyptian", {})


def test_saving_replaces_the_set_up_of_that_name_and_deleting_removes_it(friday):
    files, other = SetUpFiles(data_folder()), set_up_of(Options("egyptian"), {})
    files.save("FRIDAY night", other)
    files.save("../con", FRIDAY)
    assert files.read() == ([("../con", FRIDAY), ("FRIDAY night", other)], [])
    files.delete("friday night")
    assert [saved.name for saved in files.read()[0]] == ["../con"]


@pytest.mark.parametrize("name", ["", " \x1b", "Last", "Palace", "burn"])
def test_a_set_up_needs_a_name_of_its_own(name):
    with pytest.raises(Problem, match="Give the set-up"):
        checked_name(name)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"format": 2}, "newer"),
        ({"rules": {"burn": {"skip_card": "Z"}}}, "must be a rank"),
        ({"options": {"pace_ms": -1}}, "damaged.*pace_ms"),
        ({"name": None}, "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_with_the_cause(friday, change, why):
    friday.write_text(json.dumps(json.loads(friday.read_text()) | change))
    with pytest.raises(Problem, match=f"copied.json cannot be read.*{why}"):
        typed(None, "friday night")


def test_the_other_commands_take_presets(friday):
    page = command("rules", "--preset", "friday night").stdout
    assert "As played here: Burn, own rules (Reverse card: 9)." in page
    assert "### Jumping in" in command("rules", "shithead").stdout
    run = command("simulate", "--preset", "palace", "--games", 2, "--records", data_folder() / "r")
    assert run.exit_code == 0
    assert '"skip_card":"none"' in next((data_folder() / "r").glob("*.jsonl")).read_text()
    assert "Name a game or a preset" in str(command("simulate").exception)
