"""A game's log, and the messages that elect its host and copy it to every peer."""

from typing import Annotated

from msgspec import Meta, field

from p2pcards_protocol import limits
from p2pcards_protocol.fields import AnyMove, Count, Digest, Id, Key, Part, Signature, Tagged, Word

SeatNumber = Annotated[int, Meta(ge=0, lt=limits.MAX_SEATS)]
Milliseconds = Annotated[float, Meta(ge=0, le=1e13)]
_PER_PEER = Meta(max_length=limits.MAX_PEERS)


class Voter(Part, frozen=True):
    """A machine, for as long as it keeps one journal. A new journal is a new incarnation."""

    key: Key
    incarnation: Id = field(name="life")


class Share(Part, frozen=True):
    """One voter's part of the key to the deal, which only that voter can open."""

    sealed: Annotated[bytes, Meta(max_length=256)]
    digest: Digest


class Ballot(Part, frozen=True):
    voter: Voter
    signature: Signature


class Tap(Part, frozen=True):
    player: SeatNumber
    ms: Milliseconds
    stand_in: bool = False
    late: bool = False
    """The card or the tap was held up on its way, so the tap does not rank by its `ms`."""


class Doubt(Part, frozen=True):
    """A claim that the clocks did not allow."""

    player: SeatNumber
    why: Word


class Verdict(Part, frozen=True):
    taps: Annotated[tuple[Tap, ...], _PER_PEER] = ()
    first_to_arrive: SeatNumber | None = None
    doubts: Annotated[tuple[Doubt, ...], Meta(max_length=256)] = ()
    jump_ms: Milliseconds | None = None
    """The reaction of a jump that won. A jump is no tap, and no loser of its race is named."""


class LogEntry(Tagged, frozen=True):
    term: Count


class Dealt(LogEntry, tag="dealt", frozen=True):
    """The first entry: everyone's seeds, encrypted, and a share for each first voter."""

    sealed: Annotated[bytes, Meta(max_length=4096)]
    shares: Annotated[tuple[Share, ...], _PER_PEER]


class Elected(LogEntry, tag="elected", frozen=True):
    """Each later host's first entry."""

    host: Key
    ballots: Annotated[tuple[Ballot, ...], _PER_PEER]


class Voters(LogEntry, tag="voters", frozen=True):
    """One voter more or fewer, signed by the host, with new shares for all."""

    voter: Voter
    joins: bool
    signature: Signature
    shares: Annotated[tuple[Share, ...], _PER_PEER] = ()


class Moved(LogEntry, tag="moved", frozen=True):
    """A move. Its player and the `seq` that it `answers` are its id."""

    move: AnyMove
    answers: Count
    verdict: Verdict | None = None
    stand_in: bool = False
    """A bot made it for the seat's player."""
    elapsed_ms: Count | None = None
    """In a game with a time limit, for how long it has been played."""


class TappedLate(LogEntry, tag="tappedlate", frozen=True):
    """A tap that came after the race for move `seq` was settled, and lost nothing but the race."""

    seq: Count
    tap: Tap


class StoodIn(LogEntry, tag="stoodin", frozen=True):
    """The seats that built-in bots play from here on for players who are gone."""

    seats: Annotated[tuple[SeatNumber, ...], _PER_PEER]


class Halted(LogEntry, tag="halted", frozen=True):
    """The table is paused `by` a seat, or with None goes on."""

    by: SeatNumber | None
    elapsed_ms: Count | None = None


class Ended(LogEntry, tag="ended", frozen=True):
    seeds: Annotated[tuple[Digest, ...], _PER_PEER]


AnyEntry = Dealt | Elected | Voters | Moved | TappedLate | StoodIn | Halted | Ended
Entries = Annotated[tuple[AnyEntry, ...], Meta(max_length=limits.MAX_ENTRIES_PER_MESSAGE)]


class InGame(Tagged, frozen=True):
    game: Id


class Append(InGame, tag="append", frozen=True):
    term: Count
    after: Count
    after_term: Count
    commit: Count
    entries: Entries = ()
    proof: tuple[Elected | Voters, ...] | None = field(default=None, name="mandate")
    quiet: bool = False


class Ack(InGame, tag="ack", frozen=True):
    """With `ok`, my log is the host's up to `held`, and on disk up to `synced`."""

    term: Count
    incarnation: Id = field(name="life")
    ok: bool
    held: Count
    synced: Count = 0


class RequestVote(InGame, tag="canvass", frozen=True):
    """Asks for a vote or, as a `pre_vote`, whether one would be given."""

    term: Count
    last: Count
    last_term: Count
    pre_vote: bool = field(default=False, name="trial")
    invitation: Signature | None = None


class Vote(InGame, tag="vote", frozen=True):
    term: Count
    pre_vote: bool = field(default=False, name="trial")
    ballot: Ballot | None = None


class TakeOver(InGame, tag="takeover", frozen=True):
    """From the host: stand for this term, and show the voters my invitation."""

    term: Count
    invitation: Signature


class GiveShare(InGame, tag="giveshare", frozen=True):
    index: Count
    share: Annotated[bytes, Meta(min_length=16, max_length=16)]


class Over(InGame, tag="over", frozen=True):
    """That game has ended or been given up, and I will never vote in it again."""


class GiveUp(InGame, tag="giveup", frozen=True):
    """Let us call this game off."""

    why: Word | None = None


class RequestRecord(InGame, tag="getrecord", frozen=True):
    """Asks for a finished game's record, compressed, from this byte on."""

    offset: Count = 0


class RecordPart(InGame, tag="record", frozen=True):
    offset: Count
    data: Annotated[bytes, Meta(max_length=limits.MAX_RECORD_PART_BYTES)]
    more: bool = False


class RequestCharter(InGame, tag="introduce", frozen=True):
    """Asks for the charter of a game under way."""
