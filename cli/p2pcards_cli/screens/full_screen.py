"""The frontend that fills the terminal."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from time import perf_counter

from p2pcards.base.words import Words
from p2pcards.client.evening.scores import tell_standings
from p2pcards.client.language import Language
from p2pcards.client.table_client import TableClient
from p2pcards.peer.commands import Submit
from p2pcards.table.core.events import Event
from p2pcards_cli.console import printable_languages
from p2pcards_cli.screens.table import TablePage
from p2pcards_cli.screens.terminal import Terminal, TerminalClosed


class FullScreen:
    def __init__(
        self,
        submit: Submit,
        language: Language,
        *,
        watching: bool,
        ascii_only: bool,
        bell: bool,
        is_newcomer: bool = False,
    ) -> None:
        self._client = TableClient(
            submit, language, watching=watching, bell=bell, languages=printable_languages()
        )
        self._page = TablePage(self._client, is_newcomer=is_newcomer)
        self._terminal = Terminal(self._page, ascii_only=ascii_only)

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
            self._page.hear(event, perf_counter())
        with suppress(TerminalClosed):
            self._terminal.draw(bell=self._client.take_bell())

    async def take_input(self) -> None:
        with suppress(TerminalClosed):
            await self._terminal.run()

    def _leave_behind(self) -> None:
        """What is still worth reading once the full screen is gone."""
        evening, say = self._client.evening, self._client.language.say
        if evening.finished:
            print(say(evening.finished.result()), flush=True)
        for line in tell_standings(evening):
            print(say(line), flush=True)
        for warning in dict.fromkeys(evening.warnings):
            print(say(Words("WARNING: {warning}", warning=warning)), file=sys.stderr)
