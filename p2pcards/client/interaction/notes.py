"""Keeps the news and the hints that show for a while."""

from collections import deque
from collections.abc import Iterable

from p2pcards.base.words import Words
from p2pcards.client.interaction.scene import Note

_HINT_S, _NEWS_S = 4.0, 15.0


class NoteBoard:
    def __init__(self) -> None:
        self._news: deque[tuple[Note, float]] = deque(maxlen=3)
        self._hint: list[tuple[Note, float]] = []

    def post(self, note: Note, now: float) -> None:
        self._news.append((note, now + _NEWS_S))

    def hint(self, words: Words | None, now: float) -> None:
        """Show this hint in place of the last one."""
        self._hint = [(Note("hint", words), now + _HINT_S)] if words else []

    def withdraw(self, words: Words | None) -> None:
        """Take down any news or hint that says this."""
        self._hint = [posted for posted in self._hint if posted[0].words != words]
        for posted in [posted for posted in self._news if posted[0].words == words]:
            self._news.remove(posted)

    def clear_news(self) -> None:
        self._news.clear()

    def news(self, now: float) -> list[Note]:
        return _live(self._news, now)

    def hints(self, now: float) -> list[Note]:
        return _live(self._hint, now)

    def next_change(self, now: float) -> float | None:
        ends = (until for _, until in (*self._news, *self._hint) if until > now)
        return min(ends, default=None)


def _live(posted: Iterable[tuple[Note, float]], now: float) -> list[Note]:
    return [note for note, until in posted if until > now]
