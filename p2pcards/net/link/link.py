"""One link: messages in order both ways, with limits on how fast and how many."""

from collections.abc import Callable
from contextlib import suppress
from time import perf_counter

import trio

from p2pcards.base.words import Words
from p2pcards.net.link.outbox import Outbox
from p2pcards.net.link.tls import Channel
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

Deliver = Callable[["Link", Message, float], None]


class Link:
    def __init__(self, channel: Channel, frames: Frames, contact: Contact, outbox: Outbox) -> None:
        """`frames` is the handshake's, which may hold the first messages already."""
        self.contact = contact
        self.remote = channel.remote
        self.fault: Words | None = None
        self._channel = channel
        self._frames = frames
        self._frames.most_bytes = limits.MAX_FRAME_BYTES
        self._outbox = outbox
        self._queue: list[bytes] = []
        self._backlog: bytes | memoryview = b""
        self._unwritten_bytes = 0
        self._writer = trio.lowlevel.ParkingLot()
        self._flushers = trio.lowlevel.ParkingLot()
        self._writable = True
        self._scope = trio.CancelScope()
        self._ticks_unheard = 0
        self._ticks_unsaid = 0

    @property
    def lively(self) -> bool:
        return self._ticks_unheard < DOUBT_TICKS and not self._scope.cancel_called

    def send(self, data: bytes) -> None:
        if not self._writable:
            return
        self._unwritten_bytes += len(data)
        if self._unwritten_bytes > limits.MAX_QUEUED_BYTES:
            self.fault = Words("it does not read what it is sent")
            self.close()
            return
        self._ticks_unsaid = 0
        if not self._queue:
            self._outbox.add(self._write_now)
        self._queue.append(data)

    def beat(self) -> None:
        self.send(_BEAT)

    def tick(self) -> None:
        self._ticks_unheard += 1
        self._ticks_unsaid += 1
        if self._ticks_unheard > DROP_TICKS:
            self.close()
        elif self._ticks_unsaid >= BEAT_TICKS:
            self.beat()

    def close(self) -> None:
        """Nothing more is delivered or sent, so there is never a gap."""
        self._scope.cancel()
        self._stop_writing()

    async def flush(self) -> None:
        self._write_now()
        if self._unwritten_bytes:
            await self._flushers.park()

    async def run(self, deliver: Deliver) -> None:
        """Until the link ends. If that was the other side's fault, `fault` then says how."""
        with self._scope:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._write_backlog)
                try:
                    await self._read(deliver)
                except PeerErred as error:
                    self.fault = Words("it broke the protocol: {how}", how=error)
                finally:
                    self.close()

    async def _read(self, deliver: Deliver) -> None:
        at = paid_until = perf_counter()
        while True:
            with self._outbox:
                cost = self._deliver_all(deliver, at)
            # A second's worth may come at once. Past that we stop reading, and TCP holds it back.
            paid_until = max(paid_until, at - 1) + cost / limits.MAX_MESSAGES_PER_S
            if paid_until > at:
                await trio.sleep(paid_until - at)
            try:
                data = await self._channel.receive()
            except OSError:
                return
            at = perf_counter()
            await trio.lowlevel.checkpoint_if_cancelled()
            self._ticks_unheard = 0
            self._frames.feed(data)

    def _deliver_all(self, deliver: Deliver, at: float) -> int:
        """Deliver each whole message, and give what they count for against the rate limit."""
        cost = 0
        for body in self._frames:
            if self._scope.cancel_called:
                break
            cost += 1 + len(body) // limits.BYTES_COUNTED_AS_A_MESSAGE
            if (message := MESSAGES.read(body)) is not None:
                deliver(self, message, at)
        return cost

    def _write_now(self) -> None:
        if self._backlog or not self._queue:
            return
        data = b"".join(self._queue)
        self._queue.clear()
        try:
            self._backlog = self._channel.send_now(data)
        except OSError:
            self._stop_writing()
            return
        self._unwritten_bytes = len(self._backlog)
        if self._backlog:
            self._writer.unpark()
        elif self._flushers:
            self._flushers.unpark_all()

    async def _write_backlog(self) -> None:
        """What the system would not take at once, and then whatever queued up behind it."""
        with suppress(OSError):
            while True:
                if self._backlog:
                    await self._channel.send(self._backlog)
                    self._unwritten_bytes -= len(self._backlog)
                    self._backlog = b""
                    self._write_now()
                else:
                    if not self._queue:
                        self._flushers.unpark_all()
                    await self._writer.park()
        self._stop_writing()

    def _stop_writing(self) -> None:
        """The reader may go on, since the peer's last words may be unread."""
        self._writable = False
        self._queue.clear()
        self._backlog = b""
        self._unwritten_bytes = 0
        self._flushers.unpark_all()
