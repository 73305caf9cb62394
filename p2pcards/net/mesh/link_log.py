"""Each change of a link's state, as a line of the log."""

import logging

from p2pcards.net.diagnostics import ThrottledLog, fingerprint
from p2pcards.net.link.handshake import NoLink
from p2pcards.net.link.link import Link, reason_of
from p2pcards.net.link.state import LinkState

_log = logging.getLogger(__name__)

ONLY_LOOKED = "it only looked"
LINK_LINES_PER_MINUTE = 200
HANDSHAKE_LINES_PER_MINUTE = 30


class LinkLog:
    def __init__(self) -> None:
        # Apart, so that strangers who prove nothing cannot crowd out the table's own links.
        self._of_links = ThrottledLog(_log, LINK_LINES_PER_MINUTE)
        self._of_handshakes = ThrottledLog(_log, HANDSHAKE_LINES_PER_MINUTE)

    def changed(self, link: Link, before: LinkState, why: str) -> None:
        change = f"{before.value} -> {link.state.value}"
        if (before, link.state) != (LinkState.HANDSHAKE, LinkState.CLOSED):
            peer = fingerprint(link.contact.key)
            self._of_links.info("%s, peer %s: %s (%s)", link.channel.remote, peer, change, why)
        elif why != ONLY_LOOKED:  # every other lobby looks, every few seconds
            self._of_handshakes.info("%s: %s (%s)", link.channel.remote, change, why)


def why_no_link(error: BaseException) -> str:
    """What ended a handshake."""
    if isinstance(error, NoLink):
        theirs = error.theirs
        return f"refused: {error.why}; says it is peer {fingerprint(theirs.key)}, {theirs.release}"
    return reason_of(error) if isinstance(error, Exception) else "called off by this peer"
