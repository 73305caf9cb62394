"""The commands that a peer carries out itself. It passes all others on to its table."""

from collections.abc import Callable

from msgspec import Struct

from p2pcards.games.records import Record
from p2pcards.review.requests import Request
from p2pcards.table.core.commands import TableCommand


class ServeBrowsers(Struct, frozen=True):
    """Start or stop serving seats to browsers. `ServingChanged` follows."""

    on: bool


class InviteAt(Struct, frozen=True):
    """Invite phones at this one of the invitation's `networks`. `ServingChanged` follows."""

    address: str


class SwitchTable(Struct, frozen=True):
    """Go to that table, or open it. `Listening` comes again."""

    name: str
    code: str | None


class GoBack(Struct, frozen=True):
    """Go to the `previous_table`, in the same way and with the same code as before."""


class TryAgain(Struct, frozen=True):
    """Ask the table that turned this peer away again, for whatever it plays."""


class SaveSetUp(Struct, frozen=True):
    """Keep the table's rules and options on this machine, under a name. `SetUpsListed` follows."""

    name: str


class DeleteSetUp(Struct, frozen=True):
    name: str


class AskReviewer(Struct, frozen=True):
    """`ReviewerAnswered` follows, or `ReviewerFailed`."""

    request: Request


class StopReviewer(Struct, frozen=True):
    """Drop whatever the reviewer is working on."""


class KeepRetry(Struct, frozen=True):
    """Store a game that was tried again. `RetryNotKept` follows if that cannot be done."""

    attempt: str
    """A later record of the same attempt takes this one's place."""
    record: Record
    you: int


ReviewCommand = AskReviewer | StopReviewer | KeepRetry
SetUpCommand = SaveSetUp | DeleteSetUp
Command = (
    TableCommand
    | SetUpCommand
    | ReviewCommand
    | ServeBrowsers
    | InviteAt
    | SwitchTable
    | GoBack
    | TryAgain
)
Submit = Callable[[Command], None]
