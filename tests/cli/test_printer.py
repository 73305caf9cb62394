"""tests/whole/test_consoles_and_pipes.py has readers that stall."""

import errno
import os
import sys

import pytest
import trio

from p2pcards.base.words import Words
from p2pcards.client.language import Language
from p2pcards.table.core.events import GameCalledOff
from p2pcards_cli import printer
from p2pcards_cli.console import reader_has_gone
from p2pcards_cli.headless import JsonLines
from p2pcards_cli.printer import Printer


@pytest.fixture
def pipe():
    reading, writing = os.pipe()
    with open(reading, "rb", buffering=0) as reader, open(writing, "w") as writer:  # noqa: PTH123
        yield reader, writer


async def test_a_line_is_out_at_once_and_a_burst_in_one_write(pipe, monkeypatch):
    reader, writer = pipe
    monkeypatch.setattr(printer, "BURST_S", 0.3)
    monkeypatch.setattr(sys, "stdout", writer)
    with Printer(Language(), on_failure=list) as out:
        out.write("a")
        assert reader.read(10) == b"a"
        out.write("b")
        out.write("c")
        assert reader.read(10) == b"bc"


async def test_a_warning_comes_after_the_lines_before_it(capfd, monkeypatch):
    monkeypatch.setattr(sys, "stderr", sys.stdout)
    with Printer(Language(), on_failure=list) as out:
        out.write("a")
        out.write("b")
        out.warn(Words("!"))
    assert capfd.readouterr().out == "ab!" + os.linesep


async def test_a_warning_that_cannot_be_written_is_a_failure_and_no_crash(pipe, monkeypatch):
    reader, writer = pipe
    reader.close()
    monkeypatch.setattr(sys, "stderr", writer)
    failed = trio.Event()
    with Printer(Language(), on_failure=failed.set) as out, trio.fail_after(30):
        lines = list(JsonLines(out.warn).lines(GameCalledOff(Words("Everyone has left."))))
        await failed.wait()
    assert lines == ['{"event": "called_off", "why": "Everyone has left."}']


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
async def test_a_full_disk_is_reported(monkeypatch):
    with open("/dev/full", "w") as full:  # noqa: ASYNC230, PTH123
        monkeypatch.setattr(sys, "stdout", full)
        with pytest.raises(OSError, match="No space"), Printer(Language(), list) as out:
            out.write("a")


@pytest.mark.parametrize(
    ("system", "error", "has_gone"),
    [
        ("linux", BrokenPipeError(), True),
        ("linux", OSError(errno.EINVAL, "Invalid argument"), False),
        ("win32", OSError(errno.EINVAL, "Invalid argument"), True),
        ("win32", OSError(errno.EINVAL, "Invalid argument", "a?.jsonl"), False),
        ("win32", OSError(errno.ENOSPC, "No space"), False),
    ],
)
def test_each_system_has_its_own_error_for_a_closed_pipe(system, error, has_gone, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", system)
        assert reader_has_gone(error) == has_gone
