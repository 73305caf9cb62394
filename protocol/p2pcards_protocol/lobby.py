"""Messages by which peers gather at one table and choose what to play."""

from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import force_setattr

from p2pcards_protocol import limits
from p2pcards_protocol.fields import (
    FEW_KEYS,
    Count,
    Digest,
    Id,
    Key,
    Part,
    Rules,
    Setting,
    Tagged,
    Word,
)
from p2pcards_protocol.text import clean_name

MAX_PACE_MS = 60_000
MAX_WAIT_S = 86_400
MAX_MINUTES = 1440
MAX_POINTS = 10_000

Role = Literal["person", "bot", "watcher"]
Level = Literal["easy", "medium", "hard", "expert"]
OptionKey = Literal[
    "pace_ms",
    "quicken",
    "practice",
    "hints",
    "stand_in_s",
    "turn_s",
    "minutes",
    "first_to",
    "browsers",
]
Keys = Annotated[tuple[Key, ...], Meta(max_length=limits.MAX_PEERS)]
Name = Annotated[str, Meta(max_length=limits.MAX_NAME_CHARS)]
Wait = Annotated[float, Meta(ge=0, le=MAX_WAIT_S)]


def _leave_room(part: Part, *counts: str) -> None:
    """Counts that the next host adds to must still be counts then, whatever this one claims."""
    for name in counts:
        force_setattr(part, name, min(getattr(part, name), 2**32))


class Named(Part, frozen=True):
    """Whatever has a name has a clean one."""

    name: str

    def __post_init__(self) -> None:
        force_setattr(self, "name", clean_name(self.name))


class Options(Part, frozen=True):
    """What somebody chose for the table. None is "not chosen", which any choice beats."""

    game: Word | None = None
    rules: Rules = {}  # noqa: RUF012 - msgspec copies an empty default
    players: Annotated[int, Meta(ge=2, le=limits.MAX_SEATS)] | None = None
    bots: Annotated[tuple[Level, ...], Meta(max_length=limits.MAX_SEATS)] | None = None
    pace_ms: Annotated[int, Meta(ge=0, le=MAX_PACE_MS)] | None = None
    quicken: bool | None = None
    practice: bool | None = None
    stand_in_s: Wait | None = None
    turn_s: Wait | None = None
    max_moves: Annotated[int, Meta(ge=0, lt=limits.MAX_MOVES)] | None = None
    saved: Annotated[bytes, Meta(max_length=limits.MAX_SAVED_GAME_BYTES)] | None = None
    minutes: Annotated[float, Meta(ge=0, le=MAX_MINUTES)] | None = None
    first_to: Annotated[int, Meta(ge=0, le=MAX_POINTS)] | None = None
    browsers: bool | None = None
    """At a locked table: its opener lets peers serve seats to browsers."""
    bot_names: Annotated[tuple[Name, ...], Meta(max_length=limits.MAX_SEATS)] = ()
    """The names of the first `bots`. A bot keeps its name, since its points go by that."""
    hints: bool | None = None
    """False if no screen is to suggest a move, or to mark the cards that fit."""


class Member(Named, frozen=True):
    key: Key
    role: Role
    ready: bool = False
    delay_ms: Count | None = None
    ready_for: Digest | None = None
    """Ready only while the table would play this."""
    away: bool = False
    disk_full: bool = False
    via: Key | None = None
    """For a browser's seat, the machine that serves it."""
    learning: bool = False
    """Is taking a lesson."""
    sits_out: bool = False
    """This watcher is a person who would otherwise play, so bots do not go on without them."""
    asked_name: Name | None = None
    """Set by a host that had to give this member another name."""


class Score(Named, frozen=True):
    games: Count = 0
    wins: Count = 0
    points: Count = 0
    key: Key | None = None
    came_last: bool = False
    """Alone, in the latest game."""

    def __post_init__(self) -> None:
        super().__post_init__()
        _leave_room(self, "games", "wins", "points")


class Removed(Named, frozen=True):
    key: Key


class Evening(Part, frozen=True):
    """Names one evening. Those that follow each other at a table differ only in `number`."""

    id: Id
    began: Count
    """When the first of them did, in seconds since 1970."""
    number: Count = 0
    state: Literal["new", "solo", "shared"] = "new"
    """It has no result yet; or only those of one player against built-in bots; or more."""

    def __post_init__(self) -> None:
        _leave_room(self, "number")


class Wish(Part, frozen=True):
    """What a member's command asked for, where the table had chosen otherwise."""

    key: Key
    options: Options


class Lobby(Tagged, tag="lobby", frozen=True):
    """From a host to its guests: the whole table between games. The first member opened it."""

    host: Key
    games: Count
    version: Count
    options: Options
    members: Annotated[tuple[Member, ...], Meta(max_length=limits.MAX_PEERS)]
    scores: Annotated[tuple[Score, ...], Meta(max_length=2 * limits.MAX_PEERS)] = ()
    removed: Keys = ()
    removed_names: Annotated[tuple[Removed, ...], Meta(max_length=limits.MAX_PEERS)] = ()
    other_rules: Annotated[dict[Word, Rules], FEW_KEYS] = {}  # noqa: RUF012 - msgspec copies it
    """The house rules of the games that the table has switched away from."""
    deal_in_s: Wait | None = None
    evening: Evening | None = None
    played: Count = 0
    """How many of the evening's games `scores` adds up."""
    winner: Score | None = None
    """Of the evening that has just ended. `scores` are then still that one's."""
    wishes: Annotated[tuple[Wish, ...], Meta(max_length=limits.MAX_PEERS)] = ()

    def __post_init__(self) -> None:
        _leave_room(self, "games", "version", "played")


class Committed(Part, frozen=True):
    """The last entry that a peer knows to be committed, and the term that the peer is in."""

    index: Count
    digest: Digest
    term: Count


class Presence(Tagged, tag="presence", frozen=True):
    """To every link, on each change: who I am, whom I follow, and where I am."""

    me: Member
    host: Key | None = None
    rank: tuple[Count, Count] = (0, 0)
    game: Id | None = None
    incarnation: Id | None = field(default=None, name="life")
    begun: bool = False
    leaving: bool = False
    stalled: bool = False
    resigned: bool = False
    calls_off: bool = False
    committed: Committed | None = None


class Offer(Tagged, tag="offer", frozen=True):
    """To a new host: what I bring to its table."""

    options: Options | None = None
    """Those of the lobby that I come from."""
    wish: Options | None = None
    """What my command asked for, unless a table has heard that already."""
    evening: Evening | None = None
    played: Count = 0
    """How many results of that evening I hold."""
    restored: bool = False
    """`options` come from my disk, so they count only at a table that takes my evening."""


class SetGame(Tagged, tag="setgame", frozen=True):
    """From the opener: play this game, by the house rules that it last had here."""

    game: Word


class SetRule(Tagged, tag="setrule", frozen=True):
    """From the opener: change one house rule of that game. None leaves it unchosen."""

    game: Word
    key: Word
    value: Setting | None


class SetOption(Tagged, tag="setoption", frozen=True):
    """From the opener: change one option."""

    key: OptionKey
    value: bool | Count | Wait


class SetLevel(Tagged, tag="setlevel", frozen=True):
    """From the opener: change the level of the built-in bot of that name."""

    name: Name
    level: Level


class SetUp(Tagged, tag="setup", frozen=True):
    """From the opener: take this game with just these rules, and each option that is chosen."""

    options: Options
    other_rules: Annotated[dict[Word, Rules], FEW_KEYS] = {}  # noqa: RUF012 - msgspec copies it


class AddBot(Tagged, tag="addbot", frozen=True):
    level: Level


class Remove(Tagged, tag="remove", frozen=True):
    """Take a built-in bot or a peer from the lobby, by the name shown there."""

    name: Name


class LetBack(Tagged, tag="letback", frozen=True):
    """From the opener: the peer that was removed under this name may come again."""

    name: Name


class HandOn(Tagged, tag="handon", frozen=True):
    """From the opener: this person runs the table from now on."""

    name: Name


class DealNow(Tagged, tag="dealnow", frozen=True):
    """From the opener: deal without those who are not ready, who will watch."""


class AnswerWish(Tagged, tag="answer", frozen=True):
    """From the opener: take that member's wish for the table, or turn it down."""

    key: Key
    granted: bool


class EndEvening(Tagged, tag="endevening", frozen=True):
    """From the opener: end the evening. A lone leader who has reached `first_to` wins it."""


class Results(Tagged, tag="results", frozen=True):
    """Between a host and a guest: the games of this evening whose records I can hand over."""

    evening: Id
    games: Annotated[tuple[Id, ...], Meta(max_length=limits.MAX_RESULTS)]
    idle_s: Count = 0
    """How long ago the last of them ended."""


class Reach(Tagged, tag="reach", frozen=True):
    """To the host: the peers that I have links to."""

    keys: Keys
