"""Runs a program in a real pseudo-terminal, and reads its screen as a player would. POSIX only."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time

import pyte

P2PCARDS = (sys.executable, "-c", "from p2pcards_cli.main import main; main()")
ENTER, ESCAPE, CTRL_C = "\r", "\x1b", "\x03"
UP, DOWN, RIGHT, LEFT, HOME, END = (f"\x1b[{letter}" for letter in "ABCDHF")

_DEADLINE_S = 60
_QUIET_S = 0.04
"""Keys that came faster than a busy machine could take them would pile up without end."""
_UNSET = ("NO_COLOR", "FORCE_COLOR", "COLORTERM", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "TMUX")
# Queries that pyte would print, where a real terminal answers or ignores them.
_QUERIES = re.compile(rb"\x1bP.*?\x1b\\|\x1b\[\?\d+\$p")


class PseudoTerminal:
    """A context manager. `env` is laid over a plain English, UTF-8, 256-colour terminal's."""

    def __init__(self, command, size=(80, 24), env=None):
        self._master, self._slave = pty.openpty()
        self.screen = pyte.Screen(*size)
        self.screen.write_process_input = self.answer
        self._stream = pyte.ByteStream(self.screen)
        self.output = bytearray()
        self.resize(*size)
        self._modes = termios.tcgetattr(self._slave)
        inherited = {name: value for name, value in os.environ.items() if name not in _UNSET}
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env=inherited | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self._slave)

    def fileno(self):
        return self._master

    def press(self, keys):
        """Returns the `perf_counter` reading just before the keys went in."""
        at = time.perf_counter()
        os.write(self._master, keys.encode())
        return at

    def answer(self, report):
        """What the terminal says when asked, such as where its cursor is."""
        self.press(report)

    def read(self, timeout_s=0.05):
        """Take in some output. Returns the `perf_counter` reading when it came, or None."""
        if self._master is None or not select.select([self._master], [], [], timeout_s)[0]:
            return None
        data = os.read(self._master, 1 << 16)
        while select.select([self._master], [], [], 0)[0]:
            data += os.read(self._master, 1 << 16)
        at = time.perf_counter()
        self.output += data
        self._stream.feed(_QUERIES.sub(b"", data))
        return at

    def discard_output(self):
        """For a terminal that nobody looks at. It costs far less than `read`."""
        while select.select([self._master], [], [], 0)[0]:
            os.read(self._master, 1 << 16)

    @property
    def text(self):
        lines, columns = self.screen.buffer, range(self.screen.columns)
        return "\n".join(
            "".join(lines[y][x].data for x in columns).rstrip() for y in range(self.screen.lines)
        )

    def wait_for(self, wanted, pressing=None):
        """Until a pattern is on screen, or a function is true. Presses keys when it is quiet."""
        done = wanted if callable(wanted) else lambda: re.search(wanted, self.text)
        deadline = time.monotonic() + _DEADLINE_S
        while not (found := done()):
            assert time.monotonic() < deadline, f"never saw {wanted!r} in:\n{self.text}"
            ended = self.process.poll() is not None
            if self.read(_QUIET_S if pressing else 0.01) is None:
                assert not ended or done(), f"it ended before {wanted!r}:\n{self.text}"
                if pressing:
                    self.press(pressing)
        return found

    def wait(self):
        """Returns the exit status, once all the output is read."""
        self.wait_for(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        fcntl.ioctl(self._master, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))

    def hang_up(self):
        """As when the terminal's window is closed."""
        if self._master is not None:
            os.close(self._master)
            self._master = None

    def is_restored(self):
        """Whether the shell would find echo, its own screen and its cursor as it left them."""
        modes_kept = termios.tcgetattr(self._master) == self._modes
        own_screen = self.output.rfind(b"\x1b[?1049l") >= self.output.rfind(b"\x1b[?1049h")
        return modes_kept and own_screen and not self.screen.cursor.hidden
