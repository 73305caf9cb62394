"""One term as the host of a game: open the deal, then judge the play and see to who is here."""

from p2pcards.base.words import Words
from p2pcards.table.core.context import Context
from p2pcards.table.raft.election import Election
from p2pcards.table.raft.log import GameLog
from p2pcards.table.raft.replication import HEARTBEAT_S, LogSender
from p2pcards.table.referee.arbiter import Arbiter
from p2pcards.table.referee.attendance import Attendance
from p2pcards.table.referee.sealed_deal import DealOpener, OpenDeal
from p2pcards.table.referee.succession import Handover, VoterChanges
from p2pcards_protocol.log import Ack, Ended, GiveShare
from p2pcards_protocol.messages import HostMessage
from p2pcards_protocol.play import StandInNow
from p2pcards_protocol.shuffle import Reveal


class Hosting:
    def __init__(self, ctx: Context, log: GameLog, election: Election, *, is_leaving: bool) -> None:
        self._ctx = ctx
        self._log = log
        self._election = election
        self._is_leaving = is_leaving
        self._sender = LogSender(ctx, log, election)
        self._opener = DealOpener(ctx, log, self._sender)
        self._play: _HostedPlay | None = None
        for key, link in ctx.links.items():
            has_just_signed = not log.last and key in log.signed.machines
            if has_just_signed or (link.presence and link.presence.game == log.signed.id):
                self._sender.add(key)

    @property
    def shuffle_failure(self) -> Words | None:
        """Why there will be no deal."""
        return self._opener.failure

    @property
    def is_voted_off(self) -> bool:
        """Whether most of the people seated want the game called off."""
        return bool(self._play and self._play.attendance.is_called_off)

    @property
    def is_alone(self) -> bool:
        """Whether nobody is left to hand the game to."""
        return bool(self._play and self._play.attendance.is_host_alone)

    def close(self) -> None:
        self._ctx.dismiss(self._sender, self._opener, self._play)
        if self._play:
            self._play.arbiter.close()

    def leave(self) -> None:
        """Hand the game over as soon as that can be done."""
        self._is_leaving = True
        if self._play:
            self._play.is_leaving = True
            self._play.review()

    def see(self, key: bytes, *, is_here: bool) -> None:
        """Take in a change of that peer's link or presence."""
        is_new = is_here and key not in self._sender.followers
        if is_new:
            self._sender.add(key)
        elif not is_here:
            self._sender.drop(key)
            if key not in self._ctx.links:
                self._opener.give_up_on(key)
        if self._play:
            self._play.see(key, is_new=is_new)

    def receive(self, sender: bytes, message: HostMessage) -> None:
        if isinstance(message, Ack):
            self._sender.acknowledge(sender, message)
        elif isinstance(message, Reveal | GiveShare):
            self._opener.receive(sender, message)
        elif self._play is None:
            return
        elif isinstance(message, StandInNow):
            self._play.attendance.end_wait(sender, message.seat)
            self._play.review()
        else:
            self._play.arbiter.receive(sender, message)

    def settle(self) -> None:
        """Act on whatever has changed. Raises IllegalMove if an earlier host logged one."""
        log, deal = self._log, self._opener.deal
        is_ready = deal and not self._play and self._sender.has_committed
        if deal and is_ready and not any(isinstance(entry, Ended) for entry in log.entries):
            self._play = _HostedPlay(
                self._ctx, log, self._election, self._sender, deal, is_leaving=self._is_leaving
            )
        if self._play:
            self._play.settle()


class _HostedPlay:
    """The parts that work once the deal is open, and the order in which they act."""

    def __init__(
        self,
        ctx: Context,
        log: GameLog,
        election: Election,
        sender: LogSender,
        deal: OpenDeal,
        *,
        is_leaving: bool,
    ) -> None:
        self._ctx = ctx
        self._log = log
        self._sender = sender
        self.is_leaving = is_leaving
        self.arbiter = Arbiter(ctx, log, sender, deal.seeds)
        self.attendance = Attendance(ctx, log, sender)
        self._voters = VoterChanges(ctx, log, sender, self.attendance, deal)
        self._handover = Handover(ctx, log, election, sender, self.attendance)
        self._were_voters_settled = True
        self._review_on_beat()

    def see(self, key: bytes, *, is_new: bool) -> None:
        if is_new:
            self.arbiter.welcome(key)
        self.review(tell_again=is_new)

    def review(self, *, tell_again: bool = False) -> None:
        if self._sender.is_host:
            self.attendance.review()
            self.attendance.send_report(again=tell_again)
            self._handover.choose(is_leaving=self.is_leaving)
            if self._voters.step(self._handover.successor):
                self._handover.invite()

    def settle(self) -> None:
        attendance = self.attendance
        if self._log.are_voters_settled and not self._were_voters_settled:
            self.review()
        self._were_voters_settled = self._log.are_voters_settled
        is_held = self._handover.successor is not None
        self.arbiter.attend(attendance.away, attendance.stood_in, is_held=is_held)
        self.arbiter.notice_commit()

    def _review_on_beat(self) -> None:
        self._ctx.wake_on_beat(HEARTBEAT_S, self._review_on_beat)
        self.review()
        self.attendance.note_commit()
