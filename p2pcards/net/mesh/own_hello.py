"""What this peer says of itself: who and where it is, and what its table is doing."""

import logging
import secrets
from typing import Literal, NamedTuple

import trio

from p2pcards.base.words import Words
from p2pcards.net.addresses import NO_NETWORK, address_gone, interfaces, is_loopback, own_addresses
from p2pcards.net.diagnostics import fingerprint
from p2pcards.net.network import Network
from p2pcards_protocol.handshake import OLDEST_VERSION, RELEASE, VERSION, Hello
from p2pcards_protocol.mesh import Contact
from p2pcards_protocol.text import clean_table

_log = logging.getLogger(__name__)

_INTERFACES_EVERY_S = 3.0


class Description(NamedTuple):
    """What other peers are told of our table."""

    game: str
    phase: Literal["lobby", "playing"]
    players: int
    oldest: int = OLDEST_VERSION
    """Peers that speak only an older version of the protocol are refused."""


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
        self.contact = Contact(key, (), port)
        self._network = network
        self._move_to(own_addresses(interfaces(interface)))

    @property
    def trouble(self) -> Words | None:
        addresses = self.contact.addresses
        if self.interface is None:
            return NO_NETWORK if all(map(is_loopback, addresses)) else None
        return None if addresses else address_gone(self.interface)

    def make(self, age_ms: int, links: int) -> Hello:
        """A fresh one, for one handshake."""
        return Hello(
            version=VERSION,
            oldest=self.description.oldest,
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
        )

    async def follow_interfaces(self) -> None:
        """Keep `contact` up to date, until cancelled."""
        while True:
            await trio.sleep(_INTERFACES_EVERY_S)
            found = await trio.to_thread.run_sync(interfaces, self.interface)  # slow on Windows
            if (addresses := own_addresses(found)) != self.contact.addresses:
                self._move_to(addresses)

    def _move_to(self, addresses: tuple[str, ...]) -> None:
        key, port = self.contact.key, self.contact.port
        self.contact = Contact(key, addresses, port)
        _log.info("listening as peer %s on port %d of %s", fingerprint(key), port, list(addresses))
