"""The terms of one game, and the checks that they are sound and that everyone signed them."""

from collections.abc import Container, Sequence

import msgspec

from p2pcards.base.keys import digest, signed_by
from p2pcards.base.words import Problem, Words
from p2pcards.games.catalog import find_game
from p2pcards.games.records import Record
from p2pcards.table.core.options import filled, unpack_saved
from p2pcards.table.deal import shuffle
from p2pcards_protocol.lobby import Evening
from p2pcards_protocol.log import Voter
from p2pcards_protocol.shuffle import Charter, Machine, Terms

ID_BYTES = 16
FEWEST_TO_SHARE_VOTES = 3
"""Two voters would both be needed, so of two machines only the host votes."""


class BadProof(Problem):
    """Terms, signatures or seeds are not what they must be."""


class Agreement:
    """Terms that make sense. Raises BadProof for any that do not."""

    def __init__(self, text: str) -> None:
        try:
            self.terms = terms = msgspec.json.decode(text, type=Terms)
            self.digest = digest("terms", text.encode())
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise BadProof(Words("The terms of the deal cannot be read.")) from None
        self.text = text
        self.id = terms.id
        self.machines = {machine.key: machine for machine in terms.machines}
        self.electors = tuple(machine.key for machine in terms.machines if not machine.via)
        """The machines that keep a journal, and may vote and host: all but browsers' seats."""
        self.seat_of = {seat.key: n for n, seat in enumerate(terms.seats) if seat.key}
        try:
            self.game = find_game(terms.game)
            self.rules = self.game.settle_rules(len(terms.seats), terms.rules)
        except Problem as problem:
            raise BadProof(problem.words) from None
        keys = [seat.key for seat in terms.seats if seat.key]
        servers = {machine.via for machine in terms.machines if machine.via}
        if (
            len(self.machines) != len(terms.machines)
            or len(self.seat_of) != len(keys)
            or set(self.machines) != {terms.host, *keys, *servers}
            or not {terms.host, *servers} <= set(self.electors)
            or any((seat.key is None) == (seat.level is None) for seat in terms.seats)
            or terms.voters != first_voters(terms.host, terms.machines)
        ):
            raise BadProof(Words("The terms of the deal do not give each player one seed."))
        self.first_voters = tuple(
            Voter(key, self.machines[key].incarnation) for key in terms.voters
        )

    def check_signatures(self, signatures: Sequence[bytes]) -> None:
        """Check that every machine signed, in order. Raises BadProof."""
        for place, key in enumerate(self.machines):
            if place >= len(signatures) or not signed_by(key, self.digest, signatures[place]):
                raise BadProof(Words("{name} did not sign this deal.", name=self.name_of(key)))

    def check_seeds(self, seeds: Sequence[bytes]) -> None:
        """Check that these are the seeds committed to, in order. Raises BadProof."""
        if len(seeds) != len(self.machines):
            raise BadProof(Words("The proof does not have one seed for each machine."))
        for key, seed in zip(self.machines, seeds, strict=True):
            if not self.is_seed_of(key, seed):
                raise BadProof(
                    Words("The seed of {name} is not the one signed for.", name=self.name_of(key))
                )

    def is_seed_of(self, key: bytes, seed: bytes) -> bool:
        machine = self.machines.get(key)
        return machine is not None and machine.commitment == shuffle.commitment(self.id, key, seed)

    def incarnation_of(self, key: bytes) -> bytes | None:
        """Give the incarnation in which that machine signed, if it did."""
        return self.machines[key].incarnation if key in self.machines else None

    def seats_of(self, keys: Container[bytes]) -> tuple[int, ...]:
        return tuple(seat for key, seat in self.seat_of.items() if key in keys)

    def deck(self, seeds: Sequence[bytes]) -> tuple[int, ...]:
        return tuple(shuffle.shuffled(self.rules["decks"], self.digest, seeds))

    def name_of(self, key: bytes) -> str:
        """Give a machine's name, as the players know it."""
        seat = self.seat_of.get(key)
        return key[:4].hex() if seat is None else self.terms.seats[seat].name


class SignedGame(Agreement):
    """An agreement that every machine has signed, with the options of its table."""

    def __init__(self, charter: Charter) -> None:
        super().__init__(charter.terms)
        self.charter = charter
        self.check_signatures(charter.signatures)
        self.options = filled(charter.lobby.options)
        self.saved = self._read_saved(self.options.saved)
        people = {member.key for member in charter.lobby.members if member.role == "person"}
        self.people = frozenset(seat for key, seat in self.seat_of.items() if key in people)

    def _read_saved(self, packed: bytes | None) -> Record | None:
        unsigned = BadProof(Words("The record to play on from is not the one signed for."))
        if saved_digest(packed) != self.terms.saved:
            raise unsigned
        if not packed:
            return None
        try:
            saved = unpack_saved(packed)
        except Problem:
            raise unsigned from None
        signed = self.terms.game, self.rules, len(self.terms.seats)
        if (saved.game, saved.rules, len(saved.players)) != signed:
            raise unsigned
        return saved

    def opening(self, seeds: Sequence[bytes]) -> Record:
        """Deal the game as it is before the first move of its log."""
        names = tuple(seat.name for seat in self.terms.seats)
        if self.saved:
            return Record(self.terms.game, names, self.rules, self.saved.deck, self.saved.moves)
        return Record(self.terms.game, names, self.rules, self.deck(seeds))

    def name_of(self, key: bytes) -> str:
        unseated = (member.name for member in self.charter.lobby.members if member.key == key)
        return super().name_of(key) if key in self.seat_of else next(unseated, key[:4].hex())


def first_voters(host: bytes, machines: Sequence[Machine]) -> tuple[bytes, ...]:
    """Choose who votes at first: every machine but browsers' seats, or the host if too few."""
    electors = tuple(machine.key for machine in machines if not machine.via)
    return electors if len(electors) >= FEWEST_TO_SHARE_VOTES else (host,)


def evening_id(evening: Evening) -> bytes:
    """Make the id by which terms name an evening. It tells nothing of the table's earlier ones."""
    return digest("evening", evening.id, evening.number.to_bytes(8))[:ID_BYTES]


def saved_digest(saved: bytes | None) -> bytes | None:
    return digest("saved", saved) if saved else None
