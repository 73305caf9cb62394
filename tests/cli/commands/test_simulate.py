import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from p2pcards import read_record, simulate
from p2pcards_cli.console import language_for
from tests.arena.support import MAIN, command
from tests.bots.support import exec_bot, python_bot, runs, wait_until

COMMAND = [*MAIN, "simulate"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


def run(game, *strategies_and_options):
    return command("simulate", game, *strategies_and_options)


def seated(*strategies):
    return [f"--strategy={strategy}" for strategy in strategies]


def test_the_json_line_agrees_with_the_records_and_with_the_function(tmp_path):
    strategies = "simple", "random", "random"
    options = ["--games", 12, "--rule", "two-hands=yes", "--records", tmp_path / "new", "--json"]
    result = json.loads(run("burn", *seated(*strategies), *options).stdout)
    records = [read_record(path) for path in sorted((tmp_path / "new").iterdir())]
    winners = [record.players[record.replay().places.index(1)] for record in records]
    assert [record.players.index("simple") for record in records] == [0, 2, 1] * 4
    assert len({(record.deck, record.players) for record in records}) == result["games"] == 12
    assert len({record.deck for record in records}) == 2
    assert result["moves"] == sum(len(record.moves) for record in records)
    assert all(record.rules["two_hands"] for record in records)
    first = result["strategies"][0]
    assert first.pop("low") < winners.count("simple") / 12 <= first.pop("high")
    assert first == {
        "strategy": "simple",
        "wins": winners.count("simple"),
        "faults": 0,
        "forfeits": 0,
    }
    called = simulate("burn", strategies, games=12, rules={"two_hands": True})
    assert called.keys() == result.keys()
    assert (called["moves"], called["strategies"][1:]) == (
        result["moves"],
        result["strategies"][1:],
    )


def test_a_shared_first_place_is_no_win_and_stopped_games_are_counted():
    printed = run("egyptian", "--games", 4, "--max-moves", 0).stdout
    assert printed.splitlines()[1].split()[:3] == ["simple", "0", "0.0%"]
    assert "Moves: 4," in printed
    assert "placed by cards: 4" in printed
    assert "no win: 4" in printed


@pytest.mark.parametrize("flag", ["--records", "--transcript"])
def test_files_that_cannot_be_written_are_refused_before_any_game(tmp_path, flag):
    (tmp_path / "file").touch()
    result = run("burn", flag, tmp_path / "file" / "below")
    assert flag in language_for("en").say(result.exception.words)
    assert not result.stdout


@pytest.mark.parametrize(
    "options",
    [
        ["--move-time", "nan"],
        ["--batch", 0],
        ["--sprt-margin", 5],
        ["--sprt", *seated(*["simple"] * 3)],
    ],
)
def test_wrong_options_are_refused(options):
    result = run("burn", *options)
    assert (result.exit_code, options[0] in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("strategies", "verdict"), [(("random", "simple"), "second"), (("simple", "simple"), "even")]
)
def test_sprt_stops_early_with_every_deal_played_both_ways(strategies, verdict):
    result = json.loads(run("burn", *seated(*strategies), "--sprt", "--json").stdout)
    assert result["sprt"] == {"verdict": verdict, "margin": 20}
    assert result["games"] in range(50, 301, 50)


def test_sprt_says_when_the_games_ran_out_first():
    assert "not yet clear" in run("burn", "--sprt", "--games", 4).stdout


def test_a_transcript_has_each_line_both_ways(tmp_path):
    bot, file = exec_bot("greets", tmp_path / "log"), tmp_path / "transcript"
    run("burn", *seated(bot, "simple"), "--games", 1, "--max-moves", 3, "--transcript", file)
    header, *lines = map(json.loads, file.read_text().splitlines())
    read = [json.loads(text) for text in (tmp_path / "log").read_text().splitlines()]
    assert header["format"] == 1
    assert [line["line"] | {"pid": read[0]["pid"]} for line in lines if "to" in line] == read
    written = [line for line in lines if "from" in line]
    assert written[2] == {"game": 1, "from": "exec", "line": "Loading..."}
    assert [json.loads(line["line"])["seq"] for line in written[3:]] == [0, 2]


@posix_only
@pytest.mark.parametrize(("how", "jobs"), [("spawns", "2"), ("strays_and_spawns", "1")])
def test_no_process_outlives_a_killed_simulation(tmp_path, how, jobs):
    log = tmp_path / "log"
    strategies = ["--strategy", exec_bot(how, log), "--strategy", "simple"]
    arguments = [*COMMAND, "burn", *strategies, "--jobs", jobs, "--stand-in", "60"]
    with subprocess.Popen(arguments, stderr=subprocess.DEVNULL) as parent:
        try:
            wait_until(lambda: log.exists() and log.read_text().count("\n") == 1 + int(jobs))
            family = [child.pid for child in psutil.Process(parent.pid).children(recursive=True)]
        finally:
            parent.kill()
    assert set(family) > set(map(int, log.read_text().split()[2:]))
    assert not any(runs(int(pid)) for pid in log.read_text().split()[:2])
    wait_until(lambda: not any(map(runs, family)))


@posix_only
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_prints_what_was_finished(tmp_path, jobs):
    strategies = ["--strategy", python_bot("first"), "--strategy", "simple"]
    options = [
        "--games",
        "999999",
        "--batch",
        "3",
        "--jobs",
        jobs,
        "--records",
        str(tmp_path),
        "--json",
    ]
    with subprocess.Popen(
        [*COMMAND, "burn", *strategies, *options],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        process_group=0,
    ) as parent:
        try:
            wait_until(lambda: len(list(tmp_path.glob("*.jsonl"))) > 3)
            os.killpg(parent.pid, signal.SIGINT)
            out, err = parent.communicate(timeout=30)
        finally:
            parent.kill()
    result = json.loads(out)
    assert parent.returncode == 130
    assert err.strip() == f"Stopped after {result['games']} of 999999 games."
    assert 0 < result["games"] <= len(list(tmp_path.glob("*.jsonl")))
    assert result["strategies"][0]["faults"] == 0
