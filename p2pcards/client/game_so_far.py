"""What a player knows of one game."""

from collections import deque
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from p2pcards.base.words import Text, Words
from p2pcards.client.game_words import GameWords
from p2pcards.client.naming import listed, place_named, sentences
from p2pcards.client.rulebook import Rulebook
from p2pcards.table.core import events

Kind = Literal["routine", "move", "verdict", "refusal", "news", "warning"]

_LINES_KEPT = 500


class Line(NamedTuple):
    kind: Kind
    words: Words


@dataclass(slots=True)
class GameSoFar:
    start: events.GameStarted
    rulebook: Rulebook
    words: GameWords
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
        """Move on to this turn. Returns what its last move tells the player."""
        before, self.turn = self.turn, turn
        if turn.last is None or (before and before.seq == turn.seq):
            return []
        if turn.last["do"] == "stop":
            return [Line("move", Words("The table stopped the game, so places go by cards."))]
        seen = before.view if before and before.seq == turn.seq - 1 else None
        kind: Kind = "routine" if self.words.routine(turn.last) else "move"
        lines = [Line(kind, words) for words in self.words.tell(turn.last, turn.view, seen)]
        if self.words.takes_pile(turn.last):
            self.last_take = turn.seq, lines[0].words
        if self.race and self.race.seq == turn.seq:  # it came first, but reads better after
            lines.insert(1, Line("verdict", self.verdict(self.race)))
        return lines

    def seat_name(self, player: int) -> Text:
        """A mark goes first, since a long name is cut short."""
        name = self.words.subject(player)
        if player in self.stood_in:
            return Words("bot for {name}", name=self.words.whom(player))
        return Words("away: {name}", name=name) if player in self.away else name

    def situation(self, turn: events.TurnShown) -> Words:
        """What the table waits for, or how it ended."""
        if turn.view["over"]:
            return self.outcome() if self.end else Words("The game is over.")
        if (due := turn.view["turn"]) in self.away - self.stood_in:
            name = self.words.names[due]
            return Words("Waiting for {name} to come back, or for a bot to step in.", name=name)
        return self.words.situation(turn.view)

    def practice_call(self) -> Words | None:
        if self.start.options.practice and self.turn and self.turn.contested:
            return self.words.practice_call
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
        winners = [self.words.subject(player) for place, player in self.standings() if place == 1]
        if len(winners) == 1:
            return Words("{who} won!", who=winners[0])
        return Words("{who} shared first place.", who=listed(winners))

    def result(self) -> Words:
        places = (
            Words("{place} {name}", place=place_named(place), name=self.words.names[player])
            for place, player in self.standings()
        )
        return sentences(self.outcome(), Words("Places: {places}.", places=listed(places)))

    def verdict(self, race: events.RaceJudged) -> Words:
        times = (
            Words("{name} {ms} ms", name=self.words.names[tap.player], ms=round(tap.ms))
            for tap in race.taps
        )
        if race.too_close:
            return Words("Closer than can be measured! Taps: {times}.", times=listed(times))
        return Words("Taps: {times}.", times=listed(times))
