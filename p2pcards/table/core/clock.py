"""This peer's estimate of the host's clock, made as NTP makes it."""

from collections import deque
from dataclasses import dataclass

from p2pcards.table.core.context import Context
from p2pcards_protocol.play import Ping, Pong

PING_S = 1.0
FIRST_PINGS = 5
FIRST_PING_S = 0.04
SAMPLES = 10
DRIFT_S = 0.002
"""More than two quartz clocks part while a sample is kept."""


@dataclass(frozen=True, slots=True)
class _Sample:
    trip_s: float
    offset_s: float


class HostClock:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._host: bytes | None = None
        self._samples: deque[_Sample] = deque(maxlen=SAMPLES)
        self._since = ctx.now
        self._pings = 0
        self.offset_s = 0.0
        """Add this to a time of ours to get the host's."""
        self.error_s: float | None = None
        """The most by which the offset is wrong, or None while it is only a guess."""

    def follow(self, host: bytes) -> None:
        """Measure this host's clock from now on."""
        if host != self._host:
            self._host = host
            self.start_again()

    def start_again(self) -> None:
        """Drop every sample, as after a sleep."""
        ctx = self._ctx
        self._samples.clear()
        self._since, self._pings = ctx.now, 0
        if self._host == ctx.me:
            self.offset_s = self.error_s = 0.0
            ctx.cancel(self._ping)
        elif self._host:
            self.error_s = None
            self._ping()

    def guess(self, host_time: float) -> None:
        """Take a message to have come in no time, until the first answer says better."""
        if self.error_s is None:
            self.offset_s = host_time - self._ctx.now

    def receive(self, sender: bytes, pong: Pong) -> None:
        now = self._ctx.now
        if sender != self._host or not self._since <= pong.sent <= now:
            return
        sample = _Sample(now - pong.sent, pong.answered - (pong.sent + now) / 2)
        room_s = sample.trip_s / 2 + (self.error_s or 0.0) + DRIFT_S
        if self._samples and abs(sample.offset_s - self.offset_s) > room_s:
            self.start_again()  # both cannot be right: one of the machines has slept
        self._samples.append(sample)
        best = min(self._samples, key=lambda sample: sample.trip_s)
        self.offset_s, self.error_s = best.offset_s, best.trip_s / 2

    def _ping(self) -> None:
        assert self._host
        self._pings += 1
        self._ctx.wake_in(FIRST_PING_S if self._pings < FIRST_PINGS else PING_S, self._ping)
        trips = sorted(sample.trip_s for sample in self._samples)
        slow, quick = (trips[len(trips) * 7 // 8], trips[0]) if trips else (None, None)
        self._ctx.send(self._host, Ping(self._ctx.now, slow, quick))
