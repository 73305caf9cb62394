"""The moves that have reached the host, until each is made or refused."""

from collections.abc import Iterator
from dataclasses import dataclass

from p2pcards.base.words import Words
from p2pcards.games.moves import COLLECT, IllegalMove, Move
from p2pcards.table.core.context import Context
from p2pcards.table.referee.position import Position
from p2pcards_protocol.frames import pack
from p2pcards_protocol.play import Play, Refuse

MOST_WAITING_EACH = 4
MOST_MOVE_BYTES = 2048


@dataclass(slots=True, eq=False)
class WaitingMove:
    sender: bytes
    play: Play
    move: Move
    arrived_at: float
    stand_in: bool
    is_racing: bool = False


class MoveQueue:
    def __init__(self, ctx: Context, position: Position) -> None:
        self._ctx = ctx
        self._position = position
        self._waiting: list[WaitingMove] = []

    def __iter__(self) -> Iterator[WaitingMove]:
        """In order of arrival. Moves may be removed meanwhile."""
        return iter(self._waiting.copy())

    def admit(self, sender: bytes, play: Play, *, stand_in: bool) -> None:
        """Queue it, unless it is a repeat, no move of that seat's, or one too many."""
        if len(pack(play.move)) > MOST_MOVE_BYTES:
            return  # a refusal would have to repeat it
        try:
            move = Move.from_json(play.move)
            if move.player != play.seat or move.do == COLLECT:
                raise IllegalMove(Words("That move is not yours to make."))
        except IllegalMove as illegal:
            self._send_refusal(sender, play, illegal.words, late=False)
            return
        own = [waiting for waiting in self._waiting if waiting.play.seat == play.seat]
        if any((waiting.move, waiting.play.seq) == (move, play.seq) for waiting in own):
            return
        if len(own) >= MOST_WAITING_EACH:
            self._send_refusal(sender, play, Words("You have already moved."), late=True)
        else:
            self._waiting.append(WaitingMove(sender, play, move, self._ctx.now, stand_in))

    def remove(self, waiting: WaitingMove) -> None:
        self._waiting.remove(waiting)

    def refuse(self, waiting: WaitingMove, why: Words, *, late: bool) -> None:
        """Remove it and tell its player why. `late` means that nobody is to blame."""
        self.remove(waiting)
        self._send_refusal(waiting.sender, waiting.play, why, late=late)

    def refuse_overtaken(self) -> list[WaitingMove]:
        """Drop the moves that no longer stand. Returns those of them that were never made."""
        position, refused = self._position, []
        for waiting in self:
            if waiting.play.seq >= position.stands_from(waiting.play.seat):
                continue
            if position.has_made(waiting.move, waiting.play.seq):
                self.remove(waiting)
            else:
                self.refuse(waiting, Words("Too late: the game had moved on."), late=True)
                refused.append(waiting)
        return refused

    def _send_refusal(self, to: bytes, play: Play, why: Words, *, late: bool) -> None:
        values = {key: str(value)[:200] for key, value in why.values.items()}
        refusal = Refuse(play.game, play.seat, play.seq, play.move, late, why.template, values)
        self._ctx.send(to, refusal)
