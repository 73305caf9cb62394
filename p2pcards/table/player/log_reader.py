"""Tells the committed log as events, and at its end makes the record and checks it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from p2pcards.base.words import Words
from p2pcards.games.game import Json
from p2pcards.games.moves import STOP, IllegalMove, Move
from p2pcards.games.race_notes import is_too_close, race_note
from p2pcards.games.records import Record
from p2pcards.table.core import events
from p2pcards.table.core.context import Context
from p2pcards.table.deal import proof
from p2pcards.table.deal.terms import BadProof, SignedGame
from p2pcards.table.player.seats import LocalSeats
from p2pcards.table.raft.early_view import EarlyViewReceiver
from p2pcards_protocol.limits import MAX_MOVES
from p2pcards_protocol.log import AnyEntry, Ended, Halted, Moved, StoodIn, TappedLate, Verdict


class LogReader:
    def __init__(
        self, ctx: Context, signed: SignedGame, seats: LocalSeats, early: EarlyViewReceiver
    ) -> None:
        self._ctx = ctx
        self._signed = signed
        self._seats = seats
        self._early = early
        self._names = [seat.name for seat in signed.terms.seats]
        self.told = 0
        self._moves: list[Move] = []
        self._verdicts: dict[int, Verdict] = {}
        self._away: frozenset[int] = frozenset()
        self.stood_in: frozenset[int] = frozenset()
        self.halted_by: int | None = None
        self.ended: events.GameEnded | None = None

    def tell(self, entries: Sequence[AnyEntry]) -> None:
        """Raises IllegalMove or BadProof for entries that no honest host would log."""
        stood_in, halted_by = self.stood_in, self.halted_by
        if self.told == 0:
            self._start()
        self.told += len(entries)
        for entry in entries:
            self._seats.catch_up(len(self._moves))
            match entry:
                case Moved():
                    self._tell_move(Move.from_json(entry.move), entry.verdict)
                    self._early.release(len(self._moves), entry.term)
                case TappedLate():
                    self._amend(entry)
                case StoodIn():
                    self.stood_in = frozenset(filter(self._is_seat, entry.seats))
                case Halted() if entry.by is None or self._is_seat(entry.by):
                    self.halted_by = entry.by
                case Ended():
                    self.ended = self._end(entry.seeds)
                    return
        self._seats.catch_up(len(self._moves))
        if self.stood_in != stood_in:
            self._ctx.emit(events.SeatsChanged(self._away, self.stood_in))
        if self.halted_by != halted_by:
            self.tell_halt()

    def tell_halt(self) -> None:
        """Say whether the game is paused, and by whom."""
        if self.halted_by is None:
            self._ctx.emit(events.Resumed(Words("The game goes on.")))
        else:
            why = Words("{name} paused the game.", name=self._names[self.halted_by])
            self._ctx.emit(events.Paused(why, stuck=False))

    def tell_away(self, seats: tuple[int, ...]) -> None:
        """Say which seats the host cannot hear, if that has changed."""
        if (away := frozenset(filter(self._is_seat, seats))) != self._away:
            self._away = away
            if self.told:
                self._ctx.emit(events.SeatsChanged(away, self.stood_in))

    def _is_seat(self, seat: int) -> bool:
        return seat < len(self._names)

    def _start(self) -> None:
        signed, emit = self._signed, self._ctx.emit
        terms, you = signed.terms, self._seats.you
        emit(
            events.GameStarted(terms.id, terms.game, terms.seats, signed.rules, you, signed.options)
        )
        if count := proof.called_off_before(signed):
            words = Words("Shuffles called off before this one: {count}.", count=count)
            emit(events.Notice(words, warning=count > 1))
        if self._away:
            emit(events.SeatsChanged(self._away, self.stood_in))
        if signed.saved:
            words = Words("This game goes on from a record, so its deal is known.")
            emit(events.Notice(words, warning=True))
            for move in signed.saved.moves:
                self._tell_move(move, None)

    def _tell_move(self, move: Move, verdict: Verdict | None) -> None:
        tappers = [tap.player for tap in verdict.taps] if verdict else []
        if len(self._moves) >= MAX_MOVES or not all(
            map(self._is_seat, [move.player or 0, *tappers])
        ):
            raise BadProof(Words("The host logged a move that no game could have."))
        self._moves.append(move)
        seq = len(self._moves)
        self._ctx.emit(events.MoveMade(seq, move.to_json()))
        if verdict:
            self._verdicts[seq] = verdict
            self._ctx.trace(f"race for move {seq}: {self._describe(verdict)}")
            if verdict.taps:
                self._ctx.emit(_judged(seq, verdict, amended=False))

    def _describe(self, verdict: Verdict) -> str:
        taps = (f"{self._names[tap.player]} {tap.ms} ms" for tap in verdict.taps)
        doubts = (f"seat {doubt.player} {doubt.why}" for doubt in verdict.doubts)
        return ", ".join((*taps, *doubts))

    def _amend(self, late: TappedLate) -> None:
        verdict = self._verdicts.get(late.seq)
        tappers = [tap.player for tap in verdict.taps] if verdict else []
        if (
            verdict
            and tappers
            and late.tap.player not in tappers
            and self._is_seat(late.tap.player)
        ):
            winner, *slower = verdict.taps
            taps = (winner, *sorted([*slower, late.tap], key=lambda tap: tap.ms))
            verdict = Verdict(taps, verdict.first_to_arrive, verdict.doubts)
            self._verdicts[late.seq] = verdict
            self._ctx.emit(_judged(late.seq, verdict, amended=True))

    def _end(self, seeds: tuple[bytes, ...]) -> events.GameEnded:
        signed = self._signed
        opening = signed.opening(seeds)
        record = replace(opening, lines=(*self._lines(), proof.deal_note(signed, seeds)))
        places, mismatch = self._check(record)
        return events.GameEnded(signed.id, places, self._seats.you, record, mismatch)

    def _lines(self) -> Iterator[Move | Json]:
        for seq, move in enumerate(self._moves, 1):
            yield move
            if verdict := self._verdicts.get(seq):
                yield race_note(seq, verdict)

    def _check(self, record: Record) -> tuple[tuple[int | None, ...], Words | None]:
        """The places, and any way in which the record is not the game that was shown."""
        game = record.start()
        mismatch: Words | None = None
        try:
            if not self._signed.saved:
                proof.check_deal(record)
        except BadProof as bad:
            mismatch = bad.words
        for seq, move in enumerate((None, *self._moves)):
            try:
                if move:
                    game.apply(move)
            except IllegalMove as illegal:
                why = Words("Move {seq} was illegal. {why}", seq=seq, why=illegal.words)
                return tuple(game.places), mismatch or why
            if not mismatch and not self._seats.check.agrees_with(game, seq):
                mismatch = Words(
                    "The cards that you were shown after move {seq} are not those of the deal.",
                    seq=seq,
                )
        return tuple(game.places), mismatch or self._check_ending(game.over)

    def _check_ending(self, is_over: bool) -> Words | None:
        is_stopped = bool(self._moves) and self._moves[-1] == STOP
        if not is_over or (
            is_stopped and len(self._moves) <= (self._signed.options.max_moves or 0)
        ):
            return Words("The host ended the game before its time.")
        return None


def _judged(seq: int, verdict: Verdict, *, amended: bool) -> events.RaceJudged:
    return events.RaceJudged(seq, verdict.taps, is_too_close(verdict.taps), amended)
