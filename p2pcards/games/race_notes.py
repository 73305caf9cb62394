"""The notes that a record keeps of races: how they are written, and read back."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

import msgspec
from msgspec.structs import asdict

from p2pcards.games.game import Json
from p2pcards.games.records import Record
from p2pcards_protocol.log import Milliseconds, Tap, Verdict

TOO_CLOSE_MS = 1.0
"""Stamps at the terminal's edge are good to about half of this each."""
_Pair = TypeVar("_Pair")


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


def race_notes(seq: int, verdict: Verdict) -> Iterator[Json]:
    """Write the lines that follow move `seq` in a record."""
    if verdict.jump_ms is not None:
        yield {"note": "jump", "seq": seq, "ms": verdict.jump_ms}
    if verdict.taps or verdict.doubts:
        yield {
            "note": "race",
            "seq": seq,
            "taps": [*map(msgspec.to_builtins, verdict.taps)],
            "first_to_arrive": verdict.first_to_arrive,
            "doubts": [*map(asdict, verdict.doubts)],
        }


def races_in(record: Record) -> Iterator[NotedRace]:
    """Read each race with a tap."""
    for race in _read_notes(record, "race", "taps", NotedRace):
        if race.taps and all(tap.player < len(record.players) for tap in race.taps):
            yield race


def jumps_in(record: Record) -> dict[int, float]:
    """Read each jump's reaction in milliseconds, by the `seq` of its move."""
    return dict(_read_notes(record, "jump", "ms", tuple[int, Milliseconds]))


def _read_notes(record: Record, kind: str, key: str, shape: type[_Pair]) -> Iterator[_Pair]:
    """Read each note's `seq` and one other key. Anybody may write notes, so skip senseless ones."""
    for line in record.lines:
        if isinstance(line, dict) and line["note"] == kind:
            with suppress(msgspec.ValidationError):
                yield msgspec.convert((line.get("seq"), line.get(key)), shape)
