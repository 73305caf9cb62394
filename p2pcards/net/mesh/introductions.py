"""Peers tell each other of the others, so that one address is enough to meet them all."""

from collections.abc import Container

from p2pcards.net.addresses import is_loopback
from p2pcards.net.link.link import Link
from p2pcards.net.mesh.dialler import Dialler
from p2pcards.net.mesh.links import Links
from p2pcards_protocol.frames import frame
from p2pcards_protocol.mesh import Contact, Contacts


class Introductions:
    def __init__(
        self, own_key: bytes, links: Links, dialler: Dialler, not_dialled: Container[bytes]
    ) -> None:
        self._own_key = own_key
        self._not_dialled = not_dialled
        self._links = links
        self._dialler = dialler
        self._newcomers: dict[bytes, Contact] = {}
        self._any_received = False

    @property
    def awaited(self) -> bool:
        """Whether we have a link, and have yet to be told who else is there."""
        return len(self._links) > 0 and not self._any_received

    def joined(self, link: Link) -> None:
        """Tell it of the others now, and them of it at the next tick."""
        others = tuple(other.contact for other in self._links if other is not link)
        link.send(frame(Contacts(others)))
        self._newcomers[link.contact.key] = link.contact

    def left(self, link: Link) -> None:
        self._newcomers.pop(link.contact.key, None)

    def tick(self) -> None:
        """A newcomer dials the others, but one behind a firewall must be told to dial it."""
        if self._newcomers:
            news = frame(Contacts(tuple(self._newcomers.values())))
            self._newcomers.clear()
            for link in self._links:
                link.send(news)

    def received(self, link: Link, contacts: Contacts) -> None:
        """Dial those to whom we have no link."""
        self._any_received = True
        for contact in contacts.peers:
            is_wanted = contact.key != self._own_key and contact.key not in self._not_dialled
            if is_wanted and self._links.get(contact.key) is None:
                self._dialler.hear_of(_as_seen_from_here(contact, link.channel.remote.host))


def _as_seen_from_here(contact: Contact, teller: str) -> Contact:
    """What is loopback to the peer that tells us is that peer's machine."""
    if is_loopback(teller):
        return contact
    addresses = (teller if is_loopback(address) else address for address in contact.addresses)
    return Contact(contact.key, tuple(dict.fromkeys(addresses)), contact.port)
