"""The seat that `join` gives: a bot's lines as turns to loop over, and its answers as calls."""

from contextlib import suppress
from copy import deepcopy
from random import Random
from time import perf_counter
from typing import Self

import trio

from p2pcards.base.words import Words
from p2pcards.bots.core.turn import Turn
from p2pcards.bots.memory import Memory
from p2pcards.bots.turns import SeatFollower
from p2pcards.games.game import Json
from p2pcards.games.moves import COLLECT, STOP, IllegalMove, Move
from p2pcards.peer.bot_program import Answerer, BotRequest

_Asked = tuple[Turn, BotRequest]


class SeatLines(Answerer):
    """The table's end of the seat. Only the newest turn waits, since it overtakes the rest."""

    def __init__(self) -> None:
        self.places: list[int | None] | None = None
        self._follower: SeatFollower | None = None
        self._waiting: _Asked | None = None
        self._is_closed = False
        self._changed = trio.Event()

    def ask(self, request: BotRequest) -> None:
        line = deepcopy(request.line)  # the user may change it, and other seats share its view
        request.mark_sent(perf_counter())
        if self._is_closed:
            return
        if "result" in line:
            self.places = list(line["result"]["places"])
            self.close()
            return
        if self._follower:
            self._follower.see(line)
        else:
            self._follower = SeatFollower(line)
        self._waiting = (self._follower.turn, request) if line["legal"] else None
        self._changed.set()

    def close(self) -> None:
        self._waiting, self._is_closed = None, True
        self._changed.set()

    async def take(self) -> _Asked | None:
        """Wait for the next turn with a legal move. Return None when there will be no more."""
        await trio.lowlevel.checkpoint()
        while not (self._waiting or self._is_closed):
            self._changed = trio.Event()
            await self._changed.wait()
        asked, self._waiting = self._waiting, None
        return asked


class JoinedSeat:
    """`async for turn in seat` yields each Turn of one game at which the seat has a legal move."""

    def __init__(self, lines: SeatLines) -> None:
        self._lines = lines
        self._asked: _Asked | None = None

    @property
    def places(self) -> list[int | None] | None:
        """Each player's place. None until the game ends; all None if it was called off."""
        return self._lines.places

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Turn:
        if (asked := await self._lines.take()) is None:
            raise StopAsyncIteration
        self._asked = asked
        return asked[0]

    async def play(self, move: Move | Json | None) -> None:
        """Answer the latest turn that was yielded. None waits. After IllegalMove, try another."""
        if self._asked is None:
            raise RuntimeError("No turn waits for an answer. Take one with `async for`.")
        turn, request = self._asked
        if move is not None:
            request.answered(_checked(move, turn).to_json(), perf_counter())
            self._asked = None
        elif turn.due:
            raise IllegalMove(Words("The game is waiting for you, so you cannot wait."))
        await trio.lowlevel.checkpoint()


def _checked(answer: Move | Json, turn: Turn) -> Move:
    if isinstance(answer, dict):
        answer = {"player": turn.you} | answer
    move = answer if isinstance(answer, Move) else Move.from_json(answer)
    if move in turn.moves:
        return move
    if move.do in (COLLECT, STOP.do) or move.player != turn.you:
        raise IllegalMove(Words("That move is not yours to make."))
    # Hidden cards never decide whether a move is legal, so any guess at them will do.
    memory = Memory(turn.game, turn.rules)
    memory.see(turn.seq, None, turn.view)
    with suppress(NotImplementedError):  # then only the table can tell
        memory.guess(Random(0)).apply(move)
    return move
