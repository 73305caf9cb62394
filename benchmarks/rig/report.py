"""A benchmark's options and its output: Markdown on standard output, progress on standard error."""

import argparse
import os
import signal
import sys
from collections.abc import Iterable, Sequence


def options(description: str | None) -> argparse.ArgumentParser:
    """Also prepares this process for starting others."""
    # An installed program is compiled once, and not at every start.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Unwinding ends the processes that were started.
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda number, _: sys.exit(128 + number))
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--quick", action="store_true", help="a small run, with rough figures")
    return parser


def progress(text: str) -> None:
    print(f"... {text}", file=sys.stderr, flush=True)


def check(holds: object, otherwise: str) -> None:
    """A figure from a run that went wrong is worth nothing, so stop with exit status 1."""
    if not holds:
        raise SystemExit(f"Check failed: {otherwise}")


def print_table(heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (heads, ["---"] * len(heads), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    ms = 1000 * seconds
    return f"{ms:.{0 if ms >= 100 else 1 if ms >= 10 else 2}f} ms"


def percentile(values: Iterable[float], share: float) -> float:
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(share * len(ordered)))]
