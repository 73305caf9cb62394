"""Plays an entry's part in a batch: as a function in this process, or a program in its own."""

import math
from bdb import BdbQuit
from collections.abc import Callable, Sequence
from pathlib import Path
from time import perf_counter

from p2pcards.arena.plan import TimeLimits
from p2pcards.arena.play.live_turn import LiveTurn
from p2pcards.arena.results import Thinking
from p2pcards.base.words import Words
from p2pcards.bots.core.lines import result_line
from p2pcards.bots.core.turn import BuiltIn, Strategy
from p2pcards.bots.process.faults import Fault, Gone, Silent, Supervisor
from p2pcards.bots.process.functions import READY_SEQ, as_answer, error_answer, tell_result
from p2pcards.bots.process.loading import command_for
from p2pcards.bots.process.program import LineListener, Program, line_for
from p2pcards.games.game import Game, Json
from p2pcards.games.moves import Move

SILENT_STARTS = 2
"""A program that has never answered is given up after so many starts that ran out of time."""
_SUSPENDED_S = 1.0


class Contestant:
    """Answers one entry's turns, times them, and has its faults counted."""

    listens = False
    """Whether it must `hear` each turn at which it is not asked."""
    starts_left: float = math.inf
    stand_in_move: Move | None = None
    """What was chosen for it at its latest turn, if it was at fault there."""

    def start_game(self, game: Game, supervisor: Supervisor) -> None:
        self._game = game
        self.supervisor = supervisor
        self.thinking = Thinking()

    def choose(self, turn: LiveTurn) -> Move | None:
        """Return a legal move, or None to wait, whatever the strategy does."""
        raise NotImplementedError

    def _decide(self, turn: LiveTurn, answer: Json | Fault) -> Move | None:
        move, is_own = self.supervisor.decide(turn, answer, self._game)
        self.stand_in_move = None if is_own else move
        return move

    def hear(self, turn: LiveTurn) -> None:
        pass

    def end_game(self, seq: int, places: Sequence[int]) -> None:
        pass

    def close(self) -> None:
        pass


class BuiltInContestant(Contestant):
    def __init__(self, strategy: BuiltIn) -> None:
        self._strategy = strategy

    def choose(self, turn: LiveTurn) -> Move | None:
        began = perf_counter()
        move = self._strategy(turn)
        self.thinking.note(perf_counter() - began)
        return move


class FunctionContestant(Contestant):
    def __init__(self, strategy: Strategy) -> None:
        self._strategy = strategy

    def choose(self, turn: LiveTurn) -> Move | None:
        began, self.stand_in_move = perf_counter(), None
        try:
            returned = self._strategy(turn)
            self.thinking.note(perf_counter() - began)
            if returned is None and not turn.due:
                return None
            if move := turn.listed(returned):
                return move
            answer = as_answer(returned)
        except BdbQuit:  # the user has left the debugger
            raise
        except (Exception, SystemExit) as error:
            answer = error_answer(error)
        return self._decide(turn, answer)

    def hear(self, turn: LiveTurn) -> None:
        self._latest = turn  # every seat is told of a game's last move

    def end_game(self, seq: int, places: Sequence[int]) -> None:
        tell_result(self._strategy, self._latest, places)


class ProgramContestant(Contestant):
    """Plays through a process, which is started afresh after a game that it dropped out of."""

    listens = True

    def __init__(
        self,
        strategy: str,
        folder: Path,
        limits: TimeLimits,
        starts_left: float,
        announce: Callable[[Words], None],
        listener: LineListener | None,
    ) -> None:
        self._says_ready = not strategy.startswith("exec:")
        self._command = command_for(strategy, folder) + ["--ready"] * self._says_ready
        self._folder = folder
        self._limits = limits
        self.starts_left = starts_left
        self._announce = announce
        self._listener = listener
        self._program: Program | None = None
        self._move_s = limits.move_s
        self._slowest_s = 0.0

    def start_game(self, game: Game, supervisor: Supervisor) -> None:
        super().start_game(game, supervisor)
        try:
            self._program = self._program or self._start()
        except Gone as gone:
            supervisor.blame(0, gone)

    def _start(self) -> Program:
        if not self.starts_left:
            raise Gone(Words("It has never answered, so it is not started again in this run."))
        return Program(
            self._command,
            folder=self._folder,
            start_s=self._limits.start_s,
            listener=self._listener,
        )

    def hear(self, turn: LiveTurn) -> None:
        if self._program and not self.supervisor.is_out:
            self._program.queue(line_for(turn, asks=False))

    def choose(self, turn: LiveTurn) -> Move | None:
        if self._program is None or self.supervisor.is_out:
            self.stand_in_move = self.supervisor.substitute(turn)
            return self.stand_in_move
        try:
            answer: Json | Fault = self._ask(self._program, turn)
            self.starts_left = math.inf
        except Silent as silent:
            answer = silent
            self.starts_left -= 1
        except Fault as fault:
            answer = fault
        return self._decide(turn, answer)

    def _ask(self, program: Program, turn: LiveTurn) -> Json:
        if self._says_ready and not program.has_started:
            program.ask(READY_SEQ, 0)
        program.queue(line_for(turn, asks=True))
        if not program.has_started:  # its start cannot be told from its thinking
            return program.ask(turn.seq, self._limits.move_s)
        left_s = (self._limits.game_s or math.inf) - self.thinking.seconds
        wait_s, began = min(self._move_s, left_s), perf_counter()
        try:
            answer = program.ask(turn.seq, wait_s)
        except Silent:
            self.thinking.note(wait_s)
            if left_s < self._move_s:
                raise self._out_of_time() from None
            self._shorten_moves()
            raise
        # Far past the limit and not stopped: it is we who were suspended.
        if (taken_s := perf_counter() - began) < wait_s + _SUSPENDED_S:
            self.thinking.note(taken_s)
            self._slowest_s = max(self._slowest_s, taken_s)
            if taken_s > left_s:
                raise self._out_of_time()
        return answer

    def _out_of_time(self) -> Silent:
        seconds = f"{self._limits.game_s:g}"
        return Silent(Words("It used up its {seconds} s for the game.", seconds=seconds))

    def _shorten_moves(self) -> None:
        shorter_s = max(self._limits.move_s / 5, 4 * self._slowest_s)
        if self._limits.may_shorten and self._slowest_s and shorter_s < self._move_s:
            self._announce(
                Words(
                    "Since it has hung, its time for a move is cut from {before} s to {after} s "
                    "until the end of this batch.",
                    before=f"{self._move_s:.3g}",
                    after=f"{shorter_s:.3g}",
                )
            )
            self._move_s = shorter_s

    def end_game(self, seq: int, places: Sequence[int]) -> None:
        if self._program is None:
            return
        if self.supervisor.is_out:
            self._program.kill()
        else:
            self._program.queue(result_line(seq, places))
            self._program.flush_within(self._program.patience_s(self._move_s))
        if not self._program.in_step:
            self.close()

    def close(self) -> None:
        if self._program:
            self._program.close()
        self._program = None
