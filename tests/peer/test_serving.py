"""A real peer that serves browsers on loopback, on a machine that seems to have two networks."""

import errno
from contextlib import asynccontextmanager
from ipaddress import IPv4Interface
from time import perf_counter

import trio

from p2pcards.net.addresses import Interface
from p2pcards.net.network import Network
from p2pcards.peer.commands import InviteAt
from p2pcards.peer.peer import Peer, PeerSetup
from p2pcards.table.core import events
from p2pcards.table.local_player import LocalPlayer
from p2pcards.web import server
from p2pcards_protocol.lobby import Options
from tests.net.meshes import LOOPBACK, until
from tests.peer.test_network_report import Heard


@asynccontextmanager
async def serving(web_server):
    heard = Heard()
    network = Network("serving", port=0, discovery=False, interface=LOOPBACK)
    player = LocalPlayer("Ann", "person", Options(), None, perf_counter())
    peer = Peer(PeerSetup(network, player, web_server=web_server, web=True), heard.append)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(peer.run)
        await until(lambda: heard.of(events.ServingChanged))
        yield peer, heard
        nursery.cancel_scope.cancel()


async def test_phones_are_invited_on_the_chosen_network_for_as_long_as_it_is_there(monkeypatch):
    def invitation():
        return heard.of(events.ServingChanged)[-1].invitation

    hotspot = Interface("wlan0", IPv4Interface("10.42.0.1/24"))
    up = [hotspot, Interface("eth0", IPv4Interface("192.168.1.4/24"))]
    monkeypatch.setattr(server, "interfaces", lambda _: list(up))
    monkeypatch.setattr(server, "USUAL_PORT", 0)
    monkeypatch.setattr(server, "_INTERFACES_EVERY_S", 3600)
    async with serving(server.serve) as (peer, heard):
        assert [each.name for each in invitation().networks] == ["wlan0", "eth0"]
        assert invitation().host == hotspot.address
        peer.submit(InviteAt("192.168.1.4"))
        await until(lambda: invitation().url.startswith("http://192.168.1.4:"))
        up.pop()
        peer.submit(InviteAt("192.168.1.4"))
        await until(lambda: invitation().host == hotspot.address)


async def test_an_error_from_the_system_stops_the_serving_and_not_the_table():
    async def out_of_files(_):
        raise OSError(errno.EMFILE, "Too many open files")

    async with serving(out_of_files) as (_, heard):
        await until(lambda: heard.of(events.LobbyShown))
    [notice] = heard.of(events.Notice)
    assert str(notice.words) == "Cannot serve phones: Too many open files."
