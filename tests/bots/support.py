import shlex
import sys
import time
from pathlib import Path

import psutil

UNRULY = Path(__file__).with_name("unruly.py")


def python_bot(name):
    return f"{UNRULY}:{name}"


def exec_bot(*arguments):
    return "exec:" + shlex.join(map(str, [sys.executable, "-S", UNRULY, *arguments]))


def wait_until(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def runs(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
