"""This peer's first look for the others, and whether they turn it away."""

import logging
from collections.abc import Callable

import trio

from p2pcards.base.words import Words
from p2pcards.net.addresses import Endpoint
from p2pcards.net.link import refusals
from p2pcards.net.link.dialling import Meet
from p2pcards.net.link.handshake import Handshake, NoLink
from p2pcards.net.mesh.advertising import Advertising
from p2pcards.net.mesh.arrival import Arrival
from p2pcards.net.mesh.notices import Notices
from p2pcards.net.mesh.own_hello import OwnHello
from p2pcards.net.mesh.typed_addresses import reach_table

_log = logging.getLogger(__name__)

MDNS_WAIT_S = 0.25
LOOK_AT_MOST_S = 2.0
_SPARE_ADDRESS_S = 0.5
_LOOK_AGAIN_S = 0.01


class Joining:
    """If this peer is turned away, it cancels the nursery, and `turned_away` says why."""

    def __init__(
        self, nursery: trio.Nursery, typed: list[Endpoint], own: OwnHello, notices: Notices
    ) -> None:
        self.looked = trio.Event()
        self.turned_away: Words | None = None
        self._nursery = nursery
        self._typed = typed
        self._own = own
        self._notices = notices
        self._arrival = Arrival(trio.current_time())
        self._met = trio.Event()

    @property
    def age_ms(self) -> int:
        """For how long our side of the table has been open."""
        return self._arrival.age_ms(trio.current_time())

    async def look(
        self, meet: Meet[bytes], advertising: Advertising | None, expecting: Callable[[], bool]
    ) -> None:
        """At the typed addresses, then by mDNS, then for as long as more links are expected."""
        if self._typed:
            await self._reach_typed(meet)
        if advertising:
            asked = advertising.start(self._nursery)
            if not self._typed:
                with trio.move_on_after(LOOK_AT_MOST_S):
                    await asked.wait()
                with trio.move_on_after(MDNS_WAIT_S):
                    await self._met.wait()
        deadline = trio.current_time() + LOOK_AT_MOST_S
        # A peer that may be about to be turned away must not deal a game of its own meanwhile.
        while self._arrival.in_doubt or (expecting() and trio.current_time() < deadline):  # noqa: ASYNC110
            await trio.sleep(_LOOK_AGAIN_S)
        self.looked.set()
        self.settle_if_playing()  # a game taken up from a journal is under way already

    async def _reach_typed(self, meet: Meet[bytes]) -> None:
        answered = trio.Event()

        async def reach() -> None:
            if why := await reach_table(self._typed, meet, self._met):
                self._give_up(why)
            answered.set()

        self._arrival.settle()  # only the addresses given can turn us away
        self._nursery.start_soon(reach)
        await self._met.wait()
        with trio.move_on_after(_SPARE_ADDRESS_S):
            await answered.wait()

    def settle_if_playing(self) -> None:
        """Nobody can send away a peer that has looked around and is in a game."""
        if self._own.description.phase == "playing" and self.looked.is_set():
            self._arrival.settle()

    def linked(self, handshake: Handshake) -> None:
        self._arrival.linked(handshake.theirs, handshake.heard_at)
        self._met.set()

    def refused(self, refusal: NoLink, handshake: Handshake) -> None:
        """Either we are the newcomer and may have to go, or the player is told who was."""
        address = handshake.channel.remote.host
        why = refusals.why_refused(refusal, Endpoint(address, refusal.theirs.port))
        newcomer = self._arrival.refused(refusal.theirs, handshake.heard_at, why)
        connecting = self._typed and not self._met.is_set()
        if not newcomer and not connecting:
            is_warning = refusal.why not in refusals.ABOUT_CODES  # that is the lock doing its job
            self._notices.give(refusals.who_was_refused(refusal, address), is_warning=is_warning)

    def out_of_reach(self, endpoints: list[Endpoint]) -> None:
        """An advertised peer does not answer, which matters only while we have met nobody."""
        if not self._met.is_set():
            self._notices.give(refusals.advertised_out_of_reach(self._own.table, endpoints))

    def tick(self) -> None:
        """Give up if a refusal has stood for long enough."""
        if why := self._arrival.verdict(trio.current_time()):
            self._give_up(why)

    def _give_up(self, why: Words) -> None:
        _log.info("giving up: the table refused this peer, or could not be reached")
        self.turned_away = why
        self._nursery.cancel_scope.cancel()
