"""The notes in which a record says what its table did: stand-ins' moves, a stop by the clock."""

from p2pcards.games.game import Json
from p2pcards.games.records import Record


def stand_in_note(seq: int) -> Json:
    """Make the line that follows move `seq`, if a bot made it for the seat's player."""
    return {"note": "stand_in", "seq": seq}


def stand_in_moves(record: Record) -> set[int]:
    """Find the `seq` of each move that a bot made for the seat's player."""
    notes = (line for line in record.lines if isinstance(line, dict) and line["note"] == "stand_in")
    return {note["seq"] for note in notes if type(note.get("seq")) is int}


def time_up_note(minutes: float) -> Json:
    """Make the line that follows a `stop` made by the clock."""
    return {"note": "time_up", "minutes": minutes}


def is_time_up(record: Record) -> bool:
    return any(isinstance(line, dict) and line["note"] == "time_up" for line in record.lines)
