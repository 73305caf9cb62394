"""Holds what comes of one game: its result, its faults, and the note in its record."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from p2pcards.base.words import Words
from p2pcards.bots.process.faults import Supervisor
from p2pcards.games.game import Json
from p2pcards.games.records import Record

_Count = Annotated[int, Meta(ge=0, le=10**15)]
_Seconds = Annotated[float, Meta(ge=0, le=1e12)]


class Thinking(Struct, array_like=True):
    """The time that a strategy took over its answers."""

    answers: _Count = 0
    seconds: _Seconds = 0.0
    slowest_s: _Seconds = 0.0

    def note(self, seconds: float) -> None:
        self.answers += 1
        self.seconds += seconds
        if seconds > self.slowest_s:
            self.slowest_s = seconds

    def add(self, other: "Thinking") -> None:
        self.answers += other.answers
        self.seconds += other.seconds
        self.slowest_s = max(self.slowest_s, other.slowest_s)


class SeatResult(Struct):
    entry: _Count
    place: Annotated[int, Meta(ge=1)]
    """With forfeits taken into account."""
    faults: _Count
    thinking: Thinking


class GameResult(Struct):
    number: _Count
    moves: _Count
    stopped: bool
    seats: list[SeatResult]

    @property
    def winner(self) -> int | None:
        """The entry that has the first place to itself."""
        first = [seat.entry for seat in self.seats if seat.place == 1]
        return first[0] if len(first) == 1 else None

    @property
    def has_fault(self) -> bool:
        return any(seat.faults for seat in self.seats)


class FaultReport(NamedTuple):
    entry: int
    kind: str
    words: Words


@dataclass(slots=True)
class PlayedGame:
    """A result, with what is to be said and kept of it."""

    result: GameResult
    reports: list[FaultReport]
    record: str | None
    transcript: list[bytes]
    starts_left: dict[int, float]
    """For each entry here, how many more times it may start without ever answering."""
    ends_batch: bool


def places_after_forfeits(places: Sequence[int], faults: Sequence[int]) -> list[int]:
    """Move those at fault to a shared last place, and keep the others in their order."""
    clean = [place for place, count in zip(places, faults, strict=True) if not count]
    last = len(clean) + 1 if clean else len(places)
    return [
        last if count else 1 + sum(other < place for other in clean)
        for place, count in zip(places, faults, strict=True)
    ]


class NotedFault(msgspec.Struct):
    """A player's first fault, and how many there were."""

    player: int
    seq: int
    why: str
    count: int


class ContestNote(msgspec.Struct, tag_field="note", tag="contest"):
    """The last line of a simulated game's record: what its moves alone do not tell."""

    game: int
    places: list[int]
    """With forfeits taken into account."""
    seeds: list[int]
    faults: list[NotedFault]


def contest_note(
    game: int, places: list[int], seeds: list[int], supervisors: Sequence[Supervisor]
) -> Json:
    faults = [
        NotedFault(player, first[0], str(first[1]), supervisor.faults)
        for player, supervisor in enumerate(supervisors)
        if (first := supervisor.first_fault)
    ]
    faults.sort(key=lambda fault: fault.seq)
    note: Json = msgspec.to_builtins(ContestNote(game, places, seeds, faults))
    return note


def contest_note_in(record: Record) -> ContestNote | None:
    """Find the record's note, if it has one that makes sense."""
    for line in record.lines:
        if isinstance(line, dict) and line.get("note") == "contest":
            try:
                note = msgspec.convert(line, ContestNote)
            except msgspec.ValidationError:
                return None
            return note if len(note.seeds) == len(record.players) else None
    return None
