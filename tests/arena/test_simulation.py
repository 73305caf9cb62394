import json
import os
import signal
import subprocess
import sys
import time
from dataclasses import replace

import psutil
import pytest
from typer.testing import CliRunner

from p2pcards import read_record
from p2pcards.arena import simulation
from p2pcards.arena.series import Plan
from p2pcards.arena.simulation import NoWorkers, simulate
from p2pcards.arena.totals import Totals, wilson
from p2pcards.bots.process import program
from p2pcards_cli.main import build_app
from tests.bots.support import exec_bot, python_bot, runs, wait_until

# A test run in the background inherits an ignored SIGINT.
MAIN = """import signal; signal.signal(signal.SIGINT, signal.default_int_handler)
from p2pcards_cli.main import main; main()"""
COMMAND = [sys.executable, "-c", MAIN, "simulate"]
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


def total(plan, games, **where):
    whole = Totals.empty(len(plan.strategies))
    for batch in simulate(plan, games, **where):
        whole.add(batch)
        whole.records |= batch.records
    return whole


def run(*arguments):
    return CliRunner().invoke(build_app(("simulate",)), ["simulate", *map(str, arguments)])


def test_wilsons_bounds():
    assert wilson(700, 1000) == pytest.approx((0.6709, 0.7276), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert wilson(0, 0) == (0, 1)


def test_the_json_line_agrees_with_the_records_whose_seats_rotate(tmp_path):
    strategies = ["--strategy", "simple", "--strategy", "random", "--strategy", "random"]
    options = ["--games", 12, "--rule", "two-hands=yes", "--records", tmp_path / "new", "--json"]
    result = json.loads(run("burn", *strategies, *options).stdout)
    records = [read_record(path) for path in sorted((tmp_path / "new").iterdir())]
    winners = [record.players[record.replay().places.index(1)] for record in records]
    assert [record.players.index("simple") for record in records] == [0, 2, 1] * 4
    assert len({record.deck for record in records}) == result["games"] == 12
    assert result["moves"] == sum(len(record.moves) for record in records)
    assert all(record.rules["two_hands"] for record in records)
    wins = winners.count("simple")
    low, high = (round(bound, 4) for bound in wilson(wins, 12))
    first = {"strategy": "simple", "wins": wins, "low": low, "high": high, "faults": 0}
    assert result["strategies"][0] == first


def test_a_shared_first_place_is_no_win():
    printed = run("egyptian", "--games", 4, "--max-moves", 0).stdout
    assert printed.splitlines()[1].split()[:3] == ["simple", "0", "0.0%"]
    assert "Moves: 4," in printed
    assert "no win: 4" in printed


def test_records_that_cannot_be_written_are_refused_before_any_game(tmp_path):
    (tmp_path / "file").touch()
    result = run("burn", "--records", tmp_path / "file")
    assert "--records" in str(result.exception)
    assert not result.stdout


def test_results_depend_on_the_seed_and_not_on_the_jobs():
    plan = Plan("egyptian", (python_bot("first"), "random"), max_moves=60, keep_records=True)
    alone = total(plan, 7)
    assert total(plan, 7, jobs=2) == alone
    assert total(replace(plan, seed=1), 1).records[0] != alone.records[0]


def test_a_dask_cluster_gives_the_same_results():
    from distributed import LocalCluster

    plan = Plan("burn", (python_bot("first"), "simple"), max_moves=60, keep_records=True)
    on_loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": None}
    with LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        processes=False,
        worker_dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        **on_loopback,
    ) as cluster:
        assert total(plan, 4, scheduler=cluster.scheduler_address) == total(plan, 4)


def test_a_cluster_that_is_not_there_is_named(monkeypatch):
    plan = Plan("burn", ("simple", "simple"))
    with pytest.raises(NoWorkers, match="at 'nonsense://'"):
        total(plan, 1, scheduler="nonsense://")
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(NoWorkers, match="extra"):
        total(plan, 1, scheduler="nonsense://")


def test_batches_stay_small_however_many_games_are_asked_for():
    batches = simulation._Batches(Plan("burn", (), keep_records=True), 10**9, aim_s=1.0)
    for _ in range(30):
        numbers = batches.take(4)
        batches.done(Totals([], [], games=len(numbers)), seconds=0.0)
    assert len(numbers) == 50


def test_a_program_gets_the_lines_of_the_contract(tmp_path):
    plan = Plan("burn", (exec_bot("windows", tmp_path / "log"), "simple"), max_moves=9)
    assert total(plan, 2).faults == [0, 0]
    lines = [json.loads(text) for text in (tmp_path / "log").read_text().splitlines()]
    assert [line["seq"] for line in lines] == [*range(11), 10] * 2
    assert [line.get("you") for line in lines] == [0] * 11 + [None] + [1] * 11 + [None]
    assert (lines[0]["last"], lines[10]["last"]) == (None, {"do": "stop"})
    assert set(lines[0]["view"]["hands"][1]["hand"]) == {None}
    assert len(lines[11]["result"]["places"]) == 2
    assert len({line.get("seed") for line in lines}) == 3
    assert len({line["pid"] for line in lines}) == 1


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        (python_bot("raises"), "ZeroDivisionError: division by zero (unruly.py, line "),
        (python_bot("exits"), "status 7"),
        (python_bot("waits"), "chose to wait"),
        (python_bot("returns_text"), "returns a move or None"),
        (python_bot("stops"), "No legal move is a stop"),
        (python_bot("plays_for_another"), "another player"),
        (python_bot("plays_too_much"), "First lay 3"),
        (python_bot("loops"), "no answer"),
        (exec_bot("junk"), "no JSON object"),
        (exec_bot("deep"), "no JSON object"),
        (exec_bot("huge"), f"over {program.MAX_ANSWER_BYTES} bytes"),
        (exec_bot("no_seq"), 'null for "seq"'),
        (exec_bot("deaf"), "no answer"),
    ],
    ids=lambda value: value.split(":")[-1].split()[-1],
)
def test_a_bad_bot_is_reported_and_simple_moves_instead(strategy, cause):
    plan = Plan("burn", ("simple", "simple"), max_moves=12, keep_records=True)
    patience_s = 0.4 if cause == "no answer" else 30
    tally = total(replace(plan, strategies=(strategy, "simple"), patience_s=patience_s), 1)
    [report] = map(str, tally.causes.values())
    assert cause in report
    assert report.isprintable()
    assert tally.faults[0] > 0 == tally.faults[1]
    assert tally.records[0].splitlines()[1:] == total(plan, 1).records[0].splitlines()[1:]


def test_printing_in_python_is_no_fault_and_a_stray_line_is_only_one(capfd):
    plan = Plan("burn", (python_bot("prints"), exec_bot("strays")), max_moves=12)
    assert total(plan, 1).faults == [0, 1]
    printed = capfd.readouterr()
    assert (printed.out, "thinking aloud" in printed.err) == ("", True)


def test_a_program_that_never_answers_is_not_waited_for_in_every_game(tmp_path, monkeypatch):
    starts, start = [], program.ProcessGroup.start
    monkeypatch.setattr(
        program.ProcessGroup, "start", lambda *args: starts.append(1) or start(*args)
    )
    tally = total(Plan("burn", (exec_bot("deaf"), "simple"), patience_s=0.1), 20)
    assert (tally.faults, len(starts)) == ([20, 0], 3)


def test_a_time_of_suspension_is_not_put_down_to_the_program(monkeypatch):
    answer_late = "import time; input(); time.sleep(0.4); print('{\"seq\":0}')"
    child = program.Program([sys.executable, "-S", "-c", answer_late])
    real, sleep, jump = time.monotonic, time.sleep, []
    monkeypatch.setattr(program, "_GRACE_S", 30)
    monkeypatch.setattr(time, "monotonic", lambda: real() + 1000 * bool(jump))
    monkeypatch.setattr(time, "sleep", lambda seconds: jump.append(1) or sleep(seconds))
    with child.within(100):
        child.send({})
        assert child.receive(0) == {"seq": 0}
    child.close()


@posix_only
def test_a_line_is_sent_at_once_only_if_the_pipe_has_room_for_it():
    child = program.Program([sys.executable, "-S", "-c", "import time; time.sleep(60)"])
    try:
        assert not child.send_at_once({"view": "x" * 100_000})
        sent = [child.send_at_once({"view": "x" * 400}) for _ in range(5000)]
        assert (sent[0], sent[-1]) == (True, False)
    finally:
        child.kill()
        child.close()


@posix_only
@pytest.mark.parametrize(("how", "jobs"), [("spawns", "2"), ("strays_and_spawns", "1")])
def test_no_process_outlives_a_killed_simulation(tmp_path, how, jobs):
    log = tmp_path / "log"
    strategies = ["--strategy", exec_bot(how, log), "--strategy", "simple"]
    arguments = [*COMMAND, "burn", *strategies, "--jobs", jobs, "--stand-in", "60"]
    with subprocess.Popen(arguments, stderr=subprocess.DEVNULL) as parent:
        try:
            wait_until(lambda: log.exists() and log.read_text().count("\n") == int(jobs))
            family = [child.pid for child in psutil.Process(parent.pid).children(recursive=True)]
        finally:
            parent.kill()
    assert set(family) > set(map(int, log.read_text().split()))
    wait_until(lambda: not any(map(runs, family)))


@posix_only
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_prints_what_was_finished(tmp_path, jobs):
    strategies = ["--strategy", python_bot("first"), "--strategy", "simple"]
    options = ["--games", "999999", "--jobs", jobs, "--records", str(tmp_path), "--json"]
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
