"""Advertises this peer, and sorts the adverts of others: our table's to dial, the rest to list."""

import trio

from p2pcards.base.words import Words
from p2pcards.net.discovery.adverts import Discovery
from p2pcards.net.discovery.listings import Listing, live_tables
from p2pcards.net.mesh.dialler import Dialler
from p2pcards.net.mesh.notices import Notices
from p2pcards.net.mesh.own_hello import OwnHello
from p2pcards_protocol.discovery import Advert
from p2pcards_protocol.text import table_id


class Advertising:
    def __init__(self, own: OwnHello, dialler: Dialler, notices: Notices) -> None:
        self._own = own
        self._dialler = dialler
        advert = Advert(own.table, own.contact)
        self._discovery = Discovery(
            own.interface,
            advert,
            self._found,
            notices.give,
            lambda: own.description.phase == "lobby",
        )

    @property
    def trouble(self) -> Words | None:
        return self._discovery.trouble

    def start(self, nursery: trio.Nursery) -> trio.Event:
        """The event is set once the first question has gone out, or has failed to."""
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
