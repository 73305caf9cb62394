"""Finds the peers that the dialler is to call: by their adverts, and from other peers."""

from collections.abc import Callable

import trio
from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.net.addresses import is_loopback
from p2pcards.net.discovery.adverts import Discovery
from p2pcards.net.discovery.listings import Listing, live_tables
from p2pcards.net.link.link import Link
from p2pcards.net.mesh.dialler import Dialler
from p2pcards.net.mesh.links import Links
from p2pcards.net.mesh.own_hello import OwnHello
from p2pcards_protocol.discovery import Advert
from p2pcards_protocol.frames import frame
from p2pcards_protocol.mesh import Contact, Contacts
from p2pcards_protocol.text import table_id


class Advertising:
    """Advertises this peer, dials the adverts of our table, and lists the other tables."""

    def __init__(self, own: OwnHello, dialler: Dialler, warn: Callable[[Words], None]) -> None:
        self._own = own
        self._dialler = dialler
        advert = Advert(own.table, own.contact)
        self._discovery = Discovery(
            own.interface,
            advert,
            self._found,
            warn,
            lambda: own.description.phase == "lobby",
        )

    @property
    def trouble(self) -> Words | None:
        return self._discovery.trouble

    def start(self, nursery: trio.Nursery) -> trio.Event:
        """Start discovery. The event is set once its first question has gone out, or failed to."""
        nursery.start_soon(self._discovery.run)
        return self._discovery.asked

    async def other_tables(self) -> tuple[Listing, ...]:
        adverts = self._discovery.adverts.values()
        return await live_tables([each for each in adverts if not self._is_ours(each)])

    def _found(self, advert: Advert) -> None:
        theirs, ours = advert.contact, self._own.contact
        here = theirs.port == ours.port and set(theirs.addresses) <= set(ours.addresses)
        if self._is_ours(advert) and not (here and theirs.key == ours.key):
            self._dialler.hear_of(theirs)

    def _is_ours(self, advert: Advert) -> bool:
        return table_id(advert.table) == table_id(self._own.table)


class Introductions:
    """Tells peers of each other, so that one address is enough to meet them all."""

    def __init__(self, own: Contact, links: Links, dialler: Dialler) -> None:
        self._own = own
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
        """Tell everyone of the newcomers, since a peer behind a firewall has to dial them."""
        if self._newcomers:
            news = frame(Contacts(tuple(self._newcomers.values())))
            self._newcomers.clear()
            for link in self._links:
                link.send(news)

    def received(self, link: Link, contacts: Contacts) -> None:
        """Dial those to whom we have no link, and need one."""
        self._any_received = True
        for contact in contacts.peers:
            is_wanted = contact.key != self._own.key and not (contact.browser and self._own.browser)
            if is_wanted and self._links.get(contact.key) is None:
                self._dialler.hear_of(_as_seen_from_here(contact, link.channel.remote.host))


def _as_seen_from_here(contact: Contact, teller: str) -> Contact:
    """Put the teller's address in place of loopback, which means the teller's machine."""
    if is_loopback(teller):
        return contact
    addresses = (teller if is_loopback(address) else address for address in contact.addresses)
    return replace(contact, addresses=tuple(dict.fromkeys(addresses)))
