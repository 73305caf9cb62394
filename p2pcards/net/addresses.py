"""This machine's addresses, and those that people and other peers give. All are IPv4."""

import re
import socket
import unicodedata
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Interface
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

# A hotspot on Windows is a "Wi-Fi Direct Virtual Adapter", and may well be the party's LAN.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]br|incusbr|mpqemubr|bridge1|cni|podman|u?tun|tap|wg|zt|ppp)"
    r"|tailscale|vmnet|vmware|vbox|(?<!direct )virtual|hyper-v|vpn|wireguard",
    re.IGNORECASE,
)
_HOST_AND_PORT = re.compile(r"([\w.-]{1,253})(?::([0-9]{1,5}))?")

NO_NETWORK = Words("This machine is on no network. Join the Wi-Fi, or plug in a cable.")


class Endpoint(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class Interface(NamedTuple):
    name: str
    subnet: IPv4Interface

    @property
    def address(self) -> str:
        return str(self.subnet.ip)

    @property
    def virtual(self) -> bool:
        """Whether its name is that of a container bridge or a VPN."""
        return _VIRTUAL.search(self.name) is not None

    @property
    def is_tunnel(self) -> bool:
        return self.subnet.network.num_addresses <= 2

    @property
    def is_lan(self) -> bool:
        """Whether other players may be expected on it."""
        return not (self.subnet.is_loopback or self.virtual or self.is_tunnel)

    def covers(self, address: str) -> bool:
        return IPv4Address(address) in self.subnet.network


def interfaces(only: str | None = None) -> list[Interface]:
    """List the interfaces that are up, first the one that other players are likeliest to reach."""
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = [
        Interface(adapter.nice_name, IPv4Interface(f"{ip.ip}/{ip.network_prefix}"))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and ip.nice_name.partition(":")[0] not in down
    ]
    if only and is_loopback(only):  # Linux answers on all of 127.0.0.0/8, but lists one
        return [Interface("loopback", IPv4Interface(f"{only}/8"))]
    return sorted((each for each in found if not only or each.address == only), key=_unlikelihood)


def _unlikelihood(interface: Interface) -> tuple[int, ...]:
    """Rank a small subnet on a real device first. The default route may be a VPN, or none."""
    subnet = interface.subnet
    is_bridge = Path("/sys/class/net", interface.name, "bridge").exists()  # only Linux says
    homely = interface.address.startswith("192.168.")
    kind = subnet.is_loopback, interface.virtual, interface.is_tunnel, is_bridge
    return *kind, subnet.is_link_local, not homely, -subnet.network.prefixlen


def own_addresses(among: Iterable[Interface]) -> tuple[str, ...]:
    """List the addresses to tell others: loopback only if there is nothing else."""
    addresses = list(dict.fromkeys(each.address for each in among))
    outward = [address for address in addresses if not is_loopback(address)]
    return tuple(outward or addresses)[: limits.MAX_ADDRESSES]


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
        if text == each.address or text.casefold() in _names_of(each):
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


def _names_of(interface: Interface) -> set[str]:
    """List an interface's names. On Windows people know its connection's, such as Wi-Fi."""
    ips = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    connections = (ip.nice_name for ip in ips if ip.ip == interface.address)
    return {name.casefold() for name in (interface.name, *connections)}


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
