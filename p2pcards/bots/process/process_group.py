"""Starts a program so that it, and all that it starts, end when this process does.

That holds however this process ends, since it rests on a pipe or a handle that the system closes.
The program also gets a process group of its own, out of reach of the terminal's Ctrl-C.
"""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from subprocess import DEVNULL, PIPE

if sys.platform == "win32":
    import ctypes
    import struct
    from ctypes.wintypes import HANDLE

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE
    _EXTENDED_LIMITS = 9
    _KILL_ON_JOB_CLOSE = 0x2000
    _SET_QUOTA_AND_TERMINATE = 0x0101

    class ProcessGroup:
        """A job object, which ends its processes when its last handle closes."""

        def __init__(self) -> None:
            self._job = HANDLE(_kernel.CreateJobObjectW(None, None))
            limits = ctypes.create_string_buffer(144 if sys.maxsize > 2**32 else 112)
            struct.pack_into("I", limits, 16, _KILL_ON_JOB_CLOSE)
            _kernel.SetInformationJobObject(self._job, _EXTENDED_LIMITS, limits, len(limits))

        def start(
            self, command: Sequence[str], cwd: Path | None, stderr: int | None
        ) -> subprocess.Popen[bytes]:
            flags = subprocess.CREATE_NEW_PROCESS_GROUP
            process = subprocess.Popen(
                command, cwd=cwd, stdin=PIPE, stdout=PIPE, stderr=stderr, creationflags=flags
            )
            handle = HANDLE(_kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, process.pid))
            _kernel.AssignProcessToJobObject(self._job, handle)
            _kernel.CloseHandle(handle)
            return process

        def end_all(self) -> None:
            _kernel.CloseHandle(self._job)

else:
    import os
    import signal
    from contextlib import suppress
    from typing import IO, cast

    # Wrappers such as `timeout` move to a group of their own, which has the program's number.
    _GUARD = "trap '' HUP INT TERM; read own; read end; kill -s KILL -- ${own:+-$own} 0"

    class ProcessGroup:
        """A shell that leads a process group, and kills the group when its input closes."""

        def __init__(self) -> None:
            self._guard = subprocess.Popen(
                ["/bin/sh", "-c", _GUARD],
                bufsize=0,
                stdin=PIPE,
                stdout=DEVNULL,
                stderr=DEVNULL,
                process_group=0,
            )
            self._groups = [self._guard.pid]

        def start(
            self, command: Sequence[str], cwd: Path | None, stderr: int | None
        ) -> subprocess.Popen[bytes]:
            group = self._guard.pid
            process = subprocess.Popen(
                command, cwd=cwd, stdin=PIPE, stdout=PIPE, stderr=stderr, process_group=group
            )
            self._groups.append(process.pid)
            with suppress(BrokenPipeError):
                cast(IO[bytes], self._guard.stdin).write(b"%d\n" % process.pid)
            return process

        def end_all(self) -> None:
            for group in self._groups:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(group, signal.SIGKILL)
            self._guard.communicate()
