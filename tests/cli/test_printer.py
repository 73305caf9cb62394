import sys

import trio.testing

from p2pcards.base.words import Words
from p2pcards.table.core.events import GameCalledOff
from p2pcards_cli import printer
from p2pcards_cli.headless import JsonLines


async def test_a_line_is_out_at_once_and_a_burst_by_the_loops_next_turn(capsys, monkeypatch):
    monkeypatch.setattr(printer, "BURST_S", 60)
    out = printer.Printer(on_failure=list)
    for text in "abc":
        out.write(text)
    assert capsys.readouterr().out == "a"
    await trio.testing.wait_all_tasks_blocked()
    assert capsys.readouterr().out == "bc"


async def test_a_warning_comes_after_the_lines_before_it(capsys, monkeypatch):
    monkeypatch.setattr(printer, "BURST_S", 60)
    monkeypatch.setattr(sys, "stderr", sys.stdout)
    out = printer.Printer(on_failure=list)
    out.write("a")
    out.write("b")
    out.warn("!")
    assert capsys.readouterr().out == "ab!\n"


def test_a_warning_that_cannot_be_written_is_a_failure_and_no_crash(monkeypatch):
    class Closed:
        def write(self, text):
            raise BrokenPipeError

    monkeypatch.setattr(sys, "stderr", Closed())
    failures = []
    out = printer.Printer(on_failure=lambda: failures.append(out.error))
    events = JsonLines(lambda words: out.warn(str(words)))
    lines = list(events.lines(GameCalledOff(Words("Everyone has left."))))
    assert lines == ['{"event": "called_off", "why": "Everyone has left."}']
    assert list(map(type, failures)) == [BrokenPipeError]
