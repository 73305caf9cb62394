"""The frontend that fills the terminal: at a table, or with a lesson or a replay alone."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from time import perf_counter

import trio

from p2pcards.base.words import Words
from p2pcards.client.evening.scores import tell_standings
from p2pcards.client.interaction.client import Client
from p2pcards.client.interaction.scene import Action, Input, Outcome
from p2pcards.client.language import Language
from p2pcards.client.table_client import TableClient
from p2pcards.peer.commands import Command, ReviewCommand
from p2pcards.peer.reviewer import Reviewer
from p2pcards.table.core.events import Event
from p2pcards_cli.running import run, stopping_on_signal
from p2pcards_cli.screens.scene_screen import SceneScreen
from p2pcards_cli.screens.terminal import Terminal, TerminalClosed


class FullScreen:
    def __init__(self, client: TableClient, *, ascii_only: bool) -> None:
        self._client = client
        self._terminal = Terminal(SceneScreen(client), ascii_only=ascii_only)

    @contextmanager
    def opened(self) -> Iterator[None]:
        try:
            with self._terminal.taken_over():
                yield
        finally:
            with suppress(OSError):
                self._leave_behind()

    def show(self, events: Sequence[Event]) -> None:
        with suppress(TerminalClosed):  # `take_input` notices too, and leaves
            self._terminal.read_keys()
        for event in events:
            self._client.hear(event, perf_counter())
        with suppress(TerminalClosed):
            self._terminal.draw(bell=self._client.take_bell())

    async def take_input(self) -> None:
        with suppress(TerminalClosed):
            await self._terminal.run()

    def _leave_behind(self) -> None:
        """Print what is still worth reading once the full screen is gone."""
        evening, say = self._client.evening, self._client.language.say
        if evening.finished:
            print(say(evening.finished.result()), flush=True)
        for line in tell_standings(evening):
            print(say(line), flush=True)
        for warning in dict.fromkeys(evening.warnings):
            print(say(Words("WARNING: {warning}", warning=warning)), file=sys.stderr)


def show_alone(opening: Outcome, language: Language, *, ascii_only: bool) -> None:
    """Show a lesson, a replay or a review until it is closed. A signal raises KeyboardInterrupt."""

    async def show() -> None:
        scope = trio.CancelScope()

        def hear(event: Event) -> None:
            client.tell_layers(event, perf_counter())
            with suppress(TerminalClosed):  # `run` notices too
                terminal.draw()

        def submit(command: Command) -> None:
            assert isinstance(command, ReviewCommand)
            reviewer.submit(command)

        reviewer, client = Reviewer(hear), Client(language, Input.KEYS, submit, scope.cancel)
        terminal = Terminal(SceneScreen(client), ascii_only=ascii_only)
        async with stopping_on_signal(scope.cancel), trio.open_nursery() as nursery:
            await nursery.start(reviewer.run)
            client.do(Action("open", "", opening), perf_counter())
            with suppress(TerminalClosed), terminal.taken_over(), scope:
                await terminal.run()
            nursery.cancel_scope.cancel()

    run(show)
