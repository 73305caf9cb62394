import json

import pytest

from p2pcards.arena.plan import TimeLimits
from p2pcards.bots.process import program
from tests.arena.support import plan_of, run
from tests.bots import unruly
from tests.bots.support import exec_bot, python_bot


def lines_in(log):
    return [json.loads(text) for text in log.read_text().splitlines()]


def test_a_program_gets_the_lines_of_the_contract(tmp_path):
    bot = exec_bot("windows", tmp_path / "log")
    assert run(plan_of("burn", bot, "simple", games=3, max_moves=9)).faults == [0, 0]
    lines = lines_in(tmp_path / "log")
    assert [line["seq"] for line in lines] == [*range(11), 10] * 3
    assert [line.get("you") for line in lines] == ([0] * 11 + [None]) * 2 + [1] * 11 + [None]
    assert (lines[0]["last"], lines[10]["last"]) == (None, {"do": "stop"})
    assert set(lines[0]["view"]["hands"][1]["hand"]) == {None}
    assert len(lines[11]["result"]["places"]) == 2
    assert len({line.get("seed") for line in lines}) == 4
    assert len({line["pid"] for line in lines[:24]}) == 1


@pytest.mark.parametrize("jobs", [1, 2])
def test_no_process_sees_a_deal_twice(tmp_path, jobs):
    logs = [tmp_path / "a", tmp_path / "b"]
    bots = [exec_bot("sound", log) for log in logs]
    games = run(plan_of("burn", *bots, games=8, batch=2, max_moves=1), jobs=jobs)
    assert len({record.deck for record in games.records.values()}) == 4
    for log in logs:
        deal_of = {
            tuple(sorted(record.start().view(you)["hands"][you]["hand"])): record.deck
            for record in games.records.values()
            for you in (0, 1)
        }
        seen = [
            (line["pid"], deal_of[tuple(sorted(line["view"]["hands"][line["you"]]["hand"]))])
            for line in lines_in(log)
            if line["seq"] == 0
        ]
        assert len(set(seen)) == len(seen) == 8
        assert len({pid for pid, _ in seen}) == 4


@pytest.mark.parametrize(("rules", "rounds"), [({}, [0]), ({"two_hands": True}, [0, 3, 6])])
def test_every_seat_lays_out_once_and_before_it_sees_a_rivals_choice(tmp_path, rules, rounds):
    asked = []
    bots = "simple", lambda turn: asked.append(turn.seq) or turn.legal[0]
    third = exec_bot("sound", tmp_path / "log")
    run(plan_of("burn", *bots, third, rules=rules, max_moves=3 * len(rounds)))
    assert asked == rounds
    assert [line["seq"] for line in lines_in(tmp_path / "log") if line.get("legal")] == rounds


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
def test_a_bad_bot_is_reported_and_forfeits_while_simple_moves_instead(strategy, cause):
    limits = TimeLimits(start_s=0.1 if "deaf" in strategy else 30, move_s=30)
    if cause == "no answer":
        limits = TimeLimits(limits.start_s, move_s=0.4)
    games = run(plan_of("burn", strategy, "simple", max_moves=12, limits=limits))
    report, *others = games.reports
    assert len(others) == ("too_much" in strategy), "it breaks two rules"
    assert cause in report
    assert report.startswith("Game 1 is a forfeit.")
    assert report.splitlines()[0].isprintable()
    assert games.faults[0] > 0 == games.faults[1]
    assert [seat.place for seat in games.results[0].seats] == [2, 1]
    if "JSON" not in cause:  # those make their first move themselves
        simple = run(plan_of("burn", "simple", "simple", max_moves=12))
        assert games.records[0].moves == simple.records[0].moves


@pytest.mark.parametrize(
    "name", ["raises", "waits", "returns_text", "stops", "plays_for_another", "plays_too_much"]
)
def test_a_function_is_judged_in_this_process_as_in_its_own(name):
    here, apart = (
        run(plan_of("burn", bot, "simple", max_moves=6))
        for bot in (getattr(unruly, name), python_bot(name))
    )
    assert here.faults == apart.faults != [0, 0]
    assert here.reports[0].splitlines()[0] == apart.reports[0].splitlines()[0]
    assert here.records == apart.records


def test_a_listed_move_that_was_changed_is_judged_as_changed():
    def changes(turn):
        turn.legal[0]["cards"].pop()
        return turn.legal[0]

    assert "First lay 3" in run(plan_of("burn", changes, "simple", max_moves=2)).reports[0]


def test_an_exception_comes_with_its_traceback_from_the_strategy_down():
    [report] = run(plan_of("burn", "simple", python_bot("raises"), games=2, max_moves=4)).reports
    heading, _, frame, code, *_, error = report.splitlines()
    assert "'raises', at seq 0" in heading
    assert frame.endswith("in raises")
    assert (code.strip(), error) == ("return 1 / 0", "ZeroDivisionError: division by zero")


def test_printing_in_python_is_no_fault_and_a_stray_line_is_only_one(capfd):
    plan = plan_of("burn", python_bot("prints"), exec_bot("strays"), max_moves=12)
    assert run(plan).faults == [0, 1]
    printed = capfd.readouterr()
    assert (printed.out, "thinking aloud" in printed.err) == ("", True)


def test_starting_has_its_own_limit_and_a_greeting_costs_no_move():
    limits = TimeLimits(move_s=1, game_s=1.4)
    plan = plan_of("burn", exec_bot("slow"), exec_bot("greets"), max_moves=8, limits=limits)
    games = run(plan)
    assert games.reports == []
    assert games.results[0].seats[0].thinking.seconds < 1.5


def test_a_program_that_prints_only_greetings_is_told_so():
    bot = exec_bot("only_greets")
    [report] = run(plan_of("burn", bot, "simple", limits=TimeLimits(2, 0.1), max_moves=2)).reports
    assert "but wrote 'Loading...'" in report


def test_a_game_has_a_budget_of_time():
    limits = TimeLimits(move_s=30, game_s=0.25)
    games = run(plan_of("burn", python_bot("ponders"), "simple", max_moves=30, limits=limits))
    assert "used up its 0.25 s for the game" in games.reports[0]
    assert games.results[0].seats[0].thinking.answers <= 3


@pytest.mark.parametrize("may_shorten", [True, False])
def test_a_cut_in_the_time_for_a_move_is_announced(may_shorten):
    limits = TimeLimits(move_s=1, may_shorten=may_shorten)
    games = run(plan_of("burn", python_bot("hangs_later"), "simple", max_moves=6, limits=limits))
    assert sum("is cut from 1 s to" in report for report in games.reports) == may_shorten


def test_a_program_that_never_answers_is_not_waited_for_in_every_game(monkeypatch):
    starts, start = [], program.ProcessGroup.start
    monkeypatch.setattr(
        program.ProcessGroup, "start", lambda *args: starts.append(1) or start(*args)
    )
    limits = TimeLimits(0.1, 0.1)
    games = run(plan_of("burn", exec_bot("deaf"), "simple", games=20, batch=1, limits=limits))
    assert (games.faults, len(starts)) == ([20, 0], 2)
    assert "not started again" in games.reports[1]


def test_strong_knows_no_more_in_this_process_than_its_lines_would_tell_it():
    here, apart = (
        run(plan_of("burn", strategy, "simple", max_moves=24, limits=TimeLimits(60, 60))).records
        for strategy in ("strong", "p2pcards.bots.strategies:strong")
    )
    assert here == apart
