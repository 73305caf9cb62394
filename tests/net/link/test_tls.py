import trio

from p2pcards.net.addresses import Endpoint
from p2pcards.net.link.sockets import accept, connect, listen
from p2pcards.net.link.tls import Certificate, Channel
from tests.net.meshes import LOOPBACK


async def test_a_flood_of_records_leaves_other_tasks_their_turns():
    turns = 0

    async def count_turns():
        nonlocal turns
        while True:
            turns += 1
            await trio.lowlevel.checkpoint()

    with (
        listen(LOOPBACK, 0) as door,
        Channel(await connect(Endpoint(*door.getsockname()))) as near,
        Channel((await accept(door))[0], Certificate()) as far,
    ):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(near.start)
            nursery.start_soon(far.start)
        for number in range(100):
            await near.send(bytes([number]))
        async with trio.open_nursery() as nursery:
            nursery.start_soon(count_turns)
            assert b"".join([await far.receive() for _ in range(100)]) == bytes(range(100))
            nursery.cancel_scope.cancel()
    assert turns >= 45
