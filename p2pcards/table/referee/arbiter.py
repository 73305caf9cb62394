"""The host puts moves in order, one at a time: judge, log, wait for the commit, show.

Nothing is shown or refused while a move is uncommitted, since that move may yet be lost. The one
exception is in `raft/early_view.py`.
"""

from enum import Enum
from functools import partial

from p2pcards.games.moves import STOP, IllegalMove, Move
from p2pcards.table.core.context import Context
from p2pcards.table.raft.early_view import may_show_early
from p2pcards.table.raft.log import GameLog
from p2pcards.table.raft.replication import LogSender
from p2pcards.table.referee.lineup import GameClock, Lineup
from p2pcards.table.referee.position import MoveQueue, Position
from p2pcards.table.referee.race import RaceJudge
from p2pcards.table.referee.views import Views
from p2pcards_protocol.log import AnyEntry, Ended, Halted, Moved, Verdict
from p2pcards_protocol.messages import ArbiterMessage
from p2pcards_protocol.play import Halt, Pass, RequestMoves


class Phase(Enum):
    TAKING_MOVES = "taking_moves"
    RACING = "racing"
    PAUSED = "paused"
    COMMITTING = "committing"
    HANDING_OVER = "handing_over"
    ENDED = "ended"


_FROM_PLAY = frozenset({Phase.COMMITTING, Phase.HANDING_OVER})
TRANSITIONS = {
    Phase.COMMITTING: frozenset(Phase) - {Phase.COMMITTING},
    Phase.TAKING_MOVES: _FROM_PLAY,
    Phase.RACING: _FROM_PLAY,
    Phase.PAUSED: _FROM_PLAY,
    Phase.HANDING_OVER: frozenset({Phase.TAKING_MOVES, Phase.RACING, Phase.PAUSED}),
    Phase.ENDED: frozenset[Phase](),
}


class Arbiter:
    def __init__(
        self, ctx: Context, log: GameLog, sender: LogSender, seeds: tuple[bytes, ...]
    ) -> None:
        """Take up the game in the log, once this term's first entry is committed.

        Raises IllegalMove if an earlier host logged one.
        """
        self._ctx = ctx
        self._log = log
        self._sender = sender
        self._seeds = seeds
        self._position = position = Position(
            log.signed.opening(seeds), log.entries, log.signed.options
        )
        self._lineup = Lineup(ctx, log, position, self.step)
        self._clock = GameClock(ctx, log, is_paused=self._lineup.paused_by is not None)
        self._views = Views(ctx, log, sender, position, self._lineup, self._clock)
        self._queue = MoveQueue(ctx, position)
        self._races = RaceJudge(ctx, log.signed.id, seeds, position, self._lineup, self._queue)
        self.phase = Phase.COMMITTING
        self._awaited = log.commit
        self._is_held = False
        self._start_turn(is_rerun=log.term > 1)

    def close(self) -> None:
        self._ctx.dismiss(self, self._lineup, self._views.early)

    def welcome(self, key: bytes) -> None:
        """Show the game to a peer that has just come to it."""
        self._views.show_again(key)
        self.step()

    def attend(self, away: frozenset[bytes], stood_in: frozenset[int], *, is_held: bool) -> None:
        """Take in who is here, and whether play stops for a handover."""
        if self._lineup.update(away, stood_in) or is_held != self._is_held:
            self._is_held = is_held
            self._races.excuse_absent()
            self.step()

    def receive(self, sender: bytes, message: ArbiterMessage) -> None:
        if isinstance(message, Halt):
            self._lineup.ask_pause(sender, message.pause)
        elif isinstance(message, RequestMoves):
            self._views.show_past(sender, message)
        elif not self._lineup.may_play(sender, message.seat):
            return
        elif isinstance(message, Pass):
            self._races.hear_pass(message)
        elif message.seq <= self._views.last_seq_sent_to(sender):
            self._queue.admit(sender, message, stand_in=self._lineup.is_stand_in(message))
        self.step()

    def notice_commit(self) -> None:
        """Play on, if the entry that was awaited is committed."""
        if self.phase is not Phase.COMMITTING or self._awaited > self._log.commit:
            return
        if isinstance(self._log.entries[self._awaited - 1], Halted) or self._position.game.overtook:
            self._start_turn()
        else:
            self._lineup.start_timer()
            self._views.show_all()
            self._play_on()

    def step(self) -> None:
        """Do the next thing that is due, if any is."""
        if self.phase not in (Phase.COMMITTING, Phase.ENDED):
            self._play_on()

    def _time_up(self) -> None:
        """Step, as an alarm of its own: the pace and the races keep moving that of `step`."""
        self.step()

    def _become(self, phase: Phase) -> None:
        assert phase is self.phase or phase in TRANSITIONS[self.phase], (self.phase, phase)
        self.phase = phase

    def _phase_due(self) -> Phase:
        """Work out the phase, given that nothing is left to commit."""
        if self._position.game.over:
            return Phase.ENDED
        if self._is_held:
            return Phase.HANDING_OVER
        if self._lineup.paused_by is not None:
            return Phase.PAUSED
        return Phase.RACING if self._races.is_open else Phase.TAKING_MOVES

    def _start_turn(self, *, is_rerun: bool = False) -> None:
        self._views.start_showing(is_rerun=is_rerun)
        self._lineup.start_turn()
        self._views.show_all()
        self._races.start_turn(self._views.showing)
        self._play_on()

    def _play_on(self) -> None:
        position, lineup, term = self._position, self._lineup, self._log.term
        self._views.show_newcomers()
        for late in self._queue.refuse_overtaken():
            if amendment := self._races.add_late_tap(late, term):
                self._sender.append(amendment)
        self._become(self._phase_due())
        self._clock.wake_when_up(self._time_up)
        if self.phase is Phase.ENDED:
            self._sender.append(Ended(term, self._seeds))
        elif self.phase is Phase.HANDING_OVER:
            return
        elif position.seq >= (self._log.signed.options.max_moves or 0):
            self._make(STOP, position.seq)
        elif self.phase is Phase.RACING and (won := self._races.run(wake=self.step)):
            winner, verdict = won
            self._make(winner.move, position.seq, verdict, stand_in=winner.stand_in)
        elif self.phase is Phase.RACING and self._races.holds_play:
            return
        elif self._clock.is_up:
            self._make(STOP, position.seq)
        elif lineup.grant_pause():
            elapsed_ms = self._clock.stamp(is_paused=lineup.paused_by is not None)
            self._commit(Halted(term, lineup.paused_by, elapsed_ms))
        elif self.phase is Phase.TAKING_MOVES:
            self._take_in_order()

    def _take_in_order(self) -> None:
        """Make the first waiting move that is legal, though turn no card sooner than the pace."""
        position, shown_at = self._position, self._views.showing.shown_at
        due_at = []
        for waiting in self._queue:
            move, play = waiting.move, waiting.play
            earliest_at = shown_at + position.least_s(move)
            if self._ctx.now < earliest_at and move in position.game.legal(play.seat):
                due_at.append(earliest_at)
                continue
            try:
                self._make(move, play.seq, stand_in=waiting.stand_in)
            except IllegalMove as illegal:
                self._queue.refuse(waiting, illegal.words, late=play.seq < position.seq)
            else:
                self._queue.remove(waiting)
                return
        if table_move := position.game.table_move():
            due_at.append(shown_at + position.collect_pause_s)
            if self._ctx.now >= due_at[-1]:
                self._make(table_move, position.seq)
                return
        if due_at:
            self._ctx.wake_at(min(due_at), self.step)

    def _make(
        self, move: Move, answers: int, verdict: Verdict | None = None, *, stand_in: bool = False
    ) -> None:
        """Apply the move and log it. Raises IllegalMove, with nothing changed."""
        is_early = may_show_early(self._position.game, move)
        self._position.apply(move, answers)
        if move.player is not None:
            self._lineup.note_move(move.player)
            self._sender.serve_first(self._log.signed.terms.seats[move.player].key)
        elapsed_ms = self._clock.stamp()
        self._commit(Moved(self._log.term, move.to_json(), answers, verdict, stand_in, elapsed_ms))
        if is_early:
            self._ctx.after_sync(partial(self._show_early, self._awaited))

    def _commit(self, entry: AnyEntry) -> None:
        self._become(Phase.COMMITTING)
        self._lineup.stop_timer()
        self._awaited = self._sender.append(entry)

    def _show_early(self, index: int) -> None:
        if self.phase is Phase.COMMITTING and index == self._awaited:
            self._views.show_early(index)
