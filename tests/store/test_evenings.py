import json
import os
from pathlib import Path

import pytest

from p2pcards.store.evenings import EveningFiles, keep_win
from p2pcards.store.home import EVENING_KEPT_S, BadHome, data_folder, open_profile
from p2pcards.table.core.events import EveningWon
from p2pcards_protocol.lobby import Score

SAMPLE = Path(__file__).parents[1] / "samples" / "evening-1.json"


@pytest.fixture
def path():
    """The sample, as the evening of the table `party` with the code `kiwi`."""
    path = data_folder() / "evenings" / "57ea6a4b5e4a9f36.json"
    path.parent.mkdir(parents=True)
    path.write_bytes(SAMPLE.read_bytes())
    return path


def files(table="party", code="kiwi"):
    return EveningFiles(data_folder(), table, code)


def test_the_stored_sample_opens_whole_and_is_written_the_same(path):
    stored = files().read()
    assert [seat.name for seat in stored.results[0].seats] == ["Ann", "Bo", "Bot 1"]
    assert (stored.lobby.options.rules, stored.lobby.options.first_to) == ({"blind": 4}, 10)
    path.unlink()
    files().write(stored)
    assert json.loads(path.read_bytes()) == json.loads(SAMPLE.read_bytes())


def test_an_evening_belongs_to_one_name_and_code(path):
    assert files("Party", "KIWI").read() == files().read() is not None
    assert [files("den").read(), files(code="lime").read(), files(code=None).read()] == [None] * 3


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"format":1', '"format":2', "newer p2pcards"),
        ('"format":1,', "", "damaged"),
        ('"played_at":', '"played_at":NaN,"was":', "damaged"),
        ('"places":[', '"places":[1,', "damaged"),
        ('"evening":{', '"evening":', "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_with_the_cause(path, old, new, cause):
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(BadHome, match=cause):
        files().read()


def test_an_evening_long_past_is_cleared_but_its_win_is_kept_and_so_is_a_rivals(path):
    for name in ("Ann", "Bo"):
        keep_win(
            data_folder(), "party", EveningWon(Score(name), bytes(16), (Score(name, 2, 1, 5),))
        )
    wins = list(data_folder().glob("wins/*"))
    for each in (path, *wins):
        os.utime(each, (0, each.stat().st_mtime - EVENING_KEPT_S - 1))
    with open_profile("Ann", "party"):
        assert files().read() is None
    assert {json.loads(each.read_bytes())["winner"] for each in wins} == {"Ann", "Bo"}
