"""The sealed deal: the seeds lie encrypted in the log, and a majority of voters can open them.

The first host gets the deal from everyone's seeds, and a later one from the voters' shares.

The libraries that split and seal shares draw on the system's randomness, as nothing else in
`table/` does. It changes their bytes and never a decision, so a simulated seed still repeats.
"""

from collections.abc import Sequence
from typing import Self

from Crypto.Protocol.SecretSharing import Shamir
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from p2pcards.base.keys import Identity, digest, seal_for
from p2pcards.base.words import Words
from p2pcards.table.core.context import Context
from p2pcards.table.deal.shuffle import SEED_BYTES
from p2pcards.table.deal.terms import BadProof, SignedGame
from p2pcards.table.raft.log import GameLog, majority
from p2pcards.table.raft.replication import LogSender
from p2pcards_protocol.log import Dealt, GiveShare, Share, Voter, Voters
from p2pcards_protocol.shuffle import Reveal

KEY_BYTES = 16
_NONCE = bytes(12)  # each key encrypts one message
SEEDS_S = 5.0


class OpenDeal:
    """The seeds and their key, which only a host holds."""

    def __init__(self, signed: SignedGame, key: bytes, seeds: Sequence[bytes]) -> None:
        self._signed = signed
        self._key = key
        self.seeds = tuple(seeds)

    @classmethod
    def unsealed(cls, signed: SignedGame, key: bytes, dealt: Dealt) -> Self | None:
        """Open the sealed seeds with the key. Return None unless they are those signed for."""
        try:
            plain = AESGCM(key).decrypt(_NONCE, dealt.sealed, signed.digest)
            seeds = [plain[at : at + SEED_BYTES] for at in range(0, len(plain), SEED_BYTES)]
            signed.check_seeds(seeds)
        except (InvalidTag, BadProof):
            return None
        return cls(signed, key, seeds)

    def first_entry(self) -> Dealt:
        """Encrypt the seeds for the log, with a share of the key for each first voter."""
        sealed = AESGCM(self._key).encrypt(_NONCE, b"".join(self.seeds), self._signed.digest)
        return Dealt(1, sealed, self.shares_for(self._signed.first_voters))

    def shares_for(self, voters: Sequence[Voter]) -> tuple[Share, ...]:
        """Split the key among the voters: afresh, so that old shares add nothing to new ones."""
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
    """Unseal this voter's share, for the host whose first entry is at that index.

    Give it only once that entry is committed.
    """
    index, shares = _shares_at(log, elected_at)
    _, share = shares.get(identity.key, (0, None))
    part = share and identity.unseal(share.sealed, log.signed.digest)
    return GiveShare(log.signed.id, index, part) if part and len(part) == KEY_BYTES else None


class ShareBox:
    """Collects the voters' shares for a new host."""

    def __init__(self, log: GameLog) -> None:
        self._log = log
        self._index, self._shares = _shares_at(log, log.last)
        self._needed = majority(len(log.voters))
        self._parts: dict[int, bytes] = {}

    def add(self, sender: bytes, given: GiveShare) -> OpenDeal | None:
        """Take a share, and return the deal if it is the last that was needed."""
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


class DealOpener:
    """Gets a host its deal, from the seeds in the first term and from shares in a later one."""

    def __init__(self, ctx: Context, log: GameLog, sender: LogSender) -> None:
        self._ctx = ctx
        self._log = log
        self._sender = sender
        self._seeds: dict[bytes, bytes] = {}
        self._shares = ShareBox(log) if log.last else None
        self.deal: OpenDeal | None = None
        self.failure: Words | None = None
        """Why there will be no deal."""
        if not log.last:
            ctx.wake_in(SEEDS_S, self._stop_waiting)

    def receive(self, sender: bytes, message: Reveal | GiveShare) -> None:
        if isinstance(message, Reveal):
            self._take_seed(sender, message.seed)
        elif self._shares and not self.deal:
            self.deal = self._shares.add(sender, message)

    def give_up_on(self, key: bytes) -> None:
        """Fail the shuffle, if it still lacks this machine's seed."""
        signed = self._log.signed
        if not self._log.last and key in signed.machines and key not in self._seeds:
            name = signed.name_of(key)
            self.failure = Words("{name} gave no seed, so the deal is called off.", name=name)

    def _take_seed(self, sender: bytes, seed: bytes) -> None:
        signed = self._log.signed
        if not self._log.last and signed.is_seed_of(sender, seed):
            self._seeds[sender] = seed
            if len(self._seeds) == len(signed.machines):
                seeds = [self._seeds[key] for key in signed.machines]
                self.deal = OpenDeal(signed, self._ctx.entropy(KEY_BYTES), seeds)
                self._sender.append(self.deal.first_entry())

    def _stop_waiting(self) -> None:
        for key in self._log.signed.machines:
            self.give_up_on(key)
