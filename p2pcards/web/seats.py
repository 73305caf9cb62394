"""All the browsers' seats that one machine serves."""

import logging
from dataclasses import replace
from http import HTTPStatus
from time import perf_counter

import trio

from p2pcards.base.keys import Identity, digest
from p2pcards.base.words import Words
from p2pcards.client.language import Language
from p2pcards.peer.peer import PeerSetup
from p2pcards.peer.serving import ServingPeer
from p2pcards.table.core.events import Invitation, ServingChanged
from p2pcards.table.local_player import LocalPlayer
from p2pcards.web import limits
from p2pcards.web.exchange import RequestRefused, too_fast
from p2pcards.web.messages import SeatRequest
from p2pcards.web.page_link import PageLink
from p2pcards.web.seat import BrowserSeat
from p2pcards_protocol.limits import MAX_NAME_CHARS
from p2pcards_protocol.lobby import Options, Role
from p2pcards_protocol.text import clean

_log = logging.getLogger(__name__)

_LAST_SCENE_S = 0.1
_CHECK_EVERY_S = 0.5


class BrowserSeats:
    def __init__(self, nursery: trio.Nursery, server: ServingPeer, own_address: str) -> None:
        self.invitation: Invitation | None = None
        self._nursery = nursery
        self._server = server
        self._seats: dict[bytes, BrowserSeat] = {}
        self._pages: dict[BrowserSeat, PageLink] = {}
        self._farewells: dict[bytes, Words] = {}
        """Why the latest seats ended, for a page that missed the news and asks again."""
        self._new_seats = limits.new_seats()
        self._is_closing = False
        # One scene at a time, so that this machine's own player waits for one and not for all.
        self._describing = trio.Lock()
        self._network = replace(
            server.network,
            connect=(f"{own_address}:{server.network.port}",),
            port=0,
            discovery=False,
            is_browser=True,
        )
        nursery.start_soon(self._check_pages)

    def invite(self, invitation: Invitation) -> None:
        """Every page can pass the invitation on."""
        self.invitation = invitation
        for seat in self._seats.values():
            seat.hear(ServingChanged(invitation))

    def find(self, secret: str) -> BrowserSeat | None:
        """Raises RequestRefused while the seats are leaving."""
        if self._is_closing:
            words = Words("This laptop is leaving the table. Ask another to invite phones.")
            raise RequestRefused(HTTPStatus.SERVICE_UNAVAILABLE, words)
        return self._seats.get(_identity_of(secret).key)

    def add(self, asked: SeatRequest) -> BrowserSeat:
        """Raises RequestRefused."""
        identity, name = _identity_of(asked.secret), clean(asked.name, MAX_NAME_CHARS)
        if (farewell := self._farewells.pop(identity.key, None)) and asked.returning:
            raise RequestRefused(HTTPStatus.FORBIDDEN, farewell)
        if not name:
            raise RequestRefused(HTTPStatus.BAD_REQUEST, Words("Type your name first."))
        if why := self._why_no_room():
            raise RequestRefused(HTTPStatus.SERVICE_UNAVAILABLE, why)
        if not self._new_seats.spend():
            raise too_fast()
        role: Role = "watcher" if asked.watching else "person"
        player = LocalPlayer(name, role, Options(), started_at=perf_counter(), via=self._server.key)
        seat = BrowserSeat(PeerSetup(self._network, player, identity=identity))
        seat.hear(ServingChanged(self.invitation))
        self._seats[identity.key] = seat
        self._nursery.start_soon(self._keep_while_seated, identity.key, seat)
        return seat

    def connect(self, seat: BrowserSeat, tab: str, language: Language) -> PageLink:
        """A seat has one page at a time: the latest."""
        if earlier := self._pages.get(seat):
            earlier.give_way(tab)
        seat.client.language = language
        self._pages[seat] = PageLink(seat, tab, self._describing)
        return self._pages[seat]

    def page_with(self, ticket: str) -> PageLink:
        """Raises RequestRefused."""
        if page := next((page for page in self._pages.values() if page.has(ticket)), None):
            return page
        raise RequestRefused(HTTPStatus.GONE, Words("This page has no seat. Reload it."))

    async def close(self) -> None:
        """The seats leave the table. Their pages keep asking, in case it is served again."""
        self._is_closing = True
        await trio.sleep(_LAST_SCENE_S)
        for page in self._pages.values():
            page.drop()
        for seat in (seats := list(self._seats.values())):
            seat.client.leave()
        for seat in seats:
            await seat.has_left.wait()

    def _why_no_room(self) -> Words | None:
        if len(self._seats) >= limits.MAX_SEATS:
            return Words(
                "This laptop serves {count} browsers already. Ask another to invite phones.",
                count=limits.MAX_SEATS,
            )
        return None

    async def _keep_while_seated(self, key: bytes, seat: BrowserSeat) -> None:
        try:
            await seat.run()
        except Exception:  # the game goes on, and the page will ask for its seat again
            _log.exception("a browser's seat failed")
        del self._seats[key]
        if seat.farewell:
            self._farewells = dict(
                [*self._farewells.items(), (key, seat.farewell)][-limits.MAX_SEATS :]
            )
        if page := self._pages.get(seat):
            await page.wait_for_last_scene()
            del self._pages[seat]

    async def _check_pages(self) -> None:
        while True:
            await trio.sleep(_CHECK_EVERY_S)
            for page in self._pages.values():
                page.check()


def _identity_of(secret: str) -> Identity:
    """The same secret makes the same key, and so gets the same cards and points back."""
    return Identity(digest("browser's seat", bytes.fromhex(secret)))
