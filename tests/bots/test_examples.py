"""The example bots and the snippets in the docs all run."""

import doctest
import re
import shutil
from pathlib import Path

import pytest

from p2pcards.arena.plan import TimeLimits
from p2pcards.games.records import parse_record
from tests.arena.support import plan_of, run

ROOT = Path(__file__).parent.parent.parent


def snippets(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    found = re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
    assert found
    return found


def faults(game, strategy, folder=ROOT):
    options = {"games": 2, "max_moves": 30, "limits": TimeLimits(move_s=60), "folder": folder}
    return run(plan_of(game, strategy, "random", **options)).reports


@pytest.mark.parametrize("game", ["burn", "egyptian"])
@pytest.mark.parametrize(
    "strategy",
    [
        "examples/lowest_bot.py:choose",
        "examples/searching_bot.py:choose",
        pytest.param(
            "exec:perl examples/perl_bot.pl",
            marks=pytest.mark.skipif(not shutil.which("perl"), reason="needs Perl"),
        ),
    ],
)
def test_an_example_bot_plays_with_no_fault(game, strategy):
    assert faults(game, strategy) == []


@pytest.mark.parametrize("game", ["burn", "egyptian"])
def test_the_bot_in_the_docs_plays(tmp_path, game):
    [source] = snippets("bots.md", "python")
    (tmp_path / "mine.py").write_text(source)
    assert faults(game, "mine.py:choose", tmp_path) == []


@pytest.mark.parametrize("page", ["bots.md", "contests.md", "learning.md", "records.md"])
def test_the_sessions_in_the_docs_run(tmp_path, monkeypatch, page):
    if page == "learning.md":
        pytest.importorskip("pettingzoo")
    monkeypatch.chdir(tmp_path)
    session = doctest.DocTestParser().get_doctest(
        "\n".join(snippets(page, "pycon")), {}, page, page, 0
    )
    assert doctest.DocTestRunner().run(session).failed == 0


def test_the_record_in_the_docs_reads():
    [text] = snippets("records.md", "jsonl")
    rest = [rank + suit for rank in "2345689TJQKA" for suit in "SHDC"] + ["7D", "7C"]
    whole = text.replace('"..."', ",".join(f'"{card}"' for card in rest))
    assert parse_record(whole.encode()).replay().last()["pattern"] == "double"
