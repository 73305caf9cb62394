"""This machine's addresses, and those that people and other peers give. All are IPv4."""

import logging
import re
import socket
import unicodedata
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Interface, IPv4Network
from pathlib import Path
from typing import NamedTuple

import ifaddr
import psutil
import trio

from p2pcards.base import advice
from p2pcards.base.words import Words, advised, quoted
from p2pcards.net.errors import BadOption
from p2pcards.net.network import DEFAULT_PORT
from p2pcards_protocol import limits
from p2pcards_protocol.mesh import Contact

_log = logging.getLogger(__name__)

# A hotspot on Windows is a "Wi-Fi Direct Virtual Adapter", and may well be the party's LAN.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]br|incusbr|mpqemubr|bridge1|cni|podman|u?tun|tap|wg|zt|ppp)"
    r"|tailscale|vmnet|vmware|vbox|(?<!direct )virtual|hyper-v|vpn|wireguard",
    re.IGNORECASE,
)
_MACOS_HOTSPOT = "192.168.2.1"
_OTHER_HOTSPOTS = ("192.168.137.1", "10.42.0.1")  # of Windows, and of Linux's NetworkManager
_IPV6_STAND_INS = IPv4Network("192.0.0.0/29")  # RFC 7335
_HOST_AND_PORT = re.compile(r"([\w.-]{1,253})(?::([0-9]{1,5}))?")

NO_NETWORK = Words("This machine is on no network. Join the Wi-Fi, or plug in a cable.")
IPV6_ONLY = Words(
    "This network gives only IPv6 addresses, as some phones' hotspots do, and p2pcards needs "
    "IPv4. Join another Wi-Fi, or share a hotspot from another phone or from a laptop."
)


class Endpoint(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class Interface(NamedTuple):
    device: str
    subnet: IPv4Interface
    connection: str = ""
    """On Windows a device is named for its make, and people know this name: Wi-Fi."""

    @property
    def name(self) -> str:
        return self.connection or self.device

    @property
    def address(self) -> str:
        return str(self.subnet.ip)

    @property
    def is_own_hotspot(self) -> bool:
        """Whether this machine shares a network here, at the address that its system uses."""
        if self.device.startswith("bridge1"):
            return self.address == _MACOS_HOTSPOT
        return self.address in _OTHER_HOTSPOTS and not _VIRTUAL.search(self.device)

    @property
    def is_virtual(self) -> bool:
        """Whether its name is that of a container bridge or a VPN."""
        return bool(_VIRTUAL.search(self.device)) and not self.is_own_hotspot

    @property
    def is_ipv6_only(self) -> bool:
        """Whether its address only stands in for IPv6, and so leads nowhere from outside."""
        return self.subnet.ip in _IPV6_STAND_INS

    @property
    def is_tunnel(self) -> bool:
        return self.subnet.network.num_addresses <= 2

    @property
    def is_lan(self) -> bool:
        """Whether other players may be expected on it."""
        return not (
            self.subnet.is_loopback or self.is_virtual or self.is_tunnel or self.is_ipv6_only
        )

    def covers(self, address: str) -> bool:
        return IPv4Address(address) in self.subnet.network


_last_listed: list[Interface] = []


def interfaces(only: str | None = None) -> list[Interface]:
    """List the interfaces that are up, first the one that other players are likeliest to reach.

    The system may fail to list them, as when one is unplugged meanwhile. The last list then stands.
    """
    if only and is_loopback(only):  # Linux answers on all of 127.0.0.0/8, but lists one
        return [Interface("loopback", IPv4Interface(f"{only}/8"))]
    try:
        _last_listed[:] = sorted(_ask_the_system(), key=_unlikelihood)
    except (OSError, RuntimeError, ValueError, psutil.Error) as error:  # Windows: RuntimeError
        _log.info("cannot list the interfaces: %a", str(error))
    return [each for each in _last_listed if not only or each.address == only]


def _ask_the_system() -> list[Interface]:
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return [
        Interface(adapter.nice_name, IPv4Interface(f"{ip.ip}/{ip.network_prefix}"), ip.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and ip.nice_name.partition(":")[0] not in down
    ]


def _unlikelihood(interface: Interface) -> tuple[int, ...]:
    """Rank a hotspot first, then a small subnet on a real device. The default route is no guide."""
    subnet = interface.subnet
    return (
        not interface.is_own_hotspot,
        subnet.is_loopback,
        interface.is_virtual,
        interface.is_tunnel,
        Path("/sys/class/net", interface.device, "bridge").exists(),  # only Linux says
        subnet.is_link_local,
        not interface.address.startswith("192.168."),
        -subnet.network.prefixlen,
    )


def outward(among: Sequence[Interface]) -> list[Interface]:
    """Keep the interfaces at which others might reach us, or loopback if there is none."""
    reachable = [each for each in among if not (each.subnet.is_loopback or each.is_ipv6_only)]
    return reachable or [each for each in among if each.subnet.is_loopback]


def own_addresses(among: Sequence[Interface]) -> tuple[str, ...]:
    """List the addresses to tell others."""
    return tuple(dict.fromkeys(each.address for each in outward(among)))[: limits.MAX_ADDRESSES]


def why_offline(among: Sequence[Interface]) -> Words | None:
    """Say why no other machine can reach any of these interfaces, if that is so."""
    if not all(each.subnet.is_loopback for each in outward(among)):
        return None
    return IPV6_ONLY if any(each.is_ipv6_only for each in among) else NO_NETWORK


def choose_interface(text: str | None) -> str | None:
    """Return the address that `--interface` gives or names, or None for all of them."""
    text = (text or "").strip()
    if text in ("", "0.0.0.0"):
        return None
    if text == "localhost":
        return "127.0.0.1"
    if is_loopback(text) and can_dial(text):
        return text
    known = interfaces()
    for each in known:
        if text == each.address or text.casefold() in (
            each.device.casefold(),
            each.name.casefold(),
        ):
            return each.address
    raise BadOption(
        advised(
            Words("This machine has no address {given}.", given=quoted(text)),
            advice.GIVE_OWN_ADDRESS.filled(addresses=", ".join(each.address for each in known)),
        )
    )


def address_gone(chosen: str) -> Words:
    return Words(
        "This machine no longer has the address {address}, so nobody can find it. "
        "Join that network again, or start again and check {interface}.",
        address=chosen,
        interface=advice.THE_INTERFACE,
    )


def is_loopback(address: str) -> bool:
    return address.startswith("127.")


def can_dial(address: str) -> bool:
    """Say whether an address from another peer is one machine's. A name is never looked up."""
    try:
        parsed = IPv4Address(address)
    except ValueError:
        return False
    return not (parsed.is_multicast or parsed.is_reserved or parsed.packed[0] == 0)


def endpoints_of(contact: Contact) -> list[Endpoint]:
    return [Endpoint(address, contact.port) for address in contact.addresses if can_dial(address)]


def parse_endpoint(text: str) -> Endpoint:
    """Read HOST[:PORT], also as a Chinese keyboard types it."""
    plain = unicodedata.normalize("NFKC", text).replace("。", ".").strip()
    parts = _HOST_AND_PORT.fullmatch(plain)
    if parts:
        host, port = parts[1], int(parts[2] or DEFAULT_PORT)
        numeric = host.replace(".", "").isdecimal()
        if 0 < port < 65536 and (not numeric or can_dial(host)):
            return Endpoint(host, port)
    raise BadOption(
        advised(Words("{given} is not an address.", given=quoted(text)), advice.GIVE_AN_ADDRESS)
    )


async def resolve(endpoint: Endpoint) -> list[Endpoint]:
    """Look up each address of a named machine. Raises OSError if it has none."""
    try:
        found = await trio.socket.getaddrinfo(*endpoint, socket.AF_INET, socket.SOCK_STREAM)
    except UnicodeError as error:
        raise socket.gaierror(str(error)) from None
    return list(dict.fromkeys(Endpoint(str(each[4][0]), endpoint.port) for each in found))
