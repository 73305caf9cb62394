"""Runs a command's asynchronous part, and ends it on a signal."""

import logging
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

import trio

from p2pcards.base.exception_groups import ungrouped
from p2pcards.base.words import Problem

T = TypeVar("T")

OPEN_FILES = 4096
"""Twice what the largest table needs, and under the 10,240 that macOS will grant."""

# With no handler at all, `logging` would print warnings over the screen.
logging.getLogger("p2pcards").addHandler(logging.NullHandler())


def run(work: Callable[[], Awaitable[T]]) -> T:
    """Run `work` in trio. An error is raised as itself, not wrapped by the nurseries it left."""
    _raise_open_files_limit()
    with ungrouped():
        # Ctrl-C between checkpoints could strand a task that has been made but not yet started.
        return trio.run(work, restrict_keyboard_interrupt_to_checkpoints=True)


def _raise_open_files_limit() -> None:
    """Make room for a full table: macOS allows only 256 files, until it is asked for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(OSError, ValueError):  # then newcomers are refused sooner
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


@asynccontextmanager
async def stopping_on_signal(stop: Callable[[], None]) -> AsyncIterator[None]:
    """Call `stop` on a signal, to end the block in good order. Ctrl-C after that cancels it.

    Either way, KeyboardInterrupt is raised once the block has ended.
    """
    is_interrupted = False

    async def heed(signals: AsyncIterator[int]) -> None:
        nonlocal is_interrupted
        async for number in signals:
            if is_interrupted and number == signal.SIGINT:
                nursery.cancel_scope.cancel()
            is_interrupted = True
            stop()

    try:
        with ungrouped(), trio.open_signal_receiver(*_signals()) as signals:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(heed, signals)
                yield
                nursery.cancel_scope.cancel()
    except Problem:
        if not is_interrupted:
            raise
    if is_interrupted:
        raise KeyboardInterrupt


def _signals() -> list[signal.Signals]:
    signals = [signal.SIGINT, signal.SIGTERM]
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
        signals.append(signal.SIGHUP)
    return signals
