"""What goes into a bug report: the log of `--log`, and the traceback of a crash."""

import logging
import os
import platform
import sys
import traceback
from contextlib import suppress
from importlib.metadata import version
from logging.handlers import RotatingFileHandler
from pathlib import Path

from p2pcards.base.files import write_whole
from p2pcards.base.words import Problem, Words
from p2pcards_protocol.handshake import RELEASE, VERSION

MAX_LOG_BYTES = 2_000_000
MAX_TRACEBACK_CHARS = 100_000
CRASH_FILE = "crash.txt"

_log = logging.getLogger("p2pcards")


class LogFile(RotatingFileHandler):
    """When it is full it becomes FILE.1, in place of the one before."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, "a", MAX_LOG_BYTES, 1, "utf-8", errors="backslashreplace")
        # Several peers may share one file, so each line has its process.
        line = "%(asctime)s.%(msecs)03d [%(process)d] %(levelname)s %(name)s: %(message)s"
        self.setFormatter(logging.Formatter(line, "%Y-%m-%d %H:%M:%S"))
        self.failure: BaseException | None = None

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """The line is lost. `logging` would print why, over the screen."""
        self.failure = sys.exception()

    def write_or_raise(self, level: int, message: str) -> None:
        self.failure = None
        self.handle(logging.LogRecord(_log.name, level, "", 0, message, None, None))
        if self.failure:
            raise self.failure


def start_log(path: Path | None) -> None:
    """Append the library's log to this file from now on. Raises Problem."""
    if path is None:
        return
    try:
        file = LogFile(Path(os.path.expanduser(path)))  # noqa: PTH111 - Path's raises on ~nobody
        file.write_or_raise(logging.INFO, _versions())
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
    """Returns the file that took it, if any would."""
    from p2pcards.store.home import data_folder

    for file in _log.handlers:
        if isinstance(file, LogFile):
            with suppress(OSError):
                file.write_or_raise(logging.CRITICAL, text)
                return file.baseFilename
    with suppress(Exception):  # the data folder may be the very cause
        path = data_folder() / CRASH_FILE
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(path, f"{_versions()}\n{text}".encode(errors="backslashreplace"))
        return str(path)
    return None


def _versions() -> str:
    """Never the command line, which may hold the table's code."""
    return (
        f"p2pcards {RELEASE}, protocol {VERSION}, trio {version('trio')}, "
        f"{platform.python_implementation()} {platform.python_version()}, {platform.platform()}"
    )
