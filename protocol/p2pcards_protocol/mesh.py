"""Messages that keep links up, and never reach a table."""

from typing import Annotated

from msgspec import Meta

from p2pcards_protocol import limits
from p2pcards_protocol.fields import Key, Part, Tagged

Port = Annotated[int, Meta(ge=1, le=65535)]
Addresses = Annotated[
    tuple[Annotated[str, Meta(max_length=64)], ...], Meta(max_length=limits.MAX_ADDRESSES)
]


class Contact(Part, frozen=True):
    """Where a peer is said to listen. Only a handshake shows who is really there."""

    key: Key
    addresses: Addresses
    port: Port
    browser: bool = False
    """It is a browser's seat. Two of those have no use for a link to each other."""


class Contacts(Tagged, tag="contacts", frozen=True):
    """Other peers of this table, so that one address is enough to meet them all."""

    peers: Annotated[tuple[Contact, ...], Meta(max_length=limits.MAX_PEERS)]


class Heartbeat(Tagged, tag="beat", frozen=True):
    """Sent on a link that would otherwise fall silent."""


MeshMessage = Contacts | Heartbeat
