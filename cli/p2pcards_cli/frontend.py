"""Runs a peer for a person: its events go to a frontend, which draws the client and works it."""

import math
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

import trio

from p2pcards.client.interaction.scene import Input
from p2pcards.client.language import Language
from p2pcards.client.name_prompt import NamePrompt
from p2pcards.client.table_client import TableClient
from p2pcards.peer.peer import Peer, PeerSetup
from p2pcards.store.drills import PersonalBests
from p2pcards.store.home import data_folder, login_name
from p2pcards.store.results import kept_paths
from p2pcards.store.shown_name import remember_name, remembered_name
from p2pcards.table.core import commands
from p2pcards.table.core.events import Event
from p2pcards_cli.console import at_a_terminal, is_person_typing, printable_languages
from p2pcards_cli.running import run, stopping_on_signal
from p2pcards_protocol.text import clean_name


class Frontend(Protocol):
    """The full screen, or plain mode."""

    def opened(self) -> AbstractContextManager[None]:
        """However the block ends, the terminal is left fit for the shell."""

    def show(self, events: Sequence[Event]) -> None: ...

    async def take_input(self) -> None:
        """Take the player's input until they can no longer be heard."""


def run_frontend(
    setup: PeerSetup, language: Language, *, plain: bool, ascii_only: bool, bell: bool
) -> None:
    # Events wait in a channel, so that a frontend never submits a command from inside the peer.
    sender, events = trio.open_memory_channel[Event](math.inf)
    # A script that captures the output may well have left the terminal as the input.
    is_person_there = is_person_typing() and bool(sys.stdout and sys.stdout.isatty())
    is_newcomer = not kept_paths(data_folder())
    way = Input.KEYS
    if plain or not at_a_terminal():
        way = Input.LINES if is_person_typing() else Input.SCRIPT
    if not setup.player.name and way is not Input.SCRIPT:
        setup = replace(setup, remembered_name=_own_name(way, language, ascii_only=ascii_only))
    peer = Peer(replace(setup, waits_if_turned_away=is_person_there), sender.send_nowait)
    client = TableClient(
        peer.submit,
        language,
        way,
        watching=setup.player.role == "watcher",
        bell=bell and bool(sys.stdout and sys.stdout.isatty()),
        is_newcomer=is_newcomer,
        bests=PersonalBests(),
        languages=printable_languages(),
    )
    if way.is_typed:
        from p2pcards_cli.plain import PlainMode
        from p2pcards_cli.printer import Printer

        with Printer(language, on_failure=lambda: peer.submit(commands.LeaveTable())) as printer:
            lines = PlainMode(client, printer.write, is_newcomer=is_newcomer)
            run(lambda: _sit(peer, events, lines))
    else:
        from p2pcards_cli.screens.full_screen import FullScreen

        screen = FullScreen(client, ascii_only=ascii_only)
        run(lambda: _sit(peer, events, screen))


def _own_name(way: Input, language: Language, *, ascii_only: bool) -> str | None:
    """Find the name that this machine remembers. The full screen asks for one if there is none."""
    home = data_folder()
    if way is Input.KEYS and remembered_name(home) is None:
        from p2pcards_cli.screens.full_screen import show_alone

        prompt = NamePrompt(clean_name(login_name()), partial(remember_name, home))
        show_alone(prompt, language, ascii_only=ascii_only)
    return remembered_name(home)


async def _sit(peer: Peer, events: trio.MemoryReceiveChannel[Event], frontend: Frontend) -> None:
    async def show_events() -> None:
        async for event in events:
            frontend.show([event, *_waiting(events)])

    async def take_input() -> None:
        await frontend.take_input()
        peer.submit(commands.LeaveTable())

    async with stopping_on_signal(lambda: peer.submit(commands.LeaveTable())):
        with frontend.opened():
            async with trio.open_nursery() as nursery:
                nursery.start_soon(show_events)
                nursery.start_soon(take_input)
                try:
                    await peer.run()
                finally:
                    frontend.show(_waiting(events))
                nursery.cancel_scope.cancel()


def _waiting(events: trio.MemoryReceiveChannel[Event]) -> list[Event]:
    """Take all the events that wait, so that a burst is drawn once."""
    found = []
    with suppress(trio.WouldBlock):
        while True:
            found.append(events.receive_nowait())
    return found
