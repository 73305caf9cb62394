"""What a table asks of whoever drives it, besides showing events."""

from msgspec import Struct, field

from p2pcards.base.words import Words
from p2pcards.table.core.events import Event
from p2pcards_protocol.fields import Count, Id, Key, Tagged
from p2pcards_protocol.log import AnyEntry
from p2pcards_protocol.messages import TableMessage
from p2pcards_protocol.shuffle import Charter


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


class Diagnostic(Struct, frozen=True):
    """A line for the log that goes with a bug report."""

    text: str


class Leave(Struct, frozen=True):
    """The peer is done: by its own wish, or because the table `refused` it."""

    refused: Words | None = None


Effect = Send | Store | CheckDisk | Discard | Diagnostic | Leave | Event
