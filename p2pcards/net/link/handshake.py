"""Proves the key of the peer at the other end of a fresh TLS channel, and the table's code."""

import hmac
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import TypeVar

import trio

from p2pcards.base.keys import Identity, digest, signed_by
from p2pcards.net.link.tls import Channel
from p2pcards.net.threads import in_thread
from p2pcards_protocol import limits
from p2pcards_protocol.fields import Tagged
from p2pcards_protocol.frames import Frames, PeerErred, frame, pack
from p2pcards_protocol.handshake import (
    HANDSHAKE,
    Confirm,
    Decline,
    Hello,
    Look,
    Proof,
    Spake,
    mismatch,
)

M = TypeVar("M", bound=Tagged)

TRIES_PER_ADDRESS = 3
TRIES_IN_ALL = 24
MISS_COSTS_S = 3.0
_LOOK_AGAIN_S = 0.02


class NoLink(Exception):
    """The other side is a peer, but no link comes of it.

    `why` is a `Mismatch`, a `Decline`'s reason, `self` for this very process, or `twin` for
    another with our key.
    """

    def __init__(self, why: str, theirs: Hello) -> None:
        super().__init__(why)
        self.why = why
        self.theirs = theirs


def transcript(certificate: bytes, dialler_hello: bytes, listener_hello: bytes) -> bytes:
    """Name one connection. Anyone in the middle has another certificate, and so another name."""
    return digest("link", certificate, dialler_hello, listener_hello)


def statement(transcript: bytes, dialled: bool) -> bytes:
    return digest("dialler" if dialled else "listener", transcript)


def confirmation(secret: bytes, dialled: bool) -> bytes:
    return digest("dialler code" if dialled else "listener code", secret)


class CodeExchange:
    """Runs one side of SPAKE2 once. The sums take milliseconds, so call it in a thread."""

    def __init__(self, code: bytes, transcript: bytes, dialled: bool) -> None:
        import spake2

        side = spake2.SPAKE2_A if dialled else spake2.SPAKE2_B
        self._spake = side(code, idA=transcript, idB=transcript)
        self.element: bytes = self._spake.start()

    def secret(self, their_element: bytes) -> bytes:
        """Work out the secret, which both sides share only if code and transcript match."""
        try:
            return bytes(self._spake.finish(their_element))
        except Exception:  # spake2 refuses a bad point with bare Exceptions and assertions too
            raise PeerErred("not a SPAKE2 element") from None


class Tries:
    """Slows down those who guess a code. Each run of SPAKE2 takes one of a few places.

    A run that proves the code frees its place at once. Any other keeps it for a while.
    """

    def __init__(self) -> None:
        self._running: Counter[str] = Counter()
        self._misses: list[tuple[float, str]] = []

    @asynccontextmanager
    async def place(self, address: str) -> AsyncIterator[None]:
        while not self._has_room(address):  # noqa: ASYNC110 - places also free up with time
            await trio.sleep(_LOOK_AGAIN_S)
        self._running[address] += 1
        try:
            yield
        except BaseException:
            self._misses.append((trio.current_time() + MISS_COSTS_S, address))
            raise
        finally:
            self._running -= Counter([address])

    def _has_room(self, address: str) -> bool:
        self._misses = [miss for miss in self._misses if miss[0] > trio.current_time()]
        taken = self._running + Counter(address for _, address in self._misses)
        return taken[address] < TRIES_PER_ADDRESS and taken.total() < TRIES_IN_ALL


class Handshake:
    """Takes the steps in order: `greet`, `prove_key`, `prove_code` at a locked table.

    Each may raise NoLink, PeerErred or OSError. The caller sets the time limit.
    """

    theirs: Hello
    heard_at: float
    _transcript: bytes

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.frames = Frames(limits.MAX_HANDSHAKE_FRAME_BYTES)
        self._last_body = b""

    async def look(self) -> Hello:
        """Read the listener's Hello and prove nothing, in place of all the steps."""
        await self.channel.start()
        await self.send(Look())
        return await self.expect(Hello)

    async def greet(self, hello: Callable[[], Hello]) -> bool:
        """Exchange Hellos. Return False if the other side wanted only to look."""
        await self.channel.start()
        if self.channel.dialled:
            await self.send(ours := hello())
            first: Tagged = await self._next()
        else:
            first = await self._next()
            await self.send(ours := hello())
            if isinstance(first, Look):
                return False
        if not isinstance(first, Hello):
            raise PeerErred("the first message must be a hello")
        self.theirs, self.heard_at = first, trio.current_time()
        hellos = (pack(ours), self._last_body)
        self._transcript = transcript(
            self.channel.certificate, *(hellos if self.channel.dialled else reversed(hellos))
        )
        if why := mismatch(ours, first):
            raise NoLink(why, first)
        return True

    async def prove_key(self, identity: Identity) -> None:
        dialled = self.channel.dialled
        await self.send(Proof(identity.sign(statement(self._transcript, dialled))))
        proof = await self.expect(Proof)
        if not signed_by(
            self.theirs.key, statement(self._transcript, not dialled), proof.signature
        ):
            raise PeerErred("the proof of its key is false")

    async def prove_code(self, code: bytes, tries: Tries) -> None:
        """Prove the code by SPAKE2. The dialler goes first, so a listener never works unasked."""
        dialled = self.channel.dialled
        first = None if dialled else await self.expect(Spake)
        async with tries.place(self.channel.remote.host):
            exchange = await in_thread(CodeExchange, code, self._transcript, dialled)
            await self.send(Spake(exchange.element))
            theirs = first or await self.expect(Spake)
            secret = await in_thread(exchange.secret, theirs.element)
            if dialled:
                await self.send(Confirm(confirmation(secret, dialled)))
            confirm = await self.expect(Confirm)
            if not hmac.compare_digest(confirm.digest, confirmation(secret, not dialled)):
                raise await self.decline("code")
            if not dialled:
                await self.send(Confirm(confirmation(secret, dialled)))

    async def decline(self, why: str) -> NoLink:
        """Tell the other side, and give the error to raise."""
        await self.send(Decline(why))
        return NoLink(why, self.theirs)

    async def send(self, message: Tagged) -> None:
        await self.channel.send(frame(message))

    async def expect(self, kind: type[M]) -> M:
        message = await self._next()
        if isinstance(message, kind):
            return message
        if isinstance(message, Decline) and hasattr(self, "theirs"):
            raise NoLink(message.why, self.theirs)
        raise PeerErred(f"{type(message).__name__} came in place of {kind.__name__}")

    async def _next(self) -> Tagged:
        while (body := next(iter(self.frames), None)) is None:
            self.frames.feed(await self.channel.receive())
        message = HANDSHAKE.read(body)
        if message is None:
            raise PeerErred("an unknown message came in the handshake")
        self._last_body = body
        return message
