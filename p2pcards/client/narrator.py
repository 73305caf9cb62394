"""A table told line by line."""

from collections.abc import Iterable, Iterator

from p2pcards.base.words import Words
from p2pcards.client.evening import Evening
from p2pcards.client.language import needs_ascii, say
from p2pcards.client.naming import card_letters, card_sign, card_spoken, listed, sentences
from p2pcards.client.options import LEVELS, dials
from p2pcards.table.core import events


class Narrator:
    def __init__(self, ascii_only: bool, *, spoken: bool = False) -> None:
        """`spoken` names cards in full, since a screen reader may pass over a suit's sign."""
        signs = card_letters if ascii_only or needs_ascii() else card_sign
        self.evening = Evening(card_spoken if spoken else signs)
        self._lobby_told: list[Words] = []

    def lines(self, event: events.Event) -> Iterable[str]:
        """Give it every event, in order."""
        told = [
            Words("WARNING: {warning}", warning=words) if kind == "warning" else words
            for kind, words in self.evening.hear(event)
        ]
        return [say(words) for words in (*told, *self._surroundings(event))]

    def _surroundings(self, event: events.Event) -> Iterator[Words]:
        """What a screen would show and need not say."""
        match event:
            case events.Listening(table, _, addresses):
                yield sentences(Words("At table {table}.", table=table), way_in(addresses))
            case events.OtherTables(names) if names:
                yield Words("Other tables: {names}.", names=listed(names))
            case events.LobbyShown() if self.evening.lobby:
                now = list(describe_lobby(event))
                yield from (words for words in now if words not in self._lobby_told)
                self._lobby_told = now
            case events.GameEnded() | events.GameCalledOff():
                self._lobby_told = self._lobby_told[:1]


def way_in(addresses: tuple[str, ...]) -> Words | None:
    if not addresses:
        return None
    return Words(
        "If friends cannot find you: p2pcards play --connect {address}", address=addresses[0]
    )


def describe_lobby(shown: events.LobbyShown) -> Iterator[Words]:
    settings = (
        Words("{name}: {value}", name=dial.label.name, value=dial.value) for dial in dials(shown)
    )
    yield Words("{list}.", list=listed(settings))
    yield Words("Here: {names}.", names=listed(_those_here(shown)))
    if scores := sorted(shown.lobby.scores, key=lambda score: -score.points):
        points = (Words("{name} {points}", name=one.name, points=one.points) for one in scores)
        yield Words("Points so far: {points}.", points=listed(points))
    yield shown.waiting


def _those_here(shown: events.LobbyShown) -> Iterator[Words | str]:
    for member in shown.lobby.members:
        marks = [
            Words("you") if member.key == shown.you else None,
            Words("host") if member.key == shown.lobby.host else None,
            Words("watching") if member.role == "watcher" else None,
            Words("ready") if member.ready and member.role == "person" else None,
        ]
        said = listed(filter(None, marks))
        yield Words("{name} ({marks})", name=member.name, marks=said) if said else member.name
    for seat in shown.seats:
        if seat.level:
            yield Words("{name} ({marks})", name=seat.name, marks=LEVELS[seat.level])
