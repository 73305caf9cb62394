"""`--log`, and what a crash leaves behind."""

import logging
import os
import re
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

from p2pcards_cli import diagnostics
from p2pcards_cli.diagnostics import LogFile
from tests.whole.peers import COMMAND

ALONE = ("--no-discovery", "--port", "0", "--code", "purple monkey")
QUICK_GAME = ("--bots", "1", "--players", "2", "--pace", "0", "--max-moves", "4", "--games", "1")
FIRST_LINE = re.compile(
    r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3} \[\d+\] INFO p2pcards: p2pcards [\d.]+, protocol \d"
)
CRASHING = """
import {module}
from p2pcards_cli.main import main
def crash(*_, **__):
    hidden = "purple" + " monkey"
    raise ZeroDivisionError("planted")
{module}.{name} = crash
main()
"""


def p2pcards(*arguments, program=COMMAND, **env):
    return subprocess.run(
        [*program, *map(str, arguments)],
        input="\n" * 9,
        capture_output=True,
        encoding="utf-8",
        env=os.environ | env,
        timeout=60,
    )


def crashing(module, name):
    return [sys.executable, "-c", CRASHING.format(module=module, name=name)]


def test_each_run_appends_its_versions_and_never_the_code(tmp_path):
    log = tmp_path / "a log.txt"
    assert p2pcards("bot", *ALONE, *QUICK_GAME, "--log", log).returncode == 0
    assert p2pcards("play", *ALONE, *QUICK_GAME, P2PCARDS_LOG=str(log)).returncode == 0
    text = log.read_text(encoding="utf-8")
    assert FIRST_LINE.match(text)
    assert len(FIRST_LINE.findall(text)) == 2
    assert "monkey" not in text


@pytest.mark.parametrize("command", ["play", "bot", "watch"])
def test_a_log_that_cannot_be_written_is_refused_before_the_table(command, tmp_path):
    done = p2pcards(command, *ALONE, "--log", tmp_path / "missing" / "log")
    assert (done.returncode, done.stdout) == (1, "")
    assert re.fullmatch(r"Cannot write the log .*log: .*another file\.\n", done.stderr)


@pytest.fixture
def log_to():
    logger = logging.getLogger("p2pcards.test_diagnostics")
    yield lambda path: logger.addHandler(LogFile(path)) or logger
    for handler in logger.handlers[:]:
        logger.removeHandler(handler)
        handler.close()


def test_the_log_keeps_its_latest_lines_in_two_files_of_bounded_size(log_to, tmp_path, monkeypatch):
    monkeypatch.setattr(diagnostics, "MAX_LOG_BYTES", 1000)
    logger = log_to(tmp_path / "log")
    for number in range(200):
        logger.warning("line %d", number)
    logger.handlers[0].flush()
    sizes = {path.name: path.stat().st_size for path in tmp_path.glob("log*")}
    assert set(sizes) == {"log", "log.1"}
    assert max(sizes.values()) <= 1000
    assert (tmp_path / "log").read_text().endswith("line 199\n")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a disk that is always full")
def test_a_full_disk_is_refused_at_the_start_and_is_silent_later(log_to, capsys):
    done = p2pcards("bot", *ALONE, "--log", "/dev/full")
    assert done.returncode == 1
    assert re.fullmatch(r"Cannot write the log /dev/full: .*\n", done.stderr)
    logger = log_to(Path("/dev/full"))
    logger.warning("lost")
    logger.handlers[0].flush()
    assert capsys.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
@pytest.mark.parametrize("has_reader", [True, False], ids=["full", "never opened"])
def test_a_pipe_that_takes_no_lines_holds_up_neither_a_game_nor_the_exit(has_reader, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with ExitStack() as stack:
        if has_reader:
            stack.callback(os.close, both_ends := os.open(pipe, os.O_RDWR | os.O_NONBLOCK))
            with suppress(BlockingIOError):
                while True:
                    os.write(both_ends, bytes(4096))
        done = p2pcards("bot", *ALONE, *QUICK_GAME, "--json", "--log", pipe)
    assert (done.returncode, done.stderr) == (0, "")
    assert '"result"' in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs a named pipe")
def test_lines_that_nothing_reads_are_dropped(log_to, tmp_path, monkeypatch):
    monkeypatch.setattr(diagnostics, "MAX_WAITING_LINES", 5)
    os.mkfifo(pipe := tmp_path / "pipe")
    logger = log_to(pipe)
    for number in range(100):
        logger.warning("line %d", number)
    with pipe.open("rb", buffering=0) as reader:
        logger.handlers[0].flush()
        assert len(reader.read(65536).splitlines()) in (5, 6)  # one may be on its way


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_a_crash_in_any_command_names_the_file_that_has_its_traceback(lang, tmp_path):
    program = crashing("p2pcards.client.catalog", "rulebook_of")
    done = p2pcards("rules", "--lang", lang, program=program)
    kept = tmp_path / "home" / "crash.txt"
    (said,) = done.stderr.splitlines()
    assert done.returncode == 1
    assert "Traceback" in said, "the tests of whole tables know a crash by this word"
    assert said.endswith(str(kept))
    assert said.isascii() == (lang == "en")
    assert kept.read_text().endswith("ZeroDivisionError: planted\n")
    assert "monkey" not in kept.read_text()


def test_a_crash_at_a_table_goes_to_the_log_if_there_is_one(tmp_path):
    program, log = crashing("p2pcards_cli.headless", "as_json"), tmp_path / "log"
    done = p2pcards("bot", *ALONE, "--json", "--log", log, program=program)
    assert done.returncode == 1
    assert done.stderr.endswith(f"(ZeroDivisionError). Please report it. Traceback: {log}\n")
    assert "ZeroDivisionError: planted" in log.read_text()
    assert not (tmp_path / "home" / "crash.txt").exists()


def test_a_traceback_that_no_file_will_take_is_printed(tmp_path):
    (tmp_path / "home").write_text("not a folder")
    done = p2pcards("rules", program=crashing("p2pcards.client.catalog", "rulebook_of"))
    assert done.returncode == 1
    assert "ZeroDivisionError: planted" in done.stderr
