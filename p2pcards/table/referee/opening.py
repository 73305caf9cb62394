"""How a host gets the deal: the first from everyone's seeds, a later one from voters' shares."""

from p2pcards.base.words import Words
from p2pcards.table.core.context import Context
from p2pcards.table.raft.log import GameLog
from p2pcards.table.raft.replication import LogSender
from p2pcards.table.referee.sealed_deal import KEY_BYTES, OpenDeal, ShareBox
from p2pcards_protocol.log import GiveShare
from p2pcards_protocol.shuffle import Reveal

SEEDS_S = 5.0


class DealOpener:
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
        """The shuffle fails, if it still lacks this machine's seed."""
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
