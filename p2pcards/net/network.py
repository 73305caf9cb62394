"""How a peer is to meet the others: the options that concern the network."""

from collections.abc import Sequence
from dataclasses import dataclass

from p2pcards_protocol.text import clean_table

DEFAULT_TABLE = "party"
DEFAULT_PORT = 47620
CONNECT_PATIENCE_S = 10.0


@dataclass(frozen=True)
class Network:
    table: str
    code: str | None = None
    connect: tuple[str, ...] = ()
    port: int | None = None
    discovery: bool = True
    interface: str | None = None
    is_browser: bool = False
    """This peer is a browser's seat, and so links to machines but not to other browsers' seats."""


def table_meant(name: str | None, connect: Sequence[str] | None) -> str:
    """Return the name of the table to join, or "" for whichever is at the addresses."""
    return clean_table(name) if name else "" if connect else DEFAULT_TABLE
