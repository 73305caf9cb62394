"""The examples that sit at a real table."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.bots.test_examples import snippets

EXAMPLES = Path(__file__).parents[2] / "examples"
TABLE = ("--pace", 0, "--max-moves", 60, "--port", 0)


def python(*arguments, cwd=None):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize("game", [["burn"], ["egyptian", "--rule", "tens"]], ids=lambda g: g[0])
def test_the_smallest_guest_plays_a_whole_game_with_none_of_our_code(party, game):
    guest = EXAMPLES / "smallest_guest.py"
    assert not re.search(r"(import|from) p2pcards", guest.read_text(encoding="utf-8"))
    host = party.start("Ann", *game, "--players", 2, "--no-discovery", *TABLE)
    printed = python(guest, host.address, party.table)
    result = host.wait_for("result")
    assert (printed, result["mismatch"]) == (f"Places: {result['places']}\n", None)
    assert host.wait_for("start")["players"] == ["Ann", "Guest"]
    assert sum(move.get("player") == 1 for move in host.moves) > 10
    assert not any(seats["stood_in"] for seats in host.seen("seats") if seats["at"] < result["at"])
    assert (host.finish(), host.errors) == (0, "")


def test_the_program_in_the_docs_joins_a_table(party):
    [source] = [text for text in snippets("bots.md", "py") if "join(" in text]
    bo = party.start("Bo", "burn", "--players", 2, "--no-discovery", *TABLE)
    printed = python("-c", source.replace('name="Ann"', f'name="Ann", connect="{bo.address}"'))
    assert printed == f"{bo.wait_for('result')['places']}\n"
