"""What a table asks of whoever drives it, besides showing events."""

from typing import Annotated

from msgspec import Meta, Struct, field

from p2pcards.base.words import Words
from p2pcards.games.records import Record
from p2pcards.table.core.events import Event
from p2pcards_protocol.fields import Count, Id, Key, Tagged
from p2pcards_protocol.lobby import Evening, Lobby
from p2pcards_protocol.log import AnyEntry
from p2pcards_protocol.messages import TableMessage
from p2pcards_protocol.shuffle import Charter, Seat


class Opened(Tagged, tag="opened", frozen=True):
    """Starts a journal, and replaces any earlier one in a single step."""

    charter: Charter
    incarnation: Id = field(name="life")
    term: Count = 1
    vote: Key | None = None
    entries: tuple[AnyEntry, ...] = ()
    commit: Count = 0


class Voted(Tagged, tag="voted", frozen=True):
    """The term that this peer is in, and whom it has voted for."""

    term: Count
    vote: Key | None = None


class Logged(Tagged, tag="logged", frozen=True):
    """These entries replace whatever came `after` that many."""

    after: Count
    entries: tuple[AnyEntry, ...]
    commit: Count


JournalPage = Opened | Voted | Logged


class Recovered(Struct, frozen=True):
    """What a journal held when the peer started."""

    pages: tuple[JournalPage, ...]
    cut: bool
    """Pages that had been synced are missing, so promises may have been forgotten."""
    is_trimmed: bool = False
    """The file has lost only some of its spare room."""


class Result(Struct, frozen=True):
    """How one game ended: the place of each seat in its terms."""

    game: Id
    seats: tuple[Seat, ...]
    places: tuple[int | None, ...]

    def __post_init__(self) -> None:
        if len(self.places) != len(self.seats):
            raise ValueError("each seat has one place")


class StoredEvening(Struct, frozen=True):
    """All that a table needs to go on with its evening after a restart."""

    evening: Evening
    played_at: Annotated[float, Meta(ge=0, le=2**40)]
    """When its last game ended, in seconds since 1970."""
    results: tuple[Result, ...]
    lobby: Lobby
    """The table's options. It has no members, and its `host` is the opener."""


class Send(Struct, frozen=True):
    to: bytes
    message: TableMessage


class Store(Struct, frozen=True):
    """Sync this to the journal, then tell `Table.stored` its number."""

    page: JournalPage
    number: int


class CheckDisk(Struct, frozen=True):
    """Find out whether a journal could be started now, and tell `Table.disk_checked`."""


class Discard(Struct, frozen=True):
    """Delete the journal, unsynced pages and all."""

    over: bytes | None
    """A game that is never to be joined again."""


class KeepEvening(Struct, frozen=True):
    """Store this in place of the table's earlier evening."""

    stored: StoredEvening


class KeepRecord(Struct, frozen=True):
    """Store the record of one of the evening's games, to hand it to other peers."""

    game: bytes
    record: Record


class Diagnostic(Struct, frozen=True):
    """A line for the log that goes with a bug report."""

    text: str


class Leave(Struct, frozen=True):
    """The peer is done: by its own wish, or because the table `refused` it."""

    refused: Words | None = None


DiskEffect = Store | CheckDisk | Discard | KeepEvening | KeepRecord
Effect = Send | DiskEffect | Diagnostic | Leave | Event
