"""What a player knows of one game."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from p2pcards.base.words import Text, Words
from p2pcards.client.game.moments import Moment, why_stopped
from p2pcards.client.game.rulebook import Rulebook
from p2pcards.client.game.words import GameWords
from p2pcards.client.naming import listed, marked_as_loser, place_named, sentences
from p2pcards.games.game import Json
from p2pcards.table.core import events
from p2pcards.table.lobby.scores import placings

Kind = Literal["routine", "move", "verdict", "refusal", "news", "warning"]

_LINES_KEPT = 20_000
"""Two for each move of the longest game that a table plays by default."""
_MOVES_PER_FACT = 10

FindFacts = Callable[[GameWords, Sequence[Json]], Iterable[Words]]
"""Finds odd facts about a game in its moves so far."""


def no_facts(words: GameWords, moves: Sequence[Json]) -> Iterable[Words]:
    return ()


class Line(NamedTuple):
    kind: Kind
    words: Words


@dataclass(slots=True)
class GameSoFar:
    start: events.GameStarted
    rulebook: Rulebook
    words: GameWords
    find_facts: FindFacts = no_facts
    turn: events.TurnShown | None = None
    race: events.RaceJudged | None = None
    last_take: tuple[int, Words] | None = None
    """The last move that took the pile: its `seq`, and how it was told."""
    paused: events.Paused | None = None
    away: frozenset[int] = frozenset()
    stood_in: frozenset[int] = frozenset()
    end: events.GameEnded | None = None
    ending: Moment | None = None
    early_move_seq: int = -1
    """The turn that this player last answered before the pace let the move be made."""
    attendance: events.AttendanceChanged = field(default_factory=events.AttendanceChanged)
    log: list[Line] = field(default_factory=list)
    moves: dict[int, Json] = field(default_factory=dict)
    """Each with what it did, by its `seq`."""
    out_since: int | None = None
    """The turn since which this player has been out, while the others played on."""
    fact: Words | None = None
    """An odd fact about the game, for a player who is out."""
    _log_seqs: list[int] = field(default_factory=list)
    _untold_races: dict[int, events.RaceJudged] = field(default_factory=dict)
    _stand_in_seqs: set[int] = field(default_factory=set)
    _jump_ms: dict[int, float] = field(default_factory=dict)
    _latest_seq_of: dict[int | None, int] = field(default_factory=dict)

    def note_move(self, made: events.MoveMade) -> None:
        """Note a move. It is told later, with the turn that shows what it did."""
        self._latest_seq_of[made.move.get("player")] = made.seq
        if made.stand_in:
            self._stand_in_seqs.add(made.seq)
        if made.jump_ms is not None:
            self._jump_ms[made.seq] = made.jump_ms

    def add_to_log(self, lines: Iterable[Line], seq: int | None = None) -> None:
        """Log the lines that are worth keeping, after those of move `seq` or else the latest."""
        seq = (self.turn.seq if self.turn else 0) if seq is None else seq
        kept = [line for line in lines if line.kind not in ("routine", "refusal")]
        at = bisect_right(self._log_seqs, seq)
        self.log[at:at], self._log_seqs[at:at] = kept, [seq] * len(kept)
        del self.log[:-_LINES_KEPT], self._log_seqs[:-_LINES_KEPT]

    def log_up_to(self, seq: int, lines: int) -> list[Line]:
        """Give the last so many lines of the log, as it stood after that move."""
        end = bisect_right(self._log_seqs, seq)
        return self.log[max(0, end - lines) : end]

    def judge(self, race: events.RaceJudged) -> list[Line]:
        """Tell a race's verdict. One that comes before its move is held until after it."""
        if self.race is None or race.seq >= self.race.seq:
            self.race = race
        if self.turn and self.turn.seq >= race.seq:
            self._drop_verdict(race.seq)
            return [Line("verdict", self.verdict(race))]
        self._untold_races[race.seq] = race
        return []

    def _drop_verdict(self, seq: int) -> None:
        """Take a verdict out of the log, to make way for an amended one."""
        for at in range(bisect_left(self._log_seqs, seq), bisect_right(self._log_seqs, seq)):
            if self.log[at].kind == "verdict":
                del self.log[at], self._log_seqs[at]
                return

    def fill_in(self, missed: events.MovesMissed) -> None:
        """Put the moves in their places in the log."""
        for seq, last in enumerate(missed.moves, missed.first_seq):
            if self.turn and last["do"] != "stop":
                has_moved = self._latest_seq_of.get(last["player"]) != seq
                told = self.words.tell_missed(last, self.turn.view, has_moved_since=has_moved)
                self.add_to_log(self._move_lines(seq, last, told), seq)

    def _move_lines(self, seq: int, last: Json, told: Iterable[Words]) -> Iterator[Line]:
        self.moves[seq] = last
        kind: Kind = "routine" if self.words.routine(last) else "move"
        deed, *rest = told
        if seq in self._jump_ms:
            deed = Words("{move} ({ms} ms)", move=deed, ms=round(self._jump_ms[seq]))
        is_stand_in = seq in self._stand_in_seqs
        yield Line(kind, Words("{move} (stand-in)", move=deed) if is_stand_in else deed)
        if race := self._untold_races.pop(seq, None):
            yield Line("verdict", self.verdict(race))
        yield from (Line("move", words) for words in rest)

    def show(self, turn: events.TurnShown) -> list[Line]:
        """Move on to this turn. Returns what its last move tells the player."""
        before, self.turn = self.turn, turn
        is_out = turn.seat is not None and turn.view["places"][turn.seat] and not turn.view["over"]
        if is_out and self.out_since is None:
            self.out_since = turn.seq
        if turn.last is None or (before and before.seq == turn.seq):
            return []
        if turn.last["do"] == "stop":
            is_time_up = turn.game_s is not None and turn.game_s <= 0
            return [Line("move", why_stopped(is_time_up=is_time_up))]
        seen = before.view if before and before.seq == turn.seq - 1 else None
        told = self.words.tell(turn.last, turn.view, seen)
        lines = list(self._move_lines(turn.seq, turn.last, told))
        if self.words.takes_pile(turn.last):
            self.last_take = turn.seq, lines[0].words
        if call := self.jump_call(turn):
            lines.append(Line("routine", sentences(call, Words("Type f to jump in."))))
        if is_out and (fact := self._next_fact(turn)):
            self.fact = fact
            lines.append(Line("routine", fact))
        return lines

    def _next_fact(self, turn: events.TurnShown) -> Words | None:
        """Pick a fact every few moves. None can be trusted while any move is missing."""
        number, moves_over = divmod(turn.seq - (self.out_since or 0), _MOVES_PER_FACT)
        if moves_over or len(self.moves) < turn.seq:
            return None
        facts = list(self.find_facts(self.words, list(self.moves.values())))
        return facts[number % len(facts)] if facts else None

    def is_out_at(self, turn: events.TurnShown) -> bool:
        return self.out_since is not None and turn.seq >= self.out_since

    def moves_since_yours(self, turn: events.TurnShown, most: int) -> Iterator[Json]:
        """List the moves since the turn's seat last made one, the latest first."""
        for seq in range(turn.seq, turn.seq - most, -1):
            last = self.moves.get(seq)
            if last is None or last["player"] == turn.seat:
                return
            yield last

    @property
    def has_hints(self) -> bool:
        """Whether to suggest moves, and to show which cards fit."""
        return self.start.options.hints is not False

    @property
    def has_resigned(self) -> bool:
        return self.start.you in self.attendance.resigned

    @property
    def is_yours_to_move(self) -> bool:
        return bool(self.turn and self.turn.due and not self.has_resigned)

    def seat_name(self, player: int) -> Text:
        """Name a seat, with any mark first, since a long name is cut short."""
        name = self.words.subject(player)
        if player in self.stood_in:
            return Words("bot for {name}", name=self.words.whom(player))
        if player in self.away:
            return Words("away: {name}", name=name)
        return marked_as_loser(name) if player == self.start.loser else name

    def situation(self, turn: events.TurnShown) -> Words:
        """Say what the table waits for, or how the game ended."""
        if turn.view["over"]:
            return self.outcome() if self.end else Words("The game is over.")
        if self.has_resigned and turn.due:
            return Words("A bot is playing for you.")
        if turn.due and self.early_move_seq >= turn.stands_from:
            return Words("Got it. Your card is on its way…")
        if (due := turn.view["turn"]) in self.away - self.stood_in:
            name = self.words.names[due]
            return Words("Waiting for {name} to come back, or for a bot to step in.", name=name)
        return self.jump_call(turn) or self.words.situation(turn.view)

    def jump_call(self, turn: events.TurnShown) -> Words | None:
        return self.words.jump_call(turn) if self.has_hints and not self.has_resigned else None

    def practice_call(self) -> Words | None:
        turn = self.turn
        if self.start.options.practice and turn and turn.contested and not self.words.has_jumps:
            return self.words.practice_call(turn.view)
        return None

    def needs_telling(self, refusal: events.MoveRefused) -> bool:
        """Say whether to tell a refusal. A late move is told if it lost a race with no verdict."""
        if not refusal.late or self.words.has_jumps:
            return True
        race = self.race
        judged = (
            race and race.seq > refusal.seq and any(t.player == refusal.seat for t in race.taps)
        )
        return refusal.move.get("do") == "tap" and not judged

    def standings(self) -> list[tuple[int, int]]:
        """List each place and its player, best first."""
        places = self.end.places if self.end else ()
        return sorted((place, player) for player, place in enumerate(places) if place)

    def outcome(self) -> Words:
        winners = [self.words.subject(player) for place, player in self.standings() if place == 1]
        if len(winners) == 1:
            return Words("{who} won!", who=winners[0])
        return Words("{who} shared first place.", who=listed(winners))

    @property
    def loser(self) -> int | None:
        """The seat that came last in this game, if one did so alone."""
        found = placings(self.end.places if self.end else ())
        return next((seat for seat, placing in enumerate(found) if placing.is_last), None)

    def who_lost(self) -> Words | None:
        loser = self.loser
        return None if loser is None else Words("{who} came last.", who=self.words.subject(loser))

    def result(self) -> Words:
        places = (
            Words("{place} {name}", place=place_named(place), name=self.words.names[player])
            for place, player in self.standings()
        )
        how = self.ending.words if self.ending else None
        in_order = Words("Places: {places}.", places=listed(places))
        return sentences(how, self.outcome(), self.who_lost(), in_order)

    def verdict(self, race: events.RaceJudged) -> Words:
        names = (self.words.tapper(tap, lambda at: self.words.names[at]) for tap in race.taps)
        times = (
            Words("{name} {ms} ms", name=name, ms=round(tap.ms))
            for name, tap in zip(names, race.taps, strict=True)
        )
        if race.too_close:
            return Words("Closer than can be measured! Taps: {times}.", times=listed(times))
        return Words("Taps: {times}.", times=listed(times))
