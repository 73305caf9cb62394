"""A strategy's seat in simulated games: a built-in one in this process, any other in its own."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from random import Random
from typing import Protocol

from p2pcards.base.words import Words
from p2pcards.bots.core.lines import result_line, turn_line
from p2pcards.bots.core.turn import BuiltIn, Turn
from p2pcards.bots.memory import Memory
from p2pcards.bots.process.faults import Fault, Silent, Supervisor
from p2pcards.bots.process.loading import command_for
from p2pcards.bots.process.program import Program
from p2pcards.bots.strategies import BUILT_IN, searches
from p2pcards.games.game import Game, Json
from p2pcards.games.moves import Move

_MUTE_STARTS = 3


class LiveTurn(Turn):
    """Reads the game itself, so that only what a built-in strategy looks at is built."""

    def __init__(self, game: Game, you: int, seed: int) -> None:
        line = turn_line(0, game.name, game.rules, seed, you, None, {}, (), due=True)
        self.memory = Memory(game.name, game.rules)
        super().__init__(line, Random(seed), self.memory)
        self._game = game

    @property
    def last(self) -> Json | None:
        return self._game.last()

    @property
    def view(self) -> Json:
        return self._game.view(self.you)

    @property
    def legal(self) -> list[Json]:
        return [move.to_json() for move in self.moves]

    @property
    def moves(self) -> Sequence[Move]:
        return self._game.legal(self.you)


class Contestant(Protocol):
    """One strategy, through all the games of a series."""

    listens: bool
    """Whether it must `hear` the deal and each move."""

    def choose(self, turn: Turn, /) -> Move | None:
        """Its move, or None to wait. It has a legal one."""

    def hear(self, turn: LiveTurn, game: Game) -> None: ...

    def end_game(self, seq: int, game: Game) -> int:
        """Get ready for the next game. Returns the number of its faults in this one."""

    def close(self) -> None: ...


def contestant_for(
    strategy: str, game: str, folder: Path, patience_s: float, report: Callable[[str, Words], None]
) -> Contestant:
    """`report` is as a Supervisor's."""
    if built_in := BUILT_IN.get(strategy):
        return _BuiltInContestant(built_in, listens=searches(built_in, game))
    return _ProgramContestant(strategy, folder, patience_s, report)


class _BuiltInContestant:
    def __init__(self, strategy: BuiltIn, listens: bool) -> None:
        self.choose = strategy
        self.listens = listens

    def hear(self, turn: LiveTurn, game: Game) -> None:
        turn.memory.see(turn.seq, turn.last, turn.view)

    def end_game(self, seq: int, game: Game) -> int:
        return 0

    def close(self) -> None:
        pass


class _ProgramContestant:
    """A program that is out of one game starts afresh for the next.

    So each game goes the same way whichever games this process played before it.
    """

    listens = True

    def __init__(
        self, strategy: str, folder: Path, patience_s: float, report: Callable[[str, Words], None]
    ) -> None:
        self._command = command_for(strategy, folder)
        self._folder = folder
        self._patience_s = patience_s
        self._new_supervisor = partial(Supervisor, strategy, report)
        self._supervisor = self._new_supervisor()
        self._program: Program | None = None
        self._move: Move | None = None
        self._has_answered = False  # since it was last started
        self._slowest_s = 0.0
        self._was_silent = False
        self._mute_starts = 0

    def choose(self, turn: Turn) -> Move | None:
        return self._supervisor.substitute(turn) if self._supervisor.is_out else self._move

    def hear(self, turn: LiveTurn, game: Game) -> None:
        if self._supervisor.is_out:
            return
        turn.due = turn.you in game.waiting_for()
        line = turn_line(
            *(turn.seq, turn.game, turn.rules, turn.seed, turn.you),
            *(turn.last, turn.view, turn.legal, turn.due),
        )
        try:
            answer: Json | Fault | None = self._exchange(line)
        except Fault as fault:
            answer = fault
        if isinstance(answer, Silent):
            self._was_silent = True
            self._mute_starts += not self._has_answered
        if answer:
            self._move = self._supervisor.decide(turn, answer, game).move

    def _exchange(self, line: Json) -> Json | None:
        if self._mute_starts >= _MUTE_STARTS and self._program is None:
            if line["legal"]:  # it never answers, so count its silence without waiting for it
                raise Silent(self._patience_s)
            return None
        if self._program is None:
            self._program = Program(self._command, folder=self._folder)
        began = time.monotonic()
        with self._program.within(self._wait_s()):
            self._program.send(line, flush=bool(line["legal"]))
            if not line["legal"]:
                return None
            answer = self._program.receive(line["seq"])
        if self._has_answered:
            self._slowest_s = max(self._slowest_s, time.monotonic() - began)
        self._has_answered, self._mute_starts = True, 0
        return answer

    def _wait_s(self) -> float:
        """A bot that hangs in game after game gets the whole wait only once, and to start up."""
        if self._was_silent and self._has_answered:
            return min(self._patience_s, max(self._patience_s / 5, 4 * self._slowest_s))
        return self._patience_s

    def end_game(self, seq: int, game: Game) -> int:
        supervisor, self._supervisor = self._supervisor, self._new_supervisor()
        if self._program and supervisor.is_out:
            self._program.kill()
        elif self._program:
            try:
                with self._program.within(self._wait_s()):
                    self._program.send(result_line(seq, game.places))
            except Silent as silent:
                supervisor.blame(seq, silent)
        if self._program and not self._program.in_step:
            self.close()
        return supervisor.faults

    def close(self) -> None:
        if self._program:
            self._program.close()
        self._program, self._has_answered = None, False
