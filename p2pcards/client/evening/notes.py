"""The lines that show for a while, beside whatever else is on the screen."""

from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from p2pcards.base.words import Words
from p2pcards.client.game.so_far import Kind

_HINT_S, _NEWS_S = 4.0, 15.0


class Note(NamedTuple):
    kind: Kind
    words: Words
    until: float
    advice: str | None = None
    """The id of an action that answers it."""


class NoteBoard:
    def __init__(self) -> None:
        self._news: deque[Note] = deque(maxlen=3)
        self._hint: Note | None = None

    def post(self, kind: Kind, words: Words, now: float) -> None:
        self._news.append(Note(kind, words, now + _NEWS_S))

    def hint(self, words: Words | None, now: float) -> None:
        """There is one at a time."""
        self._hint = Note("refusal", words, now + _HINT_S) if words else None

    def withdraw(self, words: Words | None) -> None:
        for note in [note for note in self._news if note.words == words]:
            self._news.remove(note)

    def clear_news(self) -> None:
        self._news.clear()

    def showing(self, now: float, standing: Iterable[Note]) -> list[Note]:
        """The news, then the notes that stand for as long as they are true, then the hint."""
        hints = [self._hint] if self._hint and self._hint.until > now else []
        return [*(note for note in self._news if note.until > now), *standing, *hints]
