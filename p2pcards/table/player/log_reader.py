"""Tells the committed log as events, and at its end makes the record."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from p2pcards.base.words import Words
from p2pcards.games.game import Json
from p2pcards.games.moves import STOP, Move
from p2pcards.games.race_notes import is_too_close, jumps_in, race_notes, races_in
from p2pcards.games.records import Record
from p2pcards.games.table_notes import stand_in_moves, stand_in_note, time_up_note
from p2pcards.table.core import events
from p2pcards.table.core.context import Context
from p2pcards.table.deal import proof
from p2pcards.table.deal.terms import BadProof, SignedGame
from p2pcards.table.lobby.scores import carried_scores, loser_among
from p2pcards.table.lobby.seating import opener_of
from p2pcards.table.player.attendance import AttendanceReader
from p2pcards.table.player.audit import check_record, is_record_of
from p2pcards.table.player.seats import LocalSeats
from p2pcards.table.raft.early_view import EarlyViewReceiver
from p2pcards_protocol.limits import MAX_MOVES
from p2pcards_protocol.log import AnyEntry, Ended, Halted, Moved, StoodIn, TappedLate, Verdict


class LogReader:
    def __init__(
        self,
        ctx: Context,
        signed: SignedGame,
        seats: LocalSeats,
        attendance: AttendanceReader,
        early: EarlyViewReceiver,
    ) -> None:
        self._ctx = ctx
        self._signed = signed
        self._seats = seats
        self._attendance = attendance
        self._early = early
        self._names = [seat.name for seat in signed.terms.seats]
        self.told = 0
        self._moves: list[Move] = []
        self._verdicts: dict[int, Verdict] = {}
        self._stand_ins: set[int] = set()
        self._elapsed_ms = 0
        self.halted_by: int | None = None
        self.ended: events.GameEnded | None = None

    def tell(self, entries: Sequence[AnyEntry]) -> None:
        """Emit these entries' events. Raises IllegalMove or BadProof for a dishonest one."""
        stood_in, halted_by = self._attendance.stood_in, self.halted_by
        if self.told == 0:
            self._start()
        self.told += len(entries)
        for entry in entries:
            self._seats.catch_up(len(self._moves))
            match entry:
                case Moved():
                    self._elapsed_ms = entry.elapsed_ms or 0
                    self._tell_move(Move.from_json(entry.move), entry.verdict, entry.stand_in)
                    self._early.release(len(self._moves), entry.term)
                case TappedLate():
                    self._amend(entry)
                case StoodIn():
                    stood_in = frozenset(filter(self._is_seat, entry.seats))
                case Halted() if entry.by is None or self._is_seat(entry.by):
                    self.halted_by = entry.by
                case Ended():
                    lines = (*self._lines(), proof.deal_note(self._signed, entry.seeds))
                    self._end(replace(self._signed.opening(entry.seeds), lines=lines))
                    return
        self._seats.catch_up(len(self._moves))
        self._attendance.see_stand_ins(stood_in)
        if self.halted_by != halted_by:
            self.tell_halt()

    def is_ended_by(self, record: Record) -> bool:
        """Check that a peer's record is this game, played to its end from the moves told here."""
        saved = self._signed.saved
        known = self._moves or ([*saved.moves] if saved else [])
        return [*record.moves[: len(known)]] == known and is_record_of(record, self._signed)

    def retell(self, record: Record) -> events.GameEnded | None:
        """Tell the game from its start, to a player who has been told that it was called off."""
        self.told, self._moves = 0, []
        self.tell_ending(record)
        return self.ended

    def tell_ending(self, record: Record) -> None:
        """Tell the rest of the game from a record that it `is_ended_by`."""
        if self.told == 0:
            self._start()
        races, jumps, stand_ins = dict(races_in(record)), jumps_in(record), stand_in_moves(record)
        for seq, move in enumerate(record.moves[len(self._moves) :], len(self._moves) + 1):
            verdict = Verdict(races.get(seq, ()), jump_ms=jumps.get(seq))
            self._tell_move(move, verdict if verdict != Verdict() else None, seq in stand_ins)
        self._end(record)

    def tell_halt(self) -> None:
        """Say whether the game is paused, and by whom."""
        if self.halted_by is None:
            self._ctx.emit(events.Resumed(Words("The game goes on.")))
        else:
            why = Words("{name} paused the game.", name=self._names[self.halted_by])
            self._ctx.emit(events.Paused(why, stuck=False))

    def _is_seat(self, seat: int) -> bool:
        return seat < len(self._names)

    def _start(self) -> None:
        signed, emit = self._signed, self._ctx.emit
        terms, lobby = signed.terms, signed.charter.lobby
        emit(
            events.GameStarted(
                terms.id,
                terms.game,
                terms.seats,
                signed.rules,
                self._seats.you,
                signed.options,
                signed.people,
                is_opener=self._ctx.me == opener_of(lobby),
                scores=carried_scores(lobby),
                evening=terms.evening,
                loser=loser_among(terms.seats, lobby.scores),
            )
        )
        if count := proof.called_off_before(signed):
            words = Words("Shuffles called off before this one: {count}.", count=count)
            emit(events.Notice(words, warning=count > 1))
        self._attendance.start()
        if signed.saved:
            words = Words("This game goes on from a record, so its deal is known.")
            emit(events.Notice(words, warning=True))
            for move in signed.saved.moves:
                self._tell_move(move, None, stand_in=False)

    def _tell_move(self, move: Move, verdict: Verdict | None, stand_in: bool) -> None:
        tappers = [tap.player for tap in verdict.taps] if verdict else []
        are_seats = all(map(self._is_seat, [move.player or 0, *tappers]))
        if len(self._moves) >= MAX_MOVES or not are_seats:
            raise BadProof(Words("The host logged a move that no game could have."))
        self._moves.append(move)
        seq = len(self._moves)
        if stand_in:
            self._stand_ins.add(seq)
        jump_ms = verdict.jump_ms if verdict else None
        self._ctx.emit(events.MoveMade(seq, move.to_json(), stand_in, jump_ms))
        if verdict:
            self._verdicts[seq] = verdict
            self._ctx.trace(f"race for move {seq}: {self._describe(verdict)}")
            if verdict.taps:
                self._ctx.emit(_judged(seq, verdict, amended=False))

    def _describe(self, verdict: Verdict) -> str:
        taps = (f"{self._names[tap.player]} {tap.ms} ms" for tap in verdict.taps)
        doubts = (f"seat {doubt.player} {doubt.why}" for doubt in verdict.doubts)
        return ", ".join((*taps, *doubts)) or f"a jump in {verdict.jump_ms} ms"

    def _amend(self, late: TappedLate) -> None:
        verdict = self._verdicts.get(late.seq)
        tappers = [tap.player for tap in verdict.taps] if verdict else []
        is_new = late.tap.player not in tappers and self._is_seat(late.tap.player)
        if verdict and tappers and is_new:
            winner, *slower = verdict.taps
            taps = (winner, *sorted([*slower, late.tap], key=lambda tap: (tap.late, tap.ms)))
            verdict = Verdict(taps, verdict.first_to_arrive, verdict.doubts)
            self._verdicts[late.seq] = verdict
            self._ctx.emit(_judged(late.seq, verdict, amended=True))

    def _lines(self) -> Iterator[Move | Json]:
        for seq, move in enumerate(self._moves, 1):
            yield move
            if verdict := self._verdicts.get(seq):
                yield from race_notes(seq, verdict)
            if seq in self._stand_ins:
                yield stand_in_note(seq)
        minutes = self._signed.options.minutes
        if minutes and self._moves[-1:] == [STOP] and self._elapsed_ms >= round(minutes * 60_000):
            yield time_up_note(minutes)

    def _end(self, record: Record) -> None:
        places, mismatch = check_record(record, self._signed, self._seats.check)
        self.ended = events.GameEnded(self._signed.id, places, self._seats.you, record, mismatch)


def _judged(seq: int, verdict: Verdict, *, amended: bool) -> events.RaceJudged:
    return events.RaceJudged(seq, verdict.taps, is_too_close(verdict.taps), amended)
