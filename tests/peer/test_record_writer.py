import threading

import pytest

from p2pcards import new_record, read_record
from p2pcards.peer import record_writer
from p2pcards.peer.record_writer import RecordWriter


class SlowPipe(list):
    def __init__(self):
        self.is_read = threading.Event()

    def write(self, record, _):
        assert self.is_read.wait(60)
        self.append(record)


@pytest.fixture
def pipe(monkeypatch):
    pipe = SlowPipe()
    monkeypatch.setattr(record_writer, "write_record", pipe.write)
    monkeypatch.setattr(record_writer, "PATIENCE_S", 0.01)
    yield pipe
    pipe.is_read.set()


def test_a_file_has_the_record_before_anything_else_happens(tmp_path, monkeypatch):
    monkeypatch.setattr(record_writer, "PATIENCE_S", 60)
    record = new_record("burn", ["Ann", "Bo"], seed=1)
    RecordWriter(tmp_path / "game", pytest.fail).write(record)
    assert read_record(tmp_path / "game") == record


async def test_records_wait_in_order_up_to_a_limit_and_the_end_waits_for_them(pipe, monkeypatch):
    monkeypatch.setattr(record_writer, "MAX_UNREAD", 3)
    failures = []
    writer = RecordWriter("pipe", failures.append)
    for number in range(4):
        writer.write(number)
    await writer.finish(warn=lambda _: pipe.is_read.set())
    assert pipe == [0, 1, 2]
    assert ["nothing is reading it" in str(failure) for failure in failures] == [True]


async def test_a_player_who_leaves_is_told_of_a_record_that_is_unread(pipe):
    failures = []
    writer = RecordWriter("pipe", failures.append)
    writer.write(0)
    await writer.finish(warn=lambda _: writer.hurry())
    assert "Cannot write the record pipe: nothing is reading it" in str(failures[0])
