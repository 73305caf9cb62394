"""Plays one batch of games, with bots' processes that are started for it and ended after it."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from random import Random
from typing import cast

import msgspec

from p2pcards.arena.plan import Batch, Plan, Schedule
from p2pcards.arena.play.contestants import (
    SILENT_STARTS,
    BuiltInContestant,
    Contestant,
    FunctionContestant,
    ProgramContestant,
)
from p2pcards.arena.play.live_turn import GameInPlay, LiveSeat, LiveTurn, is_raced
from p2pcards.arena.results import (
    FaultReport,
    GameResult,
    PlayedGame,
    SeatResult,
    contest_note,
    places_after_forfeits,
)
from p2pcards.base.words import Words, quoted
from p2pcards.bots.core.lines import SEED_BITS
from p2pcards.bots.core.reactions import MEDIAN_REACTION_S, reaction_s
from p2pcards.bots.process.faults import Supervisor
from p2pcards.bots.strategies import BUILT_IN
from p2pcards.games.dealing import new_record
from p2pcards.games.game import Game
from p2pcards.games.moves import STOP, TAP, Move

# A race is modelled as at a table with the usual pace, between people of middling speed.
_TURN_S = 0.7
_COLLECT_S = 1.05
_MEDIAN_TAP_S = MEDIAN_REACTION_S["medium"]

Seated = Sequence[tuple[Contestant, LiveSeat]]


class BatchPlayer:
    """Plays a batch. `starts_left` is how often each entry may still start and not answer."""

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
        _play_out(in_play, seated, plan.max_moves, seed("races", 64))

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
            text = replace(record, lines=(*in_play.record_lines(), note)).text()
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

    def _transcribe(self, entry: int, way: str, line: str) -> None:
        name = self._plan.entries[entry].name
        said = msgspec.Raw(line) if way == "to" else line
        self._transcript.append(
            msgspec.json.encode({"game": self._number + 1, way: name, "line": said}) + b"\n"
        )


def _play_out(in_play: GameInPlay, seated: Seated, max_moves: int, race_seed: int) -> None:
    """Play to the end of the game. After each move, every seat is either asked or told."""
    game, moves, luck = in_play.game, in_play.moves, Random(race_seed)
    has_races = game.has_races(game.rules)
    listeners = [pair for pair in seated if pair[0].listens]
    chosen: list[Move] = []  # seats that move at once all choose before any move is shown
    while not game.over and len(moves) < max_moves:
        if has_races and is_raced(game):
            _apply(in_play, _quickest_move(game, seated, luck), seated)
            continue
        asked = () if chosen else game.waiting_for()
        for you in asked:
            contestant, seat = seated[you]
            move = contestant.choose(LiveTurn(seat, True))
            assert move is not None  # whoever is due never waits
            chosen.append(move)
        if listeners:
            _tell([pair for pair in listeners if pair[1].you not in asked])
        _apply(in_play, chosen.pop(0), seated)
        if game.overtook:
            chosen.clear()
    if not game.over:
        _tell(seated)
        in_play.apply(STOP)
    _tell(seated)


def _apply(in_play: GameInPlay, move: Move, seated: Seated) -> None:
    in_play.apply(move, move.player is not None and move is seated[move.player][0].stand_in_move)


def _quickest_move(game: Game, seated: Seated, luck: Random) -> Move:
    """Ask every seat that has a move. Drawn times decide the race, and never the clock."""
    quickest, best_s = game.table_move(), _COLLECT_S
    due = game.waiting_for()
    for contestant, seat in seated:
        turn = LiveTurn(seat, seat.you in due)
        if not game.legal(seat.you):
            contestant.hear(turn)
        elif move := contestant.choose(turn):
            is_paced = game.realtime and move.do != TAP
            taken_s = _TURN_S if is_paced else reaction_s(_MEDIAN_TAP_S, luck)
            if quickest is None or taken_s < best_s:
                quickest, best_s = move, taken_s
    assert quickest is not None  # whoever is due never waits
    return quickest


def _tell(seated: Seated) -> None:
    for contestant, seat in seated:
        contestant.hear(LiveTurn(seat, False))
