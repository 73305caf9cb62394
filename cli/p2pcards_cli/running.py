"""Running a command's asynchronous part, and ending it on a signal."""

import logging
import signal
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

import trio

from p2pcards.base.exception_groups import ungrouped
from p2pcards.base.words import Problem

T = TypeVar("T")

# With no handler at all, `logging` would print warnings over the screen.
logging.getLogger("p2pcards").addHandler(logging.NullHandler())


def run(work: Callable[[], Awaitable[T]]) -> T:
    """`trio.run`, with an error raised as itself and not wrapped by the nurseries that it left."""
    with ungrouped():
        # Ctrl-C between checkpoints could strand a task that has been made but not yet started.
        return trio.run(work, restrict_keyboard_interrupt_to_checkpoints=True)


@asynccontextmanager
async def stopping_on_signal(stop: Callable[[], None]) -> AsyncIterator[None]:
    """A signal calls `stop`, which is to end the block in good order; Ctrl-C after that cancels it.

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
