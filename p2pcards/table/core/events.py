"""What a table shows its players. Screens, bots and `--json` all read these."""

from msgspec import Struct

from p2pcards.base.words import Words
from p2pcards.games.feats import FeatKind
from p2pcards.games.game import Json, Rules
from p2pcards.games.records import Record
from p2pcards.table.core.set_ups import SavedSetUp
from p2pcards_protocol.lobby import Level, Lobby, Options, Score
from p2pcards_protocol.log import Tap
from p2pcards_protocol.shuffle import Seat


class Listening(Struct, frozen=True):
    """The first event at each table."""

    table: str
    port: int
    addresses: tuple[str, ...]
    """Each as HOST:PORT, good for `--connect`, the likeliest first."""
    is_locked: bool = False
    previous_table: str | None = None
    is_renewal: bool = False
    """The table is the same, and only this machine's addresses have changed."""
    is_offline: bool = False
    """No other machine can use the addresses, and not by the player's choice."""


class NetworkTrouble(Struct, frozen=True):
    """What keeps others from finding this peer, until the next one. A `Notice` tells the news."""

    why: Words | None


class TurnedAway(Struct, frozen=True):
    """The table refused this peer, or was out of reach. The peer waits to be sent elsewhere."""

    table: str
    """Empty if only an address was given, and nothing answered there."""
    why: Words
    previous_table: str | None = None


class OtherTable(Struct, frozen=True):
    name: str
    game: str
    players: int
    is_locked: bool = False
    is_playing: bool = False


class OwnNetwork(Struct, frozen=True):
    """One of the networks that this machine is on."""

    name: str
    address: str


class Invitation(Struct, frozen=True):
    """How a browser gets to the table."""

    url: str
    """For the QR code. It bears the token."""
    host: str
    port: int
    pin: str | None
    """At a locked table, what an address that was typed needs in place of the token."""
    networks: tuple[OwnNetwork, ...] = ()
    """Those on which phones may be invited, the likeliest first. One of them has `host`."""


class ServingChanged(Struct, frozen=True):
    """This peer serves browsers, perhaps at a new address, or has stopped."""

    invitation: Invitation | None


class OtherTables(Struct, frozen=True):
    """Tables with other names that are open on this LAN."""

    tables: tuple[OtherTable, ...]


class SetUpsListed(Struct, frozen=True):
    """The set-ups that this machine keeps: for the opener of a lobby, and after each change."""

    set_ups: tuple[SavedSetUp, ...]
    may_replace: bool = True
    """Whether this player may replace and delete them, as a guest in a browser may not."""


class ReviewerAnswered(Struct, frozen=True):
    """What the reviewer has found for the request with this number."""

    number: int
    found: Json | None


class ReviewerFailed(Struct, frozen=True):
    """The reviewer's process has ended by itself. The next request starts another."""


class RetryNotKept(Struct, frozen=True):
    why: Words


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
    deal_in_s: float | None = None
    """The countdown, from now. Any later event of this kind replaces it."""
    winner: Score | None = None
    """Of the evening. The next game starts a new one."""


class GameStarted(Struct, frozen=True):
    """A game begins, or this peer comes to one under way. Its moves follow from the first."""

    id: bytes
    game: str
    seats: tuple[Seat, ...]
    rules: Rules
    you: int | None
    options: Options
    people: frozenset[int] = frozenset()
    """The seats that were dealt to people, and not to bots of any kind."""
    is_opener: bool = False
    scores: tuple[Score, ...] = ()
    """The evening's, before this game."""
    evening: bytes | None = None
    loser: int | None = None
    """The seat of whoever came last in the game before."""


class MoveMade(Struct, frozen=True):
    """Each move, once and in order, when it can no longer be lost."""

    seq: int
    move: Json
    stand_in: bool = False
    """A bot made it for the seat's player."""
    jump_ms: float | None = None
    """For a move out of turn that won its race: the player's reaction."""


class MovesMissed(Struct, frozen=True):
    """What moves showed that no `TurnShown` told of, each as a turn's `last`."""

    first_seq: int
    moves: tuple[Json, ...]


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
    """Every move now is in a race. A seat that is not due may tap, or jump, if that is `legal`."""
    stands_from: int
    """A move in answer to an earlier `seq` than this has been overtaken."""
    pace_ms: int
    turn_s: float | None
    """With a turn timer: how long whoever is due has left."""
    game_s: float | None = None
    """With a time limit: how long the game has left."""
    held: int = 0
    """How many cards this seat sees that the others do not. The number itself is no secret."""


class PollAsked(Struct, frozen=True):
    """Only for a browser's seat: answer with `passed` once the turn has shown for `best_s`."""

    seq: int
    best_s: float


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


class StandInWait(Struct, frozen=True):
    """The wait for one player, in seconds from now."""

    seat: int
    ends_in_s: float
    may_end_in_s: float
    """From then on this peer's player may end the wait."""


class AttendanceChanged(Struct, frozen=True):
    """What the host knows of who is here. It comes before the `SeatsChanged` that it explains."""

    waits: tuple[StandInWait, ...] = ()
    left: frozenset[int] = frozenset()
    resigned: frozenset[int] = frozenset()
    calling_off: frozenset[int] = frozenset()
    needed: int = 0
    """How many must ask, for the game to be called off."""
    waiting: tuple[str, ...] = ()
    """Who will be seated for the next game."""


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


class EveningWon(Struct, frozen=True):
    """Somebody has reached the table's `first_to`, and a game or the opener has ended it there."""

    winner: Score
    evening: bytes = b""
    scores: tuple[Score, ...] = ()
    games: tuple[bytes, ...] = ()
    """The ids of those of its games whose results this peer holds."""


class Award(Struct, frozen=True):
    kind: FeatKind
    name: str
    amount: float
    """Milliseconds for a tap or a race's margin, and otherwise cards."""
    rival: str | None = None


class AwardsGiven(Struct, frozen=True):
    """Follows `EveningWon`, once this machine has been through the evening's records."""

    evening: bytes
    awards: tuple[Award, ...]


class Standing(Struct, frozen=True):
    """One player's row in the league."""

    name: str
    games: int
    wins: int
    last: int
    points: int
    evenings_won: int
    rating: float
    best_ms: float | None
    evening: str | None = None
    """The id, in hex, of the one that they last played in."""
    rating_before: float | None = None
    """As that evening began, unless it was their first."""


class LeagueShown(Struct, frozen=True):
    """This machine's whole league, best first: once it has been read, and after each change."""

    standings: tuple[Standing, ...]


class GameCalledOff(Struct, frozen=True):
    """The game has no result, and the table goes back to the lobby."""

    why: Words


class Notice(Struct, frozen=True):
    words: Words
    warning: bool = False


Event = (
    Listening
    | NetworkTrouble
    | TurnedAway
    | ServingChanged
    | OtherTables
    | SetUpsListed
    | ReviewerAnswered
    | ReviewerFailed
    | RetryNotKept
    | HostSettled
    | LobbyShown
    | GameStarted
    | MoveMade
    | MovesMissed
    | RaceJudged
    | TurnShown
    | PollAsked
    | MoveRefused
    | SeatsChanged
    | AttendanceChanged
    | Paused
    | Resumed
    | GameEnded
    | EveningWon
    | AwardsGiven
    | LeagueShown
    | GameCalledOff
    | Notice
)
