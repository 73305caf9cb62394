"""Standard input, a line at a time, without holding up the table."""

import os
import sys
from collections.abc import AsyncGenerator
from time import perf_counter

import trio

from p2pcards.net.threads import in_thread

_LONGEST_LINE_BYTES = 1024


async def typed_lines() -> AsyncGenerator[tuple[str, float]]:
    """Give each line of standard input, and when it was read."""
    rest = b""
    while True:
        data, at = await in_thread(_read, abandon_on_cancel=True)
        *lines, rest = (rest + (data or b"\n" * bool(rest))).split(b"\n")
        rest = rest[:_LONGEST_LINE_BYTES]
        for line in lines:
            # A Windows console gives its own code page here, whatever sys.stdin says.
            encoding = os.device_encoding(sys.stdin.fileno()) or sys.stdin.encoding
            yield line.decode(encoding, "replace").strip("\r\ufeff"), at
            await trio.lowlevel.checkpoint()
        if not data:
            return


def _read() -> tuple[bytes, float]:
    # Not through sys.stdin: a thread that holds its lock would hang the program's exit.
    try:
        data = os.read(sys.stdin.fileno(), _LONGEST_LINE_BYTES) if sys.stdin else b""
    except OSError:
        data = b""
    return data, perf_counter()


def next_line() -> str | None:
    """Wait for a line, where there is no table to hold up. Return None at the end of input."""
    line = sys.stdin.buffer.readline() if sys.stdin else b""
    return line.decode(sys.stdin.encoding, "replace").strip("\r\n\ufeff") if line else None
