"""What a peer advertises by mDNS. See LINKS.md."""

from collections.abc import Iterable, Mapping

from p2pcards_protocol import limits
from p2pcards_protocol.fields import Part
from p2pcards_protocol.mesh import Contact
from p2pcards_protocol.text import clean_table

SERVICE = "_p2pcards._tcp.local."
_KEY_BYTES = 32


class Advert(Part, frozen=True):
    table: str
    contact: Contact


def advert_text(advert: Advert) -> dict[bytes, bytes]:
    """Make the TXT record. The longest table name takes 160 of an entry's 255 bytes."""
    return {
        b"txtvers": b"1",
        b"table": clean_table(advert.table).encode(),
        b"key": advert.contact.key.hex().encode(),
    }


def read_advert(
    text: Mapping[bytes, bytes | None], addresses: Iterable[str], port: int | None
) -> Advert | None:
    """Read the advert in a service's TXT, A and SRV records, if they hold one."""
    entries = {name.lower(): value or b"" for name, value in text.items()}
    try:
        key = bytes.fromhex(entries[b"key"].decode())
        table = clean_table(entries[b"table"].decode())
    except (KeyError, ValueError):
        return None
    kept = tuple(addresses)[: limits.MAX_ADDRESSES]
    if len(key) != _KEY_BYTES or not kept or not port:
        return None
    return Advert(table, Contact(key, kept, port))
