"""Summaries of the finished games, so that adding up thousands replays none of them.

The summaries are only a cache. Each names the size and date of the record that it was made from,
and any that is missing, damaged or out of date is made again.
"""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec
from msgspec import Meta, Struct

from p2pcards.base.files import write_whole
from p2pcards.base.keys import digest
from p2pcards.base.words import Words
from p2pcards.games.catalog import GAMES
from p2pcards.games.race_notes import races_in
from p2pcards.games.records import BadRecord, Record
from p2pcards.games.table_notes import stand_in_moves
from p2pcards.store.results import KeptGame, kept_paths, notes, read_kept
from p2pcards_protocol.text import clean, clean_name, clean_table, name_id


class SeatSummary(Struct, frozen=True, omit_defaults=True):
    name: str
    place: int | None
    is_person: bool = False
    is_stand_ins: bool = False
    """A stand-in made most of the seat's moves."""
    taps_ms: tuple[float, ...] = ()
    """The player's own reactions in races."""
    races_won: int = 0


class GameSummary(Struct, frozen=True, omit_defaults=True):
    id: str
    """That of its terms, which is the same in every player's copy."""
    game: str
    finished: Annotated[datetime, Meta(tz=True)]
    seats: tuple[SeatSummary, ...]
    kept_id: str
    kept_by: str
    you: int | None
    table: str | None = None
    evening: str | None = None
    is_practice: bool = False
    """It was played with the patterns pointed out, or from a deal that was known."""

    def __post_init__(self) -> None:
        if self.game not in GAMES or self.you not in (None, *range(len(self.seats))):
            raise ValueError("no record gives this summary")

    @property
    def is_contest(self) -> bool:
        """Say whether it was played in earnest, by two people or more."""
        return not self.is_practice and sum(seat.is_person for seat in self.seats) > 1


class LeftOut(NamedTuple):
    """A file among the finished games that cannot be read."""

    why: Words


class _Line(Struct):
    format: Literal[1]
    source: str
    summary: GameSummary


class _SignedSeat(Struct):
    key: str | None = None


class _Terms(Struct):
    id: str
    seats: list[_SignedSeat]


_decode_line = msgspec.json.Decoder(_Line).decode


@lru_cache(maxsize=4096)
def player_id(name: str) -> str:
    """Return what all the spellings of one player's name have in common."""
    return name_id(unicodedata.normalize("NFKC", name))


def read_summaries(home: Path) -> Iterator[GameSummary | LeftOut]:
    """Give each finished game's summary, in no set order. Each step reads at most one record."""
    unread = {_source(path): path for path in kept_paths(home)}
    current, is_tidy = [], True
    for text in _cached_lines(home):
        line = None
        with suppress(ValueError, RecursionError, msgspec.MsgspecError):
            line = _decode_line(text)
        if line and unread.pop(line.source, None):
            current.append(text + b"\n")
            yield line.summary
        else:
            is_tidy = False
    if not is_tidy:
        with suppress(OSError):
            write_whole(_cache_path(home), b"".join(current), sync=False)
    for path in unread.values():
        yield add_summary(home, path)


def add_summary(home: Path, path: Path) -> GameSummary | LeftOut:
    """Summarise a finished game's file, and add that to the cache if the folder allows."""
    source, summary = _source(path), summarise(path)
    if isinstance(summary, GameSummary):
        with suppress(OSError), _cache_path(home).open("ab") as cache:
            cache.write(msgspec.json.encode(_Line(1, source, summary)) + b"\n")
    return summary


def summarise(path: Path) -> GameSummary | LeftOut:
    try:
        return _summary_of(read_kept(path))
    except BadRecord as bad:
        words = Words("Left out {file}, line {line}: {why}")
        return LeftOut(words.filled(file=path, line=bad.line, why=bad.words))


def in_order_of_play(summaries: Iterable[GameSummary]) -> list[GameSummary]:
    return sorted(summaries, key=lambda summary: (summary.finished, summary.id))


def _cache_path(home: Path) -> Path:
    return home / "summaries.jsonl"


def _cached_lines(home: Path) -> list[bytes]:
    try:
        return _cache_path(home).read_bytes().splitlines()
    except OSError:
        return []


def _source(path: Path) -> str:
    """Name a file as it is now, so that any change to it gives another name."""
    try:
        stat = path.stat()
    except OSError:
        return ascii(path.name)
    return f"{path.name!a} {stat.st_size} {stat.st_mtime_ns}"


def _summary_of(kept: KeptGame) -> GameSummary:
    record, occasion, terms = kept.record, kept.occasion, _terms_of(kept.record)
    keyed = [number for number, seat in enumerate(terms.seats) if seat.key] if terms else []
    return GameSummary(
        id=terms.id if terms else _id_by_moves(record),
        game=record.game,
        finished=kept.finished,
        seats=tuple(_seats(record, occasion.people if occasion else keyed)),
        kept_id=ascii(kept.id),
        kept_by=kept.name,
        you=kept.you,
        table=clean_table(occasion.table) if occasion and occasion.table else None,
        evening=clean(occasion.evening, 64) if occasion and occasion.evening else None,
        is_practice=any(notes(record, "known_deal")) or bool(occasion and occasion.practice),
    )


def _terms_of(record: Record) -> _Terms | None:
    for note in (*notes(record, "deal"), *notes(record, "known_deal")):
        with suppress(KeyError, TypeError, ValueError, RecursionError, msgspec.MsgspecError):
            return msgspec.json.decode(note["terms"], type=_Terms)
    return None


def _id_by_moves(record: Record) -> str:
    """Make an id for a game whose record has no terms, as older ones from a known deal have not."""
    played = record.players, record.deck, [move.to_json() for move in record.moves]
    return digest("game without terms", ascii(played).encode())[:16].hex()


def _seats(record: Record, people: list[int]) -> Iterator[SeatSummary]:
    places, movers = record.replay().places, [move.player for move in record.moves]
    stood_in = [movers[seq - 1] for seq in stand_in_moves(record) if 1 <= seq <= len(movers)]
    taps = [(tap, rank) for race in races_in(record) for rank, tap in enumerate(race.taps)]
    for seat, name in enumerate(record.players):
        own_taps = [(tap.ms, rank) for tap, rank in taps if tap.player == seat and not tap.stand_in]
        yield SeatSummary(
            clean_name(name),
            places[seat],
            is_person=seat in people,
            is_stand_ins=2 * stood_in.count(seat) > movers.count(seat),
            taps_ms=tuple(ms for ms, _ in own_taps),
            races_won=sum(rank == 0 for _, rank in own_taps),
        )
