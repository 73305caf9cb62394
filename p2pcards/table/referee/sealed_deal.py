"""The sealed deal: the seeds lie encrypted in the log, and a majority of voters can open them.

The libraries that split and seal shares draw on the system's randomness, as nothing else in
`table/` does. It changes their bytes and never a decision, so a simulated seed still repeats.
"""

from collections.abc import Sequence
from typing import Self

from Crypto.Protocol.SecretSharing import Shamir
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from p2pcards.base.keys import Identity, digest, seal_for
from p2pcards.table.deal.shuffle import SEED_BYTES
from p2pcards.table.deal.terms import BadProof, SignedGame
from p2pcards.table.raft.log import GameLog, majority
from p2pcards_protocol.log import Dealt, GiveShare, Share, Voter, Voters

KEY_BYTES = 16
_NONCE = bytes(12)  # each key encrypts one message


class OpenDeal:
    """What only a host holds."""

    def __init__(self, signed: SignedGame, key: bytes, seeds: Sequence[bytes]) -> None:
        self._signed = signed
        self._key = key
        self.seeds = tuple(seeds)

    @classmethod
    def unsealed(cls, signed: SignedGame, key: bytes, dealt: Dealt) -> Self | None:
        """None unless the key opens the seeds that were signed for."""
        try:
            plain = AESGCM(key).decrypt(_NONCE, dealt.sealed, signed.digest)
            seeds = [plain[at : at + SEED_BYTES] for at in range(0, len(plain), SEED_BYTES)]
            signed.check_seeds(seeds)
        except (InvalidTag, BadProof):
            return None
        return cls(signed, key, seeds)

    def first_entry(self) -> Dealt:
        """The seeds, encrypted, with a share of the key for each first voter."""
        sealed = AESGCM(self._key).encrypt(_NONCE, b"".join(self.seeds), self._signed.digest)
        return Dealt(1, sealed, self.shares_for(self._signed.first_voters))

    def shares_for(self, voters: Sequence[Voter]) -> tuple[Share, ...]:
        """Split afresh each time, so that old shares add nothing to new ones."""
        signed = self._signed
        parts = Shamir.split(majority(len(voters)), len(voters), self._key, ssss=False)
        return tuple(
            Share(
                seal_for(signed.machines[voter.key].box, part, signed.digest),
                _share_digest(signed, part),
            )
            for voter, (_, part) in zip(voters, parts, strict=True)
        )


def own_share(identity: Identity, log: GameLog, elected_at: int) -> GiveShare | None:
    """For the host whose first entry is at that index. Give it only once that is committed."""
    index, shares = _shares_at(log, elected_at)
    _, share = shares.get(identity.key, (0, None))
    part = share and identity.unseal(share.sealed, log.signed.digest)
    return GiveShare(log.signed.id, index, part) if part and len(part) == KEY_BYTES else None


class ShareBox:
    """A new host's collection."""

    def __init__(self, log: GameLog) -> None:
        self._log = log
        self._index, self._shares = _shares_at(log, log.last)
        self._needed = majority(len(log.voters))
        self._parts: dict[int, bytes] = {}

    def add(self, sender: bytes, given: GiveShare) -> OpenDeal | None:
        """The deal, if this share is the last that was needed."""
        signed, dealt = self._log.signed, self._log.entries[0]
        place, share = self._shares.get(sender, (0, None))
        if share is None or given.index != self._index or not isinstance(dealt, Dealt):
            return None
        if share.digest == _share_digest(signed, given.share):
            self._parts[place] = given.share
        if len(self._parts) != self._needed:
            return None
        key = Shamir.combine(list(self._parts.items()), ssss=False)
        return OpenDeal.unsealed(signed, key, dealt)


def _shares_at(log: GameLog, at: int) -> tuple[int, dict[bytes, tuple[int, Share]]]:
    index, voters = log.voters_at(at)
    entry = log.entries[index - 1]
    shares = entry.shares if isinstance(entry, Dealt | Voters) else ()
    pairs = enumerate(zip(voters, shares, strict=False), 1)
    return index, {voter.key: (place, share) for place, (voter, share) in pairs}


def _share_digest(signed: SignedGame, part: bytes) -> bytes:
    return digest("share", signed.digest, part)
