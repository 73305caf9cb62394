"""Makes the checks of `p2pcards doctor`: why peers cannot see this machine, or it them."""

import socket
import tempfile
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import trio

from p2pcards.base import advice
from p2pcards.base.words import Problem, Words, advised
from p2pcards.net.addresses import (
    Endpoint,
    Interface,
    choose_interface,
    endpoints_of,
    interfaces,
    is_loopback,
    outward,
    parse_endpoint,
    why_offline,
)
from p2pcards.net.discovery.listings import Sighting, Survey, look, look_around
from p2pcards.net.discovery.mdns import cannot_send
from p2pcards.net.errors import BadOption
from p2pcards.net.link.refusals import system_hint
from p2pcards.net.link.sockets import listen
from p2pcards.net.network import DEFAULT_PORT, Network
from p2pcards.store.home import data_folder, writing_in
from p2pcards_protocol.discovery import Advert
from p2pcards_protocol.handshake import version_gap
from p2pcards_protocol.text import table_id

_MDNS_GROUP = ("224.0.0.251", 5353)
_ECHO_WAIT_S = 0.7
# "Which kinds of service are here?" (RFC 6763, section 9). Phones and printers answer it too.
_ANY_SERVICES = (
    b"\x00\x00\x00\x01\x00\x00\x00\x00\x00\x00"
    b"\x09_services\x07_dns-sd\x04_udp\x05local\x00\x00\x0c\x00\x01"
)


@dataclass(frozen=True, slots=True)
class Finding:
    level: Literal["ok", "note", "problem"]
    words: Words


async def diagnose(network: Network, wait_s: float) -> AsyncIterator[Finding]:
    """Yield each finding as it is made. Raises BadOption."""
    interface = choose_interface(network.interface)
    for text in network.connect:
        parse_endpoint(text)
    in_use = interfaces(interface)
    yield _check_home()
    for finding in _check_interfaces(in_use, interface):
        yield finding
    yield await _check_port(interface, network.port)
    for finding in (multicast := await _check_multicast(outward(in_use))):
        yield finding
    survey = await look_around(replace(network, discovery=True), wait_s)
    for finding in _check_peers(survey):
        if finding not in multicast:
            yield finding
    if hint := system_hint():
        yield Finding("note", hint)


def _check_home() -> Finding:
    try:
        home = data_folder()
        nearest = next((folder for folder in (home, *home.parents) if folder.exists()), home)
        with writing_in(home), tempfile.TemporaryFile(dir=nearest, buffering=0) as trial:
            trial.write(b"?")
    except Problem as problem:
        return Finding("problem", problem.words)
    return Finding("ok", Words("Keys and games are kept in {folder}.", folder=home))


def _check_interfaces(in_use: list[Interface], chosen: str | None) -> Iterator[Finding]:
    if chosen and is_loopback(chosen):
        words = Words(
            "Only this machine can join, since {interface} is loopback.",
            interface=advice.THE_INTERFACE,
        )
        yield Finding("note", words)
        return
    if why := why_offline(in_use):
        yield Finding("problem", why)
        return
    for each in outward(in_use):
        blanks = {"name": each.name, "subnet": each.subnet}
        if each.is_virtual or each.is_tunnel:
            words = Words(
                "{name} ({subnet}) looks like a VPN or a container bridge. "
                "If peers cannot meet, turn off any VPN.",
                **blanks,
            )
            yield Finding("note", words)
        elif each.subnet.is_link_local:
            words = Words(
                "{name} ({subnet}) got no address from a router. "
                "That is fine for a direct cable; otherwise join the network again.",
                **blanks,
            )
            yield Finding("note", words)
        else:
            yield Finding("ok", Words("{name} is on the network as {subnet}.", **blanks))


async def _check_port(interface: str | None, chosen: int | None) -> Finding:
    port = DEFAULT_PORT if chosen is None else chosen
    try:
        listen(interface, port).close()
    except BadOption as problem:
        refusal = problem.words
    else:
        return Finding("ok", Words("Port {port} is free.", port=port))
    if peer := await look([Endpoint(interface or "127.0.0.1", port)]):
        table = peer.hello.table
        return Finding("ok", Words("Port {port} is open at table {table}.", port=port, table=table))
    if chosen is not None:
        return Finding("problem", refusal)
    words = advised(
        Words("Another program has port {port}, so a table here takes any free one.", port=port),
        advice.FOR_CONNECT,
    )
    return Finding("note", words)


async def _check_multicast(among: list[Interface]) -> list[Finding]:
    findings: list[Finding] = []
    own = {each.address for each in among}

    async def check(interface: Interface) -> None:
        try:
            others = await _who_answers(interface.address) - own
        except OSError as error:
            words = cannot_send(interface.name, error)
            findings.append(Finding("problem" if interface is among[0] else "note", words))
            return
        if others:
            words = Words(
                "Multicast works on {name}. Other machines that answered: {count}.",
                name=interface.name,
                count=len(others),
            )
            findings.append(Finding("ok", words))

    async with trio.open_nursery() as nursery:
        for each in among:
            nursery.start_soon(check, each)
    if findings:
        return sorted(findings, key=lambda finding: str(finding.words))
    if all(each.subnet.is_loopback for each in among):
        return [Finding("ok", Words("Multicast can be sent within this machine."))]
    words = Words(
        "No other machine answered multicast. If a table is open on one, the router "
        "probably drops multicast, or a firewall blocks UDP port 5353: {step}.",
        step=advice.USE_CONNECT,
    )
    return [Finding("note", words)]


async def _who_answers(address: str) -> set[str]:
    sources: set[str] = set()
    with trio.socket.socket(type=socket.SOCK_DGRAM) as probe:
        await probe.bind((address, 0))
        probe.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(address))
        with trio.move_on_after(_ECHO_WAIT_S):
            # A packet just like the last is ignored, so each has an id of its own.
            await probe.sendto(probe.getsockname()[1].to_bytes(2) + _ANY_SERVICES, _MDNS_GROUP)
            while True:
                sources.add((await probe.recvfrom(9000))[1][0])
    return sources


def _check_peers(survey: Survey) -> Iterator[Finding]:
    advertised = {advert.contact.key for advert in survey.adverts}
    for peer in sorted(survey.peers.values(), key=lambda peer: (peer.hello.table, peer.endpoint)):
        yield _check_version(peer)
        if peer.hello.key not in advertised:
            yield _why_unheard(peer)
    for advert in survey.out_of_reach:
        yield _why_out_of_reach(advert, survey)
    for trouble in survey.troubles:
        yield Finding("problem", trouble)
    if not (survey.peers or survey.adverts or survey.troubles):
        words = advised(Words("No table was found."), advice.CHECK_ADDRESS)
        yield Finding("note", words)


def _check_version(peer: Sighting) -> Finding:
    blanks = {"address": peer.endpoint, "table": peer.hello.table, "release": peer.hello.release}
    match version_gap(peer.hello):
        case "older":
            words = Words(
                "{address}, at table {table}, runs p2pcards {release}. They must upgrade.", **blanks
            )
        case "newer":
            words = Words(
                "{address}, at table {table}, runs p2pcards {release}. You must upgrade.", **blanks
            )
        case None:
            words = Words(
                "{address}, at table {table}, answers and runs p2pcards {release}.", **blanks
            )
            return Finding("ok", words)
    return Finding("problem", words)


def _why_unheard(peer: Sighting) -> Finding:
    if not peer.hello.advertised:
        words = advised(
            Words("{address} does not advertise itself.", address=peer.endpoint),
            advice.JOIN_AT.filled(address=peer.endpoint),
        )
        return Finding("note", words)
    words = advised(
        Words(
            "{address} answers, but its advert does not arrive: the router drops multicast, "
            "or a firewall blocks UDP port 5353.",
            address=peer.endpoint,
        ),
        advice.JOIN_AT.filled(address=peer.endpoint),
    )
    return Finding("problem", words)


def _why_out_of_reach(advert: Advert, survey: Survey) -> Finding:
    blanks = {"table": advert.table, "address": ", ".join(map(str, endpoints_of(advert.contact)))}
    if any(table_id(peer.hello.table) == table_id(advert.table) for peer in survey.peers.values()):
        words = Words(
            "A peer of table {table} at {address} does not answer; others do. "
            "It can play from behind a firewall, as long as it can reach them.",
            **blanks,
        )
        return Finding("note", words)
    words = Words(
        "Table {table} is advertised at {address}, but does not answer. Allow p2pcards through "
        "the firewall on either machine, and turn off any VPN. If the Wi-Fi keeps machines "
        "apart, as guest networks do, use a phone's hotspot.",
        **blanks,
    )
    return Finding("problem", words)
