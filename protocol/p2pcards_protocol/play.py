"""Messages between a seat and the host while a game is played. Times are the host's."""

from typing import Annotated

from msgspec import Meta, field

from p2pcards_protocol import limits
from p2pcards_protocol.fields import FEW_KEYS, AnyMove, Count, Part, Seconds, Tagged
from p2pcards_protocol.lobby import Level, Named
from p2pcards_protocol.log import InGame, SeatNumber

Text = Annotated[str, Meta(max_length=300)]
Seats = Annotated[tuple[SeatNumber, ...], Meta(max_length=limits.MAX_SEATS)]


class Ping(Tagged, tag="ping", frozen=True):
    sent: Seconds
    slow_trip_s: Seconds | None = None
    trip_s: Seconds | None = None


class Pong(Tagged, tag="pong", frozen=True):
    sent: Seconds
    answered: Seconds


class PendingCommit(Part, frozen=True):
    """Entry `index` lacks one copy, so it is committed once the receiver has synced it."""

    term: Count
    index: Count


class Show(InGame, tag="show", frozen=True):
    """One seat's view after move `seq`. `public` is msgpack, encoded once for all seats."""

    seq: Count
    public: bytes
    sent: Seconds
    seat: SeatNumber | None = None
    bot: Level | None = None
    own: tuple[tuple[Text, ...], ...] = ()
    legal: tuple[AnyMove, ...] = ()
    stands_from: Count = 0
    due: bool = False
    contested: bool = False
    pace_ms: Count = 0
    at: Seconds | None = None
    turn_s: Seconds | None = None
    again: bool = False
    pending_commit: PendingCommit | None = field(default=None, name="clinch")
    game_s: Seconds | None = None
    padding: bytes = b""


class Play(InGame, tag="play", frozen=True):
    """A move in answer to the view after `seq`, and when that was drawn and the key pressed."""

    seat: SeatNumber
    seq: Count
    move: AnyMove
    drawn: Seconds
    pressed: Seconds
    error_s: Seconds | None = None
    stand_in: bool = False


class Refuse(InGame, tag="refuse", frozen=True):
    """The move was not made: the game had overtaken it (`late`), or it broke a rule."""

    seat: SeatNumber
    seq: Count
    move: AnyMove
    late: bool
    why: Text
    values: Annotated[dict[Text, Text], FEW_KEYS] = {}  # noqa: RUF012 - msgspec copies an empty default


class Poll(InGame, tag="poll", frozen=True):
    """Were you quicker than this?"""

    seat: SeatNumber
    seq: Count
    best_s: Seconds


class Pass(InGame, tag="pass", frozen=True):
    """I have seen the card for this long, and sent every move that I made in that time."""

    seat: SeatNumber
    seq: Count
    elapsed_s: Seconds


class Halt(InGame, tag="halt", frozen=True):
    pause: bool


class Absence(Part, frozen=True):
    """A seat that a bot will take, unless its player comes back first."""

    seat: SeatNumber
    waited_s: Seconds


class Away(InGame, tag="away", frozen=True):
    """The seats that the host cannot hear from, and all else that it knows of who is here."""

    seats: Seats
    absences: Annotated[tuple[Absence, ...], Meta(max_length=limits.MAX_SEATS)] = ()
    left: Seats = ()
    resigned: Seats = ()
    calling_off: Seats = ()
    needed: Count = 0
    """How many must ask, for the game to be called off."""
    waiting: Annotated[tuple[Named, ...], Meta(max_length=limits.MAX_PEERS)] = ()
    """Those who will be seated for the next game."""


class StandInNow(InGame, tag="standinnow", frozen=True):
    """Wait no longer for this seat's player."""

    seat: SeatNumber


class RequestMoves(InGame, tag="getmoves", frozen=True):
    """Asks what the moves after `after`, up to `up_to`, showed to everyone."""

    after: Count
    up_to: Count


class PastMoves(InGame, tag="moves", frozen=True):
    """Each is msgpack for one move with what it did, as in a view's `last`."""

    after: Count
    moves: Annotated[tuple[bytes, ...], Meta(max_length=limits.MAX_ENTRIES_PER_MESSAGE)]
