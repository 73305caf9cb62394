"""A strategy's seat in simulated games: a built-in one in this process, any other in its own."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random
from typing import Protocol

from p2pcards.bots.loading import BUILT_IN, QUICK, command_for
from p2pcards.bots.memory import Memory
from p2pcards.bots.process.lines import Fault, illegal_answer, read_answer, result_line, turn_line
from p2pcards.bots.process.program import Gone, Program, Silent
from p2pcards.bots.simple import simple
from p2pcards.bots.turn import BuiltIn, Turn
from p2pcards.games.game import Game, Json
from p2pcards.games.moves import IllegalMove, Move

_MUTE_STARTS = 3


class LiveTurn(Turn):
    """Reads the game itself, so that only what a built-in strategy looks at is built."""

    def __init__(self, game: Game, you: int, seed: int) -> None:
        line = turn_line(0, game.name, game.rules, seed, you, None, {}, (), due=True)
        super().__init__(line, Random(seed), Memory(game.name, game.rules))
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

    def remember(self) -> None:
        self._memory.see(self.seq, self.last, self.view)


class Player(Protocol):
    listens: bool
    """Whether it must `hear` the deal and each move."""

    def choose(self, turn: Turn, /) -> Move | None: ...

    def hear(self, turn: LiveTurn, game: Game) -> None: ...

    def end_game(self, seq: int, game: Game) -> None: ...

    def close(self) -> None: ...


def seat_player(
    strategy: str, folder: Path, patience_s: float, blame: Callable[[int, Fault], None]
) -> Player:
    if strategy in BUILT_IN:
        return _Inline(BUILT_IN[strategy], listens=strategy not in QUICK)
    return _Apart(command_for(strategy, folder), folder, patience_s, blame)


class _Inline:
    def __init__(self, strategy: BuiltIn, listens: bool) -> None:
        self.choose = strategy
        self.listens = listens

    def hear(self, turn: LiveTurn, game: Game) -> None:
        turn.remember()

    def end_game(self, seq: int, game: Game) -> None:
        pass

    def close(self) -> None:
        pass


class _Apart:
    """A program that fails is out for that game, and starts afresh for the next.

    So each game goes the same way whichever games this process played before it.
    """

    listens = True

    def __init__(
        self,
        command: list[str],
        folder: Path,
        patience_s: float,
        blame: Callable[[int, Fault], None],
    ) -> None:
        self._command = command
        self._folder = folder
        self._patience_s = patience_s
        self._blame = blame
        self._program: Program | None = None
        self._out = False
        self._move: Move | None = None
        self._has_answered = False  # since it was last started
        self._slowest_s = 0.0
        self._was_silent = False
        self._mute_starts = 0

    def choose(self, turn: Turn) -> Move | None:
        return simple(turn) if self._out else self._move

    def hear(self, turn: LiveTurn, game: Game) -> None:
        if self._out:
            return
        line = turn_line(
            *(turn.seq, turn.game, turn.rules, turn.seed, turn.you, turn.last, turn.view),
            *(turn.legal, turn.you in game.waiting_for()),
        )
        try:
            if answer := self._exchange(line):
                self._move = read_answer(answer, line)
                _check(self._move, game)
        except Fault as fault:
            self._out = isinstance(fault, Gone)
            if isinstance(fault, Silent):
                self._was_silent = True
                self._mute_starts += not self._has_answered
            self._blame(turn.seq, fault)
            turn.due = line["due"]
            self._move = simple(turn) if line["legal"] else None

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

    def end_game(self, seq: int, game: Game) -> None:
        if self._program and self._out:
            self._program.kill()
        elif self._program:
            try:
                with self._program.within(self._wait_s()):
                    self._program.send(result_line(seq, game.places))
            except Silent as silent:
                self._blame(seq, silent)
        if self._program and not self._program.in_step:
            self.close()
        self._out = False

    def close(self) -> None:
        if self._program:
            self._program.close()
        self._program, self._has_answered = None, False


def _check(move: Move | None, game: Game) -> None:
    if move is None or move.player is None or move in game.legal(move.player):
        return
    try:
        game.copy().apply(move)
    except IllegalMove as illegal:
        raise illegal_answer(illegal.words) from None
