"""TLS 1.3 on a socket.

This waits on the standard library's own SSLSocket. `trio.SSLStream` passes through the scheduler
several times for each read and write, which would be most of the cost of a move.
"""

import secrets
import select
import socket
import ssl
import tempfile
from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Self

import trio

from p2pcards.base.words import Problem, Words

_RECORD_BYTES = 16384  # a read of this size leaves nothing decrypted and waiting
_RETRY_S = 0.01


class Certificate:
    """Made for one run. It says nothing of who we are: the handshake ties it to our key."""

    def __init__(self) -> None:
        from cryptography import x509
        from cryptography.hazmat.primitives import serialization
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

        key = Ed25519PrivateKey.generate()
        name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "p2pcards")])
        signed = x509.CertificateBuilder(
            issuer_name=name,
            subject_name=name,
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=datetime(2000, 1, 1),
            not_valid_after=datetime(2999, 1, 1),
        ).sign(key, None)
        self.der = signed.public_bytes(serialization.Encoding.DER)
        self.context = _context(ssl.PROTOCOL_TLS_SERVER)
        self.context.num_tickets = 0
        # `ssl` reads keys from files only, so this one passes through the disk, encrypted.
        password = secrets.token_hex(32).encode()
        locked_key = key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.BestAvailableEncryption(password),
        )
        self._load(signed.public_bytes(serialization.Encoding.PEM) + locked_key, password)

    def _load(self, pem: bytes, password: bytes) -> None:
        try:
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder, "link.pem")
                path.write_bytes(pem)
                self.context.load_cert_chain(path, password=password)
        except OSError as error:
            raise Problem(
                Words(
                    "Cannot write a temporary file: {why}. Free some space, or set TMPDIR.",
                    why=error.strerror or error,
                )
            ) from None


def _context(protocol: "ssl._SSLMethod") -> ssl.SSLContext:
    context = ssl.SSLContext(protocol)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    # No authority vouches for a peer. TLS still checks that it holds its certificate's key.
    context.check_hostname = False
    context.verify_mode = ssl.CERT_NONE
    return context


@cache
def _dialling_context() -> ssl.SSLContext:
    return _context(ssl.PROTOCOL_TLS_CLIENT)


class Channel:
    """An encrypted connection, for one reading and one writing task. Failures are OSErrors."""

    def __init__(self, connection: socket.socket, ours: Certificate | None = None) -> None:
        """Take the connection over: as the side that listened, if given a certificate."""
        self.dialled = ours is None
        self.certificate = ours.der if ours else b""
        self._may_skip_wait = False
        with connection:  # once wrapped, it is an empty shell
            connection.setblocking(False)
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self.remote = str(connection.getpeername()[0])
            self._socket = (ours.context if ours else _dialling_context()).wrap_socket(
                connection, server_side=not self.dialled, do_handshake_on_connect=False
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # Closing with input unread resets the connection, and loses the last that we wrote.
        with suppress(OSError):
            socket.socket.recv(self._socket, 1 << 18)
        self._socket.close()

    async def start(self) -> None:
        while True:
            try:
                self._socket.do_handshake()
                break
            except ssl.SSLWantReadError:
                await trio.lowlevel.wait_readable(self._socket)
            except ssl.SSLWantWriteError:
                await trio.lowlevel.wait_writable(self._socket)
        if self.dialled:
            self.certificate = self._socket.getpeercert(binary_form=True) or b""

    async def receive(self) -> bytes:
        """One record's bytes. At least every second time, every other task gets a turn first."""
        while True:
            if self._may_skip_wait and self._is_readable():
                self._may_skip_wait = False
            else:
                await trio.lowlevel.wait_readable(self._socket)
                self._may_skip_wait = True
            try:
                data = self._socket.recv(_RECORD_BYTES)
            except ssl.SSLWantReadError:
                continue
            except ssl.SSLWantWriteError:  # rare, and only one task may wait to write
                await trio.sleep(_RETRY_S)
                continue
            if not data:
                raise ConnectionResetError
            return data

    def _is_readable(self) -> bool:
        try:
            return bool(select.select((self._socket,), (), (), 0)[0])
        except ValueError:  # the file's number is too high for select
            return False

    def send_now(self, data: bytes | memoryview) -> memoryview:
        """Write what the system will take. The rest is returned, and must be what is sent next."""
        rest = memoryview(data)
        try:
            while rest:
                rest = rest[self._socket.send(rest) :]
        except ssl.SSLWantWriteError:  # TLS 1.3 never needs to read in order to write
            pass
        return rest

    async def send(self, data: bytes | memoryview) -> None:
        """Waits only if the system's buffer is full."""
        while data := self.send_now(data):
            await trio.lowlevel.wait_writable(self._socket)
