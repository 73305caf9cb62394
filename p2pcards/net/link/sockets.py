"""Listens, accepts and connects over TCP."""

import errno
import logging
import socket
import struct
import sys
from contextlib import ExitStack, suppress

import trio

from p2pcards.base import advice
from p2pcards.base.words import Words, advised
from p2pcards.net.addresses import Endpoint
from p2pcards.net.errors import BadOption
from p2pcards.net.link.tls import Channel
from p2pcards.net.network import DEFAULT_PORT
from p2pcards.net.open_files import check_room_for_socket

_log = logging.getLogger(__name__)

_BACKLOG = 256
_SIO_TCP_INITIAL_RTO = 0x98000011
_PAUSE_AFTER_ERROR_S = 0.1


def listen(interface: str | None, port: int | None) -> trio.socket.SocketType:
    """Listen on `port`, or with None on the default one if it is free and else on any."""
    try:
        try:
            return _listen(interface, DEFAULT_PORT if port is None else port)
        except OSError:
            if port is not None:
                raise
            return _listen(interface, 0)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            words = advised(
                Words("Port {port} is in use by another program.", port=port),
                advice.GIVE_OTHER_PORT,
            )
        else:
            words = advised(
                Words(
                    "Cannot listen on {address}: {why}.",
                    address=Endpoint(interface or "0.0.0.0", port or 0),
                    why=error.strerror or error,
                ),
                advice.CHECK_PORT,
            )
        raise BadOption(words) from None


def _listen(interface: str | None, port: int) -> trio.socket.SocketType:
    listener = socket.create_server((interface or "", port), backlog=_BACKLOG)
    return trio.socket.from_stdlib_socket(listener)


async def accept(listener: trio.socket.SocketType) -> tuple[trio.socket.SocketType, Endpoint]:
    """Wait for the next usable connection, and return it with its far end. Never raises OSError.

    This is not `trio.serve_listeners`, which prints errors over the screen.
    """
    while True:
        try:
            connection, remote = await listener.accept()
        except ConnectionError:
            continue
        except OSError:
            await trio.sleep(_PAUSE_AFTER_ERROR_S)
            continue
        with suppress(OSError):
            check_room_for_socket()
            if remote:  # macOS gives none for a connection that was reset while it waited
                return connection, Endpoint(*remote)
        connection.close()


async def connect(endpoint: Endpoint) -> Channel:
    """Connect to a numeric address. Raises OSError."""
    check_room_for_socket()
    with ExitStack() as on_failure:
        connection = on_failure.enter_context(trio.socket.socket())
        if sys.platform == "win32":
            _resend_only_once(connection.fileno())
        else:
            # The port that this end happens to get must not keep a peer from listening there.
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        await connection.connect(endpoint)
        on_failure.pop_all()
    return Channel(connection, endpoint)


if sys.platform == "win32":
    import ctypes
    import functools

    def _resend_only_once(connection: int) -> None:
        """Make a refusal come quickly. Windows would retry for 2 s, which looks like silence."""
        settings = struct.pack("HBx", 0xFFFF, 1)  # the usual round trip, and one resend
        returned = ctypes.c_ulong()
        has_failed = ctypes.windll.ws2_32.WSAIoctl(
            ctypes.c_size_t(connection),
            ctypes.c_ulong(_SIO_TCP_INITIAL_RTO),
            settings,
            len(settings),
            None,
            0,
            ctypes.byref(returned),
            None,
            None,
        )
        if has_failed:  # the connection can still be made
            _log_slow_refusals()

    @functools.cache
    def _log_slow_refusals() -> None:
        _log.info("Windows will not cut its resends, so a refusal may be reported as no answer")
