"""The note at the end of a simulated game's record: what its moves alone do not tell."""

from collections.abc import Sequence

import msgspec

from p2pcards.bots.process.faults import Supervisor
from p2pcards.games.game import Json
from p2pcards.games.records import Record


class NotedFault(msgspec.Struct):
    """A player's first fault, and how many there were."""

    player: int
    seq: int
    why: str
    count: int


class ContestNote(msgspec.Struct, tag_field="note", tag="contest"):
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
    """None also for one that makes no sense."""
    for line in record.lines:
        if isinstance(line, dict) and line.get("note") == "contest":
            try:
                note = msgspec.convert(line, ContestNote)
            except msgspec.ValidationError:
                return None
            return note if len(note.seeds) == len(record.players) else None
    return None
