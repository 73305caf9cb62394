import gc
import json
import sys
from types import ModuleType

import pytest

from p2pcards import new_game, simulate, strategy
from p2pcards.bots.process.faults import Fault
from p2pcards.bots.strategies import simple
from tests.arena.support import live_turn
from tests.bots.support import exec_bot, python_bot, runs


def turn(seed=0):
    return live_turn(new_game("burn", seed=seed), 0, seed)


def test_a_built_in_and_a_file_are_functions_of_this_process():
    assert strategy("simple")(turn()) == simple(turn())
    assert strategy(python_bot("first"))(turn()) == turn().legal[0]
    with pytest.raises(ZeroDivisionError):
        strategy(python_bot("raises"))(turn())


@pytest.mark.parametrize("name", ["smiple", "missing.py:f", "exec:no-such", python_bot("frist")])
def test_what_cannot_be_loaded_is_refused_at_once(name):
    with pytest.raises(ValueError, match=r"There is no|Cannot load"):
        strategy(name)


def test_only_a_name_is_taken():
    with pytest.raises(ValueError, match="by its name"):
        strategy(simple)


def test_a_files_function_still_hears_the_result(tmp_path):
    source = "def f(turn): return turn.legal[0]\nheard = []\n"
    source += "f.heard, f.on_result = heard, lambda turn, places: heard.append(places)"
    (tmp_path / "hears.py").write_text(source)
    function = strategy(f"{tmp_path / 'hears.py'}:f")
    simulate("burn", [function, "simple"], games=2, max_moves=0)
    assert function.heard == [[1, 1], [1, 1]]


def test_a_program_is_told_when_a_game_is_over_and_ends_with_its_function(tmp_path):
    program = strategy(exec_bot("greets", tmp_path / "log"))
    assert [program(turn(seed)) for seed in (0, 1)] == [turn(seed).moves[0] for seed in (0, 1)]
    lines = [json.loads(text) for text in (tmp_path / "log").read_text().splitlines()]
    assert [line.get("result") for line in lines] == [None, {"places": [None, None]}, None]
    assert runs(lines[0]["pid"])
    del program
    gc.collect()
    assert not runs(lines[0]["pid"])


def test_a_programs_fault_is_raised():
    with pytest.raises(Fault, match='null for "seq"'):
        strategy(exec_bot("no_seq"))(turn())


HELPED = """import os, sys
sys.path.append(os.path.join(os.path.dirname(__file__), "lib"))
import helper, deep
def choose(turn):
    import late
    from parts import part
    return helper.NAME, deep.NAME, late.NAME, part.NAME
"""


def test_two_files_each_have_their_own_helpers_and_the_caller_keeps_its_own(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "helper", mine := ModuleType("helper"))
    path, functions = sys.path.copy(), []
    for name in ("old", "new"):
        for file in ("helper.py", "late.py", "lib/deep.py", "parts/part.py"):
            (tmp_path / name / file).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name / file).write_text(f"NAME = {name!r}")
        (tmp_path / name / "bot.py").write_text(HELPED)
        functions.append(strategy(f"{tmp_path / name / 'bot.py'}:choose"))
    assert [set(function(None)) for function in functions * 2] == [{"old"}, {"new"}] * 2
    assert (sys.modules["helper"], sys.path) == (mine, path)
    assert not sys.modules.keys() & {"late", "deep", "parts", "parts.part"}
