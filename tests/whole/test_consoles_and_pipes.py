"""What lies between a program and its user: arguments, encodings, pipes and console windows."""

import json
import os
import shutil
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE

import pytest

from p2pcards import new_record, write_record
from p2pcards_cli.printer import MAX_UNREAD_CHARS
from tests.whole.peers import COMMAND, until
from tests.whole.test_failover import GAME, finish_alike

RECORD = Path(__file__).parents[1] / "samples/record-1-burn.jsonl"
ALONE = "--players=2", "--bots=1", "--pace=0", "--no-discovery", "--port=0"
QUICK = "egyptian", "--rule", "decks=4", "--pace", 0, "--stand-in", 600
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="is about Windows")


def p2pcards(*arguments, **options):
    return subprocess.run([*COMMAND, *arguments], capture_output=True, timeout=60, **options)


def after(preparation):
    """The command, with some Python run first."""
    return [sys.executable, "-c", f"{preparation}\nfrom p2pcards_cli.main import main; main()"]


@pytest.mark.parametrize("name", ["$OS", "%OS%", "ca$$h", "*", "~"])
def test_an_argument_is_taken_as_it_was_given(name, tmp_path):
    (tmp_path / "file").touch()
    options = *ALONE, "--max-moves=1", "--json", "--name", name
    done = p2pcards("bot", *options, cwd=tmp_path, env=os.environ | {"OS": "Windows_NT"})
    events = map(json.loads, done.stdout.splitlines())
    assert name in next(event for event in events if event["event"] == "start")["players"]


@on_windows
@pytest.mark.parametrize("command", ["replay", "verify"])
def test_files_are_globbed_where_no_shell_does_it(command, tmp_path):
    for name in ("a.jsonl", "b.jsonl"):
        shutil.copyfile(RECORD, tmp_path / name)
    assert len(p2pcards(command, "*.jsonl", "--json", cwd=tmp_path).stdout.splitlines()) == 2


@on_windows
@pytest.mark.parametrize(
    "command", [("ask", "--strategy=simple", "--seq=0"), ("bot", *ALONE, "--max-moves=1", "--from")]
)
def test_a_pattern_may_stand_for_one_file(command, tmp_path):
    for name in ("a.jsonl", "b.jsonl"):
        write_record(new_record("burn", ["Ann", "Bo"], seed=1), tmp_path / name)
    assert p2pcards(*command, "a*.jsonl", cwd=tmp_path).returncode == 0
    several = p2pcards(*command, "*.jsonl", cwd=tmp_path)
    assert several.returncode == 2
    assert b"matches 2 files" in several.stderr


def test_a_path_may_start_at_the_home_folder(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    paths = "--records=~/games", "--transcript=~/lines.txt"
    done = p2pcards("simulate", "burn", "--games=1", *paths, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert {"games", "lines.txt"} <= {path.name for path in tmp_path.iterdir()}


def test_completion_is_not_installed_without_a_home_folder():
    homeless = after("import os; os.path.expanduser = lambda path: path")
    done = subprocess.run([*homeless, "--install-completion"], capture_output=True, timeout=60)
    assert done.returncode == 1
    assert done.stderr.startswith(b"There is no home folder")


def test_chinese_goes_through_pipes_both_ways(monkeypatch):
    for name in ("PYTHONUTF8", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    assert "牌" in p2pcards("rules", "--lang=zh").stdout.decode()
    assert "林爽" in p2pcards("verify", "林爽").stderr.decode()
    assert "林爽" in p2pcards("play", *ALONE[-2:], input="x 林爽\n".encode()).stdout.decode()


@on_windows
@pytest.mark.parametrize("in_worker", [False, True], ids=["its own process", "a worker"])
def test_a_strategy_prints_chinese_and_outlives_ctrl_break(in_worker, tmp_path, monkeypatch):
    for name in ("PYTHONUTF8", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "mine.py").write_text(
        "import signal\n"
        "def choose(turn):\n"
        "    signal.raise_signal(signal.SIGBREAK)\n"
        "    print(chr(0x724C), flush=True)\n"
        "    return turn.legal[0]\n"
    )
    strategy = "mine.choose" if in_worker else "'mine.py:choose'"
    script = (
        "import mine, p2pcards\n"
        f"p2pcards.simulate('burn', [{strategy}, 'simple'], games=2, max_moves=6, jobs=2)"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert "牌".encode() in done.stdout + done.stderr


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(("bot", *ALONE, "--json"), 0), (("play", *ALONE), 0), (("replay", RECORD, "--json"), 1)],
    ids=["bot", "play", "replay"],
)
def test_a_reader_that_has_gone_is_no_error_to_report(arguments, status):
    reading, writing = os.pipe()
    os.close(reading)
    with subprocess.Popen([*COMMAND, *arguments], stdin=PIPE, stdout=writing, stderr=PIPE) as run:
        os.close(writing)
        assert (run.stderr.read(), run.wait()) == (b"", status)


@pytest.fixture
def unread(party):
    """Seats a bot whose output goes to a pipe that is full, and a guest."""
    reading, writing = os.pipe()
    started = []
    if sys.platform != "win32":  # there, a pipe holds so little that 60 moves fill it
        os.set_blocking(writing, False)
        with suppress(BlockingIOError):
            while os.write(writing, b"\n" * 512):
                pass
        os.set_blocking(writing, True)

    def seat(*arguments, limit=MAX_UNREAD_CHARS, stderr=PIPE):
        preparation = f"from p2pcards_cli import printer; printer.MAX_UNREAD_CHARS = {limit}"
        options = "--table", party.table, "--players=2", "--name=Ann", *map(str, arguments)
        command = [*after(preparation), "bot", "--json", *options]
        started.append(subprocess.Popen(command, stdin=DEVNULL, stdout=writing, stderr=stderr))
        os.close(writing)
        return started[0], party.start("Bo"), output

    with open(reading, "rb") as output:  # noqa: PTH123
        yield seat
        started[0].kill()
        started[0].communicate()


def test_output_that_is_read_late_stalls_nobody_and_is_whole(unread):
    ann, bo, output = unread(*QUICK, "--max-moves", 150)
    assert bo.finish() == 0
    events = [json.loads(line) for line in output.read().split(b"\n") if line.strip()]
    assert ann.wait() == 0
    assert sum(event["event"] == "move" for event in events) == len(bo.moves)
    assert events[-1]["event"] == "result"


@pytest.mark.parametrize("stderr", [PIPE, subprocess.STDOUT], ids=["apart", "together"])
def test_past_the_limit_of_unread_output_a_bot_leaves_in_good_order(unread, stderr):
    ann, bo, _ = unread(*QUICK, limit=3000, stderr=stderr)
    assert ann.wait(60) == 1
    assert stderr != PIPE or b"Nothing is reading" in ann.stderr.read()
    bo.wait_for("move", len(bo.moves) + 20)  # at a table of two, that takes a handover


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_bot_whose_output_is_unread_heeds_signals(unread, number):
    ann, bo, _ = unread(*QUICK)
    bo.wait_for("move", 10)
    ann.send_signal(number)
    assert ann.wait(60) == 130
    bo.wait_for("move", len(bo.moves) + 20)


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdout")
def test_a_record_that_is_unread_does_not_keep_a_bot_from_heeding_signals(unread, tmp_path):
    ann, bo, _ = unread(*QUICK, "--max-moves=5", "--record=/dev/stdout")
    assert bo.finish() == 0
    until(lambda: list(tmp_path.glob("home/games/*.jsonl")))  # the record comes next
    ann.terminate()
    assert ann.wait(60) == 130


@on_windows
@pytest.mark.parametrize("event", [1, 2], ids=["Ctrl-Break", "window closed"])
def test_the_host_of_two_hands_over_on_a_console_event(party, event, tmp_path):
    """The event comes as Windows sends it: on a new thread, and a close then ends the process."""
    party.program = after(f"""
import ctypes, os, threading, time
def send():
    while not os.path.exists({str(tmp_path / "now")!r}):
        time.sleep(0.01)
    ctypes.windll.kernel32.CtrlRoutine({event})
    if {event} == 2:
        os._exit(99)
threading.Thread(target=send, daemon=True).start()""")
    host = party.start("Ann", "--players", 2, *GAME[:-1], 600)
    host.wait_for("host")
    party.program = COMMAND
    guest = party.start("Bo")
    until(lambda: len(host.moves) > 10)
    (tmp_path / "now").touch()
    assert host.finish() == 130
    assert not list(host.home.rglob("*.journal"))
    assert finish_alike([guest], host)
