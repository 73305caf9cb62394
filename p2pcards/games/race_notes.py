"""The note that a record keeps of each race: how it is written, and read back."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import asdict

from p2pcards.games.game import Json
from p2pcards.games.records import Record
from p2pcards_protocol.log import Tap, Verdict

TOO_CLOSE_MS = 1.0
"""Stamps at the terminal's edge are good to about half of this each."""


class NotedRace(NamedTuple):
    seq: int
    """How many moves had been made once the race was decided."""
    taps: tuple[Tap, ...]
    """Never empty, and the winner first."""


def is_too_close(taps: Sequence[Tap]) -> bool:
    """Say whether the first two taps came in time, and nearer than the clocks can tell apart."""
    if len(taps) < 2 or taps[0].late or taps[1].late:
        return False
    return taps[1].ms - taps[0].ms < TOO_CLOSE_MS


def race_note(seq: int, verdict: Verdict) -> Json:
    """Write the line that follows move `seq` in a record."""
    return {
        "note": "race",
        "seq": seq,
        "taps": [*map(msgspec.to_builtins, verdict.taps)],
        "first_to_arrive": verdict.first_to_arrive,
        "doubts": [*map(asdict, verdict.doubts)],
    }


def races_in(record: Record) -> Iterator[NotedRace]:
    """Read each race with a tap. Notes are anybody's to write, so pass over senseless ones."""
    for line in record.lines:
        if not isinstance(line, dict) or line["note"] != "race":
            continue
        try:
            race = msgspec.convert((line.get("seq"), line.get("taps")), NotedRace)
        except msgspec.ValidationError:
            continue
        if race.taps and all(tap.player < len(record.players) for tap in race.taps):
            yield race
