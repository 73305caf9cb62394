"""The states that a link goes through, from its connection to its end."""

from enum import Enum


class LinkState(Enum):
    HANDSHAKE = "handshake"
    """Connected, with nothing proved yet."""
    UP = "up"
    """Carries messages. Another connection from the same peer is declined."""
    DOUBTED = "doubted"
    """Carries messages, but has been silent: another connection may take its place."""
    CLOSED = "closed"
    """Nothing more is delivered or sent, so there is never a gap."""


TRANSITIONS: dict[LinkState, frozenset[LinkState]] = {
    LinkState.HANDSHAKE: frozenset({LinkState.UP, LinkState.CLOSED}),
    LinkState.UP: frozenset({LinkState.DOUBTED, LinkState.CLOSED}),
    LinkState.DOUBTED: frozenset({LinkState.UP, LinkState.CLOSED}),
    LinkState.CLOSED: frozenset(),
}
