"""One game at one peer, from its charter to its end, whoever hosts it meanwhile."""

from p2pcards.base.words import Words
from p2pcards.games.moves import IllegalMove
from p2pcards.table.core import commands
from p2pcards.table.core.clock import HostClock
from p2pcards.table.core.context import Context
from p2pcards.table.core.effects import Opened
from p2pcards.table.core.events import GameEnded, MoveRefused, Resumed
from p2pcards.table.deal.terms import BadProof, SignedGame
from p2pcards.table.player.attendance import AttendanceReader
from p2pcards.table.player.audit import is_record_of
from p2pcards.table.player.host_wait import CalledOff, HostWait, why_called_off
from p2pcards.table.player.log_reader import LogReader
from p2pcards.table.player.seats import LocalSeats
from p2pcards.table.raft import host_proof, table_of_two
from p2pcards.table.raft.early_view import EarlyViewReceiver
from p2pcards.table.raft.election import Election
from p2pcards.table.raft.log import GameLog
from p2pcards.table.raft.replication import LogReceiver
from p2pcards.table.raft.table_of_two import Confirmation, ResumeCheck
from p2pcards.table.referee.hosting import Hosting
from p2pcards.table.referee.sealed_deal import own_share
from p2pcards_protocol import messages
from p2pcards_protocol.lobby import Member, Presence
from p2pcards_protocol.log import Append, Elected, GiveUp, Over
from p2pcards_protocol.play import Away, Halt, StandInNow

_FromHost = messages.SeatMessage | Away


class Match:
    def __init__(
        self, ctx: Context, signed: SignedGame, opened: Opened, clock: HostClock, me: Member
    ) -> None:
        self._ctx = ctx
        self.signed = signed
        self.id = signed.id
        self._clock = clock
        self._is_person = me.role != "bot"
        self._is_patient = me.role == "person"
        self.log = GameLog(ctx, signed, opened)
        self.election = Election(ctx, self.log)
        self._receiver = LogReceiver(ctx, self.log, self.election)
        early = EarlyViewReceiver(ctx, self.log, self.election, self._receiver)
        self.seats = LocalSeats(ctx, signed, clock, self.election, early, me)
        self.attendance = AttendanceReader(ctx, signed)
        self.reader = LogReader(ctx, signed, self.seats, self.attendance, early)
        self._hosting: Hosting | None = None
        self._wait: HostWait | None = HostWait(ctx, self.log, is_patient=self._is_patient)
        self._resume_check: ResumeCheck | None = None
        self._host_and_term: tuple[bytes | None, int] = None, 0
        self.has_had_host = False
        """If not, this peer knows the game only from its journal."""
        self._owes_share = False
        self._is_leaving = False
        self.has_resigned = self.calls_off = False
        self.outcome: GameEnded | CalledOff | None = None

    def close(self) -> None:
        """Stop every alarm, and show any view that was still waiting."""
        self.seats.close()
        self._ctx.dismiss(self.election, self._wait)
        if self._hosting:
            self._hosting.close()
        self._ctx.forget_stores()

    @property
    def is_stuck(self) -> bool:
        """Whether the player has been told that too few machines are here."""
        return bool(self._wait and self._wait.paused)

    @property
    def is_last_out(self) -> bool:
        """Whether this is the host, and nobody is left to hand the game to."""
        return bool(self._hosting and self._hosting.is_alone)

    @property
    def is_released(self) -> bool:
        """Whether the game can go on without this peer and its journal."""
        log, seat = self.log, self.seats.you
        is_replaced = seat is None or seat in self.attendance.stood_in
        is_voter = log.me in log.voters or not log.are_voters_settled
        return not log.is_stored or (is_replaced and not is_voter and not self._hosting)

    def presence(self, me: Member) -> Presence:
        """Say what the others should know of this peer while it is in this game."""
        log, host = self.log, self.election.host
        return Presence(
            me,
            host,
            game=self.id,
            incarnation=log.me.incarnation,
            begun=log.has_begun,
            leaving=self._is_leaving,
            stalled=self._ctx.is_disk_stalled,
            resigned=self.has_resigned,
            calls_off=self.calls_off,
            committed=None if host else table_of_two.committed_in(log),
        )

    def await_word_of(self, guest: bytes, *, is_cut: bool) -> None:
        """Host nothing until the guest confirms that the journal has lost no committed move."""
        assert self._wait
        self._resume_check = ResumeCheck(self._ctx, self.log, guest, is_cut=is_cut)
        self.election.is_held_back, self._wait.needs_word_of = True, guest

    # The player's commands

    def submit(self, command: commands.GameCommand) -> None:
        """Carry out what the player asks."""
        match command:
            case commands.Drawn(turn, at):
                if seat := self.seats.of(turn):
                    seat.drawn(turn, at)
            case commands.MakeMove():
                self._move(command)
            case commands.AnswerPoll(seq, elapsed_s):
                self.seats.own.passed(seq, elapsed_s)
            case commands.Pause(paused):
                self._ctx.send(self.election.last_host, Halt(self.id, paused))
            case commands.Resign(resigned):
                self.has_resigned = resigned
            case commands.AskToCallOff(asked):
                self.calls_off = asked
            case commands.EndWait(absent):
                self._ctx.send(self.election.last_host, StandInNow(self.id, absent))
            case commands.GiveUpGame() if self.is_stuck:
                self.call_off(Words("You gave the game up."))

    def _move(self, made: commands.MakeMove) -> None:
        turn = made.turn
        is_own = self._is_person and not turn.bot
        is_paused = self.is_stuck or self.reader.halted_by is not None
        if is_own and turn.seat is not None and (is_paused or self._is_bot_playing_for_me):
            why = Words("The game is paused.") if is_paused else Words("A bot is playing for you.")
            self._ctx.emit(MoveRefused(turn.seat, None, turn.seq, made.move, late=True, why=why))
        elif seat := self.seats.of(turn):
            seat.move(made)

    def call_off(self, why: Words, cause: str | None = None) -> None:
        """End the game with no result, and tell every linked peer."""
        for key in self._ctx.links:
            self._ctx.send(key, GiveUp(self.id, cause))
        self.outcome = CalledOff(why)

    def leave(self) -> None:
        """Start to leave. A host hands over first."""
        self._is_leaving = True
        if self._hosting:
            self._hosting.leave()

    @property
    def _is_bot_playing_for_me(self) -> bool:
        return self.has_resigned and self.seats.you in self.attendance.stood_in

    # Messages

    def see(self, key: bytes) -> None:
        """Take in a change of that peer's link or presence."""
        presence = self._ctx.presence_of(key)
        is_here = bool(presence and presence.game == self.id)
        is_sole_voter = self.log.voters == (self.log.me,)
        if presence and is_sole_voter and table_of_two.has_lost_entries(self.log, presence):
            self._call_off_for("journal")
        elif self._hosting:
            self._hosting.see(key, is_here=is_here)
        elif key == self.election.host and not (is_here and presence and presence.host == key):
            self.election.lose_host("the host has gone, or stepped down")

    def receive(self, sender: bytes, message: messages.GameMessage) -> None:
        try:
            self._receive(sender, message)
        except BadProof as bad:
            self._distrust(bad.words)

    def _receive(self, sender: bytes, message: messages.GameMessage) -> None:
        if isinstance(message, Append):
            self._receiver.receive(sender, message)
        elif isinstance(message, _FromHost):
            if sender == self.election.last_host:
                self._hear_host(sender, message)
        elif isinstance(message, messages.HostMessage):
            if self._hosting:
                self._hosting.receive(sender, message)
        elif isinstance(message, messages.ElectionMessage):
            self.election.receive(sender, message)
        else:
            self._hear_of_end(sender, message)

    def _hear_host(self, sender: bytes, message: _FromHost) -> None:
        if isinstance(message, Away):
            self.attendance.hear(message)
        else:
            self.seats.receive(sender, message)

    def _hear_of_end(self, sender: bytes, message: messages.EndMessage) -> None:
        is_machine, wait = sender in self.signed.machines, self._wait
        if isinstance(message, GiveUp):
            if is_machine and (sender == self.election.last_host or self.is_stuck):
                self.outcome = CalledOff(why_called_off(message.why, self.signed.name_of(sender)))
        elif wait is None:
            return
        elif isinstance(message, Over):
            if is_machine:
                wait.hear_over(sender)
        elif record := wait.ending.hear_record(sender, message):
            if self.reader.is_ended_by(record):
                self.reader.tell_ending(record)
            elif is_machine and is_record_of(record, self.signed):
                wait.ended_otherwise_at = sender

    # Acting on what has changed

    def settle(self) -> None:
        """Act on whatever the last message or alarm changed."""
        try:
            self._settle()
        except (IllegalMove, BadProof) as problem:
            self._distrust(problem.words)

    def _distrust(self, why: Words) -> None:
        words = Words("This game cannot be trusted, and is called off. {why}", why=why)
        self.outcome = CalledOff(words, is_final=True)

    def _call_off_for(self, cause: str) -> None:
        self.call_off(why_called_off(cause, self.signed.name_of(self._ctx.me)), cause)

    def _settle(self) -> None:
        log, reader = self.log, self.reader
        if (self.election.host, log.term) != self._host_and_term:
            self._change_host()
        if log.commit > reader.told and not reader.ended:
            reader.tell(log.entries[reader.told : log.commit])
        if reader.ended:
            self.outcome = reader.ended
        elif self._wait and self._wait.called_off:
            self.outcome = self._wait.called_off
        elif not self.outcome:
            if self._resume_check:
                self._check_resume(self._resume_check)
            if self._owes_share:
                self._give_share()
            if self._hosting:
                self._settle_hosting(self._hosting)

    def _settle_hosting(self, hosting: Hosting) -> None:
        hosting.settle()
        if failure := hosting.shuffle_failure:
            self.call_off(failure, "seed")
        elif host_proof.is_too_long(self.log):
            self._call_off_for("voters")
        elif hosting.is_voted_off:
            self._call_off_for("vote")

    def _check_resume(self, check: ResumeCheck) -> None:
        confirmation = Confirmation.GIVEN if self.has_had_host else check.confirmation()
        if confirmation is Confirmation.REFUSED:
            self._call_off_for("journal")
        elif confirmation is Confirmation.GIVEN:
            self._resume_check, self.election.is_held_back = None, False
            if self._wait:
                self._wait.needs_word_of = None

    def _change_host(self) -> None:
        ctx, host = self._ctx, self.election.host
        self._host_and_term = host, self.log.term
        self._owes_share = host is not None
        if self._hosting:
            self._hosting.close()
        self._hosting = None
        if host is None:
            self._wait = self._wait or HostWait(ctx, self.log, is_patient=self._is_patient)
            return
        if host == ctx.me:
            self._hosting = Hosting(ctx, self.log, self.election, is_leaving=self._is_leaving)
        self.has_had_host = True
        self._clock.follow(host)
        if self.is_stuck:
            ctx.named_host = None
        ctx.name_host(host, self.signed.name_of(host))
        if self.is_stuck:
            ctx.emit(Resumed(Words("Enough machines are back.")))
            if self.reader.halted_by is not None:
                self.reader.tell_halt()
        ctx.dismiss(self._wait)
        self._wait = None

    def _give_share(self) -> None:
        """Give the new host this voter's share: not with a vote, or losers would collect them."""
        log, host = self.log, self.election.host
        if host and log.term_at(log.commit) == log.term:
            self._owes_share = False
            changes = reversed(log.membership_entries)
            elected_at = next((i for i in changes if isinstance(log.entries[i - 1], Elected)), None)
            if elected_at and (share := own_share(self._ctx.identity, log, elected_at)):
                self._ctx.send(host, share)
