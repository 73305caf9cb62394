"""One try at a peer, at all of its addresses."""

import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager

import trio

from p2pcards.net.addresses import Endpoint
from p2pcards.net.handshake import NoLink
from p2pcards.net.sockets import connect
from p2pcards_protocol.frames import PeerErred

CONNECT_S = 1.9  # room for TCP's first resend, after 1 s; a fresh try beats its second
MAX_SOCKETS = 64
HANDSHAKES_AT_ONCE = 3
_NEXT_ADDRESS_S = 0.5
_NEXT_PEER_S = 3.0

Meet = Callable[[socket.socket], Awaitable[bytes]]
"""Makes a link of a connection and gives its key, or raises NoLink, PeerErred or OSError."""
Outcome = bytes | Exception | None
"""The key linked to, or the failure. None: nothing answered in time, or there was no more need."""


class Attempts:
    """Tries that share their limits.

    Only a few shake hands at once. If a whole crowd did, on a busy machine all of its
    handshakes would be late together, and none would finish.
    """

    def __init__(self, meet: Meet) -> None:
        self._meet = meet
        self._sockets = trio.Semaphore(MAX_SOCKETS)
        self._handshakes = trio.Semaphore(HANDSHAKES_AT_ONCE)

    async def dial(
        self, endpoints: Iterable[Endpoint], done: Callable[[], bool] = lambda: False
    ) -> dict[Endpoint, Outcome]:
        """Connect to every endpoint at once, and meet those that answer in turn until `done`."""
        outcomes: dict[Endpoint, Outcome] = dict.fromkeys(endpoints)
        unanswered = {endpoint: trio.CancelScope() for endpoint in outcomes}
        this_peer = trio.Semaphore(1)

        async def try_one(endpoint: Endpoint) -> None:
            with unanswered[endpoint]:
                async with self._sockets:
                    connection = await _connect(endpoint)
                    del unanswered[endpoint]  # the other side may yet choose this as the link
                    if isinstance(connection, socket.socket):
                        with connection:
                            async with _turn(this_peer, _NEXT_ADDRESS_S):
                                outcomes[endpoint] = await self._shake_hands(connection, done)
                    else:
                        outcomes[endpoint] = connection
            for scope in unanswered.values() if done() else ():
                scope.cancel()

        async with trio.open_nursery() as nursery:
            for endpoint in outcomes:
                nursery.start_soon(try_one, endpoint)
        return outcomes

    async def _shake_hands(self, connection: socket.socket, done: Callable[[], bool]) -> Outcome:
        outcome: Outcome
        async with _turn(self._handshakes, _NEXT_PEER_S):
            try:
                outcome = None if done() else await self._meet(connection)
            except (NoLink, PeerErred, OSError) as error:
                outcome = error
        return outcome


async def _connect(endpoint: Endpoint) -> socket.socket | OSError | None:
    with trio.move_on_after(CONNECT_S):
        try:
            return await connect(endpoint)
        except OSError as error:
            return error
    return None


@asynccontextmanager
async def _turn(turns: trio.Semaphore, most_s: float) -> AsyncIterator[None]:
    """What answered may be some other program that never replies, so a turn passes on in time."""

    async def hold(task_status: trio.TaskStatus[None]) -> None:
        async with turns:
            task_status.started()
            await trio.sleep(most_s)

    async with trio.open_nursery() as nursery:
        await nursery.start(hold)
        yield
        nursery.cancel_scope.cancel()
