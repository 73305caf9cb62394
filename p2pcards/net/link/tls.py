"""Encrypts a TCP connection with TLS 1.3."""

import secrets
import ssl
import tempfile
from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path

import trio

from p2pcards.base.words import Problem, Words
from p2pcards.net.addresses import Endpoint

_RECORD_BYTES = 1 << 14
"""The most that one TLS record holds."""
_DISCARDED_AT_CLOSE_BYTES = 1 << 18


class Certificate:
    """A certificate for one run. It names nobody: the handshake ties it to our key."""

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


class Channel(trio.abc.AsyncResource):
    """An encrypted connection, for one reading and one writing task. Failures are OSErrors.

    This is not `trio.SSLStream`, which will not read a peer's last words once a write has failed,
    and whose locks cost more than a short message does.
    """

    def __init__(
        self, socket: trio.socket.SocketType, remote: Endpoint, ours: Certificate | None = None
    ) -> None:
        """Take a connected socket over: as the side that listened, if given a certificate."""
        self.remote = remote
        self.dialled = ours is None
        self.certificate = ours.der if ours else b""
        self._socket = socket
        self._tcp = trio.SocketStream(socket)
        self._incoming, self._outgoing = ssl.MemoryBIO(), ssl.MemoryBIO()
        context = ours.context if ours else _dialling_context()
        self._tls = context.wrap_bio(self._incoming, self._outgoing, server_side=not self.dialled)

    @property
    def is_within_this_machine(self) -> bool:
        return bool(self._socket.getsockname()[0] == self.remote.host)

    async def start(self) -> None:
        """Do TLS's own handshake. After it, `certificate` is the listener's on both sides."""
        while True:
            with suppress(ssl.SSLWantReadError):
                self._tls.do_handshake()
                break
            await self._write_socket()
            await self._read_socket()
        await self._write_socket()
        if self.dialled:
            self.certificate = self._tls.getpeercert(binary_form=True) or b""

    async def receive(self) -> bytes:
        """Return at least one byte. Every other task gets a turn first."""
        if self._incoming.pending:
            await trio.lowlevel.checkpoint()
        else:
            await self._read_socket()
        while True:
            try:
                return _unless_hung_up(self._tls.read(_RECORD_BYTES))
            except ssl.SSLWantReadError:
                await self._read_socket()

    async def send(self, data: bytes) -> None:
        """Write all of `data`. If the peer has gone, it is `receive` that says so."""
        self._tls.write(data)
        await self._write_socket()

    async def _read_socket(self) -> None:
        self._incoming.write(_unless_hung_up(await self._socket.recv(_RECORD_BYTES)))

    async def _write_socket(self) -> None:
        with suppress(trio.BrokenResourceError):
            await self._tcp.send_all(self._outgoing.read())

    async def aclose(self) -> None:
        # Closing with input unread resets the connection, and loses the last that we wrote.
        with self._socket, trio.CancelScope(shield=True), suppress(OSError):
            if self._socket.fileno() != -1 and self._socket.is_readable():
                await self._socket.recv(_DISCARDED_AT_CLOSE_BYTES)


def _unless_hung_up(data: bytes) -> bytes:
    if not data:
        raise ConnectionResetError("it hung up")
    return data
