"""Gathers what is sent in one go, so that each link writes it all at once."""

from collections.abc import Callable

import trio


class Outbox:
    """Writes happen at `push`, at the end of a `with` block, or else on trio's next tick."""

    def __init__(self) -> None:
        self._writes: list[Callable[[], None]] = []
        self._idle = trio.lowlevel.ParkingLot()
        self._push_is_coming = False

    def __enter__(self) -> None:
        """The block must not wait. What it sends wakes no task, which is the cheapest way."""
        self._push_is_coming = True

    def __exit__(self, *_: object) -> None:
        self._push_is_coming = False
        self.push()

    def add(self, write: Callable[[], None]) -> None:
        self._writes.append(write)
        if not self._push_is_coming and self._idle:
            self._idle.unpark()

    def push(self) -> None:
        for write in self._writes:
            write()
        self._writes.clear()

    async def run(self) -> None:
        while True:
            self.push()
            await self._idle.park()
