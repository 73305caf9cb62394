"""An encrypted connection, over real sockets."""

from contextlib import asynccontextmanager, suppress

import pytest
import trio

from p2pcards.net.addresses import Endpoint
from p2pcards.net.link.sockets import accept, connect, listen
from p2pcards.net.link.tls import Certificate, Channel
from tests.net.meshes import LOOPBACK


@asynccontextmanager
async def both_ends():
    with listen(LOOPBACK, 0) as listener:
        async with (
            await connect(Endpoint(*listener.getsockname())) as near,
            Channel(*await accept(listener), Certificate()) as far,
        ):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(near.start)
                nursery.start_soon(far.start)
            yield near, far


async def test_a_flood_of_records_leaves_other_tasks_their_turns():
    turns = 0

    async def count_turns():
        nonlocal turns
        while True:
            turns += 1
            await trio.lowlevel.checkpoint()

    async with both_ends() as (near, far):
        for number in range(100):
            await near.send(bytes([number]))
        async with trio.open_nursery() as nursery:
            nursery.start_soon(count_turns)
            assert b"".join([await far.receive() for _ in range(100)]) == bytes(range(100))
            nursery.cancel_scope.cancel()
    assert turns >= 45


async def test_last_words_are_read_after_writes_to_their_sender_have_failed():
    async with both_ends() as (near, far):
        await near.send(b"goodbye")
        await near.aclose()
        for _ in range(3):  # the first brings a reset, and the others fail
            with suppress(OSError):
                await far.send(b"too late")
            await trio.sleep(0.01)
        assert await far.receive() == b"goodbye"
        with pytest.raises(ConnectionError):
            await far.receive()


async def test_closing_with_input_unread_hangs_up_and_does_not_reset():
    async with both_ends() as (near, far):
        await far.send(b"never read")
        await trio.sleep(0.01)
        await near.aclose()
        with pytest.raises(ConnectionError, match="it hung up"):
            await far.receive()
