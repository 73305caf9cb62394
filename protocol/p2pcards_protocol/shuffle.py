"""Messages by which a lobby becomes a game whose deck nobody chose."""

from typing import Annotated

from msgspec import Meta, field

from p2pcards_protocol import limits
from p2pcards_protocol.fields import Digest, Id, Key, Part, Rules, Signature, Tagged, Word
from p2pcards_protocol.lobby import Keys, Level, Lobby, Named


class Seat(Named, frozen=True):
    """A peer's seat has its key; a built-in bot's has a level."""

    key: Key | None = None
    level: Level | None = None


class Machine(Part, frozen=True):
    """What one peer brings to a game."""

    key: Key
    box: Key
    incarnation: Id = field(name="life")
    commitment: Digest
    called_off: Annotated[tuple[Id, ...], Meta(max_length=16)] = ()
    via: Key | None = None
    """For a browser's seat, the machine that serves it. Such a seat never votes or hosts."""


class Terms(Part, frozen=True):
    """What every machine signs, as JSON text, before any seed is shown."""

    id: Id
    game: Word
    rules: Rules
    seats: Annotated[tuple[Seat, ...], Meta(min_length=2, max_length=limits.MAX_SEATS)]
    machines: Annotated[tuple[Machine, ...], Meta(min_length=1, max_length=limits.MAX_PEERS)]
    host: Key
    voters: Keys
    saved: Digest | None = None
    evening: Id | None = None
    """The evening that the game counts toward. Games of older releases have none."""


TermsText = Annotated[str, Meta(max_length=100_000)]


class Propose(Tagged, tag="propose", frozen=True):
    game: Id


class Commit(Tagged, tag="commit", frozen=True):
    game: Id
    machine: Machine


class Draft(Tagged, tag="draft", frozen=True):
    terms: TermsText


class Sign(Tagged, tag="sign", frozen=True):
    game: Id
    signature: Signature


class Charter(Tagged, tag="charter", frozen=True):
    """The signed terms, with a signature for each machine, and the lobby that they came from."""

    terms: TermsText
    signatures: Annotated[tuple[Signature, ...], Meta(max_length=limits.MAX_PEERS)]
    lobby: Lobby


class Reveal(Tagged, tag="reveal", frozen=True):
    game: Id
    seed: Digest
