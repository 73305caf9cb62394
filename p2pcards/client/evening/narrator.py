"""A table told line by line."""

from collections.abc import Iterable, Iterator

from p2pcards.base.words import Text, Words
from p2pcards.client.evening.announcements import evening_so_far
from p2pcards.client.evening.browsers import tell_invitation
from p2pcards.client.evening.evening import Evening
from p2pcards.client.evening.league import league_in_brief
from p2pcards.client.evening.lobby import describe_opener, marked, marks_of, way_in
from p2pcards.client.evening.other_tables import describe_table, table_named, why_turned_away
from p2pcards.client.game.so_far import Line
from p2pcards.client.naming import listed, sentences
from p2pcards.client.set_up.options import LEVELS, THE_TABLE, option_rows
from p2pcards.client.set_up.summary import changed_rules, rules_name
from p2pcards.table.core import events


class Narrator:
    def __init__(self, evening: Evening) -> None:
        self.evening = evening
        self._lobby_told: list[Words] = []
        self._game_told: str | None = None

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
        """Tell what a screen would show and need not say."""
        match event:
            case events.Listening(table, is_locked=is_locked):
                here = Words("At table {table}.", table=table_named(table, is_locked))
                yield sentences(here, way_in(event))
                if not event.is_renewal:
                    self._lobby_told, self._game_told = [], None
            case events.ServingChanged(invitation):
                yield tell_invitation(invitation)
            case events.TurnedAway():
                yield why_turned_away(event)
            case events.OtherTables(tables) if tables:
                yield Words("Other tables: {names}.", names=listed(map(describe_table, tables)))
            case events.LobbyShown() if self.evening.lobby:
                yield from self._lobby_news(event)
            case events.LeagueShown() if (
                self.evening.lobby and self._lobby_told and not self.evening.playing
            ):
                yield from self._lobby_news(self.evening.lobby)
            case events.GameEnded() | events.GameCalledOff():
                self._lobby_told = []

    def _lobby_news(self, shown: events.LobbyShown) -> Iterator[Words]:
        """Tell who is here and the score. The evening announces other changes."""
        game = str(rules_name(shown.game, shown.lobby.options.rules))
        if game != self._game_told:
            yield _settings(shown)
        if self._game_told is None and (opener := describe_opener(shown)):
            yield opener
        if self._game_told is None and shown.lobby.played:
            yield evening_so_far(shown)
        now = list(_people_and_points(shown))
        if league := self.evening.league_table():
            now.insert(-1, league_in_brief(league))
        yield from (words for words in now if words not in self._lobby_told)
        self._lobby_told, self._game_told = now, game


def tell_lobby(shown: events.LobbyShown) -> Iterator[Words]:
    yield from filter(None, (_settings(shown), describe_opener(shown), *_people_and_points(shown)))


def _settings(shown: events.LobbyShown) -> Words:
    """Tell the game, how it differs from the original, and the table's options."""
    game, *others = option_rows(shown)
    chosen = shown.lobby.options.rules
    name = rules_name(shown.game, chosen) if changed_rules(shown.game, chosen) else game.value
    settings = [Words("{name}: {value}", name=game.label.name, value=name)]
    for row in others:
        if row.is_changed or row.label.group == THE_TABLE:
            settings.append(Words("{name}: {value}", name=row.label.name, value=row.value))
    return Words("{list}.", list=listed(settings))


def _people_and_points(shown: events.LobbyShown) -> Iterator[Words]:
    yield Words("Here: {names}.", names=listed(_those_here(shown)))
    if scores := sorted(shown.lobby.scores, key=lambda score: -score.points):
        points = (Words("{name} {points}", name=one.name, points=one.points) for one in scores)
        yield Words("Points so far: {points}.", points=listed(points))
    yield shown.waiting


def _those_here(shown: events.LobbyShown) -> Iterator[Text]:
    for member in shown.lobby.members:
        marks = [
            *marks_of(shown, member),
            Words("host") if member.key == shown.lobby.host else None,
            Words("away") if member.away else None,
            Words("in a lesson") if member.learning else None,
            Words("watching") if member.role == "watcher" else None,
            Words("ready") if member.ready and member.role == "person" else None,
        ]
        yield marked(member.name, list(filter(None, marks)))
    for seat in shown.seats:
        if seat.level:
            yield marked(seat.name, [LEVELS[seat.level]])
