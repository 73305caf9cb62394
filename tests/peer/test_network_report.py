"""A real peer on loopback, whose machine seems to lose its address or its network."""

from contextlib import asynccontextmanager
from time import perf_counter

import pytest
import trio

from p2pcards.client.evening.lobby import way_in
from p2pcards.net.addresses import NO_NETWORK, interfaces
from p2pcards.net.link.sockets import listen
from p2pcards.net.mesh import mesh, own_hello
from p2pcards.net.network import Network
from p2pcards.peer import network_report
from p2pcards.peer.peer import Peer, PeerSetup
from p2pcards.table.core import events
from p2pcards.table.local_player import LocalPlayer
from p2pcards_protocol.lobby import Options
from tests.net.meshes import LOOPBACK, until


class Heard(list):
    def of(self, kind):
        return [event for event in self if isinstance(event, kind)]

    def troubles(self):
        return [event.why for event in self.of(events.NetworkTrouble)]


@pytest.fixture(autouse=True)
def machine(monkeypatch):
    """Its interfaces, which a test may change."""
    up = interfaces(LOOPBACK)
    monkeypatch.setattr(own_hello, "interfaces", lambda _: list(up))
    monkeypatch.setattr(mesh, "listen", lambda _, port: listen(LOOPBACK, port))
    monkeypatch.setattr(own_hello, "_INTERFACES_EVERY_S", 0.02)
    monkeypatch.setattr(network_report, "_CHECK_EVERY_S", 0.02)
    return up


@asynccontextmanager
async def seated(interface, discovery=False, **options):
    heard = Heard()
    network = Network("report", port=0, discovery=discovery, interface=interface)
    player = LocalPlayer("Ann", "person", Options(**options), None, perf_counter())
    async with trio.open_nursery() as nursery:
        nursery.start_soon(Peer(PeerSetup(network, player), heard.append).run)
        await until(lambda: heard.of(events.LobbyShown))
        yield heard
        nursery.cancel_scope.cancel()


async def test_a_chosen_address_that_has_gone_is_told_and_not_offered_until_it_is_back(machine):
    async with seated(LOOPBACK) as heard:
        gone = machine.pop()
        await until(heard.troubles)
        machine.append(gone)
        await until(lambda: heard.troubles()[-1] is None)
    why, _ = heard.troubles()
    assert f"no longer has the address {LOOPBACK}" in str(why)
    assert heard.of(events.Notice) == [events.Notice(why, warning=True)]
    assert [len(event.addresses) for event in heard.of(events.Listening)] == [1, 0, 1]


@pytest.mark.parametrize("options", [{}, {"bots": ("easy",), "players": 3}])
async def test_somebody_who_waits_for_others_on_no_network_is_told(options):
    async with seated(None, **options) as heard:
        await until(heard.troubles)
    assert heard.troubles() == [NO_NETWORK]
    assert heard.of(events.Notice) == [events.Notice(NO_NETWORK, warning=True)]
    assert way_in(heard[0]) is None


@pytest.mark.parametrize(("interface", "bots"), [(None, ("easy",)), (LOOPBACK, None)])
async def test_whoever_plays_only_bots_or_chose_loopback_is_left_in_peace(interface, bots):
    async with seated(interface, bots=bots) as heard:
        await trio.sleep(0.2)
    assert heard.troubles() == heard.of(events.Notice) == []


async def test_discoverys_trouble_is_told_once_and_stands(monkeypatch):
    monkeypatch.setattr("p2pcards.net.discovery.mdns._GROUP", ("224.0.0.251", 0))
    async with seated(LOOPBACK, discovery=True) as heard:
        await until(heard.troubles)
    assert "Multicast cannot be sent" in str(heard.troubles()[0])
    assert [notice.words for notice in heard.of(events.Notice)] == heard.troubles()
