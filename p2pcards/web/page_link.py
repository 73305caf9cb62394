"""One page's connection to its seat: scenes out, messages in, and whether it is still there."""

from base64 import b64encode
from http import HTTPStatus
from time import perf_counter
from typing import Annotated, Literal

import msgspec
import trio
from msgspec import Meta, Struct

from p2pcards.base.words import Words
from p2pcards.client.language import LANGUAGES
from p2pcards.games.game import Json
from p2pcards.table.core.events import TurnShown
from p2pcards.web import limits
from p2pcards.web.admission import TOO_FAST
from p2pcards.web.encryption import Cipher, round_up
from p2pcards.web.http_server import RequestRefused, SendEvent
from p2pcards.web.labels import language_for_page
from p2pcards.web.messages import PageMessage
from p2pcards.web.scene import SceneParts
from p2pcards.web.seat import BrowserSeat

BEAT_S = 0.6
"""The page is sent something this often, and connects again if it misses three."""
SILENCE_S = 5.0
RELOAD_S = 1.5
"""A page that hangs up is not called away until it has had time to load again."""

_MOVED = Words("Your seat is open in another tab. Sit down to play here instead.")
CLOSED = Words(
    "The table has closed: its laptop has left or stopped serving. "
    "To play again, ask for a new QR code."
)
_STAYED_AWAY = Words(
    "You were away for {minutes} minutes, so you left the table. You can sit down again.",
    minutes=round(limits.MAX_AWAY_S / 60),
)

_BEAT_BYTES = 2
_NOTICE_BYTES = 1024
_SCENE_BYTES, _BYTES_PER_PLAYER, _BYTES_PER_CARD = 4096, 384, 256
_PUBLIC_PARTS = ("labels", "page", "sidebar")
"""The parts of a scene that are long, seldom sent, and never hold a hidden card."""

Ending = Literal["unseated", "moved", "busy", "closed"]
"""Why a page gets no more scenes: it has no seat, another tab has its seat, the laptop has no room
just now, or the laptop has stopped serving."""


class PageBatch(Struct, frozen=True):
    """Every message that the page does not know to have arrived, so that none overtakes another."""

    first: Annotated[int, Meta(ge=0)]
    """How many came before these."""
    messages: list[PageMessage]


def padded_size(parts: SceneParts, turn: TurnShown | None) -> int:
    """Choose the size to pad a scene's changed parts to, from facts that the whole table knows.

    Their true length would tell cards: a ten is longer than a nine, and a hand that can play
    offers more than one that cannot. Rounding up is not enough, since some hands would cross a
    step. So each scene is as long as the longest for that many players and cards held.
    """
    players, held = (len(turn.view["places"]), turn.held) if turn else (0, 0)
    public = sum(len(parts[name]) for name in _PUBLIC_PARTS if name in parts)
    private = _SCENE_BYTES + players * _BYTES_PER_PLAYER + held * _BYTES_PER_CARD
    return private + round_up(public, _NOTICE_BYTES)


class EventSender:
    """Pads, encrypts and sends the four kinds of event that a page is sent."""

    def __init__(self, cipher: Cipher, send: SendEvent) -> None:
        self._cipher = cipher
        self._send_line = send

    async def send_seated(self, token: str) -> None:
        await self._send({"seated": {"token": token}}, _NOTICE_BYTES)

    async def send_scene(self, parts: SceneParts, turn: TurnShown | None) -> None:
        await self._send({"scene": parts}, padded_size(parts, turn))

    async def send_beat(self) -> None:
        await self._send({}, _BEAT_BYTES)

    async def send_ending(self, kind: Ending, why: Words) -> None:
        """Send the reason in every language, since the first screen can change its own."""
        said = {code: language_for_page(code).say(why) for code in LANGUAGES}
        await self._send({"ended": {"kind": kind, "why": said}}, _NOTICE_BYTES)

    async def _send(self, event: Json, size: int) -> None:
        await self._send_line(b64encode(self._cipher.encrypt(msgspec.json.encode(event), size)))


class PageLink:
    def __init__(self, seat: BrowserSeat, tab: str, describing: trio.Lock) -> None:
        self._seat = seat
        self._tab = tab
        self._describing = describing
        self._allowance = limits.messages_from_one_page()
        self._received = 0
        self._shown: SceneParts = {}
        self._away_at = trio.current_time() + SILENCE_S
        self._ending: tuple[Ending, Words] | None = None
        self._scope = trio.CancelScope()
        self.has_ended = trio.Event()

    async def run(self, events: EventSender, token: str) -> None:
        """Send the whole scene, and then the parts that change, while the seat is this page's."""
        self._note_presence()
        try:
            with self._scope:
                await events.send_seated(token)
                while not (self._ending or self._seat.has_left.is_set()):
                    await self._send_scene_and_wait(events)
                if self._ending:
                    await events.send_ending(*self._ending)
                elif self._seat.farewell:
                    await events.send_ending("unseated", self._seat.farewell)
        finally:
            self._away_at = min(self._away_at, trio.current_time() + RELOAD_S)
            self.has_ended.set()

    def receive(self, batch: PageBatch) -> None:
        """Obey the messages that are new. Raises RequestRefused."""
        if not self._allowance.spend(1 + len(batch.messages)):
            raise RequestRefused(HTTPStatus.TOO_MANY_REQUESTS, TOO_FAST)
        if self._ending:
            return
        self._note_presence()
        for number, message in enumerate(batch.messages, batch.first):
            if number == self._received:
                self._received += 1
                self._seat.obey(message)

    def check(self) -> None:
        """Tell the seat if the page has gone, and then send it no more. Call it often."""
        away_s = trio.current_time() - self._away_at
        if away_s > 0:
            self._seat.set_away(True)
            self._drop()  # it may be asleep, or it may hear us and not know that it goes unheard
        if away_s > limits.MAX_AWAY_S and not self._seat.has_cards:
            self._seat.leave(_STAYED_AWAY)

    def give_way(self, to_tab: str) -> None:
        """Leave the seat to a newer connection, and say so unless that is from the same tab."""
        if to_tab == self._tab:
            self._drop()  # its request may be an old one that came late
        self.end("moved", _MOVED)

    def end(self, kind: Ending, why: Words) -> None:
        """Send no more scenes, and tell the page why."""
        self._ending = kind, why
        self._seat.note_change()

    def _drop(self) -> None:
        """Send no more, and give no reason, so that the page asks for its seat again."""
        self._scope.cancel()

    async def _send_scene_and_wait(self, events: EventSender) -> None:
        async with self._describing:
            changed, now = self._seat.changed, perf_counter()
            before, self._shown = self._shown, self._seat.scene(now)
            turn = self._seat.latest_turn
        stale_at = self._seat.stale_at
        parts = {name: part for name, part in self._shown.items() if before.get(name) != part}
        await events.send_scene(parts, turn)  # even with no parts: that too can depend on a card
        while not changed.is_set() and (fresh_s := stale_at - perf_counter()) > 0:
            with trio.move_on_after(min(BEAT_S, fresh_s)) as quiet:
                await changed.wait()
            if quiet.cancelled_caught:
                await events.send_beat()

    def _note_presence(self) -> None:
        self._away_at = trio.current_time() + SILENCE_S
        self._seat.set_away(False)
