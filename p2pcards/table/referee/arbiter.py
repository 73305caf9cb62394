"""The host puts moves in order, one at a time: judge, log, wait for the commit, show.

Nothing is shown or refused while a move is uncommitted, since that move may yet be lost. A guest
whose own copy will commit it can be sent its view ahead, which saves a round trip.
"""

from dataclasses import dataclass
from functools import partial

from p2pcards.base.keys import digest
from p2pcards.base.words import Words
from p2pcards.games.moves import STOP, IllegalMove, Move
from p2pcards.table.core.context import Context
from p2pcards.table.raft.log import GameLog
from p2pcards.table.raft.replication import Sender
from p2pcards.table.referee import claims
from p2pcards.table.referee.position import Position
from p2pcards.table.referee.race import PHOTO_FINISH_S, Entrant, Race, tap_of
from p2pcards.table.referee.views import Views
from p2pcards_protocol.frames import pack
from p2pcards_protocol.log import AnyEntry, Ended, Halted, Moved, TappedLate, Verdict
from p2pcards_protocol.messages import ArbiterMessage
from p2pcards_protocol.play import Halt, Pass, PendingCommit, Play, Poll, Refuse

LATE_TAP_S = 2.0
"""A slower tap is still added to the verdict for this long."""
MOST_WAITING_EACH = 4
MOST_MOVE_BYTES = 2048


@dataclass(slots=True)
class _Answer:
    sender: bytes
    play: Play
    move: Move
    arrived_at: float
    is_racing: bool = False


@dataclass(slots=True)
class _WonRace:
    seq: int
    showing: claims.Showing
    best_s: float
    tappers: set[int]


class Arbiter:
    def __init__(
        self, ctx: Context, log: GameLog, sender: Sender, seeds: tuple[bytes, ...]
    ) -> None:
        self._ctx = ctx
        self._log = log
        self._sender = sender
        self._seeds = seeds
        self._signed = signed = log.signed
        self._position = Position(signed.opening(seeds), log.entries, signed.options)
        self._views = Views(ctx, signed, self._position)
        self._built_in = frozenset(n for n, seat in enumerate(signed.terms.seats) if seat.level)
        self._stood_in: frozenset[int] = frozenset()
        self._timed_out: set[int] = set()
        self._away: frozenset[bytes] = frozenset()
        self._is_held = False
        halts = (entry.by for entry in reversed(log.entries) if isinstance(entry, Halted))
        self._halted_by = self._halt_wanted_by = next(halts, None)
        self._answers: list[_Answer] = []
        self._race: Race | None = None
        self._won: _WonRace | None = None
        self._awaited = 0
        self._new_peers = {ctx.me, *sender.followers}
        self._new_bots = set(self._built_in)
        self._start_turn(is_rerun=log.term > 1)

    @property
    def _bots(self) -> frozenset[int]:
        """The seats that this machine's built-in bots play."""
        return self._built_in | self._stood_in | self._timed_out

    def welcome(self, key: bytes) -> None:
        self._new_peers.add(key)
        self.step()

    def attend(self, away: frozenset[bytes], stood_in: frozenset[int], *, is_held: bool) -> None:
        """Take the steward's word on who is here, and on whether play stops for a handover."""
        if (away, stood_in, is_held) != (self._away, self._stood_in, self._is_held):
            self._new_bots |= stood_in - self._stood_in
            self._away, self._stood_in, self._is_held = away, stood_in, is_held
            if self._halt_wanted_by in stood_in:
                self._halt_wanted_by = None
            for seat in range(len(self._signed.terms.seats)):
                if self._race and not self._is_played(seat):
                    self._race.excuse(seat)
            self.step()

    def receive(self, sender: bytes, message: ArbiterMessage) -> None:
        own_seat = self._signed.seat_of.get(sender)
        if isinstance(message, Halt):
            if own_seat is not None:
                self._halt_wanted_by = own_seat if message.pause else None
        elif message.seat != own_seat and not (
            sender == self._ctx.me and message.seat in self._bots
        ):
            return
        elif isinstance(message, Pass):
            if self._race and message.seq == self._position.seq:
                self._race.hear_pass(message.seat, message.elapsed_s)
        elif message.seq <= self._last_seq_sent_to(sender):
            self._admit(sender, message)
        self.step()

    def _last_seq_sent_to(self, key: bytes) -> int:
        is_moving = self._awaited and isinstance(self._log.entries[self._awaited - 1], Moved)
        return self._position.seq - bool(is_moving and key not in self._views.previewed)

    def _admit(self, sender: bytes, play: Play) -> None:
        if len(pack(play.move)) > MOST_MOVE_BYTES:
            return  # a refusal would have to repeat it
        try:
            move = Move.from_json(play.move)
            if move.player != play.seat or move.do == "collect":
                raise IllegalMove(Words("That move is not yours to make."))
        except IllegalMove as illegal:
            self._refuse(sender, play, illegal.words, late=False)
            return
        own = [answer for answer in self._answers if answer.play.seat == play.seat]
        if any((answer.move, answer.play.seq) == (move, play.seq) for answer in own):
            return
        if len(own) >= MOST_WAITING_EACH:
            self._refuse(sender, play, Words("You have already moved."), late=True)
        else:
            self._answers.append(_Answer(sender, play, move, self._ctx.now))

    def notice_commit(self) -> None:
        if not 0 < self._awaited <= self._log.commit:
            return
        entry = self._log.entries[self._awaited - 1]
        if isinstance(entry, Ended):
            return
        self._awaited = 0
        if isinstance(entry, Halted) or self._position.game.overtook:
            self._start_turn()
        else:
            self._start_timer()
            self._show_all()
            self.step()

    def _start_turn(self, *, is_rerun: bool = False) -> None:
        self._views.start_showing(is_rerun=is_rerun)
        self._timed_out.clear()
        self._start_timer()
        self._show_all()
        self._race = self._open_race() if self._position.game.contested() else None
        self.step()

    def _start_timer(self) -> None:
        turn_s = self._signed.options.turn_s
        if turn_s and self._halted_by is None:
            self._views.turn_ends_at = self._ctx.now + turn_s
            self._ctx.wake_in(turn_s, self._time_out)
        else:
            self._views.turn_ends_at = None
            self._ctx.cancel(self._time_out)

    def _time_out(self) -> None:
        if not self._awaited:
            slow = set(self._position.game.waiting_for()) - self._bots
            self._timed_out |= slow
            self._new_bots |= slow
            self.step()

    def _show_all(self) -> None:
        self._views.show_peers([*self._sender.followers, self._ctx.me], again=self._new_peers)
        self._views.show_bots(sorted(self._bots), again=self._new_bots)
        self._new_peers, self._new_bots = set(), set()

    def _show_newcomers(self) -> None:
        if self._new_peers or self._new_bots:
            self._views.show_peers(sorted(self._new_peers), again=self._new_peers)
            self._views.show_bots(sorted(self._new_bots & self._bots), again=self._new_bots)
            self._new_peers, self._new_bots = set(), set()

    def step(self) -> None:
        """Do the next thing that is due, if any is."""
        if self._awaited:
            return
        self._show_newcomers()
        self._refuse_overtaken()
        position, term = self._position, self._log.term
        if position.game.over:
            self._await(Ended(term, self._seeds))
        elif self._is_held:
            return
        elif position.seq >= (self._signed.options.max_moves or 0):
            self._make(STOP, position.seq)
        elif self._race:
            self._run_race(self._race)
        elif (self._halt_wanted_by is None) != (self._halted_by is None):
            self._halted_by = self._halt_wanted_by
            self._await(Halted(term, self._halted_by))
        elif self._halted_by is None:
            self._take_in_order()

    def _refuse_overtaken(self) -> None:
        position = self._position
        for answer in [a for a in self._answers if a.play.seq < position.stands_from(a.play.seat)]:
            self._answers.remove(answer)
            if not position.has_made(answer.move, answer.play.seq):
                self._add_to_verdict(answer)
                why = Words("Too late: the game had moved on.")
                self._refuse(answer.sender, answer.play, why, late=True)

    def _add_to_verdict(self, answer: _Answer) -> None:
        won, play = self._won, answer.play
        if won and won.seq == play.seq and answer.move.do == "tap" and play.seat not in won.tappers:
            won.tappers.add(play.seat)
            reaction_s = claims.judge(play, won.showing, answer.arrived_at).seconds
            if reaction_s is not None and reaction_s < won.best_s + LATE_TAP_S:
                tap = tap_of(play.seat, max(reaction_s, won.best_s))
                self._sender.append(TappedLate(self._log.term, won.seq + 1, tap))

    def _take_in_order(self) -> None:
        """With nothing to race for, moves apply as they come, though no card before the pace."""
        position, shown_at = self._position, self._views.showing.shown_at
        due_at = []
        for answer in list(self._answers):
            ripe_at = shown_at + self._least_s(answer.move)
            if self._ctx.now < ripe_at and answer.move in position.game.legal(answer.play.seat):
                due_at.append(ripe_at)
                continue
            self._answers.remove(answer)
            try:
                self._make(answer.move, answer.play.seq)
                return
            except IllegalMove as illegal:
                late = answer.play.seq < position.seq
                self._refuse(answer.sender, answer.play, illegal.words, late=late)
        if move := position.game.table_move():
            due_at.append(shown_at + position.collect_pause_s)
            if self._ctx.now >= due_at[-1]:
                self._make(move, position.seq)
                return
        if due_at:
            self._ctx.wake_at(min(due_at), self.step)

    def _least_s(self, move: Move) -> float:
        is_paced = self._position.game.realtime and move.do != "tap"
        return self._position.pace_s if is_paced else 0.0

    def _is_played(self, seat: int) -> bool:
        return seat in self._bots or self._signed.terms.seats[seat].key not in self._away

    def _open_race(self) -> Race:
        position, game = self._position, self._position.game
        rivals = [n for n in range(game.players) if game.legal(n) and self._is_played(n)]
        lot = digest("race", position.seq.to_bytes(8), *self._seeds)
        race = Race(rivals, lot, PHOTO_FINISH_S if position.pace_s else 0.0)
        if (move := game.table_move()) and move.player is not None:
            pause_s = position.collect_pause_s
            race.enter(Entrant(move.player, move, pause_s, self._views.showing.shown_at + pause_s))
        return race

    def _run_race(self, race: Race) -> None:
        ctx, position = self._ctx, self._position
        for answer in [answer for answer in self._answers if not answer.is_racing]:
            self._enter(race, answer)
        for seat in race.take_polls():
            owner = self._signed.terms.seats[seat].key
            asked = ctx.me if owner is None or seat in self._bots else owner
            ctx.send(asked, Poll(self._signed.id, seat, position.seq, race.bar_s))
        settles_at, best = race.settles_at(), race.best
        if settles_at is None or best is None:
            return
        if ctx.now < settles_at:
            ctx.wake_at(settles_at, self.step)
            return
        verdict, self._race = race.verdict(), None
        if verdict and verdict.taps:
            tappers = {tap.player for tap in verdict.taps}
            self._won = _WonRace(position.seq, self._views.showing, best.reaction_s, tappers)
        self._make(best.move, position.seq, verdict)

    def _enter(self, race: Race, answer: _Answer) -> None:
        play, showing = answer.play, self._views.showing
        reaction = claims.judge(play, showing, answer.arrived_at)
        race.doubt(play.seat, reaction.doubts)
        try:
            if answer.move not in self._position.game.legal(play.seat):
                self._position.game.copy().apply(answer.move)
            if reaction.seconds is None:
                raise IllegalMove(Words("You moved before the card was shown."))
        except IllegalMove as illegal:
            self._answers.remove(answer)
            self._refuse(answer.sender, play, illegal.words, late=False)
            return
        answer.is_racing = True
        least_s = self._least_s(answer.move)
        ripe_at = max(answer.arrived_at, showing.shown_at + least_s)
        race.hear_pass(play.seat, reaction.seconds)
        race.enter(Entrant(play.seat, answer.move, max(reaction.seconds, least_s), ripe_at))

    def _make(self, move: Move, answers: int, verdict: Verdict | None = None) -> None:
        game = self._position.game
        may_preview = not (game.realtime or game.turns_up(move))
        self._position.apply(move, answers)
        if move.player is not None:
            self._timed_out.discard(move.player)
            self._sender.serve_first(self._signed.terms.seats[move.player].key)
        self._await(Moved(self._log.term, move.to_json(), answers, verdict))
        if may_preview:
            self._ctx.after_sync(partial(self._preview, self._awaited))

    def _preview(self, index: int) -> None:
        if index == self._awaited and (clinchers := self._sender.choose_clinchers(index)):
            self._start_timer()
            self._views.preview(clinchers, PendingCommit(self._log.term, index))

    def _await(self, entry: AnyEntry) -> None:
        self._awaited = self._sender.append(entry)

    def _refuse(self, to: bytes, play: Play, why: Words, *, late: bool) -> None:
        values = {key: str(value)[:200] for key, value in why.values.items()}
        refusal = Refuse(play.game, play.seat, play.seq, play.move, late, why.template, values)
        self._ctx.send(to, refusal)
