"""Running a command's asynchronous part."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import trio

T = TypeVar("T")


def wait_for(work: Callable[[], Awaitable[T]]) -> T:
    """`trio.run`, with Ctrl-C raised as itself and not wrapped by the nurseries that it left."""
    try:
        # Ctrl-C between checkpoints could strand a task that has been made but not yet started.
        return trio.run(work, restrict_keyboard_interrupt_to_checkpoints=True)
    except BaseExceptionGroup as group:
        if group.subgroup(KeyboardInterrupt):
            raise KeyboardInterrupt from None
        raise
