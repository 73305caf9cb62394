"""The seats at this machine: hands each its views, once their moves are committed."""

from collections import deque
from functools import partial

from p2pcards.games.game import Json
from p2pcards.table.core.clock import HostClock
from p2pcards.table.core.context import Context
from p2pcards.table.core.events import MovesMissed, TurnShown
from p2pcards.table.deal.terms import SignedGame
from p2pcards.table.player.audit import ViewCheck
from p2pcards.table.player.seat import LocalSeat
from p2pcards.table.raft.early_view import EarlyViewReceiver
from p2pcards.table.raft.election import Election
from p2pcards_protocol.lobby import Member
from p2pcards_protocol.messages import SeatMessage
from p2pcards_protocol.play import PastMoves, Poll, RequestMoves, Show

_MOST_WAITING_VIEWS = 64


class LocalSeats:
    def __init__(
        self,
        ctx: Context,
        signed: SignedGame,
        clock: HostClock,
        election: Election,
        early: EarlyViewReceiver,
        me: Member,
    ) -> None:
        self._ctx = ctx
        self._clock = clock
        self._early = early
        self.you = signed.seat_of.get(ctx.me)
        self.check = ViewCheck(signed, self.you)
        self._new_seat = partial(LocalSeat, ctx, signed.id, clock, election)
        self.own = self._new_seat(is_person=me.role != "bot", is_remote=me.via is not None)
        self._missed = MissedMoves(ctx, signed.id, election, self.check)
        self._wants_missed = me.role != "bot"
        self._bots: dict[int | None, LocalSeat] = {}
        self._waiting: deque[tuple[Show, TurnShown]] = deque(maxlen=_MOST_WAITING_VIEWS)
        self._seq = -1

    def close(self) -> None:
        """Show at once any view that was waiting for its instant."""
        self.own.reveal_until(float("inf"))
        self._ctx.dismiss(self.own, *self._bots.values())

    def of(self, turn: TurnShown) -> LocalSeat | None:
        """Find the seat that was shown this turn."""
        return self._bots.get(turn.seat) if turn.bot else self.own

    def receive(self, sender: bytes, message: SeatMessage) -> None:
        """Hand the message to its seat. Raises BadProof for a view that no game could have."""
        if isinstance(message, Show):
            if sender == self._ctx.me or (message.bot is None and message.seat == self.you):
                self._take_view(message)
            return
        if isinstance(message, PastMoves):
            self._missed.receive(message)
            return
        own = self.own if message.seat == self.you else None
        for seat in filter(None, (own, self._bots.get(message.seat))):
            if isinstance(message, Poll):
                seat.poll(message)
            else:
                seat.refused(message)

    def catch_up(self, seq: int) -> None:
        """Hand out the views of the first `seq` moves, which have now been told."""
        self._seq = seq
        while self._waiting and self._waiting[0][0].seq <= seq:
            self._hand_out(*self._waiting.popleft())

    def _take_view(self, show: Show) -> None:
        self._clock.guess(show.sent)
        turn = self.check.read(show)
        if show.pending_commit:
            self._early.hold(show.seq, show.pending_commit, partial(self._hand_out, show, turn))
        else:
            self._waiting.append((show, turn))
            self.catch_up(self._seq)

    def _hand_out(self, show: Show, turn: TurnShown) -> None:
        if not show.bot:
            self.check.remember(turn)
            self.own.show(turn, show)
            if self._wants_missed:
                self._missed.see(turn, again=show.again)
            return
        if show.seat not in self._bots:
            self._bots[show.seat] = self._new_seat(is_person=False)
        self._bots[show.seat].show(turn, show)


class MissedMoves:
    """Asks the host what the moves did that this player was not shown, so that they can be told."""

    def __init__(self, ctx: Context, game: bytes, election: Election, check: ViewCheck) -> None:
        self._ctx = ctx
        self._game = game
        self._election = election
        self._check = check
        self._seq = 0
        self._view: Json = {}
        self._gaps: list[RequestMoves] = []

    def see(self, turn: TurnShown, *, again: bool) -> None:
        """Ask for any moves that this turn skips, and `again` after a new host or link."""
        is_gap = turn.seq > self._seq + 1
        if is_gap:
            self._gaps.append(RequestMoves(self._game, self._seq, turn.seq - 1))
        self._seq, self._view = max(self._seq, turn.seq), turn.view
        if is_gap or again:
            self._ask()

    def receive(self, past: PastMoves) -> None:
        """Tell the moves, and ask for the next. Raises BadProof for one that no game could have."""
        if not self._gaps or past.after != self._gaps[0].after or not past.moves:
            return
        gap = self._gaps[0]
        wanted = past.moves[: gap.up_to - gap.after]
        moves = tuple(self._check.read_past(packed, self._view) for packed in wanted)
        self._ctx.emit(MovesMissed(gap.after + 1, moves))
        after = gap.after + len(moves)
        self._gaps[:1] = [RequestMoves(self._game, after, gap.up_to)] if after < gap.up_to else []
        self._ask()

    def _ask(self) -> None:
        if self._gaps:
            self._ctx.send(self._election.last_host, self._gaps[0])
