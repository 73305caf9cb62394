"""One page's connection to its seat: scenes out, messages in, and whether it is still there."""

import secrets
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from time import perf_counter

import trio

from p2pcards.base.words import Words
from p2pcards.games.game import Json
from p2pcards.web import limits
from p2pcards.web.exchange import RequestRefused, too_fast
from p2pcards.web.messages import PageBatch
from p2pcards.web.seat import BrowserSeat

BEAT_S = 0.6
"""The page is sent something this often, and connects again if it misses three."""
SILENCE_S = 5.0
RELOAD_S = 1.5
"""A page that hangs up is not called away until it has had time to load again."""
_MOVED = Words("Your seat is open in another tab. Sit down to play here instead.")
_STAYED_AWAY = Words(
    "You were away for {minutes} minutes, so you left the table. You can sit down again.",
    minutes=round(limits.MAX_AWAY_S / 60),
)


class PageLink:
    def __init__(self, seat: BrowserSeat, tab: str, describing: trio.Lock) -> None:
        self.ticket = secrets.token_urlsafe(16)
        self._seat = seat
        self._tab = tab
        self._describing = describing
        self._allowance = limits.messages_from_one_page()
        self._received = 0
        self._shown: Json = {}
        self._away_at = trio.current_time() + SILENCE_S
        self._has_stream = self._has_given_way = False
        self._stream_scope = trio.CancelScope()
        self._stream_ended = trio.Event()

    def has(self, ticket: str) -> bool:
        return secrets.compare_digest(ticket.encode(), self.ticket.encode())

    def receive(self, batch: PageBatch) -> None:
        """Obey the messages that are new. Raises RequestRefused."""
        if not self._allowance.spend(1 + len(batch.messages)):
            raise too_fast()
        if not self._stream_ended.is_set():
            self._note_presence()
        for number, message in enumerate(batch.messages, batch.first):
            if number == self._received:
                self._received += 1
                self._seat.obey(message)

    def check(self) -> None:
        """Call it often: it tells the seat when the page has gone, and then sends it no more."""
        away_s = trio.current_time() - self._away_at
        if away_s > 0:
            self._seat.set_away(True)
            self.drop()  # it may be asleep, or it may hear us and not know that it goes unheard
        if away_s > limits.MAX_AWAY_S and not self._seat.has_cards:
            self._seat.leave(_STAYED_AWAY)

    def give_way(self, to_tab: str) -> None:
        """If the same page asked again, its request may be an old one that came late."""
        if to_tab == self._tab:
            self.drop()
        self._has_given_way = True
        self._seat.note_change()

    def drop(self) -> None:
        """Send no more, and give no reason, so that the page asks for its seat again."""
        self._stream_scope.cancel()

    def claim_stream(self) -> None:
        """Raises RequestRefused the second time, as a ticket is good for one stream."""
        if self._has_stream:
            raise RequestRefused(HTTPStatus.GONE, Words("This page has no seat. Reload it."))
        self._has_stream = True

    async def wait_for_last_scene(self) -> None:
        with trio.move_on_after(SILENCE_S):
            await self._stream_ended.wait()

    async def send_scenes(self, send: Callable[[Json], Awaitable[None]]) -> None:
        """The whole scene, and then the parts that change, until the seat is no longer its."""
        self._note_presence()
        try:
            with self._stream_scope:
                while not (self._has_given_way or self._seat.has_left.is_set()):
                    await self._send_scene_and_wait(send)
                if why := self._why_ended():
                    words = self._seat.client.language.say(why)
                    await send({"ended": {"why": words, "is_moved": self._has_given_way}})
        finally:
            self._away_at = min(self._away_at, trio.current_time() + RELOAD_S)
            self._stream_ended.set()

    def _why_ended(self) -> Words | None:
        return _MOVED if self._has_given_way else self._seat.farewell

    async def _send_scene_and_wait(self, send: Callable[[Json], Awaitable[None]]) -> None:
        async with self._describing:
            changed, now = self._seat.changed, perf_counter()
            before, self._shown = self._shown, self._seat.scene(now)
        stale_at = self._seat.next_change(now)
        await send({k: part for k, part in self._shown.items() if before.get(k, ...) != part})
        while not changed.is_set() and (fresh_s := stale_at - perf_counter()) > 0:
            with trio.move_on_after(min(BEAT_S, fresh_s)) as quiet:
                await changed.wait()
            if quiet.cancelled_caught:
                await send({})

    def _note_presence(self) -> None:
        self._away_at = trio.current_time() + SILENCE_S
        self._seat.set_away(False)
