"""One try at a peer, at all of its addresses."""

import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import ExitStack, asynccontextmanager, nullcontext

import trio

from p2pcards.net.addresses import Endpoint
from p2pcards.net.handshake import NoLink
from p2pcards.net.sockets import connect
from p2pcards_protocol.frames import PeerErred

CONNECT_S = 1.9  # room for TCP's first resend, after 1 s; a fresh try beats its second
_NEXT_ADDRESS_S = 0.5

Meet = Callable[[socket.socket], Awaitable[bytes]]
"""Makes a link of a connection and gives its key, or raises NoLink, PeerErred or OSError."""
Outcome = bytes | Exception | None


async def dial(
    endpoints: Iterable[Endpoint],
    meet: Meet,
    done: Callable[[], bool] = lambda: False,
    sockets: trio.CapacityLimiter | None = None,
) -> dict[Endpoint, Outcome]:
    """Connect to every endpoint at once, and meet those that answer in turn until `done`."""
    outcomes: dict[Endpoint, Outcome] = dict.fromkeys(endpoints)
    unanswered = {endpoint: trio.CancelScope() for endpoint in outcomes}
    turn = trio.Lock()

    async def try_one(endpoint: Endpoint) -> None:
        with unanswered[endpoint]:
            async with sockets or nullcontext():
                try:
                    with trio.fail_after(CONNECT_S):
                        connection = await connect(endpoint)
                    del unanswered[endpoint]  # the other side may choose this one as the link
                    with connection:
                        async with _in_turn(turn):
                            outcomes[endpoint] = None if done() else await meet(connection)
                except (NoLink, PeerErred, OSError) as error:
                    outcomes[endpoint] = error
                except trio.TooSlowError:
                    pass
        for scope in unanswered.values() if done() else ():
            scope.cancel()

    async with trio.open_nursery() as nursery:
        for endpoint in outcomes:
            nursery.start_soon(try_one, endpoint)
    return outcomes


@asynccontextmanager
async def _in_turn(turn: trio.Lock) -> AsyncIterator[None]:
    """Whatever holds the turn may be some other program that never replies, so not for long."""
    with ExitStack() as held:
        with trio.move_on_after(_NEXT_ADDRESS_S):
            await turn.acquire()
            held.callback(turn.release)
        yield
