"""Has reviews worked out in a process of their own, for which the event loop never waits."""

import math
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from subprocess import DEVNULL, PIPE

import msgspec
import trio

from p2pcards.peer.commands import AskReviewer, KeepRetry, ReviewCommand
from p2pcards.review.requests import Answer, Request
from p2pcards.store.home import BadHome, data_folder
from p2pcards.store.retries import keep_retry
from p2pcards.table.core.events import (
    Event,
    GameStarted,
    RetryNotKept,
    ReviewerAnswered,
    ReviewerFailed,
)

_COMMAND = (sys.executable, "-P", "-m", "p2pcards.review.child")


class Reviewer:
    """The process starts with the first request. It ends when it is stopped, or a game starts."""

    def __init__(self, show: Callable[[Event], None]) -> None:
        self._show = show
        self._requests: trio.MemorySendChannel[Request] | None = None
        self._scope = trio.CancelScope()
        self._nursery: trio.Nursery | None = None

    async def run(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        """Answer until cancelled, and then leave no process behind."""
        async with trio.open_nursery() as self._nursery:
            task_status.started()
            await trio.sleep_forever()

    def hear(self, event: Event) -> None:
        if isinstance(event, GameStarted):
            self._stop()

    def submit(self, command: ReviewCommand) -> None:
        if isinstance(command, KeepRetry):
            self._keep(command)
        elif not isinstance(command, AskReviewer):
            self._stop()
        elif self._nursery:
            if self._requests is None:
                self._requests, waiting = trio.open_memory_channel[Request](math.inf)
                self._scope = trio.CancelScope()
                self._nursery.start_soon(self._serve, waiting, self._scope)
            self._requests.send_nowait(command.request)

    def _keep(self, retry: KeepRetry) -> None:
        try:
            keep_retry(data_folder(), retry.attempt, retry.record, retry.you)
        except BadHome as bad:
            self._show(RetryNotKept(bad.words))

    def _stop(self) -> None:
        self._scope.cancel()
        self._requests = None

    async def _serve(
        self, requests: trio.MemoryReceiveChannel[Request], scope: trio.CancelScope
    ) -> None:
        start = partial(
            trio.run_process, _COMMAND, check=False, stdin=PIPE, stdout=PIPE, stderr=DEVNULL
        )
        with scope:
            async with trio.open_nursery() as nursery:
                with suppress(OSError):  # it could not be started
                    process = await nursery.start(start)
                    assert isinstance(process, trio.Process)
                    nursery.start_soon(_write, requests, process)
                    await self._read(process)
                nursery.cancel_scope.cancel()
        if not scope.cancel_called:
            self._stop()
            self._show(ReviewerFailed())

    async def _read(self, process: trio.Process) -> None:
        assert process.stdout
        rest = b""
        async for chunk in process.stdout:
            *lines, rest = (rest + chunk).split(b"\n")
            for line in lines:
                answer = msgspec.json.decode(line, type=Answer)
                self._show(ReviewerAnswered(answer.number, answer.found))


async def _write(requests: trio.MemoryReceiveChannel[Request], process: trio.Process) -> None:
    assert process.stdin
    with suppress(trio.BrokenResourceError, trio.ClosedResourceError):  # the reader notices too
        async for request in requests:
            await process.stdin.send_all(msgspec.json.encode(request) + b"\n")
