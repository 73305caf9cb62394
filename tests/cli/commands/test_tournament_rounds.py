"""A tournament that is kept: its entries' code, its later rounds, and older releases' files."""

import hashlib
import json
import shutil
import unicodedata
from collections import Counter
from pathlib import Path

import pytest

from p2pcards import read_record
from tests.arena.support import command
from tests.bots.support import exec_bot
from tests.cli.commands.test_tournament import rows_in

SAMPLES = Path(__file__).parents[2] / "samples"
THREE = ["--entry=a=simple", "--entry=Zoë=random", "--entry=c=random"]
BOT = "import helper\ndef choose(turn): return turn.legal[helper.PICK]"
HELPED = ["--entry=ann=bot.py:choose", "--entry=bo=simple"]
LOG = Path("out/contest.jsonl")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bot.py").write_text(BOT)
    Path("helper.py").write_text("PICK = 0")


def run(*arguments, out="out"):
    return command("tournament", "burn", "--max-moves=30", "--out", out, "--json", *arguments)


def result(*arguments, out="out"):
    done = run(*arguments, out=out)
    assert done.exception is None
    return json.loads(done.stdout)


def refusal(*arguments):
    before, refused = LOG.read_bytes(), run(*arguments)
    assert LOG.read_bytes() == before
    return str(refused.exception)


def cut_log(lines):
    LOG.write_bytes(b"".join(LOG.read_bytes().splitlines(keepends=True)[:-lines]))


def records():
    return {path.name: path.read_bytes() for path in Path("out/games").iterdir()}


def games_by_pair():
    names = {}
    for row in rows_in(Path("out/games.csv")):
        names.setdefault(row["game"], []).append(row["name"][0])
    return Counter("".join(sorted(pair)) for pair in names.values())


def test_more_games_are_a_round_with_a_fresh_seed_and_leave_the_old_ones_alone():
    result(*THREE, "--games=2", "--seed=5")
    old = records()
    grown = run(*THREE, "--games=6", "--seed=5")
    found = json.loads(grown.stdout)
    assert "Round 2 adds 12 games to the 6" in grown.stderr
    assert (found["games"], found["seeds"][0], found["seeds"][1]) == (18, 5, found["seed"])
    assert found["seed"] != 5
    assert records().items() > old.items()
    rows = rows_in(Path("out/games.csv"))
    assert {int(row["game"]) for row in rows if row["round"] == "2"} == {*range(7, 19)}
    assert len({read_record(f"out/{row['record']}").deck for row in rows}) == 9
    assert result(*THREE, "--games=6") == found
    result(*THREE, "--games=2", "--seed=5", out="again")
    assert result(*THREE, "--games=6", "--seed", found["seed"], out="again") == found


def test_a_new_entry_plays_only_its_own_games_wherever_it_is_listed():
    result(*THREE, "--games=2")
    found = result("--entry=d=simple", *reversed(THREE), "--games=2")
    assert games_by_pair() == dict.fromkeys(["Za", "Zc", "Zd", "ac", "ad", "cd"], 2)
    assert [entry["games"] for entry in found["entries"]] == [6] * 4


def test_one_entry_plays_all_the_others_and_the_rest_can_follow():
    found = result(*THREE, "--games=4", "--gauntlet=C")
    assert games_by_pair() == {"Zc": 4, "ac": 4}
    against = {entry["name"]: set(entry["against"]) for entry in found["entries"]}
    assert against == {"a": {"c"}, "Zoë": {"c"}, "c": {"a", "Zoë"}}
    result(*reversed(THREE), "--games=6", "--gauntlet=a")
    assert games_by_pair() == {"Zc": 4, "ac": 6, "Za": 6}
    result(*THREE, "--games=6")
    assert games_by_pair() == {"Zc": 6, "ac": 6, "Za": 6}
    assert "No entry is called 'x'" in refusal(*THREE, "--gauntlet=x")


def test_a_stopped_round_must_be_finished_first_and_ends_as_it_would_have():
    result(*THREE, "--games=2")
    whole = result(*THREE, "--games=4")
    cut_log(3)
    assert "games was 4" in refusal(*THREE, "--games=6")
    assert "entries was a, Zoë, c" in refusal(*THREE, "--entry=d=simple", "--games=4")
    assert "gauntlet was null" in refusal(*THREE, "--games=4", "--gauntlet=a")
    assert "seed was another" in refusal(*THREE, "--games=4", "--seed=1")
    assert result(*THREE, "--games=4") == whole


def test_a_round_that_is_stopped_keeps_only_its_own_seed_secret():
    result(*THREE, "--games=2", "--seed=5")
    Path("helper.py").write_text("PICK = 999")
    stopped = run(*THREE, HELPED[0], "--games=2", "--seed=5", "--stop-on-fault")
    assert json.loads(stopped.stdout)["seeds"] == [5, None]


def test_an_extension_that_has_no_game_yet_can_be_taken_back():
    first = result(*THREE, "--games=2")
    result(*THREE, "--entry=d=simple", "--games=2")
    cut_log(6)
    assert result(*THREE, "--games=2") == first
    assert len(result(*THREE, "--games=4")["seeds"]) == 2


def test_a_finished_tournament_never_shrinks_or_changes_its_rules():
    result(*THREE, "--games=4")
    assert "games was 4" in refusal(*THREE, "--games=2")
    assert "has the entry 'c=random'" in refusal(*THREE[:2], "--games=6")
    assert "rules was" in refusal(*THREE, "--games=6", "--rule=blind=4")


def test_a_log_saved_with_separate_accents_is_the_same_log():
    found = result(*THREE, "--games=2")
    LOG.write_bytes(unicodedata.normalize("NFD", LOG.read_text(encoding="utf-8")).encode())
    assert result(*THREE, "--games=2") == found


def test_an_entry_that_was_edited_plays_no_more_until_it_is_put_back():
    whole = result(*HELPED, "--games=2")
    Path("helper.py").write_text("PICK = -1")
    assert result(*HELPED, "--games=2") == whole
    assert hashlib.sha256(b"PICK = 0").hexdigest() in Path("out/report.html").read_text("utf-8")
    assert "entry ann has changed" in refusal(*HELPED, "--games=4")
    cut_log(1)
    assert "'helper.py' is not the same. Put that back" in refusal(*HELPED, "--games=2")
    Path("helper.py").write_text("PICK = 0")
    assert result(*HELPED, "--games=2") == whole


def test_an_entry_may_be_mended_until_a_game_of_it_is_kept():
    Path("helper.py").write_text("PICK = 999")
    assert run(*HELPED, "--games=4", "--stop-on-fault").exception
    Path("helper.py").write_text("PICK = 0")
    assert [entry["faults"] for entry in result(*HELPED, "--games=4")["entries"]] == [0, 0]


def test_an_edit_in_the_middle_of_a_run_stops_it():
    edits = "\nchoose.on_result = lambda *_: open('helper.py', 'w').write('PICK = -1')"
    Path("bot.py").write_text(BOT + edits)
    assert "'helper.py' was changed while ann" in str(run(*HELPED, "--games=20").exception)
    assert not Path("out/standings.csv").exists()


def test_a_file_that_a_program_writes_as_it_plays_is_not_its_code():
    Path("log").write_text("from an earlier run\n")
    entries = "--entry", f"ann={exec_bot('sound', 'log')}", "--entry=bo=simple"
    result(*entries, "--games=2")
    assert result(*entries, "--games=4")["games"] == 4


@pytest.mark.parametrize("state", ["half", "finished"])
@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("burn", ["--max-moves=100", "--rule=blind=4"]),
        ("egyptian", ["--max-moves=60", "--rule=tens"]),
    ],
)
def test_a_contest_of_the_first_format_opens_whole_and_grows(game, options, state):
    shutil.copytree(SAMPLES / "contests-1" / f"{game}-{state}", "out")
    shutil.copy(SAMPLES / "contests-1" / "first.py", ".")
    entries = "--entry=ann=first.py:choose", "--entry=bo=simple", "--entry=cy=random"
    arguments = game, *entries, *options, "--out=out", "--json"
    stored = LOG.read_bytes().splitlines()

    resumed = command("tournament", *arguments, "--games=4")
    assert f"played the first {len(stored) - 1} games" in resumed.stderr
    found = json.loads(resumed.stdout)
    then = json.loads((SAMPLES / "contests-1" / f"{game}.json").read_bytes())
    assert found["seed"] == then["seed"]
    for now, before in zip(found["entries"], then["entries"], strict=True):
        assert now | {"low": 0, "high": 0} == before | {"low": 0, "high": 0}
    if state == "finished":
        assert LOG.read_bytes().splitlines() == stored
        old_rows = rows_in(SAMPLES / "contests-1" / f"{game}-finished" / "games.csv")
        assert rows_in(Path("out/games.csv")) == [row | {"round": "1"} for row in old_rows]

    assert json.loads(command("tournament", *arguments, "--games=5").stdout)["games"] == 15
    first, *batches = LOG.read_bytes().splitlines()
    assert (json.loads(first)["format"], batches[: len(stored) - 1]) == (2, stored[1:])
    Path("first.py").write_text("def choose(turn): return None")
    assert "ann has changed" in str(command("tournament", *arguments, "--games=6").exception)
