"""Running a command's asynchronous part."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import trio

T = TypeVar("T")


def wait_for(work: Callable[[], Awaitable[T]]) -> T:
    """`trio.run`, with Ctrl-C raised as itself and not wrapped by the nurseries that it left."""
    try:
        return trio.run(work)
    except BaseExceptionGroup as group:
        if group.subgroup(KeyboardInterrupt):
            raise KeyboardInterrupt from None
        raise
