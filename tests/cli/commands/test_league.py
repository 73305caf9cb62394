import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from openskill.models import PlackettLuce
from typer.testing import CliRunner

from p2pcards.games.settings import BadRules
from p2pcards.store import summaries
from p2pcards.store.evenings import keep_win
from p2pcards.store.home import data_folder, open_profile
from p2pcards.store.record_files import read_record
from p2pcards.store.results import Occasion, keep_game, kept_paths
from p2pcards.table.core.events import EveningWon
from p2pcards_cli.main import build_app
from p2pcards_protocol.lobby import Score
from tests.cli.commands.test_stats import stats
from tests.cli.tables import record_of

SAMPLES = Path(__file__).parents[2] / "samples"
FIRST, SECOND = "01" * 16, "02" * 16


def league(*arguments):
    return CliRunner().invoke(build_app(("league", "stats")), ["league", *arguments])


def rows(*arguments):
    return {
        row["name"]: row
        for row in map(json.loads, league("--json", *arguments).stdout.splitlines())
    }


def games(*arguments):
    return {name: row["games"] for name, row in rows(*arguments).items()}


def keep(order, *, game="burn", notes=(), by="Laptop", **occasion):
    """Keep a new game as a watcher. `order` names its players from first to last."""
    number = len(kept_paths(data_folder()))
    record = record_of(game, len(order), seed=number).with_moves([])
    if not record.replay().over:
        record = record.with_moves([{"do": "stop"}])
    places = record.replay().places
    assert sorted(places) == [*range(1, len(order) + 1)]
    names = tuple(order[place - 1] for place in places)
    terms = json.dumps({"id": str(number), "seats": [{"key": name} for name in names]})
    lines = *record.lines, *(note(names) for note in notes), {"note": "deal", "terms": terms}
    record = replace(record, players=names, lines=lines)
    people = [seat for seat, name in enumerate(names) if not name.startswith("Bot")]
    occasion = Occasion(
        **{"table": "party", "evening": FIRST, "people": people, "practice": False} | occasion
    )
    with open_profile(by, "party", watching=True) as profile:
        return keep_game(profile, bytes([number]) * 16, record, None, occasion)


def race(**taps):
    def note(names):
        timed = [
            {"player": names.index(name), "ms": abs(ms), "stand_in": ms < 0}
            for name, ms in taps.items()
        ]
        return {"note": "race", "seq": 1, "taps": timed}

    return note


def win(name, evening=FIRST):
    keep_win(data_folder(), "party", EveningWon(Score(name), bytes.fromhex(evening)))


def test_with_no_games_it_says_how_to_start_and_writes_nothing():
    assert ("p2pcards play" in league().stdout, rows()) == (True, {})
    assert not data_folder().exists()


def test_everyone_in_a_watched_game_has_a_row_and_openskills_rating():
    keep(["Dee", "Bo", "Bot 1"], notes=[race(Bo=-90.0, Dee=243.04)])
    keep(["DEE", "Bot 1", "Bo"])
    win("Dee")
    model = PlackettLuce()
    dee, bo, bot = ([model.rating()] for _ in range(3))
    dee, bo, bot = model.rate([dee, bo, bot])
    dee, bot, bo = model.rate([dee, bot, bo])
    first = json.loads(league("--json").stdout.splitlines()[0])
    assert first == {
        "name": "DEE",
        "games": 2,
        "wins": 2,
        "last": 0,
        "points": 4,
        "evenings_won": 1,
        "rating": round(dee[0].mu, 1),
        "best_ms": 243.0,
    }
    assert [rows()["Bo"][key] for key in ("last", "points", "best_ms")] == [1, 1, None]
    assert f"1st DEE {dee[0].mu:.1f} 2 2 0 4 1 243 ms" in " ".join(league().stdout.split())


def test_a_game_counts_once_though_two_names_kept_it():
    path = keep(["Dee", "Bo"])
    other = path.read_text().replace('"name":"Laptop"', '"name":"Eye"')
    path.with_name("another.jsonl").write_text(
        other.replace('"format":1,"id":"', '"format":1,"id":"0')
    )
    assert games() == {"Dee": 1, "Bo": 1}
    assert json.loads(stats("--json", "--name", "dee").stdout)["games"]["burn"]["played"] == 1


def test_a_shared_place_is_neither_a_win_nor_a_last():
    record = record_of("egyptian", moves=0).with_moves([{"do": "stop"}])
    with open_profile("Ann", "party") as ann:
        keep_game(ann, bytes(16), record, 0, Occasion("party", FIRST, [0, 1], False))
    assert {(row["wins"], row["last"], row["rating"]) for row in rows().values()} == {(0, 0, 25)}


@pytest.mark.parametrize(
    "game",
    [
        {"order": ["Dee", "Bot 1"]},
        {"order": ["Dee", "Bo"], "practice": True},
        {"order": ["Dee", "Bo"], "notes": [lambda _: {"note": "known_deal", "moves": 3}]},
    ],
    ids=["one person", "practice", "from a record"],
)
def test_a_game_that_is_no_contest_and_its_evening_count_only_with_all(game):
    keep(**game)
    win("Dee")
    assert (rows(), rows("--all")["Dee"]["evenings_won"]) == ({}, 1)
    assert "--all also counts" in league().stdout


def test_a_table_a_game_or_the_latest_evening_can_be_chosen():
    keep(["Ann", "Bo"], table="Den")
    keep(["Cy", "Bo"], evening=SECOND)
    keep(["Dee", "Bo"], evening=SECOND, game="egyptian")
    win("Ann")
    assert games("--table", "DEN") == games("--table", "den", "--evening") == {"Ann": 1, "Bo": 1}
    assert games("--evening") == {"Cy": 1, "Dee": 1, "Bo": 2}
    assert games("--game", "Egyptian") == {"Dee": 1, "Bo": 1}
    assert games("--game", "shithead", "--evening") == {"Cy": 1, "Bo": 1}
    assert "There are games at: Den, party." in league("--table", "attic").stdout
    assert isinstance(league("--game", "snap").exception, BadRules)


def test_an_earlier_releases_game_counts_its_keys_as_people_and_has_no_table_or_evening():
    record = read_record(SAMPLES / "proven-1.jsonl")
    with open_profile("Eye", "party") as eye:
        keep_game(eye, bytes(16), record, None)
    assert games() == dict.fromkeys(record.players, 1)
    assert games("--table", "party") == games("--evening") == {}


def test_the_stored_samples_open_whole():
    shutil.copytree(SAMPLES / "home-with-evening", data_folder())
    found = {name: (row["wins"], row["evenings_won"]) for name, row in rows("--evening").items()}
    assert found == {"Bo": (2, 1), "Mei": (1, 0)}


def test_stats_has_anyone_in_the_games_even_one_who_watched_on_the_laptop_and_played_on_a_phone():
    keep(["Dee", "Bo"], by="Dee", notes=[race(Dee=200.0, Bo=250.0)])
    dee, bo = (json.loads(stats("--json", "--name", name).stdout) for name in ("Dee", "bo"))
    assert (dee["games"]["burn"]["wins"], dee["watched"], dee["races_won"]) == (1, 0, 1)
    assert (bo["name"], bo["best_ms"], bo["head_to_head"]["Dee"]["behind"]) == ("Bo", 250, 1)


def test_each_record_is_read_once_and_again_if_it_changes(monkeypatch):
    kept, gone = keep(["Dee", "Bo"]), keep(["Cy", "Bo"])
    read, read_kept = [], summaries.read_kept
    monkeypatch.setattr(summaries, "read_kept", lambda path: read.append(path) or read_kept(path))
    assert (games(), len(read)) == (games(), 2)
    gone.unlink()
    kept.write_text(kept.read_text().replace("Dee", "Delia"))
    assert (games(), read[2:]) == ({"Delia": 1, "Bo": 1}, [kept])
    assert len((data_folder() / "summaries.jsonl").read_bytes().splitlines()) == 1


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:-9],
        lambda text: b"\xff" + text,
        lambda text: text.replace(b":1,", b":2,"),
    ],
    ids=["cut", "not text", "newer"],
)
def test_a_spoilt_cache_changes_nothing(spoil):
    keep(["Dee", "Bo"]), keep(["Bo", "Cy"])
    before, cache = rows(), data_folder() / "summaries.jsonl"
    cache.write_bytes(spoil(cache.read_bytes()))
    assert rows() == rows() == before


def test_a_damaged_game_or_win_is_named_and_the_rest_are_counted():
    path = keep(["Dee", "Bo"])
    win("Dee")
    path.with_name("cut.jsonl").write_bytes(path.read_bytes()[:500])
    (data_folder() / "wins" / "odd.json").write_text('{"format":1,"winner":7}')
    result = league()
    assert (result.exit_code, rows()["Dee"]["evenings_won"]) == (1, 1)
    assert "cut.jsonl, line" in result.stderr
    assert "odd.json" in result.stderr
