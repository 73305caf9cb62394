"""One term as the host of a game: get the deal open, then set the steward and arbiter to work."""

from p2pcards.base.words import Words
from p2pcards.table.core.context import Context
from p2pcards.table.raft import host_proof
from p2pcards.table.raft.election import Election
from p2pcards.table.raft.log import GameLog
from p2pcards.table.raft.replication import Sender
from p2pcards.table.referee.arbiter import Arbiter
from p2pcards.table.referee.attendance import Steward
from p2pcards.table.referee.sealed_deal import KEY_BYTES, OpenDeal, ShareBox
from p2pcards_protocol.log import Ack, Ended, GiveShare
from p2pcards_protocol.messages import HostMessage
from p2pcards_protocol.play import Away
from p2pcards_protocol.shuffle import Reveal

SEEDS_S = 5.0


class Hosting:
    def __init__(self, ctx: Context, log: GameLog, election: Election) -> None:
        self._ctx = ctx
        self._log = log
        self._election = election
        self._signed = signed = log.signed
        self._sender = Sender(ctx, log, election)
        self._seeds: dict[bytes, bytes] = {}
        self._shares = ShareBox(log) if log.last else None
        self._deal: OpenDeal | None = None
        self.steward: Steward | None = None
        self._arbiter: Arbiter | None = None
        self._told_away: frozenset[bytes] | None = None
        self._membership_entries = 0
        self._were_voters_settled = True
        self.is_leaving = False
        self.failure: Words | None = None
        """Why the game must be called off."""
        for key, link in ctx.links.items():
            has_just_signed = not log.last and key in signed.machines
            if has_just_signed or (link.presence and link.presence.game == signed.id):
                self._sender.add(key)
        if not log.last:
            ctx.wake_in(SEEDS_S, self._stop_waiting_for_seeds)

    def close(self) -> None:
        self._ctx.dismiss(self, self._sender, self.steward, self._arbiter)

    def see(self, key: bytes, *, is_here: bool) -> None:
        """A peer's link or presence has changed."""
        if not is_here:
            self._sender.drop(key)
            if key in self._signed.machines and key not in self._ctx.links:
                self._miss_seed(key)
        elif key not in self._sender.followers:
            self._sender.add(key)
            if self._arbiter:
                self._told_away = None
                self._arbiter.welcome(key)
        self.review()

    def review(self) -> None:
        if self.steward and self._election.host == self._ctx.me:
            self.steward.is_leaving = self.is_leaving
            self.steward.review()

    def receive(self, sender: bytes, message: HostMessage) -> None:
        if isinstance(message, Ack):
            self._sender.acknowledge(sender, message)
        elif isinstance(message, Reveal):
            self._take_seed(sender, message.seed)
        elif isinstance(message, GiveShare):
            if self._shares and not self._deal:
                self._deal = self._shares.add(sender, message)
        elif self._arbiter:
            self._arbiter.receive(sender, message)

    def settle(self) -> None:
        """Raises IllegalMove if an earlier host logged one."""
        log = self._log
        if len(log.membership_entries) != self._membership_entries:
            self._membership_entries = len(log.membership_entries)
            if host_proof.is_too_long(log):
                self.failure = Words(
                    "Machines have come and gone too often for this game to go on."
                )
        if self._deal and not self._arbiter and self._sender.has_committed:
            self._start(self._deal)
        if not self.steward or not self._arbiter:
            return
        if log.are_voters_settled and not self._were_voters_settled:
            self.review()
        self._were_voters_settled = log.are_voters_settled
        steward = self.steward
        self._arbiter.attend(steward.away, steward.stood_in, is_held=steward.successor is not None)
        self._arbiter.notice_commit()
        if steward.away != self._told_away:
            self._told_away = steward.away
            seats = [seat for key, seat in self._signed.seat_of.items() if key in steward.away]
            for key in (*self._sender.followers, self._ctx.me):
                self._ctx.send(key, Away(self._signed.id, tuple(seats)))

    def _start(self, deal: OpenDeal) -> None:
        ctx, log = self._ctx, self._log
        if not any(isinstance(entry, Ended) for entry in log.entries):
            self._arbiter = Arbiter(ctx, log, self._sender, deal.seeds)
            self.steward = Steward(ctx, log, self._election, self._sender, deal)
            self.review()

    def _take_seed(self, sender: bytes, seed: bytes) -> None:
        signed = self._signed
        if not self._log.last and signed.is_seed_of(sender, seed):
            self._seeds[sender] = seed
            if len(self._seeds) == len(signed.machines):
                seeds = [self._seeds[key] for key in signed.machines]
                self._deal = OpenDeal(signed, self._ctx.entropy(KEY_BYTES), seeds)
                self._sender.append(self._deal.first_entry())

    def _stop_waiting_for_seeds(self) -> None:
        for key in self._signed.machines:
            self._miss_seed(key)

    def _miss_seed(self, key: bytes) -> None:
        if not self._log.last and key not in self._seeds:
            name = self._signed.name_of(key)
            self.failure = Words("{name} gave no seed, so the deal is called off.", name=name)
