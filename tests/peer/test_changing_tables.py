"""Real peers on loopback: turned away, let in with a code, and back again."""

from contextlib import asynccontextmanager
from time import perf_counter

import pytest
import trio

from p2pcards.net.addresses import interfaces
from p2pcards.net.errors import TableUnreachable
from p2pcards.net.mesh import own_hello
from p2pcards.net.network import Network
from p2pcards.peer.commands import GoBack, SwitchTable, TryAgain
from p2pcards.peer.peer import Peer, PeerSetup
from p2pcards.table.core import commands, events
from p2pcards.table.local_player import LocalPlayer
from p2pcards_protocol.lobby import Options


class Person:
    def __init__(self, name, code=None, connect=(), game=None, waits=True):
        post, self._events = trio.open_memory_channel(1000)
        network = Network("den", code, connect, 0, discovery=False, interface="127.0.0.1")
        player = LocalPlayer(name, "person", Options(game), None, perf_counter())
        self.peer = Peer(PeerSetup(network, player, waits_if_turned_away=waits), post.send_nowait)

    async def sees(self, kind):
        while not isinstance(event := await self._events.receive(), kind):
            pass
        return event


@asynccontextmanager
async def locked_table():
    with trio.fail_after(60):
        async with trio.open_nursery() as nursery:
            ann = Person("Ann", "red fox", game="burn")
            nursery.start_soon(ann.peer.run)
            addresses = (await ann.sees(events.Listening)).addresses
            await ann.sees(events.LobbyShown)
            yield nursery, ann, addresses
            nursery.cancel_scope.cancel()


async def test_a_person_gets_in_goes_elsewhere_and_comes_back_with_no_restart():
    async with locked_table() as (nursery, ann, addresses):
        bo = Person("Bo", connect=addresses, game="egyptian")
        nursery.start_soon(bo.peer.run)
        assert "needs a code" in str((await bo.sees(events.TurnedAway)).why)
        assert not (await ann.sees(events.Notice)).warning
        bo.peer.submit(SwitchTable("den", "Red Fox"))
        (wish,) = (await bo.sees(events.LobbyShown)).lobby.wishes
        ann.peer.submit(commands.AnswerWish(wish.key, granted=False))
        assert "plays burn" in str((await bo.sees(events.TurnedAway)).why)
        bo.peer.submit(TryAgain())
        assert (await bo.sees(events.Listening)).is_locked
        await bo.sees(events.LobbyShown)
        bo.peer.submit(commands.Rename("Bob"))
        bo.peer.submit(SwitchTable("attic", None))
        attic = await bo.sees(events.Listening)
        assert (attic.table, attic.is_locked, attic.previous_table) == ("attic", False, "den")
        await bo.sees(events.LobbyShown)
        bo.peer.submit(GoBack())
        assert (await bo.sees(events.Listening)).previous_table == "attic"
        members = (await bo.sees(events.LobbyShown)).lobby.members
        assert [member.name for member in members] == ["Ann", "Bob"]


@pytest.mark.parametrize("waits", [False, True], ids=["a script", "a person who leaves"])
async def test_a_refusal_that_is_not_got_round_is_raised(waits):
    async with locked_table() as (nursery, _, addresses):
        bo = Person("Bo", "red box", addresses, waits=waits)

        async def give_up():
            await bo.sees(events.TurnedAway)
            bo.peer.submit(commands.LeaveTable())

        if waits:
            nursery.start_soon(give_up)
        with pytest.raises(TableUnreachable, match="wrong code"):
            await bo.peer.run()


async def test_the_address_follows_the_machines(monkeypatch):
    monkeypatch.setattr(own_hello, "_INTERFACES_EVERY_S", 0.05)
    async with locked_table() as (_, ann, _):
        monkeypatch.setattr(own_hello, "interfaces", lambda _: interfaces("127.0.0.2"))
        renewed = await ann.sees(events.Listening)
        assert (renewed.addresses, renewed.is_renewal) == ((f"127.0.0.2:{renewed.port}",), True)
