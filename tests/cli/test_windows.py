import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="is about Windows")

PRINT_MODES = """
import ctypes, msvcrt, sys
from p2pcards_cli.windows import without_quick_edit

sys.stdin = open("CONIN$", "r+b", buffering=0)
kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
console = ctypes.c_void_p(msvcrt.get_osfhandle(sys.stdin.fileno()))

def show():
    kernel.GetConsoleMode(console, ctypes.byref(mode))
    print(hex(mode.value))

kernel.SetConsoleMode(console, 0xF7)  # as a new window has it
with without_quick_edit():
    show()
show()
"""


def test_quick_edit_and_the_mouse_are_turned_off_and_then_put_back():
    own_console = subprocess.CREATE_NO_WINDOW
    said = subprocess.check_output([sys.executable, "-c", PRINT_MODES], creationflags=own_console)
    assert said.split() == [b"0xa7", b"0xf7"]
