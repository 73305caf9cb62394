"""Finding tables by real mDNS, and what goes wrong on real networks."""

import asyncio
import shutil
import socket
import subprocess
import sys
from ipaddress import IPv4Interface
from pathlib import Path
from unittest.mock import MagicMock

import pytest
import trio
from zeroconf import DNSIncoming

from p2pcards.net.addresses import Interface
from p2pcards.net.discovery import mdns
from p2pcards.net.discovery.adverts import Discovery
from p2pcards.net.discovery.listings import Listing, confirm, look_around
from p2pcards.net.mesh.own_hello import Description
from p2pcards_protocol.discovery import Advert
from p2pcards_protocol.mesh import Contact
from tests.net.meshes import LOOPBACK, all_linked, black_holes, closed_port, open_room, until


async def listed(room, enough):
    """The room's tables, once there are enough: other tests advertise on loopback too."""
    with trio.fail_after(30):
        while True:
            found = (await look_around(room.network(discovery=True), 0.3)).listings()
            ours = [each for each in found if each.table.startswith(room.table)]
            if enough(ours):
                return ours


def advertise(room, port, table=None):
    """An advert with no peer behind it, as when a machine has lost power."""
    advert = Advert(table or room.table, Contact(b"k" * 32, (LOOPBACK,), port))
    room.nursery.start_soon(Discovery(LOOPBACK, advert, lambda _: None, pytest.fail).run)


async def test_peers_that_start_together_find_their_own_table_only():
    async with open_room() as room:
        members = [await room.start(discovery=True) for _ in range(3)]
        other = await room.start(discovery=True, table=f"{room.table} b", code="x")
        await all_linked(*members)
        members[0].mesh.describe(Description("egyptian", "playing", 4))
        wanted = [
            Listing(room.table, "egyptian", "playing", 4, members[0].address, False),
            Listing(f"{room.table} b", "burn", "lobby", 1, other.address, True),
        ]
        await listed(room, lambda found: found == wanted)
        with trio.fail_after(30):
            while wanted[1] not in (others := await members[0].mesh.other_tables()):  # noqa: ASYNC110
                await trio.sleep(0.1)
        assert room.table not in [each.table for each in others]
        assert other.changes == []
        assert [len(member.changes) for member in members] == [2, 2, 2]


async def test_a_peer_that_restarts_on_another_port_is_found_again():
    async with open_room() as room:
        ann, bo = await room.start(discovery=True), await room.start(discovery=True)
        await all_linked(ann, bo)
        await bo.stop()
        again = await room.start(discovery=True, identity=bo.identity)
        await until(lambda: again.links)
        await all_linked(ann, again)


async def test_the_later_of_two_that_find_each_other_with_different_codes_goes(monkeypatch):
    monkeypatch.setattr("p2pcards.net.mesh.joining.NEW_FOR_S", 60)
    monkeypatch.setattr("p2pcards.net.mesh.joining.GRACE_S", 0.1)
    async with open_room() as room:
        ann = await room.start(discovery=True, code="red fox")
        await ann.mesh.looked()
        await trio.sleep(1)
        late = await room.start(discovery=True, code="red box")
        await until(lambda: late.problem)
        assert "wrong code" in str(late.problem)
        assert ann.problem is None


async def test_a_table_whose_machine_lost_power_leaves_every_list(monkeypatch):
    holes = black_holes(monkeypatch)
    async with open_room() as room:
        ann = await room.start(discovery=True)
        gone = await room.start(discovery=True, table=f"{room.table} b")
        await listed(room, lambda found: len(found) == 2)
        holes.add(gone.mesh.port)  # no goodbye: its advert stays
        assert [each.table for each in await listed(room, bool)] == [room.table]
        assert f"{room.table} b" not in [each.table for each in await ann.mesh.other_tables()]


async def test_a_table_that_is_advertised_but_cannot_be_reached_is_reported(monkeypatch):
    monkeypatch.setattr("p2pcards.net.mesh.dialler.OUT_OF_REACH_S", 0.2)
    with closed_port() as port:
        async with open_room() as room:
            advertise(room, port)
            ann = await room.start(discovery=True)
            await ann.mesh.looked()
            await until(lambda: ann.notices)
            assert f"advertised at {LOOPBACK}:{port}, but cannot be reached" in ann.notices[0]
            assert "firewalls" in ann.notices[0]


async def test_a_table_on_this_machine_is_listed_at_its_likeliest_address(monkeypatch):
    monkeypatch.setattr(
        "p2pcards.net.mesh.own_hello.own_addresses", lambda _: ("127.0.0.7", LOOPBACK)
    )
    async with open_room() as room:
        ann = await room.start()
        peer = await confirm(Advert(room.table, Contact(ann.key, (LOOPBACK,), ann.mesh.port)))
        assert peer.endpoint == ("127.0.0.7", ann.mesh.port)


@pytest.mark.parametrize("name", ["牌" * 200, "\x1b[2J../../a.b\\c=\u202e[red]", "😀" * 60])
async def test_any_table_name_goes_through_mdns_as_text(name):
    async with open_room() as room:
        table = room.table + name
        ann = await room.start(discovery=True, table=table)
        await all_linked(ann, await room.start(discovery=True, table=table))
        [listing] = await listed(room, bool)
        assert listing.table.isprintable()
        assert len(listing.table) <= 40


@pytest.mark.parametrize("part", ["p2pcards.net.discovery.mdns.AsyncZeroconf", "asyncio.Runner"])
async def test_a_machine_that_cannot_use_mdns_says_so_and_still_listens(monkeypatch, part):
    def refuse(*_, **__):
        raise OSError(98, "Address already in use")

    monkeypatch.setattr(part, refuse)
    async with open_room() as room:
        ann = await room.start(discovery=True)
        await ann.mesh.looked()
        await all_linked(ann, await room.start(ann))
        await until(lambda: ann.notices)
        assert "Use --connect" in ann.notices[0]


async def test_a_machine_that_cannot_share_the_port_says_so_and_finds_others(monkeypatch):
    def only_on_a_port_of_its_own(addresses, *, unicast, **options):
        if not unicast:
            raise OSError(98, "Address already in use")
        return real(addresses, unicast=True, **options)

    async with open_room() as room:
        ann = await room.start(discovery=True)
        await ann.mesh.looked()
        real = mdns.AsyncZeroconf
        monkeypatch.setattr(mdns, "AsyncZeroconf", only_on_a_port_of_its_own)
        bo = await room.start(discovery=True)
        await all_linked(ann, bo)
        await until(lambda: bo.notices)
        assert "cannot share UDP port 5353" in bo.notices[0]
        assert "use --connect" in bo.notices[0]


async def test_a_question_that_the_system_refuses_to_send_is_told(monkeypatch):
    monkeypatch.setattr(mdns, "_GROUP", ("224.0.0.251", 0))  # no datagram can go to port 0
    async with open_room() as room:
        ann = await room.start(discovery=True)
        await until(lambda: ann.notices)
        assert "Multicast cannot be sent" in ann.notices[0]
        assert "use --connect" in ann.notices[0]


async def test_a_refusal_that_begins_later_is_told_and_stands_until_it_ends(monkeypatch):
    monkeypatch.setattr("p2pcards.net.discovery.mdns.MOST_IN_LOBBY_S", 0.1)
    async with open_room() as room:
        ann = await room.start(discovery=True)
        await ann.mesh.looked()
        await trio.sleep(0.3)
        assert not ann.notices
        with monkeypatch.context() as firewall:
            firewall.setattr(mdns, "_GROUP", ("224.0.0.251", 0))
            await until(lambda: ann.notices)
            assert "Multicast cannot be sent" in ann.notices[0]
            assert "Multicast cannot be sent" in str(ann.mesh.discovery_trouble)
        await until(lambda: ann.mesh.discovery_trouble is None)


def test_the_check_for_a_refusal_asks_nobody_anything(monkeypatch):
    with socket.socket(type=socket.SOCK_DGRAM) as group:
        group.bind((LOOPBACK, 0))
        group.settimeout(30)
        monkeypatch.setattr(mdns, "_GROUP", group.getsockname())
        assert mdns._why_unsent(mdns.interfaces(LOOPBACK)) is None
        heard = DNSIncoming(group.recv(512))
    assert (heard.valid, heard.questions) == (True, [])


@pytest.mark.parametrize(
    ("names", "blamed"),
    [(["eth0", "wlan0"], "wlan0"), (["eth0", "wg0"], None), (["wg0", "docker0"], "wg0")],
)
def test_a_refusal_counts_on_any_lan_and_on_a_vpn_only_if_there_is_none(names, blamed, monkeypatch):
    def sendto(*_):
        if refused.pop(0):
            raise PermissionError(1, "Operation not permitted")

    refused = [name != "eth0" for name in names]
    monkeypatch.setattr(socket, "socket", MagicMock())
    socket.socket().__enter__().sendto = sendto
    why = mdns._why_unsent([Interface(name, IPv4Interface("10.0.0.1/24")) for name in names])
    assert (why and why.values["name"]) == blamed


async def test_zeroconf_runs_on_a_selector_loop_whatever_the_default_is(monkeypatch):
    """Windows' default loop stops reading a UDP socket after one error on it."""

    async def note_loop(_):
        loops.append(asyncio.get_running_loop())

    loops = []
    monkeypatch.setattr("asyncio.events.new_event_loop", lambda: loops.append("the default"))
    monkeypatch.setattr(mdns.Responder, "run", note_loop)
    async with open_room() as room:
        await room.start(discovery=True)
        await until(lambda: loops)
    assert isinstance(loops[0], asyncio.SelectorEventLoop)


async def test_a_peer_is_advertised_once_its_network_comes_up(monkeypatch):
    real, up = mdns.interfaces, []
    monkeypatch.setattr(mdns, "_CHECK_NETWORK_S", 0.05)
    monkeypatch.setattr(mdns, "interfaces", lambda only: real(only) if up else [])
    async with open_room() as room:
        ann, bo = await room.start(discovery=True), await room.start(discovery=True)
        await ann.mesh.looked()
        assert not ann.links
        up.append(True)
        await all_linked(ann, bo)


def test_a_machine_with_two_interfaces_and_no_default_route_is_found_and_finds_others():
    apart = ["unshare", "--map-root-user", "--net"]
    trial = [*apart, "ip", "link", "add", "one", "type", "veth", "peer", "name", "two"]
    if not shutil.which("unshare") or subprocess.run(trial, capture_output=True).returncode:
        pytest.skip("needs network namespaces and iproute2")
    done = subprocess.run(
        [*apart, sys.executable, "-m", "tests.net.hosts"],
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
        timeout=120,
    )
    lines = ["middle found n1 n2", "n1 found middle", "n2 found middle"]
    assert done.stdout.splitlines() == lines, done.stderr
