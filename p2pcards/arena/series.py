"""Plays one batch of games, with bots' processes that are started for it and ended after it."""

from collections.abc import Generator, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from typing import cast

import msgspec

from p2pcards.arena.contest_note import contest_note
from p2pcards.arena.contestants import (
    SILENT_STARTS,
    BuiltInContestant,
    Contestant,
    FunctionContestant,
    ProgramContestant,
)
from p2pcards.arena.live_turn import GameInPlay, LiveSeat
from p2pcards.arena.plan import Plan
from p2pcards.arena.play import play_out
from p2pcards.arena.results import (
    FaultReport,
    GameResult,
    PlayedGame,
    SeatResult,
    places_after_forfeits,
)
from p2pcards.arena.schedule import Batch, Schedule
from p2pcards.base.words import Words, quoted
from p2pcards.bots.core.lines import SEED_BITS
from p2pcards.bots.process.faults import Supervisor
from p2pcards.bots.strategies import BUILT_IN
from p2pcards.games.dealing import new_record
from p2pcards.games.moves import STOP


class Series:
    """`starts_left` is what earlier batches found, for the entries that they had."""

    def __init__(self, plan: Plan, batch: Batch, starts_left: Mapping[int, float]) -> None:
        self._plan = plan
        self._batch = batch
        self._schedule = Schedule(plan)
        self._contestants = {
            entry: self._contestant(entry, starts_left.get(entry, SILENT_STARTS))
            for entry in batch.group
        }
        self._number = 0
        self._reports: list[FaultReport] = []
        self._transcript: list[bytes] = []

    def _contestant(self, entry: int, starts_left: float) -> Contestant:
        plan = self._plan
        strategy = plan.entries[entry].strategy
        if not isinstance(strategy, str):
            return FunctionContestant(strategy)
        if strategy in BUILT_IN:
            return BuiltInContestant(BUILT_IN[strategy])
        listener = partial(self._transcribe, entry) if plan.keep_transcripts else None
        announce = partial(self._announce, entry)
        return ProgramContestant(
            strategy, plan.folder, plan.limits, starts_left, announce, listener
        )

    def play(self) -> Generator[PlayedGame, None, None]:
        """Yield each game as it ends. Close the generator to stop early."""
        with ExitStack() as processes:
            for contestant in self._contestants.values():
                processes.enter_context(closing(contestant))
            for number in self._batch.numbers:
                self._number = number
                yield (played := self._play_game())
                if self._plan.stop_on_fault and played.result.has_fault:
                    return

    def _play_game(self) -> PlayedGame:
        plan, number = self._plan, self._number
        self._reports, self._transcript = [], []
        seed = partial(self._schedule.seed, number)
        entries = self._schedule.seats(number)
        names = [plan.entries[entry].name for entry in entries]
        record = new_record(plan.game, names, plan.rules, seed("deal", 256))
        in_play = GameInPlay(record.start)
        seeds = [seed(you, SEED_BITS) for you in range(plan.players)]
        contestants = [self._contestants[entry] for entry in entries]
        for entry, name, contestant in zip(entries, names, contestants, strict=True):
            contestant.start_game(in_play.game, Supervisor(name, partial(self._report, entry)))

        seated = [
            (each, LiveSeat(in_play, you, seeds[you])) for you, each in enumerate(contestants)
        ]
        play_out(in_play, seated, plan.max_moves, seed("races", 64))

        moves, supervisors = in_play.moves, [each.supervisor for each in contestants]
        faults = [supervisor.faults for supervisor in supervisors]
        places = places_after_forfeits(cast(list[int], in_play.game.places), faults)
        for contestant in contestants:
            contestant.end_game(len(moves), places)
        seats = map(SeatResult, entries, places, faults, (each.thinking for each in contestants))
        result = GameResult(number, len(moves), moves[-1] is STOP, list(seats))
        text = None
        if plan.keep_records or (plan.stop_on_fault and result.has_fault):
            note = contest_note(number + 1, places, seeds, supervisors)
            text = replace(record, lines=(*moves, note)).text()
        starts_left = {entry: each.starts_left for entry, each in self._contestants.items()}
        ends_batch = number == self._batch.numbers[-1]
        return PlayedGame(result, self._reports, text, self._transcript, starts_left, ends_batch)

    def _report(self, entry: int, kind: str, report: Words) -> None:
        numbered = Words(
            "Game {number} is a forfeit. {report}", number=self._number + 1, report=report
        )
        self._reports.append(FaultReport(entry, kind, numbered))

    def _announce(self, entry: int, notice: Words) -> None:
        name = quoted(self._plan.entries[entry].name, 80)
        words = Words("Strategy {strategy}: {notice}", strategy=name, notice=notice)
        self._reports.append(FaultReport(entry, notice.template, words))

    def _transcribe(self, entry: int, way: str, line: bytes) -> None:
        text = line.decode(errors="replace").rstrip("\r\n")
        name = self._plan.entries[entry].name
        said = msgspec.Raw(line.rstrip()) if way == "to" else text
        self._transcript.append(
            msgspec.json.encode({"game": self._number + 1, way: name, "line": said}) + b"\n"
        )
