"""The host's game as it stands, and the moves that wait to be made in it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from p2pcards.base.words import Words
from p2pcards.games.moves import COLLECT, TAP, IllegalMove, Move
from p2pcards.games.records import Record
from p2pcards.table.core.context import Context
from p2pcards_protocol.frames import pack
from p2pcards_protocol.lobby import Options
from p2pcards_protocol.log import AnyEntry, Moved
from p2pcards_protocol.play import Play, Refuse

_QUICKER_EACH_PILE = 0.93
_QUICKEST = 0.45
_PACES_TO_COLLECT = 1.5
MOST_WAITING_EACH = 4
MOST_MOVE_BYTES = 2048


class Position:
    """The game, and what it takes to tell whether an answer to an earlier view still stands."""

    def __init__(self, opening: Record, entries: Iterable[AnyEntry], options: Options) -> None:
        """Replay the logged moves. Raises IllegalMove if an earlier host logged one."""
        self.game = opening.start()
        self.lasts: list[bytes] = []
        """Each move with what it did, packed. All of it is public."""
        for move in opening.moves:
            self.game.apply(move)
            self.lasts.append(pack(self.game.last()))
        self.seq = self.overtaken_at = len(opening.moves)
        self._options = options
        self._piles = 0
        self._latest: dict[int | None, tuple[int, int, Move]] = {}
        for entry in entries:
            if isinstance(entry, Moved):
                self.apply(Move.from_json(entry.move), entry.answers)

    def apply(self, move: Move, answers: int) -> None:
        """Make the move, which `answers` the view after that `seq`. Raises IllegalMove."""
        game = self.game
        takes_pile = game.contested() if move.do == TAP else move == game.table_move()
        game.apply(move)
        self.lasts.append(pack(game.last()))
        self.seq += 1
        self._piles += takes_pile
        self._latest[move.player] = self.seq, answers, move
        if game.overtook:
            self.overtaken_at = self.seq

    def stands_from(self, seat: int) -> int:
        """Return the first `seq` that the seat may still answer.

        A seat's own move overtakes its earlier answers too, so one that is sent again applies once.
        """
        return max(self.overtaken_at, self._latest[seat][0] if seat in self._latest else 0)

    def has_made(self, move: Move, answers: int) -> bool:
        """Say whether this very answer is its seat's latest move."""
        return move.player in self._latest and self._latest[move.player][1:] == (answers, move)

    def least_s(self, move: Move) -> float:
        """Return for how long the card before must have shown, for this move to be made."""
        return self.pace_s if self.game.realtime and move.do != TAP else 0.0

    @property
    def pace_s(self) -> float:
        share = max(_QUICKEST, _QUICKER_EACH_PILE**self._piles) if self._options.quicken else 1.0
        return (self._options.pace_ms or 0) / 1000 * share

    @property
    def collect_pause_s(self) -> float:
        return self.pace_s * _PACES_TO_COLLECT


@dataclass(slots=True, eq=False)
class WaitingMove:
    sender: bytes
    play: Play
    move: Move
    arrived_at: float
    stand_in: bool
    is_racing: bool = False


class MoveQueue:
    """Holds the moves that have reached the host, until each is made or refused."""

    def __init__(self, ctx: Context, position: Position) -> None:
        self._ctx = ctx
        self._position = position
        self._waiting: list[WaitingMove] = []

    def __iter__(self) -> Iterator[WaitingMove]:
        """Go through the moves in order of arrival. They may be removed meanwhile."""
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
        """Drop the moves that no longer stand, and return those of them that were never made."""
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
