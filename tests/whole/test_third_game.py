"""A game that brings only its rules, through the real commands."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from p2pcards import read_record
from tests.whole.peers import Party, until

PROGRAM = [sys.executable, "-m", "tests.third_game"]


@pytest.fixture(autouse=True)
def _where_the_tests_can_be_imported(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])


def test_it_is_simulated(third_game, tmp_path):
    strategies = [f"--strategy={name}" for name in ("random", "simple", "strong")]
    options = ["--games=6", "--json", f"--records={tmp_path}"]
    printed = subprocess.check_output([*PROGRAM, "simulate", " Tricks", *strategies, *options])
    result = json.loads(printed)
    assert (result["games"], result["moves"]) == (6, 6 * 51)
    assert [row["faults"] for row in result["strategies"]] == [0, 0, 0]
    assert read_record(tmp_path / "tricks-6.jsonl").replay().over


def test_a_table_of_three_finishes_it_through_a_change_of_host(third_game, tmp_path):
    with Party(tmp_path, PROGRAM) as party:
        game = "tricks", "--rule", "decks=2", "--pace", 20, "--stand-in", 0.5
        host, *guests = party.seat(3, *game, "--strategy", "strong")
        guests[0].wait_for("move", 10)
        host.kill()
        until(lambda: all(guest.host != host.name for guest in guests))
        assert [guest.finish() for guest in guests] == [0, 0]
    record = read_record(guests[0].record)
    assert guests[0].moves == guests[1].moves == [move.to_json() for move in record.moves]
    assert len(host.moves) < len(record.moves) == 102
    assert guests[0].seen("seats")[-1]["stood_in"]
    assert record.replay().over
