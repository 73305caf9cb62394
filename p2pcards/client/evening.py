"""What a player knows of their table, gathered from its events."""

from collections import deque
from collections.abc import Iterable, Iterator

from p2pcards.base.words import Words
from p2pcards.client.catalog import presentation_of
from p2pcards.client.game_so_far import GameSoFar, Line
from p2pcards.client.naming import Spelling, in_signs, listed
from p2pcards.games.catalog import DEFAULT_GAME, GAMES
from p2pcards.table.core import events
from p2pcards_protocol.lobby import Member

_WARNINGS_KEPT = 20


class Evening:
    def __init__(self, spelling: Spelling = in_signs) -> None:
        self._spelling = spelling
        self.listening: events.Listening | None = None
        self.other_tables: tuple[str, ...] = ()
        self.host: str | None = None
        self.lobby: events.LobbyShown | None = None
        self.playing: GameSoFar | None = None
        self.finished: GameSoFar | None = None
        """The game that has just ended, until the next begins."""
        self.warnings: deque[Words] = deque(maxlen=_WARNINGS_KEPT)

    @property
    def me(self) -> Member | None:
        if self.lobby is None:
            return None
        return next((one for one in self.lobby.lobby.members if one.key == self.lobby.you), None)

    @property
    def may_get_ready(self) -> bool:
        me = self.me
        return not self.playing and me is not None and me.role == "person" and not me.ready

    @property
    def game_name(self) -> str:
        """The game being played, or else the one to come."""
        if self.playing:
            return self.playing.start.game
        return self.lobby.game if self.lobby else DEFAULT_GAME

    def hear(self, event: events.Event) -> list[Line]:
        """Take an event in. Returns what it tells the player."""
        if isinstance(event, events.TurnShown | events.MoveRefused) and event.bot is not None:
            return []
        lines = list(self._hear_table(event))
        if (game := self.playing) is not None:
            lines += self._hear_game(game, event)
            game.log.extend(line for line in lines if line.kind not in ("routine", "refusal"))
        if isinstance(event, events.GameEnded | events.GameCalledOff | events.LobbyShown):
            self.playing = None
        self.warnings.extend(words for kind, words in lines if kind == "warning")
        return lines

    def _hear_table(self, event: events.Event) -> Iterator[Line]:
        match event:
            case events.Listening(is_renewal=True):
                self.listening = event
            case events.Listening():
                self.listening = event
                self.lobby = self.host = self.finished = None
            case events.OtherTables(tables):
                self.other_tables = tuple(table.name for table in tables)
            case events.HostSettled(name, is_you):
                if self.host not in (None, name) and self.playing:
                    who = Words("You") if is_you else name
                    yield Line("news", Words("{who} took over as host.", who=who))
                self.host = name
            case events.LobbyShown(game=game):
                self.lobby = event if game in GAMES else None
                if self.lobby is None:
                    newer = Words(
                        "This table plays {game}, which is new. Upgrade p2pcards.", game=game
                    )
                    yield Line("warning", newer)
            case events.GameStarted():
                yield from self._begin(event)
            case events.GameCalledOff(why):
                yield Line("news", why)
            case events.Notice(words, warning):
                yield Line("warning" if warning else "news", words)
            case events.GameEnded(mismatch=Words() as why):
                yield Line("warning", Words("This game does not check out! {why}", why=why))

    def _begin(self, start: events.GameStarted) -> Iterator[Line]:
        names = [seat.name for seat in start.seats]
        rulebook, words, _ = presentation_of(start.game)
        self.playing = GameSoFar(
            start, rulebook, words(names, start.rules, start.you, self._spelling)
        )
        if self.finished:  # the next deal may come before anyone has read the result
            last = Words("Last game: {outcome}", outcome=self.finished.outcome())
            self.playing.log.append(Line("news", last))
        self.finished = None
        yield Line(
            "routine", Words("{game} begins: {names}.", game=rulebook.title, names=listed(names))
        )

    def _hear_game(self, game: GameSoFar, event: events.Event) -> Iterable[Line]:
        match event:
            case events.TurnShown():
                return game.show(event)
            case events.RaceJudged():
                if game.race is None or event.seq >= game.race.seq:
                    game.race = event
                if game.turn and game.turn.seq >= event.seq:
                    return [Line("verdict", game.verdict(event))]
            case events.MoveRefused(why=why) if game.needs_telling(event):
                return [Line("refusal", why)]
            case events.SeatsChanged():
                lines = [Line("news", words) for words in _seat_changes(game, event)]
                game.away, game.stood_in = event.away, event.stood_in
                return lines
            case events.Paused(why) | events.Resumed(why):
                game.paused = event if isinstance(event, events.Paused) else None
                return [Line("routine" if game.paused else "news", why)]
            case events.GameEnded():
                game.end, self.finished = event, game
                return [Line("routine", game.result())]
        return ()


def _seat_changes(game: GameSoFar, now: events.SeatsChanged) -> Iterator[Words]:
    words = game.words
    for player in sorted(now.stood_in - game.stood_in):
        yield Words("A bot is playing for {whom}.", whom=words.whom(player))
    for player in sorted(now.away - now.stood_in - game.away):
        yield Words("{who} dropped out of reach.", who=words.subject(player))
    for player in sorted((game.away | game.stood_in) - now.away - now.stood_in):
        yield Words("{who} came back.", who=words.subject(player))
