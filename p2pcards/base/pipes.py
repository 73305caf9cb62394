"""The encoding of standard streams on Windows, for each process that we start as well."""

import io
import os
import sys


def use_utf8_in_pipes() -> None:
    """Python would take the system's code page, which in most of the world has no Chinese."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not os.environ.get("PYTHONIOENCODING"):
            stream.reconfigure(encoding="utf-8", errors=stream.errors)
