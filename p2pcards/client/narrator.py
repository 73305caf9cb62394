"""A table told line by line."""

from collections.abc import Iterable, Iterator

from p2pcards.base.words import Text, Words
from p2pcards.client.evening import Evening
from p2pcards.client.game_so_far import Line
from p2pcards.client.lobby import way_in
from p2pcards.client.naming import listed, sentences
from p2pcards.client.options import LEVELS, option_rows
from p2pcards.table.core import events


class Narrator:
    def __init__(self, evening: Evening) -> None:
        self.evening = evening
        self._lobby_told: list[Words] = []

    def hear(self, event: events.Event) -> list[Words]:
        """Pass the event to the evening, and tell it."""
        return self.tell(event, self.evening.hear(event))

    def tell(self, event: events.Event, heard: Iterable[Line]) -> list[Words]:
        """Give it every event, in order, with the lines that the evening made of it."""
        told = [
            Words("WARNING: {warning}", warning=words) if kind == "warning" else words
            for kind, words in heard
        ]
        return [*told, *self._surroundings(event)]

    def _surroundings(self, event: events.Event) -> Iterator[Words]:
        """What a screen would show and need not say."""
        match event:
            case events.Listening(table, _, addresses):
                yield sentences(Words("At table {table}.", table=table), way_in(addresses))
            case events.OtherTables(tables) if tables:
                yield Words("Other tables: {names}.", names=listed(t.name for t in tables))
            case events.LobbyShown() if self.evening.lobby:
                now = list(tell_lobby(event))
                yield from (words for words in now if words not in self._lobby_told)
                self._lobby_told = now
            case events.GameEnded() | events.GameCalledOff():
                self._lobby_told = self._lobby_told[:1]


def tell_lobby(shown: events.LobbyShown) -> Iterator[Words]:
    settings = (
        Words("{name}: {value}", name=row.label.name, value=row.value) for row in option_rows(shown)
    )
    yield Words("{list}.", list=listed(settings))
    yield Words("Here: {names}.", names=listed(_those_here(shown)))
    if scores := sorted(shown.lobby.scores, key=lambda score: -score.points):
        points = (Words("{name} {points}", name=one.name, points=one.points) for one in scores)
        yield Words("Points so far: {points}.", points=listed(points))
    yield shown.waiting


def _those_here(shown: events.LobbyShown) -> Iterator[Text]:
    for member in shown.lobby.members:
        marks = [
            Words("you") if member.key == shown.you else None,
            Words("host") if member.key == shown.lobby.host else None,
            Words("watching") if member.role == "watcher" else None,
            Words("ready") if member.ready and member.role == "person" else None,
        ]
        marked = Words("{name} ({marks})", name=member.name, marks=listed(filter(None, marks)))
        yield marked if any(marks) else member.name
    for seat in shown.seats:
        if seat.level:
            yield Words("{name} ({marks})", name=seat.name, marks=LEVELS[seat.level])
