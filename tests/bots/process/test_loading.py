import hashlib
import re
import shlex
import sys

import pytest

from p2pcards.bots.process import loading
from p2pcards.bots.process.loading import BadStrategy, check_strategy
from tests.arena.support import plan_of, run
from tests.bots.support import python_bot


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("smiple", "Did you mean simple"),
        ("", "FILE.py:FUNCTION"),
        ("bot.py", "FILE.py:FUNCTION"),
        ("exec:", "Give a command"),
        ("exec:'perl bot.pl", "open quote"),
        ("exec:no-such-program x", "no program 'no-such-program'"),
        ("missing.py:choose", "no such file"),
        ("no_such_module:choose", "ModuleNotFoundError"),
        (python_bot("frist"), "no function 'frist'.* first,"),
        (python_bot("takes_two"), "one argument"),
        (python_bot("awaits"), "leave out async"),
    ],
    ids=lambda value: value[-16:],
)
def test_a_wrong_strategy_is_refused_with_advice(text, advice):
    with pytest.raises(BadStrategy, match=advice):
        check_strategy(text)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("def choose(turn)\n", "SyntaxError.*line 1"),
        ("\nraise SystemExit(3)", r"SystemExit: 3 \(bot.py, line 2\)"),
        ("import os; os._exit(3)", "status 3"),
        ("import time; time.sleep(120)", "still loading"),
    ],
)
def test_a_file_that_fails_as_it_loads_is_refused(tmp_path, monkeypatch, source, cause):
    if cause == "still loading":
        monkeypatch.setattr(loading, "_LOAD_S", 0.2)
    (tmp_path / "bot.py").write_text(source)
    with pytest.raises(BadStrategy, match=cause):
        check_strategy(f"{tmp_path / 'bot.py'}:choose")


@pytest.mark.parametrize("text", ["my bots/random.py:choose", "mine:choose"])
def test_a_strategy_finds_its_neighbours_and_hides_nothing_of_ours(tmp_path, text):
    for folder, name in ((tmp_path / "my bots", "random.py"), (tmp_path, "mine.py")):
        folder.mkdir(exist_ok=True)
        (folder / "helper.py").write_text("def pick(moves): return moves[0]")
        (folder / name).write_text("import helper\ndef choose(t): return helper.pick(t.moves)")
    (tmp_path / "random.py").write_text("raise SystemExit")
    assert run(plan_of("burn", text, "simple", max_moves=10, folder=tmp_path)).faults == [0, 0]


PYTHON = f"exec:{shlex.quote(sys.executable)} -S"


@pytest.mark.parametrize("arguments", ["missing.py", "-m missing", "-c 'def'"])
def test_a_program_that_fails_before_it_reads_is_refused_and_its_own_error_shown(arguments, capfd):
    with pytest.raises(BadStrategy, match="before it was sent anything"):
        check_strategy(f"{PYTHON} {arguments}")
    assert re.search("No such file|No module|SyntaxError", capfd.readouterr().err)


def test_a_program_that_fails_only_at_the_end_of_its_input_may_play():
    assert len(check_strategy(f"{PYTHON} -c 'input()'")) == 1


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    choose = "def choose(turn):\n    import json, late\n    from pack import part"
    sources = {
        "bot.py": f"import colorsys, msgspec, p2pcards.rl\n__import__('helper')\n{choose}",
        "pack/__init__.py": "",
        "pack/part.py": "from . import sibling",
        **dict.fromkeys(["helper.py", "late.py", "pack/sibling.py", "unused.py", "net.bin"], ""),
    }
    (tmp_path / "pack").mkdir()
    for name, source in sources.items():
        (tmp_path / name).write_text(source)


@pytest.mark.usefixtures("files")
@pytest.mark.parametrize("text", ["bot.py:choose", "bot:choose"])
def test_a_functions_code_is_its_file_and_its_own_that_it_imports(text):
    own = "bot.py helper.py late.py pack/__init__.py pack/part.py pack/sibling.py"
    assert [file.name for file in check_strategy(text)] == own.split()


@pytest.mark.usefixtures("files")
def test_a_programs_code_is_the_files_that_its_command_names():
    code = check_strategy(f"{PYTHON} late.py --net=net.bin pack log.txt {'x' * 300}")
    assert {file.name: file.may_be_output for file in code} == {"late.py": False, "net.bin": True}
    assert code[0].sha256 == hashlib.sha256(b"").hexdigest()
