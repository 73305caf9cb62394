"""What a player knows of their table, gathered from its events."""

from collections import deque
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.catalog import presentation_of, rulebook_of
from p2pcards.client.evening.announcements import lobby_changes, member_with
from p2pcards.client.evening.attendance import attendance_news, seat_news
from p2pcards.client.evening.finale import tell_awards
from p2pcards.client.evening.league import KnownLeague, LeagueTable
from p2pcards.client.game.rulebook import Rulebook
from p2pcards.client.game.so_far import GameSoFar, Line
from p2pcards.client.naming import Spelling, in_signs, listed
from p2pcards.games.catalog import DEFAULT_GAME, GAMES
from p2pcards.table.core import events
from p2pcards.table.deal.terms import evening_id
from p2pcards.table.lobby.scores import with_result
from p2pcards_protocol.lobby import Member, Score

_WARNINGS_KEPT = 20


class Evening:
    def __init__(self, spelling: Spelling = in_signs, *, watching: bool = False) -> None:
        self._spelling = spelling
        self.is_watching = watching
        """By choice. One who is dealt out is listed as a watcher too, but may still get ready."""
        self.turned_away: events.TurnedAway | None = None
        self.scores: tuple[Score, ...] = ()
        self.winner: Score | None = None
        """Of the evening, until the next game starts a new one."""
        self._awards_given: events.AwardsGiven | None = None
        self._league = KnownLeague()
        self._id: bytes | None = None
        """Of the evening whose score is on show."""
        self.listening: events.Listening | None = None
        self.network_trouble: Words | None = None
        self.other_tables: tuple[events.OtherTable, ...] = ()
        self.invitation: events.Invitation | None = None
        """Set while browsers are served."""
        self.host: str | None = None
        self.lobby: events.LobbyShown | None = None
        self.playing: GameSoFar | None = None
        self.finished: GameSoFar | None = None
        """The game that has just ended, until the next begins."""
        self.last_game: GameSoFar | None = None
        """The game being played, or else the last one, even if it was called off."""
        self._expected: set[bytes] = set()
        self.warnings: deque[Words] = deque(maxlen=_WARNINGS_KEPT)

    @property
    def me(self) -> Member | None:
        return member_with(self.lobby, self.lobby.you) if self.lobby else None

    @property
    def may_get_ready(self) -> bool:
        me = self.me
        if me is None or self.is_watching or self.playing:
            return False
        return me.role != "bot" and not me.ready

    @property
    def is_last_to_get_ready(self) -> bool:
        """Say whether other people are seated and ready, and only this player is not."""
        if not (self.lobby and self.may_get_ready):
            return False
        seated = {seat.key for seat in self.lobby.seats} - {self.lobby.you}
        others = [one for one in self.lobby.lobby.members if one.key in seated]
        return bool(others) and all(one.ready or one.away for one in others)

    @property
    def game_name(self) -> str:
        """Name the game being played, or else the one to come."""
        if self.playing:
            return self.playing.start.game
        return self.lobby.game if self.lobby else DEFAULT_GAME

    @property
    def rulebook(self) -> Rulebook:
        """Give that game's rulebook, under the rules in force."""
        if self.playing:
            return self.playing.rulebook
        return rulebook_of(self.game_name, self.lobby.rules if self.lobby else None)

    @property
    def awards(self) -> tuple[events.Award, ...]:
        """List those of the evening that has just been won, once they are known."""
        given = self._awards_given
        return given.awards if self.winner and given and given.evening == self._id else ()

    def league_table(self) -> LeagueTable | None:
        """Describe the league's rows for those who are here, if any of them has one."""
        names, you = [], self.me.name if self.me else None
        if game := self.playing or (None if self.lobby else self.finished):
            names = [*game.words.names]
            you = None if game.start.you is None else names[game.start.you]
        elif self.lobby:
            names = [member.name for member in self.lobby.lobby.members]
            names += [seat.name for seat in self.lobby.seats]
        return self._league.table(names, you, self._id.hex() if self._id else None)

    def hear(self, event: events.Event) -> list[Line]:
        """Take an event in. Return what it tells the player."""
        if isinstance(event, events.TurnShown | events.MoveRefused) and event.bot is not None:
            return []
        self._follow_place(event)
        lines = list(self._hear_table(event))
        if (game := self.playing) is not None:
            lines += self._hear_game(game, event)
            game.add_to_log(lines, event.seq if isinstance(event, events.RaceJudged) else None)
        if isinstance(event, events.GameEnded | events.GameCalledOff | events.LobbyShown):
            self.playing = None
        self.warnings.extend(words for kind, words in lines if kind == "warning")
        return lines

    def _follow_place(self, event: events.Event) -> None:
        match event:
            case events.Listening(is_renewal=True):
                self.listening = event
            case events.Listening() | events.TurnedAway():
                self.listening = event if isinstance(event, events.Listening) else None
                self.turned_away = event if isinstance(event, events.TurnedAway) else None
                self.lobby = self.host = self.playing = self.finished = self.last_game = None
                self.other_tables, self.network_trouble = (), None
            case events.NetworkTrouble(why):
                self.network_trouble = why
            case events.ServingChanged(invitation):
                self.invitation = invitation
            case events.OtherTables(tables):
                self.other_tables = tables

    def _hear_table(self, event: events.Event) -> Iterator[Line]:
        match event:
            case events.HostSettled(name, is_you):
                if self.host not in (None, name) and self.playing:
                    who = Words("You") if is_you else name
                    yield Line("news", Words("{who} took over as host.", who=who))
                self.host = name
            case events.LobbyShown():
                yield from self._see_lobby(event)
            case events.EveningWon(winner, evening, scores):
                self.winner, self._id, self.scores = winner, evening, scores or self.scores
                yield Line("routine", won_the_evening(winner))
            case events.AwardsGiven():
                self._awards_given = event
                yield from (Line("routine", words) for words in tell_awards(self.awards))
            case events.LeagueShown(standings):
                self._league = KnownLeague(standings)
            case events.GameStarted():
                yield from self._begin(event)
            case events.GameCalledOff(why):
                yield Line("news", why)
            case events.Notice(words, warning):
                yield Line("warning" if warning else "news", words)
            case events.GameEnded(mismatch=Words() as why):
                yield Line("warning", Words("This game does not check out! {why}", why=why))

    def _see_lobby(self, shown: events.LobbyShown) -> Iterator[Line]:
        before, self.lobby = self.lobby, shown if shown.game in GAMES else None
        self.scores, self.winner = shown.lobby.scores, shown.winner
        if evening := shown.lobby.evening:
            is_won = shown.winner is not None and evening.number > 0
            self._id = evening_id(replace(evening, number=evening.number - is_won))
        if self.lobby is None:
            newer = Words(
                "This table plays {game}, which is new. Upgrade p2pcards.", game=shown.game
            )
            yield Line("warning", newer)
        elif before:
            yield from (
                Line("news", words) for words in lobby_changes(before, shown, self._expected)
            )
        self._expected -= {member.key for member in shown.lobby.members}

    def _begin(self, start: events.GameStarted) -> Iterator[Line]:
        names = [seat.name for seat in start.seats]
        self._expected = (
            {member.key for member in self.lobby.lobby.members} if self.lobby else set()
        )
        self._expected |= {seat.key for seat in start.seats if seat.key}
        rulebook, presentation = rulebook_of(start.game, start.rules), presentation_of(start.game)
        words = presentation.words(names, start.rules, start.you, self._spelling)
        self.playing = self.last_game = GameSoFar(start, rulebook, words, presentation.facts)
        if self.finished:  # the next deal may come before anyone has read the result
            last = Words("Last game: {outcome}", outcome=self.finished.outcome())
            self.playing.add_to_log([Line("news", last)])
        self.finished, self.winner, self.scores = None, None, start.scores
        self._id = start.evening
        yield Line(
            "routine", Words("{game} begins: {names}.", game=rulebook.title, names=listed(names))
        )
        if start.loser is not None:
            who = self.playing.words.subject(start.loser)
            yield Line("news", Words("{who} came last in the game before.", who=who))

    def _hear_game(self, game: GameSoFar, event: events.Event) -> Iterable[Line]:
        match event:
            case events.TurnShown():
                return game.show(event)
            case events.MoveMade():
                game.note_move(event)
            case events.MovesMissed():
                game.fill_in(event)
            case events.RaceJudged():
                return game.judge(event)
            case events.AttendanceChanged():
                lines = list(attendance_news(game, event))
                game.attendance = event
                return lines
            case events.MoveRefused(why=why) if game.needs_telling(event):
                return [Line("refusal", why)]
            case events.SeatsChanged():
                lines = [Line("news", words) for words in seat_news(game, event)]
                game.away, game.stood_in = event.away, event.stood_in
                return lines
            case events.Paused(why) | events.Resumed(why):
                game.paused = event if isinstance(event, events.Paused) else None
                return [Line("routine" if game.paused else "news", why)]
            case events.GameEnded():
                game.end, self.finished = event, game
                if not event.mismatch:
                    finder = presentation_of(game.start.game).moments(game.words)
                    game.ending = finder.ending(event.record, game.outcome(), game.loser)
                self.scores = with_result(game.start.scores, game.start.seats, event.places)
                return [Line("routine", game.result())]
        return ()


def won_the_evening(winner: Score) -> Words:
    return Words(
        "{name} won the evening! Points: {points}.", name=winner.name, points=winner.points
    )
