"""One HTTP request and its answer, over ASGI."""

from collections.abc import Awaitable, Callable, Mapping
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import parse_qsl

import msgspec
import trio

from p2pcards.base.words import Problem, Words
from p2pcards.web import limits

Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]
T = TypeVar("T")

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]
TEXT = "text/plain; charset=utf-8"


class RequestRefused(Problem):
    def __init__(self, status: HTTPStatus, words: Words) -> None:
        super().__init__(words)
        self.status = status


def too_fast() -> RequestRefused:
    words = Words("Too many requests at once. Try again in a moment.")
    return RequestRefused(HTTPStatus.TOO_MANY_REQUESTS, words)


class HttpExchange:
    def __init__(self, scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
        self.method: str = scope["method"]
        self.path: str = scope["path"]
        self.address: str = scope["client"][0]
        self.query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
        self.headers: dict[str, str] = {
            name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]
        }
        self._receive = receive
        self._send = send

    async def read(self, kind: type[T]) -> T:
        """The body, as JSON of that kind. Raises RequestRefused."""
        body, has_more = b"", True
        with trio.move_on_after(limits.MAX_BODY_S):
            while has_more and len(body) <= limits.MAX_BODY_BYTES:
                part = await self._receive()
                body, has_more = body + part.get("body", b""), part.get("more_body", False)
        if len(body) > limits.MAX_BODY_BYTES:
            words = Words("A message may have {count} bytes at most.", count=limits.MAX_BODY_BYTES)
            raise RequestRefused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, words)
        try:
            return msgspec.json.decode(body, type=kind)
        except (msgspec.MsgspecError, UnicodeError, RecursionError):
            words = Words("The table cannot read this page's message. Reload the page.")
            raise RequestRefused(HTTPStatus.BAD_REQUEST, words) from None

    async def answer(self, body: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        headers = [(b"content-length", b"%d" % len(body))]
        if status is not HTTPStatus.OK:
            headers.append((b"connection", b"close"))  # the request may not have been read
        await self._start(status, kind, headers)
        await self._send({"type": "http.response.body", "body": body})

    async def answer_json(self, data: object) -> None:
        await self.answer(msgspec.json.encode(data), "application/json")

    async def start_events(self) -> None:
        """Answer with server-sent events."""
        await self._start(HTTPStatus.OK, "text/event-stream", [])

    async def send_event(self, data: object) -> None:
        body = b"data: " + msgspec.json.encode(data) + b"\n\n"
        await self._send({"type": "http.response.body", "body": body, "more_body": True})

    async def end_events(self) -> None:
        """A browser may drop the last events of an answer that merely breaks off."""
        await self._send({"type": "http.response.body", "body": b""})

    async def wait_for_hang_up(self) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            pass

    async def _start(self, status: HTTPStatus, kind: str, more: list[tuple[bytes, bytes]]) -> None:
        headers = [(b"content-type", kind.encode()), *more, *_HEADERS]
        await self._send({"type": "http.response.start", "status": int(status), "headers": headers})
