"""Talks to a bot in a process of its own. Calls block; `kill`, from any thread, releases them."""

import select
import selectors
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BufferedReader
from pathlib import Path
from typing import IO, Literal, cast

import msgspec

from p2pcards.base import advice
from p2pcards.base.words import Words, quoted
from p2pcards.bots.core.turn import Turn
from p2pcards.bots.process.faults import Fault, Gone, Silent
from p2pcards.bots.process.process_group import ProcessGroup
from p2pcards.games.game import Json
from p2pcards.games.records import BLANKS

MAX_ANSWER_BYTES = 65_536
START_S = 20.0
"""How long a program may take to start, on top of the time for its first move."""
_MOST_GREETING_LINES = 1000
_GRACE_S = 1.0
_TICK_S = 0.05

LineListener = Callable[[Literal["to", "from"], str], None]


def line_for(turn: Turn, *, asks: bool) -> Json:
    """Write a turn as a program reads it. If it is only being told, no move is legal."""
    return {key: turn[key] if asks or key != "legal" else [] for key in turn if key != "rng"}


def _encode(line: Json) -> bytes:
    return msgspec.json.encode(line) + b"\n"


def _object_in(text: str) -> Json | None:
    try:
        found = msgspec.json.decode(text)
    except (ValueError, RecursionError, msgspec.DecodeError):
        return None
    return found if isinstance(found, dict) else None


class Program:
    def __init__(
        self,
        command: Sequence[str],
        *,
        folder: Path | None = None,
        quiet: bool = False,
        start_s: float | None = None,
        listener: LineListener | None = None,
    ) -> None:
        """Start it, or raise Gone. Unless it is `quiet`, it shares our standard error."""
        self._group: ProcessGroup | None = None
        try:
            self._group = ProcessGroup()
            cwd = folder if folder and folder.is_dir() else None  # another machine may lack it
            self._process = self._group.start(command, cwd, subprocess.DEVNULL if quiet else None)
        except (OSError, ValueError) as error:
            if self._group:
                self._group.end_all()
            why = getattr(error, "strerror", None) or error
            raise Gone(Words("It could not be started: {why}.", why=why)) from None
        self._input = cast(IO[bytes], self._process.stdin)
        self._output = cast(BufferedReader, self._process.stdout)
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._output, selectors.EVENT_READ)
        self._buffer = b""
        self._killing = threading.Lock()
        self._watchdog: threading.Thread | None = None
        self._deadline: float | None = None
        self._overdue = False
        self._unanswered: set[int] = set()
        self._unsent: list[bytes] = []
        self._listener = listener
        self._start_by = time.monotonic() + (START_S if start_s is None else start_s)
        self._greeting = ""  # the last line that it printed before its first answer
        self._greeting_lines = 0
        self.has_started = False
        """Whether it has answered yet."""

    @property
    def in_step(self) -> bool:
        """Whether it still runs, and each line from it has answered the line that it should."""
        return self._group is not None and not self._unanswered

    def queue(self, line: Json) -> None:
        """Keep it for the next `flush`, since waking a program costs more than a line does."""
        self._unsent.append(data := _encode(line))
        if self._listener:
            self._listener("to", data.decode().rstrip())

    def flush(self) -> None:
        data, self._unsent = b"".join(self._unsent), []
        # A program that has gone is found out, with its cause, when it is next to answer.
        with suppress(OSError, ValueError):
            self._input.write(data)
            self._input.flush()

    def send(self, line: Json) -> None:
        self.queue(line)
        self.flush()

    def ask(self, seq: int, seconds: float) -> Json:
        """Flush, and receive. Raises Fault; if it takes too long, kills it and raises Silent."""
        seconds = self.patience_s(seconds)
        self._kill_after(seconds)
        try:
            self.flush()
            answer = self.receive(seq)
        except Fault:
            if not self._overdue:
                raise
        finally:
            self._deadline = None
        if self._overdue:
            raise self.silence(seconds)
        return answer

    def flush_within(self, seconds: float) -> None:
        """Flush, and kill a program that has not read it all in time."""
        self._kill_after(seconds)
        self.flush()
        self._deadline = None

    def patience_s(self, move_s: float) -> float:
        """Say how long to wait for its next answer, with what is left of its time to start."""
        return move_s if self.has_started else move_s + max(0, self._start_by - time.monotonic())

    def silence(self, waited_s: float) -> Silent:
        """Make the fault of giving no answer for so long."""
        seconds = f"{waited_s:.3g}"
        if self.has_started:
            return Silent(
                Words(
                    "It gave no answer in {seconds} s. Check that it flushes each line "
                    "and does not loop. {advice}",
                    seconds=seconds,
                    advice=advice.ALLOW_LONGER_MOVE,
                )
            )
        if self._greeting:
            return Silent(
                Words(
                    "It gave no answer in {seconds} s, but wrote {text}. "
                    "An answer is a JSON object on a line of its own.",
                    seconds=seconds,
                    text=quoted(self._greeting),
                )
            )
        return Silent(
            Words(
                "It gave no answer in {seconds} s, its time to start included. "
                "Check that it flushes each line. {advice}",
                seconds=seconds,
                advice=advice.ALLOW_LONGER_START,
            )
        )

    def send_at_once(self, line: Json) -> bool:
        """Send it only if that is sure not to block, which on Windows cannot be known."""
        if sys.platform != "win32":
            data = _encode(line)
            with suppress(OSError, ValueError):
                if len(data) <= select.PIPE_BUF and select.select((), (self._input,), (), 0)[1]:
                    self._input.write(data)
                    self._input.flush()
                    return True
        return False

    @property
    def output(self) -> int | None:
        """A pipe to wait on for its next answer, if that can be done. On Windows it cannot."""
        is_next = self.has_started and self.in_step and not self._buffer
        return self._output.fileno() if is_next and sys.platform != "win32" else None

    def read_ahead(self) -> bool:
        """Wait until `output` is readable, and say whether `receive` is now sure not to block."""
        return self._read_more() and self._buffer.startswith(b"{") and b"\n" in self._buffer

    def receive(self, seq: int) -> Json:
        """Read the answer to the line with this `seq`. Raises Fault."""
        self._unanswered.add(seq)
        while True:
            answer = self._next_object()
            self.has_started = True
            answered = answer.get("seq")
            if type(answered) is not int or answered not in self._unanswered:
                raise Fault(Words('Its answer has {found} for "seq".', found=quoted(answered)))
            if answered == seq:
                self._unanswered.remove(seq)
                return answer
            # Otherwise a stray line was taken for this one, and has been reported.

    def _next_object(self) -> Json:
        while True:
            text = self._next_line().strip(BLANKS)
            if not text:
                continue
            answer = _object_in(text)
            if self._is_greeting(answer):
                self._greeting = text
                self._greeting_lines += 1
            elif answer is not None:
                return answer
            else:
                raise Fault(
                    Words(
                        "It wrote {text}, which is no JSON object. Print notes to standard error.",
                        text=quoted(text),
                    )
                )

    def _is_greeting(self, line: Json | None) -> bool:
        """Say whether a line is only what a runtime or a library prints as it loads."""
        if self.has_started or self._greeting_lines >= _MOST_GREETING_LINES:
            return False
        return line is None or not ("seq" in line or "do" in line)

    def _next_line(self) -> str:
        while b"\n" not in self._buffer and len(self._buffer) <= MAX_ANSWER_BYTES:
            if not self._read_more():
                break
        if not self._buffer:
            raise Gone(self._why_gone())
        line, end, self._buffer = self._buffer.partition(b"\n")
        if len(line + end) > MAX_ANSWER_BYTES:
            raise Gone(Words("It wrote a line of over {most} bytes.", most=MAX_ANSWER_BYTES))
        text = line.decode(errors="replace").rstrip("\r")
        if self._listener:
            self._listener("from", text)
        return text

    def _read_more(self) -> bool:
        try:
            # A daemon of its own may hold the pipe open after a kill. On Windows none survives.
            while sys.platform != "win32" and not self._selector.select(_TICK_S):
                if self._group is None:
                    return False
            more = self._output.read1()
        except (OSError, ValueError):
            return False
        self._buffer = (self._buffer + more).lstrip()
        return bool(more)

    def exit_status(self, wait_s: float) -> int | None:
        """Wait for it to end by itself, and return its status, or None if it still runs."""
        try:
            return self._process.wait(wait_s)
        except subprocess.TimeoutExpired:
            return None

    def _why_gone(self) -> Words:
        status = self.exit_status(_GRACE_S)
        if status is None:
            return Words("It closed its output.")
        if status < 0:
            return Words("It was ended by signal {number}.", number=-status)
        return Words("It exited with status {status}.", status=status)

    def _kill_after(self, seconds: float) -> None:
        if self._watchdog is None:
            self._watchdog = threading.Thread(target=self._watch, daemon=True)
            self._watchdog.start()
        self._deadline = time.monotonic() + seconds

    def _watch(self) -> None:
        # Polled, because waking a thread for each line would cost more than the line.
        while self._group is not None:
            before = time.monotonic()
            time.sleep(_TICK_S)
            now = time.monotonic()
            if (deadline := self._deadline) is None:
                continue
            if now - before > _GRACE_S:  # we were suspended, which is not the program's fault
                time.sleep(_GRACE_S)
            elif now > deadline:
                self._overdue = True
                self.kill()

    def end_input(self) -> None:
        with suppress(OSError):
            self._input.close()

    def kill(self) -> None:
        with self._killing:
            group, self._group = self._group, None
            if group:
                group.end_all()
                self._process.kill()
                self._process.wait()

    def close(self) -> None:
        """End its input, give it a moment to finish by itself, and kill what is left."""
        patience = threading.Timer(_GRACE_S, self.kill)
        patience.daemon = True
        if self._group:
            patience.start()
        try:
            self.end_input()
            self._process.wait()
        finally:
            patience.cancel()
            self.kill()
        self._selector.close()
        self._output.close()
