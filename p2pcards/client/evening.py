"""What a player knows of their table, gathered from its events."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from p2pcards.base.words import Words
from p2pcards.client.catalog import STORIES
from p2pcards.client.game_story import GameStory, Spelling
from p2pcards.client.naming import card_sign, listed, place_named, sentences
from p2pcards.table.core import events
from p2pcards_protocol.lobby import Member

Kind = Literal["routine", "move", "verdict", "refusal", "news", "warning"]

_LINES_KEPT = 500
_WARNINGS_KEPT = 20


class Line(NamedTuple):
    kind: Kind
    words: Words


@dataclass(slots=True)
class Round:
    """One game of the evening."""

    start: events.GameStarted
    story: GameStory
    turn: events.TurnShown | None = None
    race: events.RaceJudged | None = None
    last_take: tuple[int, Words] | None = None
    """The last move that took the pile: its `seq`, and how it was told."""
    paused: events.Paused | None = None
    away: frozenset[int] = frozenset()
    stood_in: frozenset[int] = frozenset()
    end: events.GameEnded | None = None
    log: deque[Line] = field(default_factory=lambda: deque(maxlen=_LINES_KEPT))

    def show(self, turn: events.TurnShown) -> list[Line]:
        before, self.turn = self.turn, turn
        if turn.last is None or (before and before.seq == turn.seq):
            return []
        if turn.last["do"] == "stop":
            return [Line("move", Words("The table stopped the game, so places go by cards."))]
        seen = before.view if before and before.seq == turn.seq - 1 else None
        kind: Kind = "routine" if self.story.routine(turn.last) else "move"
        lines = [Line(kind, words) for words in self.story.tell(turn.last, turn.view, seen)]
        if "took" in turn.last:
            self.last_take = turn.seq, lines[0].words
        if self.race and self.race.seq == turn.seq:  # it came first, but reads better after
            lines.insert(1, Line("verdict", self.verdict(self.race)))
        return lines

    def practice_call(self) -> Words | None:
        if self.start.options.practice and self.turn and self.turn.contested:
            return Words("Double or sandwich: tap now!")
        return None

    def needs_telling(self, refusal: events.MoveRefused) -> bool:
        """Of late moves only a tap leaves its player wondering, and not if the verdict has it."""
        race = self.race
        judged = (
            race and race.seq > refusal.seq and any(t.player == refusal.seat for t in race.taps)
        )
        return not refusal.late or (refusal.move.get("do") == "tap" and not judged)

    def standings(self) -> list[tuple[int, int]]:
        """Each place and its player, best first."""
        places = self.end.places if self.end else ()
        return sorted((place, player) for player, place in enumerate(places) if place)

    def outcome(self) -> Words:
        winners = [self.story.subject(player) for place, player in self.standings() if place == 1]
        if len(winners) == 1:
            return Words("{who} won!", who=winners[0])
        return Words("{who} shared first place.", who=listed(winners))

    def result(self) -> Words:
        places = (
            Words("{place} {name}", place=place_named(place), name=self.story.names[player])
            for place, player in self.standings()
        )
        return sentences(self.outcome(), Words("Places: {places}.", places=listed(places)))

    def verdict(self, race: events.RaceJudged) -> Words:
        times = (
            Words("{name} {ms} ms", name=self.story.names[tap.player], ms=round(tap.ms))
            for tap in race.taps
        )
        if race.too_close:
            return Words("Closer than can be measured! Taps: {times}.", times=listed(times))
        return Words("Taps: {times}.", times=listed(times))


class Evening:
    def __init__(self, spell: Spelling = card_sign) -> None:
        self._spell = spell
        self.listening: events.Listening | None = None
        self.other_tables: tuple[str, ...] = ()
        self.host: str | None = None
        self.lobby: events.LobbyShown | None = None
        self.playing: Round | None = None
        self.finished: Round | None = None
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
    def opener_only(self) -> Words | None:
        """Why this player may not change the table, unless they may."""
        shown = self.lobby
        if shown is None or shown.you == shown.opener:
            return None
        name = next((one.name for one in shown.lobby.members if one.key == shown.opener), "?")
        return Words("Only {name}, who opened the table, can change that.", name=name)

    def why_not_remove(self, name: str) -> Words | None:
        """Anyone may remove a bot, and the opener a person."""
        shown = self.lobby
        if shown is None or any(seat.level and seat.name == name for seat in shown.seats):
            return None
        if self.me and self.me.name == name:
            return Words("To leave the table yourself, use q.")
        if all(member.name != name for member in shown.lobby.members):
            return Words("Nobody here is called {name}.", name=name)
        return self.opener_only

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
            case events.Listening():
                self.listening = event
                self.lobby = self.host = self.finished = None
            case events.OtherTables(names):
                self.other_tables = names
            case events.HostSettled(name, is_you):
                if self.host not in (None, name) and self.playing:
                    who = Words("You") if is_you else name
                    yield Line("news", Words("{who} took over as host.", who=who))
                self.host = name
            case events.LobbyShown(game=game):
                self.lobby = event if game in STORIES else None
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
        story = STORIES[start.game](names, start.rules, start.you, self._spell)
        self.playing = Round(start, story)
        if self.finished:  # the next deal may come before anyone has read the result
            last = Words("Last game: {outcome}", outcome=self.finished.outcome())
            self.playing.log.append(Line("news", last))
        self.finished = None
        yield Line(
            "routine", Words("{game} begins: {names}.", game=story.title, names=listed(names))
        )

    def _hear_game(self, game: Round, event: events.Event) -> Iterable[Line]:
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


def _seat_changes(game: Round, now: events.SeatsChanged) -> Iterator[Words]:
    story = game.story
    for player in sorted(now.stood_in - game.stood_in):
        yield Words("A bot is playing for {whom}.", whom=story.whom(player))
    for player in sorted(now.away - now.stood_in - game.away):
        yield Words("{who} dropped out of reach.", who=story.subject(player))
    for player in sorted((game.away | game.stood_in) - now.away - now.stood_in):
        yield Words("{who} came back.", who=story.subject(player))
