"""What a table shows its players. Screens, bots and `--json` all read these."""

from msgspec import Struct

from p2pcards.base.words import Words
from p2pcards.games.game import Json, Rules
from p2pcards.games.records import Record
from p2pcards_protocol.lobby import Level, Lobby, Options
from p2pcards_protocol.log import Tap
from p2pcards_protocol.shuffle import Seat


class Listening(Struct, frozen=True):
    table: str
    port: int
    addresses: tuple[str, ...]
    """Each as HOST:PORT, good for `--connect`, the likeliest first."""


class OtherTables(Struct, frozen=True):
    """Tables with other names that are open on this LAN."""

    names: tuple[str, ...]


class HostSettled(Struct, frozen=True):
    name: str
    is_you: bool


class LobbyShown(Struct, frozen=True):
    """The table between games: after each change, and after each game."""

    lobby: Lobby
    you: bytes
    opener: bytes
    """Who may change the options and remove players."""
    game: str
    rules: Rules
    """Every setting, as it would be for those seated now."""
    seats: tuple[Seat, ...]
    """Who would play, built-in bots included. Members without a seat would watch."""
    waiting: Words
    """What the table waits for before it deals."""
    blocked: bool
    """Whether `waiting` is a problem that somebody must put right, such as too few decks."""


class GameStarted(Struct, frozen=True):
    """A game begins, or this peer comes to one under way. Its moves follow from the first."""

    id: bytes
    game: str
    seats: tuple[Seat, ...]
    rules: Rules
    you: int | None
    options: Options


class MoveMade(Struct, frozen=True):
    """Each move, once and in order, when it can no longer be lost."""

    seq: int
    move: Json


class RaceJudged(Struct, frozen=True):
    """Follows the tap that took the pile, and comes again, `amended`, for each slower tap."""

    seq: int
    taps: tuple[Tap, ...]
    too_close: bool
    """The two quickest were nearer than can be measured."""
    amended: bool = False


class TurnShown(Struct, frozen=True):
    """Draw this now. After a lost link or a change of host, some `seq` may be skipped."""

    seat: int | None
    """Whose view this is; None for a watcher."""
    bot: Level | None
    """Set when a built-in bot on this machine plays the seat. Such a turn is not for the screen."""
    seq: int
    last: Json | None
    view: Json
    legal: tuple[Json, ...]
    due: bool
    """The game cannot go on without this seat."""
    contested: bool
    """A tap would take the pile."""
    stands_from: int
    """A move in answer to an earlier `seq` than this has been overtaken."""
    pace_ms: int
    turn_s: float | None
    """With a turn timer: how long whoever is due has left."""


class MoveRefused(Struct, frozen=True):
    seat: int
    bot: Level | None
    seq: int
    move: Json
    late: bool
    """The move was void through nobody's fault. Otherwise it broke a rule."""
    why: Words


class SeatsChanged(Struct, frozen=True):
    away: frozenset[int]
    stood_in: frozenset[int]


class Paused(Struct, frozen=True):
    why: Words
    stuck: bool
    """Too few machines, so the game may be given up. Otherwise a player asked."""


class Resumed(Struct, frozen=True):
    why: Words


class GameEnded(Struct, frozen=True):
    id: bytes
    places: tuple[int | None, ...]
    you: int | None
    record: Record
    mismatch: Words | None
    """Set if the record does not bear out the game that this peer was shown. Say it loudly."""


class GameCalledOff(Struct, frozen=True):
    """The game has no result, and the table goes back to the lobby."""

    why: Words


class Notice(Struct, frozen=True):
    words: Words
    warning: bool = False


Event = (
    Listening
    | OtherTables
    | HostSettled
    | LobbyShown
    | GameStarted
    | MoveMade
    | RaceJudged
    | TurnShown
    | MoveRefused
    | SeatsChanged
    | Paused
    | Resumed
    | GameEnded
    | GameCalledOff
    | Notice
)
