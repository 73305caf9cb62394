"""One game at one peer, from its charter to its end, whoever hosts it meanwhile."""

from p2pcards.base.words import Words
from p2pcards.games.game import Json
from p2pcards.games.moves import IllegalMove
from p2pcards.table.core.clock import HostClock
from p2pcards.table.core.context import Context
from p2pcards.table.core.effects import Opened
from p2pcards.table.core.events import GameEnded, MoveRefused, Resumed, TurnShown
from p2pcards.table.deal.terms import BadProof, SignedGame
from p2pcards.table.player.host_wait import CalledOff, HostWait
from p2pcards.table.player.log_reader import LogReader
from p2pcards.table.player.seats import LocalSeats
from p2pcards.table.raft.early_view import EarlyViewReceiver
from p2pcards.table.raft.election import Election
from p2pcards.table.raft.log import GameLog
from p2pcards.table.raft.replication import LogReceiver
from p2pcards.table.referee.hosting import Hosting
from p2pcards.table.referee.sealed_deal import own_share
from p2pcards_protocol import messages
from p2pcards_protocol.log import Append, Elected, GiveUp, History, Over
from p2pcards_protocol.play import Away, Halt

_FromHost = messages.SeatMessage | Away


class Match:
    def __init__(
        self, ctx: Context, signed: SignedGame, opened: Opened, clock: HostClock, *, is_person: bool
    ) -> None:
        self._ctx = ctx
        self.signed = signed
        self.id = signed.id
        self._clock = clock
        self._is_person = is_person
        self.log = GameLog(ctx, signed, opened)
        self.election = Election(ctx, self.log)
        self._receiver = LogReceiver(ctx, self.log, self.election)
        early = EarlyViewReceiver(ctx, self.log, self.election, self._receiver)
        self._seats = LocalSeats(ctx, signed, clock, self.election, early, is_person=is_person)
        self._reader = LogReader(ctx, signed, self._seats, early)
        self._hosting: Hosting | None = None
        self._wait: HostWait | None = HostWait(ctx, self.log, is_patient=is_person)
        self._host_and_term: tuple[bytes | None, int] = None, 0
        self.has_had_host = False
        """If not, this peer knows the game only from its journal."""
        self._owes_share = False
        self._is_leaving = False
        self.outcome: GameEnded | CalledOff | None = None

    def close(self) -> None:
        """Stop every alarm, and show any view that was still waiting."""
        self._seats.close()
        self._ctx.dismiss(self.election, self._wait)
        if self._hosting:
            self._hosting.close()
        self._ctx.forget_stores()

    @property
    def is_stuck(self) -> bool:
        """Whether the player has been told that too few machines are here."""
        return bool(self._wait and self._wait.paused)

    def see(self, key: bytes) -> None:
        """A peer's link or presence has changed."""
        link = self._ctx.links.get(key)
        presence = link and link.presence
        is_here = bool(presence and presence.game == self.id)
        if self._hosting:
            self._hosting.see(key, is_here=is_here)
        elif key == self.election.host and not (is_here and presence and presence.host == key):
            self.election.lose_host("the host has gone, or stepped down")

    def receive(self, sender: bytes, message: messages.GameMessage) -> None:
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
        elif sender in self.signed.machines:
            self._hear_of_end(sender, message)

    def _hear_host(self, sender: bytes, message: _FromHost) -> None:
        try:
            if isinstance(message, Away):
                self._reader.tell_away(message.seats)
            else:
                self._seats.receive(sender, message)
        except BadProof as bad:
            self._distrust(bad.words)

    def _hear_of_end(self, sender: bytes, message: Over | GiveUp | History) -> None:
        if isinstance(message, GiveUp):
            if sender == self.election.last_host or self.is_stuck:
                name = self.signed.name_of(sender)
                self.outcome = CalledOff(Words("{name} called the game off.", name=name))
        elif self._wait and isinstance(message, Over):
            self._wait.hear_over(sender)
        elif self._wait and isinstance(message, History):
            self._wait.hear_history(sender, message)

    def settle(self) -> None:
        """Act on whatever the last message or alarm changed."""
        try:
            self._settle()
        except (IllegalMove, BadProof) as problem:
            self._distrust(problem.words)

    def _distrust(self, why: Words) -> None:
        words = Words("This game cannot be trusted, and is called off. {why}", why=why)
        self.outcome = CalledOff(words, is_final=True)

    def _settle(self) -> None:
        log, reader = self.log, self._reader
        if (self.election.host, log.term) != self._host_and_term:
            self._change_host()
        if self._wait and self._wait.ending:
            log.finish_with(self._wait.ending)
        if log.commit > reader.told:
            reader.tell(log.entries[reader.told : log.commit])
        if reader.ended:
            self.outcome = reader.ended
        elif self._wait and self._wait.called_off:
            self.outcome = self._wait.called_off
        else:
            if self._owes_share:
                self._give_share()
            if self._hosting:
                self._hosting.settle()
                if failure := self._hosting.failure:
                    self.call_off(failure)

    def _change_host(self) -> None:
        ctx, host = self._ctx, self.election.host
        self._host_and_term = host, self.log.term
        self._owes_share = host is not None
        if self._hosting:
            self._hosting.close()
        self._hosting = None
        if host == ctx.me:
            self._hosting = Hosting(ctx, self.log, self.election, is_leaving=self._is_leaving)
        if host is None:
            self._wait = self._wait or HostWait(ctx, self.log, is_patient=True)
            return
        self.has_had_host = True
        self._clock.follow(host)
        if self.is_stuck:
            ctx.named_host = None
        ctx.name_host(host, self.signed.name_of(host))
        if self.is_stuck:
            ctx.emit(Resumed(Words("Enough machines are back.")))
            if self._reader.halted_by is not None:
                self._reader.tell_halt()
        ctx.dismiss(self._wait)
        self._wait = None

    def _give_share(self) -> None:
        """Never with a vote, or losing candidates would collect shares."""
        log, host = self.log, self.election.host
        if host and log.term_at(log.commit) == log.term:
            self._owes_share = False
            elections = (
                i
                for i in reversed(log.membership_entries)
                if isinstance(log.entries[i - 1], Elected)
            )
            elected_at = next(elections, None)
            if elected_at and (share := own_share(self._ctx.identity, log, elected_at)):
                self._ctx.send(host, share)

    def drawn(self, turn: TurnShown, at: float) -> None:
        if seat := self._seats.of(turn):
            seat.drawn(turn, at)

    def move(self, turn: TurnShown, move: Json, at: float) -> None:
        is_paused = self.is_stuck or self._reader.halted_by is not None
        if is_paused and self._is_person and not turn.bot and turn.seat is not None:
            why = Words("The game is paused.")
            self._ctx.emit(MoveRefused(turn.seat, None, turn.seq, move, late=True, why=why))
        elif seat := self._seats.of(turn):
            seat.move(turn, move, at)

    def pause(self, paused: bool) -> None:
        self._ctx.send(self.election.last_host, Halt(self.id, paused))

    def call_off(self, why: Words) -> None:
        """End the game with no result, and tell every linked peer."""
        for key in self._ctx.links:
            self._ctx.send(key, GiveUp(self.id))
        self.outcome = CalledOff(why)

    def leave(self) -> None:
        """Start to leave. A host hands over first."""
        self._is_leaving = True
        if self._hosting:
            self._hosting.leave()

    @property
    def is_last_out(self) -> bool:
        """Whether this is the host, and nobody is left to hand the game to."""
        return bool(self._hosting and self._hosting.is_alone)

    @property
    def is_released(self) -> bool:
        """Whether the game can go on without this peer and its journal."""
        log, seat = self.log, self._seats.you
        is_replaced = seat is None or seat in self._reader.stood_in
        is_voter = log.me in log.voters or not log.are_voters_settled
        return not log.is_stored or (is_replaced and not is_voter and not self._hosting)
