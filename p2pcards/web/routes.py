"""The server's five kinds of request.

A page takes a seat with `/sit`, is sent its scene over `/events`, and answers through `/say`.
Server-sent events and POST work in every browser at a bare address, as a WebSocket may not.
"""

from collections.abc import Mapping
from http import HTTPStatus
from importlib.resources import files
from time import perf_counter
from typing import Any

import trio

from p2pcards.base.words import Words
from p2pcards.web.admission import Admission
from p2pcards.web.exchange import TEXT, HttpExchange, Receive, RequestRefused, Send
from p2pcards.web.labels import describe_labels, language_for_page
from p2pcards.web.messages import PageBatch, SeatRequest
from p2pcards.web.seats import BrowserSeats

_KINDS = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
}


def page_files() -> dict[str, tuple[bytes, str]]:
    """Each path's content and kind. A request never names a file on disk."""
    found = {
        f"/{file.name}": (file.read_bytes(), kind)
        for file in files("p2pcards.web").joinpath("page").iterdir()
        if (kind := _KINDS.get(file.name.rpartition(".")[2]))
    }
    return {"/": found.pop("/index.html"), **found}


class Routes:
    """An ASGI application."""

    def __init__(self, admission: Admission, seats: BrowserSeats) -> None:
        self._admission = admission
        self._seats = seats
        self._files = page_files()

    async def __call__(self, scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await send({"type": "websocket.close"})
            return
        request = HttpExchange(scope, receive, send)
        try:
            self._admission.check_request(request)
            await self._route(request)
        except RequestRefused as refusal:
            why = language_for_page(request.query.get("language", "")).say(refusal.words)
            await request.answer(why.encode(), TEXT, refusal.status)

    async def _route(self, request: HttpExchange) -> None:
        match request.method, request.path:
            case "POST", "/say":
                batch = await request.read(PageBatch)
                now = perf_counter()
                self._seats.page_with(batch.ticket).receive(batch)
                await request.answer_json({"now": now})
            case "POST", "/sit":
                await self._sit(request)
            case "GET", "/events":
                await self._send_events(request)
            case "GET", "/labels":
                labels = describe_labels(language_for_page(request.query.get("language", "")).code)
                await request.answer_json({"labels": labels, "locked": self._admission.is_locked})
            case "GET" | "HEAD", path if path in self._files:
                await request.answer(*self._files[path])
            case _:
                words = Words("Open the table at the address that its lobby shows.")
                raise RequestRefused(HTTPStatus.NOT_FOUND, words)

    async def _sit(self, request: HttpExchange) -> None:
        asked = await request.read(SeatRequest)
        if (seat := self._seats.find(asked.secret)) is None:
            self._admission.check_newcomer(asked)
            seat = self._seats.add(asked)
        page = self._seats.connect(seat, asked.tab, language_for_page(asked.language))
        answer = {"token": self._admission.token, "ticket": page.ticket, "now": perf_counter()}
        await request.answer_json(answer)

    async def _send_events(self, request: HttpExchange) -> None:
        page = self._seats.page_with(request.query.get("ticket", ""))
        page.claim_stream()
        async with trio.open_nursery() as nursery:

            async def stop_on_hang_up() -> None:
                await request.wait_for_hang_up()
                nursery.cancel_scope.cancel()

            nursery.start_soon(stop_on_hang_up)
            await request.start_events()
            await page.send_scenes(request.send_event)
            await request.end_events()
            nursery.cancel_scope.cancel()
