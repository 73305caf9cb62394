"""Records as files."""

from os import PathLike
from pathlib import Path

from p2pcards.base.files import read_at_most, write_whole
from p2pcards.base.words import Words
from p2pcards.games.records import MAX_BYTES, BadRecord, Record, parse_record


def write_record(record: Record, path: str | PathLike[str]) -> None:
    """Write the record whole, or raise OSError and leave the file as it was."""
    write_whole(Path(path), record.text().encode())


def read_record(path: str | PathLike[str]) -> Record:
    """Read a record and check each move. Raises BadRecord for the first line at fault."""
    try:
        data = read_at_most(Path(path), MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", None) or str(error)
        raise BadRecord(Words("Cannot open the file: {why}. Check its name.", why=why)) from None
    return parse_record(data)
