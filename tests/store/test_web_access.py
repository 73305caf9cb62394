import json
import os
from dataclasses import replace

import pytest

from p2pcards.store.home import JOURNAL_KEPT_S, open_profile
from p2pcards.store.web_access import WebAccessFile, new_access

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
    "change", [{"format": 2}, {"token": ""}, {"token": 5}, {"pin": ""}, {"port": 70000}]
)
def test_one_that_is_damaged_or_newer_is_done_without(profile, change):
    path = profile.folder / "web.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    assert WebAccessFile(profile, "party", "kiwi").read() is None
