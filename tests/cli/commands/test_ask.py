import json
import re
import subprocess

import pytest

from p2pcards import new_record, read_record, write_record
from tests.arena.support import MAIN, command
from tests.bots.support import exec_bot, python_bot


def simulated(tmp_path, game, *strategies, rule="decks=2"):
    options = "--games", 1, "--max-moves", 30, "--rule", rule, "--records", tmp_path
    command("simulate", game, *(f"--strategy={each}" for each in strategies), *options)
    return tmp_path / f"{game}-1.jsonl"


def asked(file, strategy, *options):
    return json.loads(command("ask", file, "--strategy", strategy, "--json", *options).stdout)


def test_a_run_stops_at_a_fault_and_its_record_brings_the_same_fault_back():
    bot = python_bot("fails_by_chance")
    run = command("simulate", "burn", "--strategy=simple", "--strategy", bot, "--stop-on-fault")
    assert "Games: 1." in run.stdout
    [path] = re.findall(r'p2pcards ask "(.*)" --strategy', str(run.exception))
    again = command("ask", path, "--strategy", bot, "--from-start")
    assert again.exit_code == 1
    for told in (r"seq \d+", r"LookupError: 0\.\d+"):
        assert re.search(told, again.stderr)[0] == re.search(told, run.stderr)[0]
    assert "player 1 (fails_by_chance)" in again.stderr


@pytest.mark.parametrize(
    ("game", "rule"), [("burn", "blind=3"), ("burn", "two_hands"), ("egyptian", "decks=1")]
)
def test_from_the_start_even_a_random_strategy_repeats_every_move(tmp_path, game, rule):
    file = simulated(tmp_path, game, "random", "random", "random", rule=rule)
    for seq, move in enumerate(read_record(file).moves):
        if move.do not in ("collect", "stop"):
            answer = asked(file, "random", "--seq", seq, "--from-start")
            assert answer["move"] == answer["recorded"] == move.to_json()


def test_a_program_hears_the_game_so_far_and_is_asked_once(tmp_path):
    file = simulated(tmp_path, "burn", "simple", "simple")
    answer = asked(file, exec_bot("sound", tmp_path / "log"), "--seq", 5)
    lines = [json.loads(text) for text in (tmp_path / "log").read_text().splitlines()]
    assert [(line["seq"], bool(line["legal"])) for line in lines] == [(n, n == 5) for n in range(6)]
    assert answer["move"] == lines[-1]["legal"][0]


def test_a_breakpoint_stops_in_the_strategy(tmp_path):
    write_record(new_record("burn", ["Ann", "Bo"], seed=1), tmp_path / "game.jsonl")
    (tmp_path / "bot.py").write_text("def f(turn):\n    breakpoint()\n    return turn.legal[0]\n")
    arguments = [*MAIN, "ask", "game.jsonl", "--strategy", "bot.py:f", "--player", "1"]
    typed = "p turn.you + 1233\nc\n"
    printed = subprocess.check_output(arguments, cwd=tmp_path, input=typed, text=True)
    assert "(Pdb) 1234" in printed
    assert 'It answers {"player":1,"do":"arrange"' in printed


@pytest.mark.parametrize(
    ("strategy", "options", "cause"),
    [
        ("simple", [], "0 to 30"),
        ("simple", ["--seq", 99], "0 to 30"),
        ("simple", ["--seq", 2, "--player", 1], "have a move: 0."),
        ("simple", ["--seq", 2, "--player", 7], "have a move: 0."),
        (python_bot("plays_too_much"), ["--seq", 0], "illegal"),
    ],
)
def test_what_cannot_be_asked_or_played_is_explained(tmp_path, strategy, options, cause):
    file = simulated(tmp_path, "burn", "simple", "simple")
    assert cause in str(command("ask", file, "--strategy", strategy, *options).exception)
