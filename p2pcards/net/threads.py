"""Runs blocking work in a thread."""

import logging
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

import trio
from trio.to_thread import run_sync  # noqa: TID251

_log = logging.getLogger(__name__)

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_RETRY_S = 0.2


async def in_thread(
    work: Callable[[*Arguments], T], *arguments: *Arguments, abandon_on_cancel: bool = False
) -> T:
    """Do as `trio.to_thread.run_sync` does, but wait if the system has no thread to give."""
    has_begun = was_refused = False

    def begin() -> T:
        nonlocal has_begun
        has_begun = True
        return work(*arguments)

    while True:
        try:
            return await run_sync(begin, abandon_on_cancel=abandon_on_cancel)
        except RuntimeError:
            if has_begun:
                raise
        if not was_refused:
            was_refused = True
            _log.info("the system refuses a new thread, so some work waits")
        await trio.sleep(_RETRY_S)
