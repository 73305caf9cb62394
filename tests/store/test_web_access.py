import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from p2pcards.base.keys import Identity
from p2pcards.store.home import JOURNAL_KEPT_S, BadHome, open_profile
from p2pcards.store.web_access import WebAccess, WebAccessFile, new_access

ACCESS = replace(new_access(), port=8752, is_open=True)


@pytest.fixture
def profile():
    with open_profile("Ann", "party") as profile:
        WebAccessFile(profile, "party", "kiwi").write(ACCESS)
        yield profile


def test_it_is_good_only_for_the_same_table_and_code_and_for_a_day(profile):
    assert WebAccessFile(profile, "Party", "KIWI").read() == ACCESS
    assert WebAccessFile(profile, "kitchen", "kiwi").read() is None
    assert WebAccessFile(profile, "party", "lime").read() is None
    path = profile.folder / "web.json"
    assert "kiwi" not in path.read_text()
    os.utime(path, (0, path.stat().st_mtime - JOURNAL_KEPT_S - 1))
    assert WebAccessFile(profile, "party", "kiwi").read() is None


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"format": 2, "table": None}, "from a newer p2pcards"),
        *(({"format": number}, "damaged") for number in (0, None, "1")),
        *(({"token": token}, "damaged") for token in ("", 5, "a" * 16 + "\n")),
        ({"pin": ""}, "damaged"),
        ({"port": 70000}, "damaged"),
    ],
)
def test_one_that_is_damaged_or_newer_is_named(profile, change, why):
    path = profile.folder / "web.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(BadHome, match=f"web.json is {why}"):
        WebAccessFile(profile, "party", "kiwi").read()


def test_one_that_an_editor_saved_reads_the_same(profile):
    path = profile.folder / "web.json"
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2), "utf-8-sig", newline="\r\n")
    assert WebAccessFile(profile, "party", "kiwi").read() == ACCESS


def test_a_failure_to_read_write_or_delete_it_is_told(profile):
    (profile.folder / "web.json").unlink()
    (profile.folder / "web.json").mkdir()
    file = WebAccessFile(profile, "party", "kiwi")
    for use in (file.read, lambda: file.write(ACCESS), file.delete):
        with pytest.raises(BadHome, match="Cannot"):
            use()


def test_the_stored_sample_opens_whole(profile):
    sample = Path(__file__).parents[1] / "samples" / "web-1.json"
    shutil.copyfile(sample, profile.folder / "web.json")
    file = WebAccessFile(replace(profile, identity=Identity(bytes(range(32)))), "party", "kiwi")
    assert file.read() == WebAccess("hpCqfowbclTb1qcB", "803814", 8752, is_open=True)
