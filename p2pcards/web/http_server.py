"""A small HTTP/1.1 server: h11 reads and writes the protocol, and trio carries it.

It bounds the number of connections, the size of a request and the time that each step may take.
An error on one connection ends only that one.
"""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import parse_qsl

import h11
import trio

from p2pcards.base.words import Problem, Words
from p2pcards.net.link.sockets import accept
from p2pcards.web import limits

_log = logging.getLogger(__name__)

TEXT = "text/plain; charset=utf-8"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": POLICY,
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}
_BUSY_TEXT = b"Too many connections. Close other tabs of this table, and try again.\n"
_BUSY = b"HTTP/1.1 503 Service Unavailable\r\ncontent-length: %d\r\nconnection: close\r\n\r\n%s" % (
    len(_BUSY_TEXT),
    _BUSY_TEXT,
)
_LINGER_S = 1.0


class RequestRefused(Problem):
    def __init__(self, status: HTTPStatus, words: Words) -> None:
        super().__init__(words)
        self.status = status


class _Connection:
    """One browser's TCP connection, which carries one request after another."""

    def __init__(self, socket: trio.socket.SocketType) -> None:
        self._stream = trio.SocketStream(socket)
        self._http = h11.Connection(h11.SERVER)
        self.idle_limit = trio.CancelScope(relative_deadline=limits.MAX_IDLE_S)
        """Ends the connection when nothing has been sent on it for too long."""

    async def receive(self) -> object:
        """Wait for h11's next event."""
        while (event := self._http.next_event()) is h11.NEED_DATA:
            self._http.receive_data(await self._stream.receive_some())
        return event

    async def send(self, *events: h11.Event) -> None:
        await self._stream.send_all(b"".join([self._http.send(one) or b"" for one in events]))
        self.idle_limit.relative_deadline = limits.MAX_IDLE_S

    def reuse(self) -> bool:
        """Get ready for another request, and say whether one may come."""
        is_reusable = self._http.our_state is self._http.their_state is h11.DONE
        if is_reusable:
            self._http.start_next_cycle()
        return is_reusable

    async def refuse_malformed(self, status: int) -> None:
        if self._http.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            await self.send(_response(HTTPStatus(status), TEXT, 0), h11.EndOfMessage())

    async def wait_for_hang_up(self) -> None:
        with suppress(trio.BrokenResourceError):
            while await self._stream.receive_some():
                pass

    async def finish(self) -> None:
        """Let the last answer arrive. To close with data unread would reset the connection."""
        await self._stream.send_eof()
        with trio.move_on_after(_LINGER_S):
            await self.wait_for_hang_up()


class Request:
    """One request, and the ways to answer it."""

    def __init__(self, head: h11.Request, address: str, connection: _Connection) -> None:
        self.method = head.method.decode("latin-1")
        self.path, _, query = head.target.decode("latin-1").partition("?")
        self.query = dict(parse_qsl(query))
        self.headers = {name.decode(): value.decode("latin-1") for name, value in head.headers}
        self.address = address
        self._connection = connection

    async def read_body(self) -> bytes:
        """Read all of the body. Raises RequestRefused if it is too long."""
        body = b""
        with trio.fail_after(limits.MAX_BODY_S):
            while isinstance(event := await self._connection.receive(), h11.Data):
                body += event.data
                if len(body) > limits.MAX_BODY_BYTES:
                    words = Words(
                        "A message may have {count} bytes at most.", count=limits.MAX_BODY_BYTES
                    )
                    raise RequestRefused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, words)
        return body

    async def answer(self, body: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        data = [] if self.method == "HEAD" else [h11.Data(body)]
        await self._connection.send(_response(status, kind, len(body)), *data, h11.EndOfMessage())

    async def answer_with_events(self, source: "EventSource") -> None:
        """Answer with server-sent events, until the source ends or the browser hangs up."""

        async def send_event(line: bytes) -> None:
            await self._connection.send(h11.Data(b"data: " + line + b"\n\n"))

        async def stop_on_hang_up() -> None:
            await self._connection.wait_for_hang_up()
            nursery.cancel_scope.cancel()

        await self._connection.send(_response(HTTPStatus.OK, "text/event-stream", None))
        async with trio.open_nursery() as nursery:
            nursery.start_soon(stop_on_hang_up)
            await source(send_event)
            # A browser may drop the last events of an answer that merely breaks off.
            await self._connection.send(h11.EndOfMessage())
            nursery.cancel_scope.cancel()


SendEvent = Callable[[bytes], Awaitable[None]]
EventSource = Callable[[SendEvent], Awaitable[None]]


def _response(status: HTTPStatus, kind: str, length: int | None) -> h11.Response:
    headers = {"content-type": kind, **_HEADERS}
    if length is not None:
        headers["content-length"] = str(length)
    if length is None or status is not HTTPStatus.OK:
        headers["connection"] = "close"  # what else the browser has sent is not read as a request
    return h11.Response(status_code=status, reason=status.phrase, headers=list(headers.items()))


class HttpServer:
    def __init__(self, answer: Callable[[Request], Awaitable[None]]) -> None:
        self._answer = answer
        self._addresses: dict[trio.socket.SocketType, str] = {}

    async def run(self, listener: trio.socket.SocketType) -> None:
        """Answer requests until cancelled."""
        async with trio.open_nursery() as nursery:
            while True:
                socket, (address, _) = await accept(listener)
                if self._has_room_for(address):
                    self._addresses[socket] = address
                    nursery.start_soon(self._serve, socket, address)
                else:
                    with socket, suppress(OSError):
                        await socket.send(_BUSY)

    def _has_room_for(self, address: str) -> bool:
        return (
            len(self._addresses) < limits.MAX_CONNECTIONS
            and Counter(self._addresses.values())[address] < limits.MAX_CONNECTIONS_PER_ADDRESS
        )

    async def _serve(self, socket: trio.socket.SocketType, address: str) -> None:
        try:
            with socket, suppress(trio.BrokenResourceError, trio.TooSlowError):
                connection = _Connection(socket)
                with connection.idle_limit:
                    try:
                        await self._answer_each_request(connection, address)
                    except h11.RemoteProtocolError as error:
                        await connection.refuse_malformed(error.error_status_hint)
                    await connection.finish()
        except Exception:
            _log.info("a browser's connection failed", exc_info=True)
        finally:
            del self._addresses[socket]

    async def _answer_each_request(self, connection: _Connection, address: str) -> None:
        while isinstance(head := await connection.receive(), h11.Request):
            await self._answer(Request(head, address, connection))
            if not connection.reuse():
                return
