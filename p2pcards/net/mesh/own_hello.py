"""Keeps what this peer says of itself: who and where it is, and what its table is doing."""

import logging
import secrets
from typing import Literal, NamedTuple

import trio
from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.net.addresses import (
    Interface,
    address_gone,
    interfaces,
    is_loopback,
    own_addresses,
    why_offline,
)
from p2pcards.net.diagnostics import fingerprint
from p2pcards.net.network import Network
from p2pcards.net.threads import in_thread
from p2pcards_protocol.handshake import RELEASE, VERSION, Hello
from p2pcards_protocol.mesh import Contact
from p2pcards_protocol.text import clean_table

_log = logging.getLogger(__name__)

_INTERFACES_EVERY_S = 3.0


class Description(NamedTuple):
    """What other peers are told of our table."""

    game: str
    phase: Literal["lobby", "playing"]
    players: int


class OwnHello:
    def __init__(
        self,
        key: bytes,
        network: Network,
        interface: str | None,
        port: int,
        description: Description,
    ) -> None:
        self.table = clean_table(network.table)
        self.interface = interface
        self.description = description
        self.contact = Contact(key, (), port, network.is_browser)
        self._network = network
        self._move_to(interfaces(interface))

    @property
    def trouble(self) -> Words | None:
        """Why no other machine can reach this one, unless that was the player's choice."""
        if self.interface and not self._interfaces:
            return address_gone(self.interface)
        return None if is_loopback(self.interface or "") else why_offline(self._interfaces)

    def make(self, age_ms: int, links: int) -> Hello:
        """Make a fresh Hello, for one handshake."""
        return Hello(
            version=VERSION,
            oldest=VERSION,
            release=RELEASE,
            table=self.table,
            locked=self._network.code is not None,
            key=self.contact.key,
            nonce=secrets.token_bytes(16),
            port=self.contact.port,
            addresses=self.contact.addresses,
            advertised=self._network.discovery,
            age_ms=age_ms,
            links=links,
            game=self.description.game,
            phase=self.description.phase,
            players=self.description.players,
            browser=self.contact.browser,
        )

    async def follow_interfaces(self) -> None:
        """Keep `contact` up to date, until cancelled."""
        while True:
            await trio.sleep(_INTERFACES_EVERY_S)
            found = await in_thread(interfaces, self.interface)  # slow on Windows
            if found != self._interfaces:
                self._move_to(found)

    def _move_to(self, found: list[Interface]) -> None:
        self._interfaces = found
        self.contact = own = replace(self.contact, addresses=own_addresses(found))
        peer = fingerprint(own.key)
        _log.info("listening as peer %s on port %d of %s", peer, own.port, list(own.addresses))
