"""The client through a real pseudo-terminal: key press to screen, CPU while waiting, and memory.

Three people and nine bots sit at a game of Burn on loopback, with discovery on. The window is
80x24, or 200x60 for the second guest, which has the largest cards. The baseline is the least
urwid program on trio, which shows each key. It reads /proc, so it needs Linux.

A press is timed from the write of the key to the read of the last byte of the new picture.
"""

import argparse
import ctypes
import os
import re
import sys
import time
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.rig.report import check
from tests.cli.terminal import LEFT, P2PCARDS, RIGHT, PseudoTerminal

_BARE = """
import urwid
text = urwid.Text("waiting")
urwid.MainLoop(
    urwid.Filler(text), event_loop=urwid.TrioEventLoop(), unhandled_input=text.set_text
).run()
"""
_QUIET_S = 0.03
_LARGE = (200, 60)


def presses_ms(terminal: PseudoTerminal, count: int) -> list[float]:
    times = []
    for key in islice(cycle((RIGHT, LEFT)), count):
        while terminal.read(_QUIET_S):
            pass
        before, pressed_at = terminal.text, terminal.press(key)
        shown_at = terminal.read(10)
        while more_at := terminal.read(_QUIET_S):
            shown_at = more_at
        if shown_at is None or terminal.text == before:
            sys.exit(f"The key changed nothing on this screen:\n{before}")
        times.append((shown_at - pressed_at) * 1000)
    return times


def cpu_s(pid: int) -> float:
    """Read a process's CPU time to the nanosecond, with that of threads which have ended."""
    clock = ctypes.c_int()
    check(ctypes.CDLL(None).clock_getcpuclockid(pid, ctypes.byref(clock)) == 0, "it has ended")
    return time.clock_gettime(clock.value)


def peak_mb(pid: int) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1000


def measure(terminals: dict[str, PseudoTerminal], presses: int, wait_s: float) -> None:
    times = {name: presses_ms(terminal, presses) for name, terminal in terminals.items()}
    used = {name: cpu_s(terminal.process.pid) for name, terminal in terminals.items()}
    time.sleep(wait_s)
    print(f"{'':14}{'key, median':>13}{'key, 99%':>12}{'CPU, waiting':>14}{'peak memory':>13}")
    for name, terminal in terminals.items():
        pid = terminal.process.pid
        slow_ms = quantiles(times[name], n=100, method="inclusive")[-1]
        print(
            f"{name:14}{median(times[name]):10.1f} ms{slow_ms:9.1f} ms"
            f"{(cpu_s(pid) - used[name]) / wait_s:14.2%}{peak_mb(pid):10.0f} MB"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer presses, and a shorter wait")
    quick = parser.parse_args().quick
    with TemporaryDirectory() as home, ExitStack() as stack:

        def start(*command: object) -> PseudoTerminal:
            env = {"P2PCARDS_HOME": home, "P2PCARDS_INTERFACE": "127.0.0.1"}
            return stack.enter_context(PseudoTerminal(command, env=env))

        play = (*P2PCARDS, "play", "--table", f"benchmark-{os.getpid()}", "--name")
        host = start(*play, "Ann", "--players", 12, "--bots", 9, "--pace", 0)
        host.wait_for("host Ann")
        guests = [start(*play, name) for name in ("Bo", "Cy")]
        bare = start(sys.executable, "-c", _BARE)
        bare.wait_for("waiting")
        for player in (host, *guests):
            player.wait_for("Raised to go face up")
        hosts_first = sorted((host, *guests), key=lambda one: not _is_host(one))
        host, guest, large = hosts_first
        large.resize(*_LARGE)
        large.wait_for("█")
        terminals = {"host": host, "guest": guest, "guest, 200×60": large, "bare urwid": bare}
        measure(terminals, *((20, 3.0) if quick else (200, 20.0)))


def _is_host(player: PseudoTerminal) -> bool:
    return bool(re.search(r"(\w+) · table .* · host \1", player.text))


if __name__ == "__main__":
    main()
