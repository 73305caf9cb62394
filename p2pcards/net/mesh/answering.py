"""Accepts connections, and keeps those that have proved nothing yet within a limit."""

from collections import Counter
from contextlib import suppress

import trio

from p2pcards.net.link.dialling import Meet
from p2pcards.net.link.handshake import NoLink
from p2pcards.net.link.sockets import accept
from p2pcards.net.link.tls import Certificate, Channel
from p2pcards_protocol import limits
from p2pcards_protocol.frames import PeerErred


async def answer_all(
    listener: trio.socket.SocketType, ours: Certificate, meet: Meet[bytes]
) -> None:
    waiting: dict[trio.CancelScope, str] = {}

    async def answer(channel: Channel, scope: trio.CancelScope) -> None:
        with scope, suppress(NoLink, PeerErred, OSError):
            await meet(channel)
        waiting.pop(scope, None)

    async with trio.open_nursery() as nursery:
        while True:
            channel = Channel(*await accept(listener), ours)
            if len(waiting) >= limits.MAX_HANDSHAKES:
                # To refuse the newest would let one machine shut everybody else out.
                [(busiest, _)] = Counter(waiting.values()).most_common(1)
                oldest = next(scope for scope, source in waiting.items() if source == busiest)
                del waiting[oldest]
                oldest.cancel()
            scope = trio.CancelScope()
            waiting[scope] = channel.remote.host
            nursery.start_soon(answer, channel, scope)
