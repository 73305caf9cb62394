import json
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from p2pcards import new_record, read_record, write_record
from p2pcards.games.table_notes import stand_in_moves
from p2pcards.table.deal.proof import check_deal
from tests.bots.support import python_bot
from tests.whole.peers import COMMAND


@pytest.mark.parametrize("game", ["burn", "egyptian"])
def test_three_bots_told_no_address_play_one_game_and_keep_one_record(party, game):
    peers = party.seat(3, game, "--pace", 0, "--max-moves", 300)
    assert [peer.finish() for peer in peers] == [0, 0, 0]
    record = read_record(peers[0].record)
    check_deal(record)
    assert {peer.record.read_bytes() for peer in peers} == {peers[0].record.read_bytes()}
    for peer in peers:
        (start,) = peer.seen("start")
        assert (peer.events[0]["event"], peer.events[-1]["event"]) == ("listening", "result")
        assert (start["game"], start["players"][start["you"]]) == (game, peer.name)
        assert [event["seq"] for event in peer.seen("move")] == [*range(1, len(record.moves) + 1)]
        assert peer.moves == [move.to_json() for move in record.moves]
        assert peer.events[-1]["places"] == record.replay().places
        assert not list(peer.home.rglob("*.journal"))
        assert len(list(peer.home.glob("games/*.jsonl"))) == 1
    for before, event in zip(peers[1].events, peers[1].events[1:], strict=False):
        if event["event"] == "race":
            assert (before["seq"], before["do"]) == (event["seq"], "tap")
            assert before["player"] == event["taps"][0]["player"]


def test_the_moves_made_for_a_script_that_always_fails_are_a_stand_ins(party):
    ann = party.start("Ann", "--no-discovery", "--players", 2, "--pace", 0, "--max-moves", 12)
    bo = party.start("Bo", "--connect", ann.address, "--strategy", python_bot("waits"))
    assert [peer.finish() for peer in (ann, bo)] == [0, 0]
    (start,) = bo.seen("start")
    his = {move["seq"] for move in ann.seen("move") if move.get("player") == start["you"]}
    assert his == {move["seq"] for move in ann.seen("move") if move.get("stand_in")} != set()
    assert stand_in_moves(read_record(ann.record)) == his
    environment = os.environ | {"P2PCARDS_HOME": str(bo.home)}
    stats = json.loads(subprocess.check_output([*COMMAND, "stats", "--json"], env=environment))
    assert (stats["stood_in"], stats["games"]) == (1, {})


def test_one_address_reaches_a_locked_table_for_players_and_watchers(party):
    options = "--code", "purple monkey", "--games", 2
    ann = party.start("Ann", "burn", "--no-discovery", "--players", 2, "--pace", 0, *options)
    eye = party.start("Eye", "--connect", ann.address, *options, command="watch")
    stranger = party.start("Eve", "--connect", ann.address, "--code", "green monkey")
    assert (stranger.finish(), "code" in stranger.errors) == (3, True)
    eye.wait_for("host")
    wrong_game = party.start("Cy", "egyptian", "--connect", eye.address, *options)
    assert (wrong_game.finish(), "--table" in wrong_game.errors) == (3, True)
    bo = party.start("Bo", "--connect", eye.address, "--pace", 5, *options)
    assert [peer.finish() for peer in (ann, bo)] == [0, 0]
    assert "--pace 5" in bo.errors
    assert [len(peer.seen("result")) for peer in (ann, bo)] == [2, 2]
    assert eye.wait_for("start")["you"] is None
    eye.wait_for("result")


def test_a_table_plays_on_from_a_record(party, tmp_path):
    record = new_record("egyptian", ["Zed", "Ann"], seed=1)
    first = record.start().legal(0)[0]
    write_record(replace(record, lines=(first,)), tmp_path / "saved.jsonl")
    options = "--bots", 1, "--pace", 0, "--max-moves", 5, "--no-discovery"
    ann = party.start("Ann", "--from", tmp_path / "saved.jsonl", *options)
    assert ann.finish() == 0
    assert ann.wait_for("start")["players"] == ["Bot 1", "Ann"]
    assert (ann.moves[0], ann.moves[5:]) == (first.to_json(), [{"do": "stop"}])
    assert read_record(ann.record).deck == record.deck
    assert "its deal is known" in ann.errors


def test_a_bot_whose_reader_has_gone_leaves_without_a_fuss():
    arguments = ["bot", "--no-discovery", "--json", "--bots=1", "--pace=0", "--games=1000"]
    arguments.append("--players=2")
    with subprocess.Popen(
        [*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as bot:
        assert json.loads(bot.stdout.readline())["event"] == "listening"
        bot.stdout.close()
        assert (bot.stderr.read(), bot.wait(60)) == (b"", 0)


def test_the_demo_tells_a_whole_game():
    demo = Path(__file__).parents[2] / "examples" / "demo.py"
    done = subprocess.run([sys.executable, demo, "--lang", "en"], capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Places: 1st" in done.stdout
