"""A game that brings only its rules can be played, replayed and looked up."""

import subprocess
import sys
from pathlib import Path

import pytest

from p2pcards.store.record_files import read_record
from p2pcards.table.core import commands
from p2pcards_protocol.lobby import Options
from tests.cli.tables import Player, deal, lobby_of
from tests.third_game import registered

WITH_TRICKS = (sys.executable, "-m", "tests.third_game")
PLAY = (*WITH_TRICKS, "play", "tricks", "--no-discovery", "--port", "0", "--name", "Ann")
AGAINST_A_BOT = (*PLAY, "--bots", "1", "--pace", "0")


@pytest.fixture(autouse=True)
def _tricks(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    with registered():
        yield


def output_of(*command, typed=""):
    done = subprocess.run(command, input=typed, capture_output=True, encoding="utf-8", timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_plain_mode_finishes_it_and_replay_tells_it(tmp_path):
    path = tmp_path / "game.jsonl"
    told = output_of(*AGAINST_A_BOT, "--games", "1", "--record", path, typed="\n3\n" + "\n" * 40)
    record = read_record(path)
    assert record.moves[0] == record.start().legal(0)[2]
    assert len(record.moves) == 52
    assert "3. lay " in told
    retold = output_of(*WITH_TRICKS, "replay", path).splitlines()
    assert retold[0] == "Tricks begins: Ann, Bot 1."
    assert sum(": lay " in line for line in retold[:-1]) == 52
    assert retold[-1].startswith(retold[-2])  # how it ended
    assert retold[-1].partition("Places: ")[2] in told.rpartition("Places: ")[2]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_full_screen_finishes_it_and_replays_it(tmp_path):
    from tests.cli.terminal import END, ENTER, PseudoTerminal

    path = tmp_path / "game.jsonl"
    with PseudoTerminal([*AGAINST_A_BOT, "--record", path]) as terminal:
        terminal.wait_for("Tricks")
        terminal.wait_for("points", pressing=ENTER)
        terminal.press("q")
        assert terminal.wait() == 0
    assert len(read_record(path).moves) == 52
    with PseudoTerminal([*WITH_TRICKS, "replay", path]) as terminal:
        terminal.wait_for("move 0 of 52(?s:.*)stock: 46 cards")
        terminal.press(END)
        terminal.wait_for("won!|shared first place")


@pytest.mark.parametrize(("keys", "at"), [([], 0), (["down"], 1), (["up"], 2), (["down"] * 3, 0)])
@pytest.mark.parametrize("size", [(80, 24), (20, 5)])
def test_any_legal_move_can_be_chosen(keys, at, size):
    player = Player(deal("tricks"), size=size)
    assert "► lay" in player.press(*keys)
    assert player.sent("enter") == player.game.legal(0)[at].to_json()


def test_the_lobby_offers_it_with_its_settings():
    player = Player()
    player.hear(lobby_of())
    player.press("left")
    assert player.calls == [commands.SetGame("tricks")]
    assert "• Tricks, the original" in player.hear(lobby_of(options=Options("tricks")))
    assert "held 3" in " ".join(player.press("c").split())


def test_rules_lists_its_settings():
    page = output_of(*WITH_TRICKS, "rules", "Tricks")
    assert "## Tricks" in page
    assert "(`held`). From 1 to 5." in page
    assert "Lin Shuang" not in page
