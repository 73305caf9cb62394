"""How far a run has come, and how long it has to go."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from time import monotonic

from p2pcards.base.words import Words
from p2pcards.client.language import Language

_LINE_S = 60.0


class _Pace:
    """By the whole run so far: games come in bursts, and some groups are far slower than others."""

    def __init__(self, done: int, games: int) -> None:
        self.done = self._done_before = done
        self._games = games
        self._began = monotonic()

    def advance(self) -> None:
        self.done += 1

    def words(self) -> Words:
        done, games = f"{self.done:,}", f"{self._games:,}"
        if self.done == self._done_before:
            return Words("{done} of {games} games", done=done, games=games)
        game_s = (monotonic() - self._began) / (self.done - self._done_before)
        left = timedelta(seconds=round(min(game_s * (self._games - self.done), 1e12)))
        return Words("{done} of {games} games, {left} left", done=done, games=games, left=left)


@contextmanager
def progress(done: int, games: int, language: Language) -> Iterator[Callable[[], None]]:
    """Gives what to call after each game. A terminal gets a bar, and a log a line a minute."""
    pace = _Pace(done, games)
    if sys.stderr.isatty():
        from rich.console import Console
        from rich.live import Live
        from rich.progress_bar import ProgressBar
        from rich.table import Table

        def bar() -> Table:
            row = Table.grid(padding=(0, 1))
            row.add_row(ProgressBar(games, pace.done, width=30), language.say(pace.words()))
            return row

        console = Console(stderr=True, soft_wrap=True)
        with Live(console=console, get_renderable=bar, transient=True):
            yield pace.advance
        return
    told_at = monotonic()

    def advance() -> None:
        nonlocal told_at
        pace.advance()
        if monotonic() - told_at >= _LINE_S:
            told_at = monotonic()
            print(language.say(pace.words()), file=sys.stderr)

    yield advance
