"""Accepts connections, and keeps those that have proved nothing yet within a limit."""

import socket
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

import trio

from p2pcards.net.link.handshake import NoLink
from p2pcards.net.link.sockets import accept
from p2pcards_protocol import limits
from p2pcards_protocol.frames import PeerErred


async def answer_all(
    listener: socket.socket, meet: Callable[[socket.socket], Awaitable[object]]
) -> None:
    waiting: dict[trio.CancelScope, str] = {}

    async def answer(connection: socket.socket, scope: trio.CancelScope) -> None:
        with connection, scope, suppress(NoLink, PeerErred, OSError):
            await meet(connection)
        waiting.pop(scope, None)

    async with trio.open_nursery() as nursery:
        while True:
            connection, address = await accept(listener)
            if len(waiting) >= limits.MAX_HANDSHAKES:
                # To refuse the newest would let one machine shut everybody else out.
                [(busiest, _)] = Counter(waiting.values()).most_common(1)
                oldest = next(scope for scope, source in waiting.items() if source == busiest)
                del waiting[oldest]
                oldest.cancel()
            scope = trio.CancelScope()
            waiting[scope] = address
            nursery.start_soon(answer, connection, scope)
