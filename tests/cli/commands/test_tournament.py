import csv
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path

import pytest

from p2pcards import read_record
from p2pcards.arena.tournament.log import ContestLog
from p2pcards.arena.tournament.standings import as_text
from p2pcards.games.table_notes import stand_in_moves
from tests.arena.support import MAIN, command
from tests.bots.support import python_bot, wait_until

SAMPLE = Path(__file__).parents[2] / "samples" / "contest-1.jsonl"
THREE = ["--entry=a=simple", "--entry=b=random", "--entry=c=random", "--games=4", "--batch=1"]
THREE += ["--max-moves=200"]


def run(*arguments):
    return command("tournament", "burn", *arguments)


def result(*arguments):
    return json.loads(run(*arguments, "--json").stdout)


def rows_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_an_entry_that_never_moves_legally_is_last_and_its_records_say_why(tmp_path):
    entries = ["--entry", f"cheat={python_bot('plays_too_much')}", "--entry=r=random"]
    found = result(*entries, "--entry=s=simple", "--games=20", "--seed=1", "--out", tmp_path)
    best, _, cheat = found["entries"]
    assert (found["seed"], found["games"], best["name"]) == (1, 60, "s")
    assert [cheat[key] for key in ("name", "games", "wins", "forfeits")] == ["cheat", 40, 0, 40]
    assert cheat["against"] == {"r": 0, "s": 0}
    assert cheat["low"] < cheat["rating"] < cheat["high"] < best["low"]
    rows = rows_in(tmp_path / "games.csv")
    assert sum(row["won"] == "1" for row in rows if row["name"] == "s") == best["wins"]
    assert len({row["record"] for row in rows}) == len(list((tmp_path / "games").iterdir())) == 60
    record = read_record(tmp_path / rows[0]["record"])
    [fault] = record.lines[-1]["faults"]
    assert (record.players, record.lines[-1]["places"]) == (("cheat", "r"), [2, 1])
    assert (fault["player"], fault["seq"], "illegal" in fault["why"]) == (0, 0, True)
    stood_in_for = [record.moves[seq - 1].player for seq in stand_in_moves(record)]
    assert stood_in_for == [0] * fault["count"]


def test_every_group_plays_at_a_larger_table():
    found = result(*THREE, "--entry=d=simple", "--players=3")
    assert (found["games"], {entry["games"] for entry in found["entries"]}) == (16, {12})


def test_the_seed_is_random_is_printed_last_and_repeats_the_contest():
    first, second = (run(*THREE).stdout.splitlines()[-1] for _ in range(2))
    assert re.fullmatch(r"Seed: \d+", first)
    assert first != second
    found = result(*THREE)
    assert result(*THREE, "--seed", found["seed"], "--jobs=2") == found


def test_a_killed_run_resumes_to_the_same_end_even_for_a_bot_that_learns(tmp_path):
    entries = ["--entry", f"l={python_bot('learns')}", "--entry=r=random"]
    options = [*entries, "--games=16", "--batch=2", "--max-moves=60"]
    log = tmp_path / "killed" / "contest.jsonl"
    with subprocess.Popen([*MAIN, "tournament", "burn", *options, f"--out={log.parent}"]) as first:
        try:
            wait_until(lambda: log.exists() and log.read_bytes().count(b"\n") > 1)
        finally:
            first.kill()
    resumed = run(*options, "--out", log.parent, "--json")
    assert 0 < int(re.search(r"Resuming after (\d+) of 16", resumed.stderr)[1]) < 16
    found = json.loads(resumed.stdout)
    assert found == result(*options, "--seed", found["seed"], "--out", tmp_path / "whole")
    for path in [*(tmp_path / "whole").glob("games/*"), tmp_path / "whole" / "games.csv"]:
        assert path.read_bytes() == (log.parent / path.relative_to(tmp_path / "whole")).read_bytes()


def test_a_run_that_may_go_on_keeps_its_seed_to_itself(tmp_path):
    entries = [*THREE, "--entry", f"z={python_bot('raises')}"]
    stopped = run(*entries, "--seed=98765", "--out", tmp_path, "--stop-on-fault")
    assert "Games: 5." in stopped.stdout
    assert "98765" not in stopped.stdout + stopped.stderr
    assert "98765" not in str(run(*entries, "--seed=1", "--out", tmp_path).exception)


@pytest.fixture
def begun(tmp_path):
    """The log of the first 7 games of 12, as the first format has it."""
    return Path(shutil.copy(SAMPLE, tmp_path / "contest.jsonl"))


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        (lambda data: data, 7),
        (lambda data: data[:-30], 6),
        (lambda data: data.rstrip(), 7),
        (lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n"), 7),
        (lambda data: data.replace(b"\n", b"\r"), 7),
    ],
    ids=["whole", "cut", "no last newline", "from Notepad", "from an old Mac"],
)
def test_a_stored_contest_resumes(begun, change, kept):
    begun.write_bytes(change(begun.read_bytes()))
    resumed = run(*THREE, "--out", begun.parent, "--json")
    assert f"Resuming after {kept} of 12" in resumed.stderr
    assert json.loads(resumed.stdout) == result(*THREE, "--seed=7")
    assert "Resuming after 12 of 12" in run(*THREE, "--out", begun.parent).stderr


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"format":1', b'"format":3', "Upgrade"),
        (b'"format":1', b'"format":"1"', "Line 1 "),
        (b'"max_moves":200', b'"max_moves":6', "max_moves was 6"),
        (b'"players":2', b'"players":4', "Line 1 "),
        (b'"blind":3', b'"blind":30', "Line 1 "),
        (b'"seed":7', b'"seed":7,"gauntlet":3', "Line 1 "),
        (b'"seed":7', b'"seed":7,"code":[{}]', "Line 1 "),
        (b'"c","random"', b'"c","strong"', "has the entry 'c=strong'"),
        (b'"number":1,', b'"number":9,', "Line 3 "),
        (b'"entry":2', b'"entry":7', "Line 4 "),
        (b'"stopped"', b'"stopped', "Line 2 "),
    ],
)
def test_a_log_that_does_not_fit_is_refused_and_left_alone(begun, old, new, cause):
    begun.write_bytes(data := begun.read_bytes().replace(old, new))
    assert cause in str(run(*THREE, "--out", begun.parent).exception)
    assert begun.read_bytes() == data


def test_a_folder_that_is_in_use_is_refused(tmp_path):
    with closing(ContestLog(tmp_path)):
        assert "Another tournament" in str(run(*THREE, "--out", tmp_path).exception)
    (tmp_path / "report.html").write_text("mine")
    assert "in the way" in str(run(*THREE, "--out", tmp_path).exception)
    assert (tmp_path / "report.html").read_text() == "mine"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= dict(attributes).keys()

    def handle_data(self, data):
        self.texts.append(data)


@pytest.mark.parametrize(("lang", "heading"), [("en", "Forfeits"), ("zh", "判负")])
def test_names_stay_text_everywhere(tmp_path, lang, heading):
    names = ["<script>x</script>", "=SUM(A1)", "../../up", '林, "爽"', "[red]{seed}"]
    entries = [f"--entry={name}=random" for name in [*names, "e\x1b[2J"]]
    out = tmp_path / "a" / "b"
    printed = run(*entries, "--games=1", "--max-moves=9", "--out", out, "--lang", lang).stdout
    assert all(name in printed for name in [*names, heading])
    assert "\x1b" not in printed
    page = Page(out / "report.html")
    assert set(page.texts) > {*names, heading}
    assert (page.tags.count("circle"), "script" in page.tags) == (6, False)
    assert not page.attributes & {"src", "href"}
    for file in ("games.csv", "standings.csv"):
        assert {row["name"] for row in rows_in(out / file)} > {"'=SUM(A1)", *names[2:]}
    assert not [path for path in tmp_path.rglob("*") if "up" in path.name]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always Unicode")
def test_a_file_whose_name_is_not_utf8_may_enter(tmp_path):
    file = tmp_path / os.fsdecode("林.py".encode("gbk"))
    file.write_text("def f(turn): return 1 / 0")
    options = f"--entry=a={file}:f", "--entry=b=simple", "--games=1", "--max-moves=2"
    assert "ZeroDivisionError: division by zero (" in run(*options, "--out", tmp_path).stderr
    assert "Resuming after 1 of 1" in run(*options, "--out", tmp_path).stderr
    assert (tmp_path / "report.html").exists()


def test_a_name_gets_an_apostrophe_only_if_a_spreadsheet_would_change_it():
    changed = ["=A1", "+x", "-x", "@x", "＝A1", "007", "1e5", "3/4", "12:30", "TRUE"]
    assert [as_text(name) for name in changed] == [f"'{name}" for name in changed]
    assert all(as_text(name) == name for name in ["ann", "2fast", "r2-d2", "林爽", "truest"])


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        (["a=simple"], "2 to 100 entries, not 1"),
        (["a=simple", "simple"], "NAME=STRATEGY"),
        (["a=simple", "=simple"], "NAME=STRATEGY"),
        (["a=simple", "exec:bot --depth=3"], "NAME=STRATEGY"),
        (["a=simple", "A=random"], "Two entries"),
        (["Zo\u00eb=simple", "Zoe\u0308=random"], "Two entries"),
        (
            ["a=simple", f"bo=exec:{shlex.quote(sys.executable)} no_such_bot.py"],
            "Entry bo: .*no_such_bot.py.* status 2 before",
        ),
        (["a=simple", "x" * 41 + "=random"], "over 40"),
        (["a=simple", "bo=smiple"], "Entry bo: There is no strategy"),
    ],
)
def test_a_wrong_entry_is_refused_before_anything_is_written(tmp_path, entries, cause):
    refused = run(*(f"--entry={entry}" for entry in entries), "--out", tmp_path / "out")
    assert re.search(cause, str(refused.exception))
    assert not (tmp_path / "out").exists()


def test_too_many_tables_are_refused():
    entries = [f"--entry={number}=simple" for number in range(40)]
    assert "over 10,000" in str(run(*entries, "--players=20").exception)
