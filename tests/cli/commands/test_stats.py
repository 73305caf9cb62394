import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from p2pcards.games.table_notes import stand_in_note
from p2pcards.store.home import data_folder, open_profile
from p2pcards.store.results import keep_game, kept_paths, read_kept
from p2pcards_cli.main import build_app

ANN = {
    "name": "Ann",
    "games": {
        "burn": {"played": 1, "wins": 0, "last": 1},
        "egyptian": {"played": 1, "wins": 1, "last": 0},
    },
    "watched": 0,
    "taps": 3,
    "races_won": 2,
    "best_ms": 212.4,
    "median_ms": 240.1,
    "stood_in": 0,
    "head_to_head": {"Bo": {"ahead": 1, "behind": 1, "level": 0}},
}


def stats(*arguments):
    return CliRunner().invoke(build_app(("stats",)), ["stats", *arguments])


@pytest.fixture
def games():
    """Ann lost at Burn, and won at Egyptian World with taps of 212.4, 330.5 and 240.1 ms."""
    shutil.copytree(Path(__file__).parents[2] / "samples" / "home", data_folder())
    return kept_paths(data_folder())


def test_with_no_games_it_says_how_to_start_and_writes_nothing():
    assert "p2pcards play" in stats().stdout
    assert stats("--json").stdout == ""
    assert not data_folder().exists()


def test_results_and_reactions_are_those_of_your_seat(games):
    shutil.copy(games[0], games[0].with_name("a copy.jsonl"))
    assert json.loads(stats("--json").stdout) == ANN
    shown = stats("--ascii").stdout
    assert shown.isascii()
    assert "best 212 ms, median 240 ms. Quickest in 2 of 3 races." in shown
    assert f"  200-249 ms  2  {'#' * 40}\n  250-299 ms  0\n  300-349 ms  1  {'#' * 20}\n" in shown


def test_each_name_has_its_own_results(games):
    with open_profile("Bo", "party") as bo:
        keep_game(bo, b"a" * 16, read_kept(games[0]).record, 0)
        keep_game(bo, b"b" * 16, read_kept(games[1]).record, None)
    assert [json.loads(line)["name"] for line in stats("--json").stdout.splitlines()] == [
        "Ann",
        "Bo",
    ]
    bo = json.loads(stats("--json", "--name", "bo").stdout)
    assert (bo["games"], bo["watched"]) == ({"burn": {"played": 1, "wins": 1, "last": 0}}, 1)
    assert "There are games as: Ann, Bo" in stats("--name", "Cy").stdout


def test_head_to_head_is_shown(games):
    assert "Against Ahead Behind Tied Bo 1 1 0" in " ".join(stats().stdout.split())


@pytest.mark.parametrize(
    ("first", "then"),
    [("Bo", "bo"), ("Bo", "\uff22\uff4f"), ("Zoé", "Zoe\u0301"), ("👩\u200d🚀", "👩🚀")],
)
def test_two_spellings_of_an_opponent_are_one_opponent(games, first, then):
    record = read_kept(games[0]).record
    for path in games:
        path.unlink()
    with open_profile("Ann", "party") as ann:
        for number, name in enumerate((first, then)):
            keep_game(ann, bytes([number]) * 16, replace(record, players=("Ann", name)), 0)
    ((name, tally),) = json.loads(stats("--json").stdout)["head_to_head"].items()
    assert (name in (first, then), sum(tally.values())) == (True, 2)


def test_a_stand_ins_taps_and_its_game_are_not_yours(games):
    lines = [json.loads(line) for line in games[1].read_text().splitlines()]
    for tap in (tap for line in lines for tap in line.get("taps", ())):
        tap["stand_in"] = True
    lines += map(stand_in_note, range(1, len(lines)))
    games[1].write_text("".join(json.dumps(line) + "\n" for line in lines))
    ann = json.loads(stats("--json").stdout)
    assert (list(ann["games"]), ann["taps"], ann["stood_in"]) == (["burn"], 0, 1)


def test_replay_with_no_file_shows_the_last_game(games):
    for age_s, path in enumerate(games):
        os.utime(path, (1e9 - age_s, 1e9 - age_s))
    shown = CliRunner().invoke(build_app(("replay",)), ["replay"])
    assert shown.stdout.startswith("Burn begins")


def test_a_damaged_file_is_named_and_the_rest_are_counted(games):
    games[0].with_name("cut.jsonl").write_bytes(games[0].read_bytes()[:500])
    result = stats("--json")
    assert (result.exit_code, json.loads(result.stdout)) == (1, ANN)
    assert "cut.jsonl, line" in result.stderr


def test_race_notes_that_hold_nonsense_are_passed_over(games):
    with games[1].open("a") as file:
        for taps in ("7", "[7]", '[{"player":0,"ms":"1"}]', '[{"player":0,"ms":1e300}]'):
            print(f'{{"note":"race","taps":{taps}}}', file=file)
    assert json.loads(stats("--json").stdout) == ANN
