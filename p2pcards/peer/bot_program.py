"""Talks to a bot's process from the event loop, which never waits for it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from time import perf_counter

import trio

from p2pcards.bots.process.faults import Fault, Gone
from p2pcards.bots.process.program import Program
from p2pcards.games.game import Json
from p2pcards.net.threads import in_thread

_LAST_LINES_S = 0.5


@dataclass(slots=True)
class BotRequest:
    """A line for the bot. If it has legal moves, a BotProgram calls `answered` once."""

    line: Json
    patience_s: float = math.inf
    written: Callable[[float], None] = lambda at: None
    answered: Callable[[Json | Fault, float], None] = lambda answer, at: None
    sent: trio.Event = field(default_factory=trio.Event)

    def mark_sent(self, at: float) -> None:
        self.written(at)
        self.sent.set()


class Answerer(ABC):
    """A bot that is told of every move, and answers in its own time."""

    @abstractmethod
    def ask(self, request: BotRequest) -> None:
        """Ask for a move, and return at once."""


class BotProgram(Answerer):
    def __init__(self, command: Sequence[str], *, quiet: bool) -> None:
        self._command = command
        self._quiet = quiet
        self._program: Program | None = None
        self._gone: Gone | None = None
        self._to_write, self._unwritten = trio.open_memory_channel[BotRequest](math.inf)
        self._to_read, self._unread = trio.open_memory_channel[BotRequest](math.inf)
        self._queued = self._awaited = 0
        self._retired = trio.Event()

    @property
    def is_sound(self) -> bool:
        """Whether it is fit for another game. One that is still thinking may be."""
        program = self._program
        return not self._gone and (program is None or program.in_step or bool(self._awaited))

    def ask(self, request: BotRequest) -> None:
        """Ask for a move, and return at once. Answers are read in the order asked."""
        at, program = perf_counter(), self._program
        if program and not (self._queued or self._gone) and program.send_at_once(request.line):
            request.mark_sent(at)
        else:
            self._queued += 1
            self._to_write.send_nowait(request)
        if request.line.get("legal"):
            self._awaited += 1
            self._to_read.send_nowait(request)

    def retire(self) -> None:
        """Ask no more: `run` writes what is left, and ends the process."""
        self._to_write.close()
        self._retired.set()

    async def run(self) -> None:
        """Run until retired, and then until the process has ended. It cannot be cancelled."""
        with trio.CancelScope(shield=True):
            start = partial(Program, self._command, quiet=self._quiet)
            try:
                self._program = await in_thread(start)
            except Gone as gone:
                self._gone = gone
            try:
                await self._write_and_read()
            finally:
                if self._program:
                    await in_thread(self._program.close)

    async def _write_and_read(self) -> None:
        async with trio.open_nursery() as writing:
            writing.start_soon(self._write_lines)
            async with trio.open_nursery() as reading:
                reading.start_soon(self._read_answers)
                await self._retired.wait()
                reading.cancel_scope.cancel()
            # The bot should still get the result of the game that just ended.
            writing.cancel_scope.relative_deadline = _LAST_LINES_S

    async def _write_lines(self) -> None:
        async for request in self._unwritten:
            at = perf_counter()
            if self._program and not self._gone:
                at = await in_thread(_write, self._program, request.line, abandon_on_cancel=True)
            self._queued -= 1
            request.mark_sent(at)

    async def _read_answers(self) -> None:
        async for request in self._unread:
            answer, at = await self._answer_to(request)
            self._awaited -= 1
            request.answered(answer, at)

    async def _answer_to(self, request: BotRequest) -> tuple[Json | Fault, float]:
        if self._gone:
            return self._gone, perf_counter()
        assert self._program is not None
        heard, patience_s = None, self._program.patience_s(request.patience_s)
        with trio.move_on_after(patience_s):
            heard = await _hear(self._program, request.line["seq"])
            if not request.sent.is_set():
                await request.sent.wait()
        answer, at = heard or (self._program.silence(patience_s), perf_counter())
        if isinstance(answer, Gone):
            self._gone = answer
            await in_thread(self._program.kill)
        return answer, at


async def _hear(program: Program, seq: int) -> tuple[Json | Fault, float]:
    """Read an answer. A thread costs more than a move, so it is kept for what might block."""
    if (output := program.output) is not None:
        await trio.lowlevel.wait_readable(output)
        if program.read_ahead():
            return _read(program, seq)
    return await in_thread(_read, program, seq, abandon_on_cancel=True)


def _write(program: Program, line: Json) -> float:
    at = perf_counter()
    program.send(line)
    return at


def _read(program: Program, seq: int) -> tuple[Json | Fault, float]:
    try:
        return program.receive(seq), perf_counter()
    except Fault as fault:
        return fault, perf_counter()
