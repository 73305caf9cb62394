"""Keeps what a bug report needs: the log of `--log`, and the traceback of a crash."""

import logging
import os
import platform
import threading
import traceback
from concurrent.futures import Future, wait
from contextlib import suppress
from importlib.metadata import version
from io import FileIO
from pathlib import Path
from queue import Full, Queue

from p2pcards.base.files import write_whole
from p2pcards.base.words import Problem, Words
from p2pcards_protocol.handshake import RELEASE, VERSION

MAX_LOG_BYTES = 2_000_000
MAX_WAITING_LINES = 1000
PATIENCE_S = 1.0
MAX_TRACEBACK_CHARS = 100_000
CRASH_FILE = "crash.txt"

_log = logging.getLogger("p2pcards")


class LogFile(logging.Handler):
    """Writes lines from a thread, and drops them if it falls behind, as a full pipe makes it.

    A full file becomes FILE.1, in place of the one before. This is not `RotatingFileHandler`, whose
    locks would hang the program's exit while a write is stuck.
    """

    def __init__(self, path: Path) -> None:
        super().__init__()
        # Several peers may share one file, so each line has its process.
        line = "%(asctime)s.%(msecs)03d [%(process)d] %(levelname)s %(name)s: %(message)s"
        self.setFormatter(logging.Formatter(line, "%Y-%m-%d %H:%M:%S"))
        self.path = path.absolute()
        self._file: FileIO | None = None
        self._waiting: Queue[tuple[str, Future[None]]] = Queue(MAX_WAITING_LINES)
        self._last: Future[None] | None = None
        threading.Thread(target=self._write_all, name="log", daemon=True).start()

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(Full):
            self._waiting.put_nowait((self.format(record) + "\n", written := Future[None]()))
            self._last = written

    def flush(self) -> None:
        """Wait briefly for the last line. `logging` calls this as the program ends."""
        if self._last:
            wait([self._last], PATIENCE_S)

    def write_and_wait(self, level: int, message: str) -> None:
        """Raise OSError if the line cannot be written, or TimeoutError if nothing reads it."""
        self.handle(logging.LogRecord(_log.name, level, "", 0, message, None, None))
        assert self._last
        self._last.result(PATIENCE_S)

    def _write_all(self) -> None:
        while True:
            line, written = self._waiting.get()
            try:
                self._write(line.encode(errors="backslashreplace"))
            except OSError as error:
                written.set_exception(error)
            else:
                written.set_result(None)

    def _write(self, data: bytes) -> None:
        if self._file and os.fstat(self._file.fileno()).st_size + len(data) > MAX_LOG_BYTES:
            self._file.close()
            self._file = None
            self.path.replace(f"{self.path}.1")
        self._file = self._file or FileIO(self.path, "a")
        self._file.write(data)


def start_log(path: Path | None) -> None:
    """Append the library's log to this file from now on. Raises Problem."""
    if path is None:
        return
    file = LogFile(Path(os.path.expanduser(path)))  # noqa: PTH111 - Path's raises on ~nobody
    try:
        with suppress(TimeoutError):  # a pipe's reader may yet come
            file.write_and_wait(logging.INFO, _versions())
    except OSError as error:
        raise Problem(
            Words(
                "Cannot write the log {path}: {why}. Give --log or P2PCARDS_LOG another file.",
                path=path,
                why=error.strerror or error,
            )
        ) from None
    _log.addHandler(file)
    _log.setLevel(logging.INFO)


def report_crash(error: BaseException) -> Words:
    """Keep the traceback, and say where it is. It has no local variables, which may hold cards."""
    text = "".join(traceback.format_exception(error))[-MAX_TRACEBACK_CHARS:]
    # Scripts and tests know a crash by the word "Traceback", in any language.
    return Words(
        "p2pcards stopped on a fault of its own ({kind}). Please report it. Traceback: {where}",
        kind=type(error).__name__,
        where=_keep(text) or "\n" + text,
    )


def _keep(text: str) -> str | None:
    """Write a traceback to the log or the data folder, and return the file that took it."""
    from p2pcards.store.home import data_folder

    for file in _log.handlers:
        if isinstance(file, LogFile):
            with suppress(OSError):
                file.write_and_wait(logging.CRITICAL, text)
                return str(file.path)
    with suppress(Exception):  # the data folder may be the very cause
        path = data_folder() / CRASH_FILE
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(path, f"{_versions()}\n{text}".encode(errors="backslashreplace"))
        return str(path)
    return None


def _versions() -> str:
    """Describe this program and system. The command line may hold a code, so it is left out."""
    return (
        f"p2pcards {RELEASE}, protocol {VERSION}, trio {version('trio')}, "
        f"{platform.python_implementation()} {platform.python_version()}, {platform.platform()}"
    )
