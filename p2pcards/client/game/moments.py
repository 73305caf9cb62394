"""Picks out a game's big moments, and says which one is to be drawn when.

They are only drawing. None delays a race, and a table with no pace has none.
"""

import math
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.game.words import GameWords, NamedCards
from p2pcards.client.naming import sentences
from p2pcards.games.game import Json
from p2pcards.games.records import Record
from p2pcards.games.table_notes import is_time_up
from p2pcards.table.core.events import RaceJudged, TurnShown

TURNING_S = 1.3
SHOWN_S = 2.0
ENDING_S = 2.5
_TURNED_S = 1.0
"""How long a card that was turned slowly shows, before another moment may take its place."""


class Moment(Struct, frozen=True):
    """Something that a room would shout about."""

    kind: Literal["burned", "pickup", "jump", "race", "comeback", "turning", "turned", "ending"]
    player: int | None
    shout: Words
    words: Words
    cards: Sequence[str | None] = ()
    """Those that made it. None is one that is still face down."""
    left: Sequence[NamedCards] = ()
    """At the ending: what the others were left with."""
    since: float = 0.0
    """When it was first to be drawn."""


class MomentFinder:
    """Finds the moments of one game. As it stands it knows only races and the ending."""

    def __init__(self, words: GameWords) -> None:
        self.words = words

    def in_move(self, last: Json, view: Json, before: Json) -> Moment | None:
        """Find the moment in a move, given the views after and before it."""
        return None

    def suspense(self, last: Json, before: Json) -> Moment | None:
        """Say what to show first, if a move's outcome is worth a wait."""
        return None

    def how_it_ended(self, last: Json, state: Json, before: Json) -> tuple[Words, Sequence[str]]:
        """Tell the deciding move, and name its cards. Both states have every card face up."""
        return sentences(*self.words.tell(last, state, before)), ()

    def cards_left(self, state: Json) -> Sequence[NamedCards]:
        return ()

    def in_race(self, race: RaceJudged) -> Moment | None:
        taps = [tap for tap in race.taps if not tap.late]
        if len(taps) < 2:
            return None
        first, second = taps[:2]
        who, whom = self.words.tapper(first), self.words.tapper(second, self.words.whom)
        gap = max(1, round(second.ms - first.ms))
        words = Words("{who} beat {whom} to it by {ms} ms.", who=who, whom=whom, ms=gap)
        if race.too_close:
            words = Words("{who} and {whom}: closer than can be measured.", who=who, whom=whom)
        shout = Words("Photo finish!") if race.too_close or gap <= 10 else Words("Quickest!")
        return Moment("race", first.player, shout, words)

    def ending(self, record: Record, outcome: Words, loser: int | None) -> Moment | None:
        """Describe how a finished game ended."""
        game = record.start()
        moves = record.moves
        for move in moves[:-1]:
            game.apply(move)
        before = game.state()
        for move in moves[-1:]:
            game.apply(move)
        last, state = game.last(), game.state()
        if last is None or not game.over:
            return None
        if last["do"] == "stop":
            words = why_stopped(is_time_up=is_time_up(record))
            return Moment("ending", None, outcome, words, left=self.cards_left(state))
        words, cards = self.how_it_ended(last, state, before)
        if game.places[last["player"]] != 1 and loser is not None:  # the winner is old news
            outcome = Words("{who} came last!", who=self.words.subject(loser))
        return Moment("ending", last["player"], outcome, words, cards, self.cards_left(state))


def why_stopped(*, is_time_up: bool) -> Words:
    if is_time_up:
        return Words("Time is up, so places go by cards.")
    return Words("The table stopped the game, so places go by cards.")


class MomentSchedule:
    """Times the moments of one game."""

    def __init__(self, finder: MomentFinder) -> None:
        self._finder = finder
        self._moments: list[tuple[Moment, float]] = []
        """Each with its end. A later one takes an earlier one's place as it begins."""
        self._turn: TurnShown | None = None
        self._held_turn: TurnShown | None = None
        self._held_until = -math.inf
        self._shown_seq = -1
        """The latest move that has had a moment."""

    def see_turn(self, turn: TurnShown, now: float) -> None:
        before, self._turn = self._turn, turn
        if turn.contested and now < self._held_until:  # a card that can be raced on must show
            self._moments, self._held_until = [], -math.inf
        if not (before and turn.last and turn.seq == before.seq + 1) or turn.last["do"] == "stop":
            return
        may_wait = not turn.contested and now >= self._held_until
        if may_wait and (suspense := self._finder.suspense(turn.last, before.view)):
            self._add(suspense, now, TURNING_S)
            self._held_turn, self._held_until = before, now + TURNING_S
        if moment := self._finder.in_move(turn.last, turn.view, before.view):
            free_at = self._held_until + (0 if moment.kind == "turned" else _TURNED_S)
            self._add(moment, max(now, free_at), SHOWN_S)
            self._shown_seq = max(self._shown_seq, turn.seq)

    def see_race(self, race: RaceJudged, now: float) -> None:
        """Show a race once, unless its move was a moment already."""
        if race.seq > self._shown_seq and (won := self._finder.in_race(race)):
            self._add(won, now, SHOWN_S)
            self._shown_seq = race.seq

    def see_ending(self, ending: Moment, now: float) -> float:
        """Return when the result may take its place."""
        self._shown_seq = self._turn.seq if self._turn else 0
        return self._add(ending, max(now, self._held_until), ENDING_S)

    def _add(self, moment: Moment, since: float, seconds: float) -> float:
        earlier = [each for each in self._moments[-2:] if each[0].since < since]
        self._moments = [*earlier, (replace(moment, since=since), since + seconds)]
        return since + seconds

    def showing(self, now: float) -> Moment | None:
        begun = [(moment, end) for moment, end in self._moments if moment.since <= now]
        return begun[-1][0] if begun and now < begun[-1][1] else None

    def held_turn(self, now: float) -> TurnShown | None:
        """Give the turn to draw in place of the latest, while a card is being turned."""
        return self._held_turn if now < self._held_until else None

    def next_change(self, now: float) -> float | None:
        times = (when for moment, end in self._moments for when in (moment.since, end))
        return min((when for when in times if when > now), default=None)
