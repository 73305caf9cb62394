"""The requests that the server answers.

| request       | job                                                                         |
| `GET /`       | The page and its files. `/labels` has the words of its first screen.        |
| `POST /hello` | Swaps public keys. The laptop's key then names the connection.              |
| `GET /events` | Carries the encrypted request for a seat. The scenes are its answer.        |
| `POST /say`   | Carries the page's encrypted messages. The answer sets the page's clock.    |

Server-sent events and POST work in every browser at a bare address, as a WebSocket may not.
"""

import html
import struct
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus
from importlib.resources import files
from importlib.resources.abc import Traversable
from string import Template
from time import perf_counter
from typing import TypeVar

import msgspec
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from p2pcards.base.words import Words
from p2pcards.client.language import Language
from p2pcards.web import limits
from p2pcards.web.admission import WRONG_ADDRESS, Admission, SeatRefused, SeatRequest
from p2pcards.web.encryption import KEY_BYTES, Cipher, Unreadable
from p2pcards.web.http_server import TEXT, Request, RequestRefused, SendEvent
from p2pcards.web.labels import describe_labels, language_for_page
from p2pcards.web.page_link import EventSender, PageBatch, PageLink
from p2pcards.web.seats import BrowserSeats

T = TypeVar("T")

_BYTES = "application/octet-stream"
_KINDS = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
}
_UNREADABLE = Words("The table cannot read this page's message. Reload the page.")
_NO_SEAT = Words("This page has no seat. Reload it.")
_BEFORE_STARTING = {
    "loading": Words("Loading… If this stays, reload the page, and check that JavaScript is on."),
    "not_loaded": Words("Part of the page did not arrive. Trying again…"),
    "too_old": Words(
        "This browser is too old for the table. It needs Chrome 93, Firefox 92, Safari 15.4 "
        "(iOS 15.4) or newer. Update it, or use another device."
    ),
}


def page_files() -> dict[str, tuple[bytes, str]]:
    """Read each path's content and kind, so that no request ever names a file on disk."""
    found = dict(_files_under(files("p2pcards.web") / "page", "/"))
    return {"/": found.pop("/index.html"), **found}


def _files_under(folder: Traversable, path: str) -> Iterator[tuple[str, tuple[bytes, str]]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files_under(entry, f"{path}{entry.name}/")
        elif kind := _KINDS.get(entry.name.rpartition(".")[2]):
            yield path + entry.name, (entry.read_bytes(), kind)


class Routes:
    def __init__(self, admission: Admission, seats: BrowserSeats) -> None:
        self._admission = admission
        self._seats = seats
        self._files = page_files()
        self._greeted: dict[bytes, Cipher] = {}
        """Connections that have their keys and have not asked for a seat yet, oldest first."""
        self._seated: dict[bytes, tuple[Cipher, PageLink]] = {}

    async def answer(self, request: Request) -> None:
        try:
            self._admission.check_request(request)
            await self._route(request, await request.read_body())
        except RequestRefused as refusal:
            why = _language_of(request).say(refusal.words)
            await request.answer(why.encode(), TEXT, refusal.status)

    async def _route(self, request: Request, body: bytes) -> None:
        match request.method, request.path:
            case "POST", "/say":
                clock = _read_clock()
                self._hear(body)
                await request.answer(clock, _BYTES)
            case "POST", "/hello":
                await request.answer(self._swap_keys(body) + _read_clock(), _BYTES)
            case "GET", "/events":
                await self._serve_seat(request)
            case "GET", "/labels":
                labels = describe_labels(_language_of(request).code)
                first_screen = {"labels": labels, "locked": self._admission.is_locked}
                await request.answer(msgspec.json.encode(first_screen), "application/json")
            case "GET" | "HEAD", "/":
                template, kind = self._files["/"]
                await request.answer(_fill_in(template, _language_of(request)), kind)
            case "GET" | "HEAD", path if path in self._files:
                await request.answer(*self._files[path])
            case _:
                raise RequestRefused(HTTPStatus.NOT_FOUND, WRONG_ADDRESS)

    def _swap_keys(self, page_key: bytes) -> bytes:
        """Make the keys of a new connection, and return the laptop's public one."""
        own = X25519PrivateKey.generate()
        name = own.public_key().public_bytes_raw()
        try:
            self._greeted[name] = Cipher(own, page_key, "laptop")
        except Unreadable:
            raise RequestRefused(HTTPStatus.BAD_REQUEST, _UNREADABLE) from None
        if len(self._greeted) > limits.MAX_HANDSHAKES:
            del self._greeted[next(iter(self._greeted))]
        return name

    async def _serve_seat(self, request: Request) -> None:
        """Seat the page and send it scenes, or tell it why not. A connection may ask only once."""
        message = b""
        with suppress(ValueError):
            message = bytes.fromhex(request.query.get("request", ""))
        name = message[:KEY_BYTES]
        cipher = self._greeted.get(name)
        asked = cipher and _read(cipher, message, SeatRequest)
        if not (cipher and asked):
            raise RequestRefused(HTTPStatus.GONE, _NO_SEAT)
        del self._greeted[name]

        async def send_events(send: SendEvent) -> None:
            events = EventSender(cipher, send)
            try:
                page = self._seats.sit(asked)
            except SeatRefused as refusal:
                await events.send_ending(
                    "busy" if refusal.is_for_now else "unseated", refusal.words
                )
                return
            self._seated[name] = cipher, page
            try:
                await page.run(events, self._admission.token)
            finally:
                del self._seated[name]

        await request.answer_with_events(send_events)

    def _hear(self, message: bytes) -> None:
        """Pass a page's messages to its seat.

        A request that was overtaken is dropped like a replay: the later one repeated all it held.
        """
        if message[:KEY_BYTES] not in self._seated:
            raise RequestRefused(HTTPStatus.GONE, _NO_SEAT)
        cipher, page = self._seated[message[:KEY_BYTES]]
        if batch := _read(cipher, message, PageBatch):
            page.receive(batch)


def _language_of(request: Request) -> Language:
    """Give the language that the guest chose, or else their browser's."""
    return language_for_page(
        request.query.get("language") or request.headers.get("accept-language", "")
    )


def _fill_in(page: bytes, language: Language) -> bytes:
    """Put in the words that the page needs when its scripts do not run."""
    words = {name: html.escape(language.say(words)) for name, words in _BEFORE_STARTING.items()}
    return Template(page.decode()).substitute(words, language=language.code).encode()


def _read(cipher: Cipher, message: bytes, kind: type[T]) -> T | None:
    """Decrypt what follows the connection's name. Gives None for a replay."""
    try:
        json = cipher.decrypt(message[KEY_BYTES:])
        return None if json is None else msgspec.json.decode(json, type=kind)
    except (Unreadable, msgspec.MsgspecError, UnicodeError, RecursionError):
        raise RequestRefused(HTTPStatus.BAD_REQUEST, _UNREADABLE) from None


def _read_clock() -> bytes:
    return struct.pack("<d", perf_counter())
