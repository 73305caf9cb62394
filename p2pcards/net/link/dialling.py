"""One try at a peer, at all of its addresses."""

import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager

import trio

from p2pcards.net.addresses import Endpoint
from p2pcards.net.link.handshake import NoLink
from p2pcards.net.link.sockets import connect
from p2pcards_protocol.frames import PeerErred

CONNECT_S = 1.9  # room for TCP's first resend, after 1 s; a fresh try beats its second
MAX_SOCKETS = 64
_TURN_S = 5.0
_FRESH_S = 4.0

Meet = Callable[[socket.socket], Awaitable[bytes]]
"""Makes a link of a connection and gives its key, or raises NoLink, PeerErred or OSError."""
Outcome = bytes | Exception | None
"""The key linked to, or the failure. None: there was no more need to try."""


class Attempts:
    """Tries that share their limits.

    Only `at_once` shake hands at a time. If a whole crowd did, on a busy machine all of its
    handshakes would be late together, and none would finish.
    """

    def __init__(self, meet: Meet, at_once: int) -> None:
        self._meet = meet
        self._sockets = trio.Semaphore(MAX_SOCKETS)
        self._handshakes = trio.Semaphore(at_once)

    async def dial(
        self, endpoints: Iterable[Endpoint], done: Callable[[], bool] = lambda: False
    ) -> dict[Endpoint, Outcome]:
        """Connect to every endpoint at once, and meet those that answer in turn until `done`."""
        outcomes: dict[Endpoint, Outcome] = dict.fromkeys(endpoints)
        unanswered = {endpoint: trio.CancelScope() for endpoint in outcomes}
        this_peer = trio.Lock()

        async def try_one(endpoint: Endpoint) -> None:
            with unanswered[endpoint]:
                async with self._sockets:
                    try:
                        connection = await _connect(endpoint)
                    except OSError as error:
                        outcomes[endpoint] = error
                        return
                    del unanswered[endpoint]  # the other side may yet choose this as the link
                    stale_at = trio.current_time() + _FRESH_S
                    with connection:
                        async with self._turn(this_peer):
                            if not done():
                                outcomes[endpoint] = await self._try(endpoint, connection, stale_at)
            for scope in unanswered.values() if done() else ():
                scope.cancel()

        async with trio.open_nursery() as nursery:
            for endpoint in outcomes:
                nursery.start_soon(try_one, endpoint)
        return outcomes

    @asynccontextmanager
    async def _turn(self, this_peer: trio.Lock) -> AsyncIterator[None]:
        """What answered may be a program that never replies, so a turn passes on in time."""

        async def hold(task_status: trio.TaskStatus[None]) -> None:
            async with this_peer, self._handshakes:
                task_status.started()
                await trio.sleep(_TURN_S)

        async with trio.open_nursery() as nursery:
            await nursery.start(hold)
            yield
            nursery.cancel_scope.cancel()

    async def _try(self, endpoint: Endpoint, connection: socket.socket, stale_at: float) -> Outcome:
        try:
            if trio.current_time() > stale_at:
                # The other side's time limit has been running while this one waited its turn.
                connection.close()
                connection = await _connect(endpoint)
            with connection:
                return await self._meet(connection)
        except (NoLink, PeerErred, OSError) as error:
            return error


async def _connect(endpoint: Endpoint) -> socket.socket:
    with trio.move_on_after(CONNECT_S):
        return await connect(endpoint)
    raise TimeoutError
