"""Proving a table's code by SPAKE2, and slowing down those who guess."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import trio

from p2pcards_protocol.frames import PeerErred

TRIES_PER_ADDRESS = 3
TRIES_IN_ALL = 24
MISS_COSTS_S = 3.0
_LOOK_AGAIN_S = 0.02


class CodeExchange:
    """One side of one run of SPAKE2. The sums take milliseconds, so call these in a thread."""

    def __init__(self, code: bytes, transcript: bytes, dialled: bool) -> None:
        import spake2

        side = spake2.SPAKE2_A if dialled else spake2.SPAKE2_B
        self._spake = side(code, idA=transcript, idB=transcript)
        self.element: bytes = self._spake.start()

    def secret(self, their_element: bytes) -> bytes:
        """The same on both sides only if code and transcript are. A mismatch raises nothing."""
        try:
            return bytes(self._spake.finish(their_element))
        except Exception:  # spake2 refuses a bad point with bare Exceptions and assertions too
            raise PeerErred("not a SPAKE2 element") from None


class Tries:
    """Each run of SPAKE2 tests one guess, so it takes one of a few places.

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
