"""What the store must do on other systems than this one, and for a user with no home."""

import os
import stat
import sys
import tracemalloc
from pathlib import Path
from types import SimpleNamespace

import pytest

from p2pcards import read_record
from p2pcards.store.home import BadHome, data_folder
from p2pcards.store.journal_file import JournalFile, read_journal

SAMPLES = Path(__file__).parents[1] / "samples"
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX system")


@pytest.mark.parametrize(
    ("read", "sample"), [(read_journal, "journal-1.bin"), (read_record, "record-1-burn.jsonl")]
)
def test_a_small_file_takes_little_memory_whatever_the_limit(read, sample):
    tracemalloc.start()
    try:
        assert read(SAMPLES / sample)
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


@posix_only
def test_on_macos_every_frame_and_the_folder_are_synced_past_the_drives_cache(
    tmp_path, monkeypatch
):
    pages, synced = read_journal(SAMPLES / "journal-1.bin").pages, []

    def control(file, command):
        synced.append((command, "folder" if stat.S_ISDIR(os.fstat(file).st_mode) else "file"))

    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        mac.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=control, F_FULLFSYNC="full"))
        journal = JournalFile(tmp_path / "journal")
        journal.write(pages[:1])
        assert synced == [("full", "file"), ("full", "folder")]
        journal.write(pages[1:2])
        assert synced[2:] == [("full", "file")]
        journal.close()


@posix_only
@pytest.mark.parametrize("chosen", ["", "~/cards"])
def test_with_no_home_the_user_is_told_what_to_set(chosen, monkeypatch):
    for name in ("HOME", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pwd.getpwuid", {}.__getitem__)
    monkeypatch.setenv("P2PCARDS_HOME", chosen)
    with pytest.raises(BadHome, match="P2PCARDS_HOME"):
        data_folder()
    monkeypatch.setenv("P2PCARDS_HOME", "/cards")
    assert data_folder() == Path("/cards")
