"""Runs a peer for a person: its events go to a face, and the face works its controls."""

import math
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from typing import Protocol

import trio

from p2pcards.peer.controls import Controls
from p2pcards.table.core.events import Event


class Peer(Controls, Protocol):
    async def run(self) -> None:
        """Returns after `leave`."""


class Face(Protocol):
    """The full screen, or plain lines."""

    def opened(self) -> AbstractContextManager[None]:
        """However the block ends, the terminal is left fit for the shell."""

    def show(self, events: Sequence[Event]) -> None: ...

    async def take_input(self) -> None:
        """Returns if the player can no longer be heard."""


async def run_client(
    join: Callable[[Callable[[Event], None]], Peer],
    *,
    watching: bool,
    plain: bool,
    ascii_only: bool,
    bell: bool,
) -> None:
    # Events wait in a channel, so that the face never works the controls from inside the peer.
    sender, events = trio.open_memory_channel[Event](math.inf)
    peer = join(sender.send_nowait)
    face: Face
    if plain or not at_a_terminal():
        from p2pcards_cli.plain import PlainFace

        face = PlainFace(peer, watching=watching, ascii_only=ascii_only, bell=bell)
    else:
        from p2pcards_cli.screens.face import FullScreenFace

        face = FullScreenFace(peer, watching=watching, ascii_only=ascii_only, bell=bell)

    async def show_events() -> None:
        async for event in events:
            face.show([event, *_waiting(events)])

    async def take_input() -> None:
        await face.take_input()
        peer.leave()

    with face.opened():
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(show_events)
                nursery.start_soon(take_input)
                try:
                    await peer.run()
                finally:
                    face.show(_waiting(events))
                nursery.cancel_scope.cancel()
        except BaseExceptionGroup as group:
            if len(group.exceptions) > 1:
                raise
            raise group.exceptions[0] from group.exceptions[0].__cause__


def at_a_terminal() -> bool:
    both = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return both and os.environ.get("TERM") not in ("dumb", "unknown")


def _waiting(events: trio.MemoryReceiveChannel[Event]) -> list[Event]:
    """A burst is drawn once, however long it is."""
    found = []
    with suppress(trio.WouldBlock):
        while True:
            found.append(events.receive_nowait())
    return found
