"""Messages that keep links up, and never reach a table."""

from typing import Annotated

from msgspec import Meta

from p2pcards_protocol import limits
from p2pcards_protocol.fields import Key, Part, Tagged


class Contact(Part, frozen=True):
    key: Key
    addresses: Annotated[tuple[Annotated[str, Meta(max_length=64)], ...], Meta(max_length=16)]
    port: Annotated[int, Meta(ge=1, le=65535)]


class Contacts(Tagged, frozen=True):
    """Other peers of this table, so that one address is enough to meet them all."""

    peers: Annotated[tuple[Contact, ...], Meta(max_length=limits.MAX_PEERS)]


class Beat(Tagged, frozen=True):
    """Sent on a link that would otherwise fall silent."""


MeshMessage = Contacts | Beat
