"""What makes a Windows console behave as a terminal does elsewhere. Import it only on Windows."""

import ctypes
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

assert sys.platform == "win32"

import msvcrt  # noqa: E402
from ctypes.wintypes import BOOL, DWORD, HANDLE  # noqa: E402

_kernel = ctypes.WinDLL("kernel32")
_CTRL_C, _CTRL_BREAK = 0, 1
_CLOSE_GRACE_S = 5
_MOUSE_INPUT, _QUICK_EDIT, _EXTENDED_FLAGS = 0x10, 0x40, 0x80


def turn_console_events_into_signals() -> None:
    """Ctrl-Break becomes SIGINT, and the closing of the window SIGTERM."""
    _kernel.SetConsoleCtrlHandler(_handler, True)


def _on_console_event(event: int) -> bool:
    """Windows calls this on a thread of its own."""
    if event == _CTRL_BREAK:
        signal.raise_signal(signal.SIGINT)
    elif event != _CTRL_C:
        signal.raise_signal(signal.SIGTERM)
        time.sleep(_CLOSE_GRACE_S)  # the process is ended as soon as this returns
    return event != _CTRL_C


_handler = ctypes.WINFUNCTYPE(BOOL, DWORD)(_on_console_event)


@contextmanager
def without_quick_edit() -> Iterator[None]:
    """Turn QuickEdit off. With it, a click starts a selection, which holds up every write."""
    console, mode = HANDLE(msvcrt.get_osfhandle(sys.stdin.fileno())), DWORD()
    if not _kernel.GetConsoleMode(console, ctypes.byref(mode)):
        yield
        return
    # With mouse input off too, Windows Terminal keeps its own selection, which holds nothing up.
    _kernel.SetConsoleMode(console, mode.value & ~(_QUICK_EDIT | _MOUSE_INPUT) | _EXTENDED_FLAGS)
    try:
        yield
    finally:
        _kernel.SetConsoleMode(console, mode)
