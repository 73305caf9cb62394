import errno
import logging
import os
import re
import threading
import time
from pathlib import Path

import pytest
import trio
from hypothesis import given
from hypothesis import strategies as st

from p2pcards.store import journal_file
from p2pcards.store.journal import Journal
from p2pcards.store.journal_file import JournalFile, NewerJournal, read_journal
from p2pcards.table.core.effects import Logged, Recovered, Store, Voted
from p2pcards.table.deal.terms import SignedGame
from p2pcards.table.raft.log import folded
from p2pcards_protocol.log import Moved

SAMPLE = Path(__file__).parents[1] / "samples" / "journal-1.bin"


@pytest.fixture(scope="module")
def pages():
    return read_journal(SAMPLE).pages


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.journal"


def write(path, pages):
    file = JournalFile(path)
    for page in pages:
        file.write([page])
    file.close()
    return path.read_bytes()


def test_the_stored_sample_opens_whole():
    journal = read_journal(SAMPLE)
    opened = folded(journal.pages)
    assert not journal.cut
    assert SignedGame(opened.charter).terms.game == "egyptian"
    assert {type(entry).__name__ for entry in opened.entries} == {
        "Dealt",
        "Elected",
        "Voters",
        "Moved",
        "TappedLate",
        "StoodIn",
        "Halted",
    }
    assert (opened.term, len(opened.entries)) == (2, 39)


def test_a_journal_grows_past_its_room_and_reads_back(path, pages):
    more = [Logged(n, (Moved(1, {"do": "flip", "pad": "x" * 9000}, n),), n) for n in range(20)]
    write(path, [*pages, *more])
    assert read_journal(path) == Recovered((*pages, *more), cut=False)


def test_a_journal_cut_anywhere_keeps_its_whole_pages_and_says_so(path, pages):
    few = (pages[0], Voted(2, bytes(32)), Voted(3))
    data = write(path, few)
    end, counts = len(data.rstrip(b"\0")), []
    for length in (0, 5, 19, 40, *range(end - 120, end + 8)):
        path.write_bytes(data[:length])
        journal = read_journal(path)
        assert journal == Recovered(few[: len(journal.pages)], cut=True)
        counts.append(len(journal.pages))
    assert (counts == sorted(counts), set(counts)) == (True, {0, 1, 2, 3})
    for length in end + 8, len(data) - 1:
        path.write_bytes(data[:length])
        assert read_journal(path) == Recovered(few, cut=False, is_trimmed=True)


@given(data=st.data())
def test_any_changed_byte_is_noticed(tmp_path_factory, pages, data):
    damaged = bytearray(SAMPLE.read_bytes())
    damaged[data.draw(st.integers(18, len(damaged) - 1))] ^= data.draw(st.integers(1, 255))
    path = tmp_path_factory.getbasetemp() / "damaged.journal"
    path.write_bytes(damaged)
    journal = read_journal(path)
    assert journal == Recovered(pages[: len(journal.pages)], cut=True)


def test_a_newer_journal_is_left_alone(path):
    path.write_bytes(b"p2pcards journal 2\n")
    with pytest.raises(NewerJournal, match="Upgrade"):
        read_journal(path)


@pytest.mark.parametrize("room_bytes", [16, 65536])
async def test_a_full_disk_loses_nothing(path, pages, monkeypatch, room_bytes):
    def store(page, number):
        journal.store(Store(page, number))

    def half_write(file, offset, data):
        real(file, offset, data[: len(data) // 2])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    async def until(is_done):
        with trio.fail_after(30):
            while not is_done():  # noqa: ASYNC110
                await trio.sleep(0.005)

    synced, told, real = [], [], journal_file._write_at
    monkeypatch.setattr("p2pcards.store.journal.RETRY_S", 0.01)
    monkeypatch.setattr(journal_file, "_BLOCK_BYTES", 1)
    monkeypatch.setattr(journal_file, "_ROOM_BYTES", room_bytes)
    journal = Journal(path, synced.append, lambda words: told.append(str(words)))
    async with trio.open_nursery() as nursery:
        nursery.start_soon(journal.run)
        store(pages[0], 1)
        await until(lambda: synced)
        monkeypatch.setattr(journal_file, "_write_at", half_write)
        store(Voted(2), 2)
        await until(lambda: told)
        store(Voted(3), 3)
        assert (synced, read_journal(path).pages) == ([1], pages[:1])
        monkeypatch.setattr(journal_file, "_write_at", real)
        await until(lambda: synced[-1] == 3)
        assert read_journal(path) == Recovered((pages[0], Voted(2), Voted(3)), cut=False)
        journal.discard()
        nursery.cancel_scope.cancel()
    assert ("No space left" in told[0], len(told), path.exists()) == (True, 2, False)


async def test_a_sync_is_made_in_a_thread_and_logged_if_slow(
    path, pages, monkeypatch, caplog, nursery
):
    caplog.set_level(logging.INFO, "p2pcards")
    threads, (post, synced) = [], trio.open_memory_channel(2)

    def slow_write(file, pages):
        threads.append(threading.current_thread())
        time.sleep(0.02)

    monkeypatch.setattr(JournalFile, "write", slow_write)
    journal = Journal(path, post.send_nowait, pytest.fail)
    nursery.start_soon(journal.run)
    for number, slow_s in enumerate([60, 0.01]):
        monkeypatch.setattr("p2pcards.store.journal.SLOW_SYNC_S", slow_s)
        journal.store(Store(pages[0], number))
        assert await synced.receive() == number
    [line] = caplog.messages
    assert int(re.fullmatch(r"slow sync: (\d+) ms for 1 page\(s\)", line)[1]) >= 20
    assert threading.current_thread() not in threads
