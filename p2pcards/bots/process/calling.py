"""Turns any strategy into a function that this process can call."""

import weakref
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from p2pcards.bots.core.lines import result_line
from p2pcards.bots.core.turn import Strategy, Turn
from p2pcards.bots.process.faults import Fault, judge_answer
from p2pcards.bots.process.functions import file_of, load_function, why_not_loaded
from p2pcards.bots.process.imports import OwnImports
from p2pcards.bots.process.loading import command_for, not_loaded
from p2pcards.bots.process.program import Program, line_for
from p2pcards.bots.strategies import BUILT_IN
from p2pcards.games.game import Json
from p2pcards.games.moves import Move

_MOVE_S = 30.0


def strategy(name: str) -> Strategy:
    """Make a function of a Turn from whatever `--strategy` takes. Raises ValueError.

    The function returns a move, or None to wait. Python code is imported into this process.
    An `exec:` program is started at the first call, and hears only the turns that it is given.
    """
    if not isinstance(name, str):
        raise ValueError(f'Give a strategy by its name, such as "simple", not {name!r}.')
    command = command_for(name)
    if name.startswith("exec:"):
        return ProgramFunction(name, command)
    return BUILT_IN.get(name) or ImportedFunction(name, Path.cwd())


def name_given_to(function: object) -> str | None:
    """Find the name for which `strategy` returns this, unless it is a user's Python code."""
    if isinstance(function, ProgramFunction):
        return function.__name__
    return next((name for name, built_in in BUILT_IN.items() if built_in is function), None)


class ImportedFunction:
    """Calls a user's Python strategy. One from a file has the modules beside it to itself."""

    def __init__(self, name: str, folder: Path) -> None:
        self.__name__ = name.rpartition(":")[2]
        self._source = name, folder
        file = file_of(name, folder)
        self._imports = OwnImports(file.parent).in_place if file else nullcontext
        try:
            with self._imports():
                self._function = load_function(name, folder)
        except (Exception, SystemExit) as error:
            raise not_loaded(name, why_not_loaded(error)) from error

    def __call__(self, turn: Turn) -> Move | Json | None:
        with self._imports():
            return self._function(turn)

    def on_result(self, turn: Turn, places: list[int | None]) -> None:
        if on_result := getattr(self._function, "on_result", None):
            with self._imports():
                on_result(turn, places)

    def __getattr__(self, attribute: str) -> Any:
        return getattr(self._function, attribute)

    def __reduce__(self) -> tuple[type, tuple[str, Path]]:
        """Have a worker load it from its file, since by name it might find another's module."""
        return ImportedFunction, self._source


class ProgramFunction:
    """Calls a program. Each seat has a process of its own, for as long as this function is kept."""

    def __init__(self, name: str, command: list[str]) -> None:
        self.__name__ = name
        self._command = command
        self._programs: dict[int, Program] = {}
        self._latest: dict[int, tuple[int, int]] = {}  # each seat's seed and seq
        weakref.finalize(self, _close_all, self._programs)

    def __call__(self, turn: Turn) -> Move | None:
        """Ask the program for its move. Raises Fault if it gives none."""
        program = self._queue(turn, asks=True)
        try:
            answer = program.ask(turn.seq, _MOVE_S)
        except Fault:
            self._programs.pop(turn.you).close()
            raise
        return judge_answer(answer, turn, None)

    def hear(self, turn: Turn) -> None:
        """Tell it of a turn at which it is not asked."""
        self._queue(turn, asks=False)

    def _queue(self, turn: Turn, *, asks: bool) -> Program:
        program = self._program_for(turn)
        self._latest[turn.you] = turn.seed, turn.seq
        program.queue(line_for(turn, asks=asks))
        return program

    def _program_for(self, turn: Turn) -> Program:
        if turn.you not in self._programs:
            self._programs[turn.you] = Program(self._command)
            return self._programs[turn.you]
        program, (seed, seq) = self._programs[turn.you], self._latest[turn.you]
        if turn.seed != seed or turn.seq < seq:  # another game, so the last one is called off
            program.queue(result_line(seq, [None] * len(turn.view["places"])))
        return program


def _close_all(programs: dict[int, Program]) -> None:
    for program in programs.values():
        program.kill()  # a grace period takes a thread, which an exiting Python refuses
        program.close()
