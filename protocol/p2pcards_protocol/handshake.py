"""The messages that turn a TLS connection into a link. See LINKS.md."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import force_setattr

from p2pcards_protocol.fields import Count, Digest, Id, Key, Signature, Tagged, Word
from p2pcards_protocol.frames import MessageReader
from p2pcards_protocol.mesh import Addresses, Port
from p2pcards_protocol.text import clean, clean_table, table_id

RELEASE = "0.2.0"  # for people to read; a test keeps it equal to the package's
VERSION = 3
_MAX_RELEASE_CHARS = 32

Mismatch = Literal["table", "older", "newer", "locked", "open"]


class Hello(Tagged, tag="hello", frozen=True):
    """Each side's first message. Later versions may add keys, but never change these."""

    version: Count
    oldest: Count
    """The oldest version that the sender speaks. This program speaks only its own."""
    release: str
    table: str
    locked: bool
    key: Key
    nonce: Id
    port: Port
    addresses: Addresses
    advertised: bool
    age_ms: Count
    links: Count
    game: Word
    phase: Word
    players: Count
    browser: bool = False

    def __post_init__(self) -> None:
        force_setattr(self, "table", clean_table(self.table))
        force_setattr(self, "release", clean(self.release, _MAX_RELEASE_CHARS))


class Look(Tagged, tag="look", frozen=True):
    """In place of a dialler's Hello: I want only to read yours."""


class Proof(Tagged, tag="proof", frozen=True):
    """The key in my Hello signed this connection's transcript."""

    signature: Signature


class Spake(Tagged, tag="spake", frozen=True):
    element: Annotated[bytes, Meta(min_length=33, max_length=33)]


class Confirm(Tagged, tag="confirm", frozen=True):
    """Shows that SPAKE2 gave me the same secret as you."""

    digest: Digest


class Accept(Tagged, tag="accept", frozen=True):
    """From the lower key: this connection is our link."""


class Decline(Tagged, tag="decline", frozen=True):
    """In place of any later message: `linked` already, `full`, or a wrong `code`."""

    why: Word


HandshakeMessage = Hello | Look | Proof | Spake | Confirm | Accept | Decline
HANDSHAKE: MessageReader[HandshakeMessage] = MessageReader(HandshakeMessage)


def version_gap(theirs: Hello) -> Literal["older", "newer"] | None:
    """Say whether the other side is too old or too new to speak this version."""
    if theirs.version < VERSION:
        return "older"
    return "newer" if theirs.oldest > VERSION else None


def mismatch(ours: Hello, theirs: Hello) -> Mismatch | None:
    """Find what about the other side rules out a link. Both sides find the same fault."""
    if table_id(ours.table) != table_id(theirs.table):
        return "table"
    if gap := version_gap(theirs):
        return gap
    if ours.locked != theirs.locked:
        return "locked" if theirs.locked else "open"
    return None
