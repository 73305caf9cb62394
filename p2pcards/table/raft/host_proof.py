"""Proof that a peer is the host: signed ballots and changes of voters, back to the charter."""

from collections.abc import Sequence

from msgspec.structs import replace

from p2pcards.base.keys import digest, signed_by
from p2pcards.table.raft.log import GameLog, after_change, majority
from p2pcards_protocol.log import Ballot, Elected, Voter, Voters

HostProof = tuple[Elected | Voters, ...]
MOST_SIGNATURES = 2500
"""A proof with more might not fit in a frame."""


def ballot_text(
    game: bytes, term: int, host: bytes, voter: Voter, *, pre_vote: bool = False
) -> bytes:
    return digest(
        "trial" if pre_vote else "ballot", game, term.to_bytes(8), host, voter.incarnation
    )


def invitation_text(game: bytes, term: int, successor: bytes) -> bytes:
    return digest("invitation", game, term.to_bytes(8), successor)


def voters_text(game: bytes, term: int, voters: Sequence[Voter]) -> bytes:
    return digest("voters", game, term.to_bytes(8), *(v.key + v.incarnation for v in voters))


def proof_of(log: GameLog, up_to: int) -> HostProof:
    """Gather the elections and changes of voters up to that entry, without their shares."""
    entries = (log.entries[index - 1] for index in log.membership_entries if index <= up_to)
    return tuple(
        replace(entry, shares=()) if isinstance(entry, Voters) else entry
        for entry in entries
        if isinstance(entry, Elected | Voters)
    )


def is_too_long(log: GameLog) -> bool:
    entries = (log.entries[index - 1] for index in log.membership_entries)
    counts = (len(entry.ballots) if isinstance(entry, Elected) else 1 for entry in entries)
    return sum(counts) > MOST_SIGNATURES


def proves(proof: HostProof, log: GameLog, host: bytes, term: int) -> bool:
    """Check that the proof carries on from what is committed here, and ends with that host."""
    game, known = log.signed.id, proof_of(log, log.commit)
    if proof[: len(known)] != known:
        return False
    leader, its_term, voters = log.signed.terms.host, 1, log.signed.first_voters
    for place, entry in enumerate(proof):
        is_known = place < len(known)
        if isinstance(entry, Voters):
            voters = after_change(voters, entry)
            text = voters_text(game, its_term, voters)
            if not (is_known or signed_by(leader, text, entry.signature)):
                return False
        elif is_known or (entry.term > its_term and _is_won(game, entry, voters)):
            leader, its_term = entry.host, entry.term
        else:
            return False
    return (leader, its_term) == (host, term)


def is_cast(game: bytes, term: int, host: bytes, ballot: Ballot, *, pre_vote: bool = False) -> bool:
    """Check that the ballot is its voter's own, for that host in that term."""
    text = ballot_text(game, term, host, ballot.voter, pre_vote=pre_vote)
    return signed_by(ballot.voter.key, text, ballot.signature)


def _is_won(game: bytes, entry: Elected, voters: Sequence[Voter]) -> bool:
    backers = {
        ballot.voter
        for ballot in entry.ballots
        if ballot.voter in voters and is_cast(game, entry.term, entry.host, ballot)
    }
    return len(backers) >= majority(len(voters))
