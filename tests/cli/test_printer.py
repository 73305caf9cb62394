import sys

import trio.testing

from p2pcards_cli import printer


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
