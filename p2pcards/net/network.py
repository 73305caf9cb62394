"""How a peer is to meet the others: the options that concern the network."""

from collections.abc import Container
from dataclasses import dataclass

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
    not_dialled: Container[bytes] = ()
    """Keys to which this peer needs no link, whoever introduces them."""
