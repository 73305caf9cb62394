"""Accepts connections up to a limit, and hands each to Hypercorn.

Not `hypercorn.trio.serve`: it has no such limit, an error on one connection ends them all, and
it cannot be cancelled while a phone that is asleep leaves its answer unread.
"""

import logging
from collections import Counter
from contextlib import suppress

import trio
from hypercorn.app_wrappers import ASGIWrapper
from hypercorn.config import Config
from hypercorn.trio.tcp_server import TCPServer
from hypercorn.trio.worker_context import WorkerContext
from hypercorn.typing import ASGIFramework, ConnectionState

from p2pcards.web import limits

_log = logging.getLogger(__name__)

_OUT_OF_FILES_PAUSE_S = 0.1
_BUSY_TEXT = b"Too many connections. Close other tabs of this table, and try again.\n"
_BUSY = b"HTTP/1.1 503 Service Unavailable\r\ncontent-length: %d\r\nconnection: close\r\n\r\n%s" % (
    len(_BUSY_TEXT),
    _BUSY_TEXT,
)


class _HttpConnection(TCPServer):
    async def _read_data(self) -> None:
        await super()._read_data()
        await self.context.terminated.set()  # or one that has hung up keeps its place while idle


class HttpConnections:
    def __init__(self, app: ASGIFramework) -> None:
        self._app = ASGIWrapper(app)
        self._open: dict[trio.socket.SocketType, str] = {}
        self._config = config = Config()
        config.errorlog = _log
        config.include_server_header = config.include_date_header = False
        config.keep_alive_timeout = limits.MAX_IDLE_S
        config.keep_alive_max_requests = 2**31

    async def accept_all(self, listener: trio.socket.SocketType) -> None:
        """Until cancelled."""
        async with trio.open_nursery() as nursery:
            try:
                while True:
                    await self._accept(listener, nursery)
            finally:
                for connection in self._open:
                    connection.close()

    async def _accept(self, listener: trio.socket.SocketType, nursery: trio.Nursery) -> None:
        try:
            connection, (address, _) = await listener.accept()
        except OSError:
            await trio.sleep(_OUT_OF_FILES_PAUSE_S)
            return
        if (
            len(self._open) >= limits.MAX_CONNECTIONS
            or Counter(self._open.values())[address] >= limits.MAX_CONNECTIONS_PER_ADDRESS
        ):
            with connection, suppress(OSError):
                await connection.send(_BUSY)
        else:
            self._open[connection] = address
            nursery.start_soon(self._serve, connection)

    async def _serve(self, connection: trio.socket.SocketType) -> None:
        try:
            with connection:
                stream = trio.SocketStream(connection)
                context, state = WorkerContext(max_requests=None), ConnectionState({})
                # It takes a plain stream as well as one with TLS.
                await _HttpConnection(self._app, self._config, context, state, stream).run()  # type: ignore[arg-type]
        except Exception:
            _log.info("a browser's connection failed", exc_info=True)
        finally:
            del self._open[connection]
