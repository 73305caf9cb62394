"""Carries messages in order both ways on one link, with limits on how fast and how many."""

from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from time import perf_counter

import trio

from p2pcards.base.words import Words
from p2pcards.net.link.tls import Channel
from p2pcards.net.token_bucket import TokenBucket
from p2pcards_protocol import limits
from p2pcards_protocol.frames import Frames, PeerErred, frame
from p2pcards_protocol.mesh import Contact, Heartbeat
from p2pcards_protocol.messages import MESSAGES, Message

# Silence is counted in ticks, not seconds: however long this process was stalled or suspended,
# that is one tick, and what the peer sent meanwhile is read before the next.
TICK_S = 0.5
BEAT_TICKS = 3
DOUBT_TICKS = 6
DROP_TICKS = 12
_BEAT = frame(Heartbeat())


class LinkState(Enum):
    HANDSHAKE = "handshake"
    """Connected, with nothing proved yet."""
    UP = "up"
    """Carries messages. Another connection from the same peer is declined."""
    DOUBTED = "doubted"
    """Carries messages, but has been silent: another connection may take its place."""
    CLOSED = "closed"
    """Nothing more is delivered or sent, so there is never a gap."""


TRANSITIONS: dict[LinkState, frozenset[LinkState]] = {
    LinkState.HANDSHAKE: frozenset({LinkState.UP, LinkState.CLOSED}),
    LinkState.UP: frozenset({LinkState.DOUBTED, LinkState.CLOSED}),
    LinkState.DOUBTED: frozenset({LinkState.UP, LinkState.CLOSED}),
    LinkState.CLOSED: frozenset(),
}

Deliver = Callable[["Link", Message, float], None]
"""Is given each message, with `perf_counter` at its read."""
Changed = Callable[["Link", LinkState, str], None]
"""Is given the state that a link has just left, and why."""


class Link:
    """One connection to one peer, from its handshake to its end."""

    contact: Contact
    """Who is at the other end, once the handshake has proved it."""

    def __init__(self, channel: Channel, changed: Changed) -> None:
        self.state = LinkState.HANDSHAKE
        self.channel = channel
        self.fault: Words | None = None
        self._changed = changed
        self._queue: list[bytes] = []
        self._unwritten_bytes = 0
        self._writer = trio.lowlevel.ParkingLot()
        self._flushers = trio.lowlevel.ParkingLot()
        self._scope = trio.CancelScope()
        self._ticks_unheard = 0
        self._ticks_unsaid = 0

    def open(self, contact: Contact) -> None:
        """Make this connection the pair's link, now that the handshake is over."""
        self.contact = contact
        self._enter(LinkState.UP, "we dialled" if self.channel.dialled else "it dialled")

    def close(self, why: str) -> None:
        """Drop what is unwritten, and end `run`. Only the first `why` counts."""
        if self.state is not LinkState.CLOSED:
            self._enter(LinkState.CLOSED, why)
            self._scope.cancel()
            self._queue.clear()
            self._flushers.unpark_all()

    def _enter(self, state: LinkState, why: str) -> None:
        assert state in TRANSITIONS[self.state], (self.state, state)
        before, self.state = self.state, state
        self._changed(self, before, why)

    def _blame(self, fault: Words) -> None:
        self.fault = fault
        self.close(str(fault))

    def send(self, data: bytes) -> None:
        """Queue whole frames. Never blocks: past the limit, the link is closed instead."""
        if self.state is LinkState.CLOSED:
            return
        self._unwritten_bytes += len(data)
        if self._unwritten_bytes > limits.MAX_QUEUED_BYTES:
            self._blame(Words("it does not read what it is sent"))
            return
        self._ticks_unsaid = 0
        self._queue.append(data)
        self._writer.unpark()

    def beat(self) -> None:
        self.send(_BEAT)

    def tick(self) -> None:
        """Count TICK_S of silence each way, and then beat, doubt the link or drop it."""
        self._ticks_unheard += 1
        self._ticks_unsaid += 1
        if self._ticks_unheard > DROP_TICKS:
            self.close(f"silent for {DROP_TICKS * TICK_S:g} s")
        elif self._ticks_unheard >= DOUBT_TICKS and self.state is LinkState.UP:
            self._enter(LinkState.DOUBTED, f"silent for {DOUBT_TICKS * TICK_S:g} s")
        if self._ticks_unsaid >= BEAT_TICKS:
            self.beat()

    async def flush(self) -> None:
        """Wait until the system has taken all that was sent, or the link has closed."""
        if self._unwritten_bytes and self.state is not LinkState.CLOSED:
            await self._flushers.park()

    async def run(self, frames: Frames, deliver: Deliver) -> None:
        """Read and write until the link closes. `fault` then says if the other side caused it.

        `frames` is the handshake's, which may hold the first messages already.
        """
        frames.most_bytes = limits.MAX_FRAME_BYTES
        with self._scope:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._write)
                try:
                    await self._read(frames, deliver)
                except PeerErred as error:
                    self._blame(Words("it broke the protocol: {how}", how=error))
                finally:
                    self.close("this peer is stopping")

    async def _read(self, frames: Frames, deliver: Deliver) -> None:
        at = perf_counter()
        allowance = TokenBucket(burst=limits.MAX_MESSAGES_PER_S, per_s=limits.MAX_MESSAGES_PER_S)
        while True:
            # Past the limit we stop reading, and TCP holds the rest back.
            await allowance.spend_or_wait(self._deliver_all(frames, deliver, at))
            try:
                data = await self.channel.receive()
            except OSError as error:
                self.close(reason_of(error))
                return
            at = perf_counter()
            await trio.lowlevel.checkpoint_if_cancelled()
            self._ticks_unheard = 0
            if self.state is LinkState.DOUBTED:
                self._enter(LinkState.UP, "heard again")
            frames.feed(data)

    def _deliver_all(self, frames: Frames, deliver: Deliver, at: float) -> int:
        """Deliver each whole message, and give what they count for against the rate limit."""
        cost = 0
        for body in frames:
            if self.state is LinkState.CLOSED:
                break
            cost += 1 + len(body) // limits.BYTES_COUNTED_AS_A_MESSAGE
            if (message := MESSAGES.read(body)) is not None:
                deliver(self, message, at)
        return cost

    async def _write(self) -> None:
        while True:
            while self._queue:
                data = b"".join(self._queue)
                self._queue.clear()
                with suppress(OSError):  # the reader ends the link, after the peer's last words
                    await self.channel.send(data)
                self._unwritten_bytes -= len(data)
            self._flushers.unpark_all()
            await self._writer.park()


def reason_of(error: BaseException) -> str:
    """Describe an error for the log."""
    return str(error) or type(error).__name__
