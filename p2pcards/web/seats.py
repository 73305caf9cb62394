"""All the browsers' seats that one machine serves."""

import logging
from dataclasses import replace
from time import perf_counter

import trio

from p2pcards.base.keys import Identity, digest
from p2pcards.base.words import Words
from p2pcards.net.open_files import has_room_for_newcomer
from p2pcards.peer.peer import PeerSetup
from p2pcards.peer.serving import ServingPeer
from p2pcards.table.core.events import Event, Invitation, ServingChanged
from p2pcards.table.local_player import LocalPlayer
from p2pcards.web import limits
from p2pcards.web.admission import TOO_FAST, Admission, SeatRefused, SeatRequest
from p2pcards.web.labels import language_for_page
from p2pcards.web.page_link import CLOSED, PageLink
from p2pcards.web.seat import BrowserSeat
from p2pcards_protocol.limits import MAX_NAME_CHARS
from p2pcards_protocol.lobby import Options, Role
from p2pcards_protocol.text import clean

_log = logging.getLogger(__name__)

_LAST_SCENE_S = 0.1
_LAST_WORDS_S = 0.2
_CHECK_EVERY_S = 0.5
_FILES_PER_SEAT = 8
"""For its own port, its page's connections, and its links to a few laptops."""


class BrowserSeats:
    def __init__(
        self, nursery: trio.Nursery, server: ServingPeer, admission: Admission, own_address: str
    ) -> None:
        self.invitation: Invitation | None = None
        self._nursery = nursery
        self._server = server
        self._admission = admission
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
        server.news.tell_seats = self._tell_seats
        nursery.start_soon(self._check_pages)

    def invite(self, invitation: Invitation) -> None:
        """Give every page the invitation, so that it can pass it on."""
        self.invitation = invitation
        self._tell_seats(ServingChanged(invitation))

    def _tell_seats(self, event: Event) -> None:
        for seat in self._seats.values():
            seat.hear(event)

    def sit(self, asked: SeatRequest) -> PageLink:
        """Give a page its seat, from any earlier page that has it. Raises SeatRefused."""
        if self._is_closing:
            words = Words("This laptop is leaving the table. Ask another to invite phones.")
            raise SeatRefused(words, is_for_now=True)
        identity = _identity_of(asked.secret)
        if (seat := self._seats.get(identity.key)) is None:
            seat = self._add(identity, asked)
        elif not asked.returning:
            seat.choose(_name_in(asked), watching=asked.watching)
        if earlier := self._pages.get(seat):
            earlier.give_way(asked.tab)
        seat.client.language = language_for_page(asked.language)
        self._pages[seat] = PageLink(seat, asked.tab, self._describing)
        return self._pages[seat]

    async def let_endings_play_out(self) -> None:
        """Wait while a game's last move is held, or pages would close with no result."""
        self._is_closing = True
        await trio.sleep(_LAST_SCENE_S)  # for the seats to hear of the end
        for seat in list(self._pages):
            while seat.is_holding_an_ending(perf_counter()):  # noqa: ASYNC110 - it ends by the clock
                await trio.sleep(_LAST_SCENE_S)

    async def close(self) -> None:
        """Tell the pages that the table has closed, and have their seats leave it."""
        await trio.sleep(_LAST_SCENE_S)
        for page in (pages := list(self._pages.values())):
            page.end("closed", CLOSED)
        with trio.move_on_after(_LAST_WORDS_S):
            for page in pages:
                await page.has_ended.wait()
        for seat in (seats := list(self._seats.values())):
            seat.leave()
        for seat in seats:
            await seat.has_left.wait()

    def _add(self, identity: Identity, asked: SeatRequest) -> BrowserSeat:
        self._admission.check_newcomer(asked)
        if (farewell := self._farewells.pop(identity.key, None)) and asked.returning:
            raise SeatRefused(farewell)
        name = _name_in(asked)
        if why := self._why_no_room():
            raise SeatRefused(why, is_for_now=True)
        role: Role = "watcher" if asked.watching else "person"
        player = LocalPlayer(name, role, Options(), started_at=perf_counter(), via=self._server.key)
        seat = BrowserSeat(PeerSetup(self._network, player, identity=identity))
        for event in (ServingChanged(self.invitation), *self._server.news.latest.values()):
            seat.hear(event)
        self._seats[identity.key] = seat
        self._nursery.start_soon(self._keep_while_seated, identity.key, seat)
        return seat

    def _why_no_room(self) -> Words | None:
        if len(self._seats) >= limits.MAX_SEATS:
            return Words(
                "This laptop serves {count} browsers already. Ask another to invite phones.",
                count=limits.MAX_SEATS,
            )
        if not has_room_for_newcomer(_FILES_PER_SEAT):
            return Words(
                "This laptop has too many files open to serve another browser. "
                "Ask another to invite phones."
            )
        return None if self._new_seats.spend() else TOO_FAST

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
        self._pages.pop(seat, None)

    async def _check_pages(self) -> None:
        while True:
            await trio.sleep(_CHECK_EVERY_S)
            for page in self._pages.values():
                page.check()


def _name_in(asked: SeatRequest) -> str:
    if not (name := clean(asked.name, MAX_NAME_CHARS)):
        raise SeatRefused(Words("Type your name first."))
    return name


def _identity_of(secret: str) -> Identity:
    """Make a seat's key. The same secret gets the same cards and points back."""
    return Identity(digest("browser's seat", bytes.fromhex(secret)))
