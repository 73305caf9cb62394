"""The host's game, and what it takes to tell whether an answer still stands."""

from collections.abc import Iterable

from p2pcards.games.moves import TAP, Move
from p2pcards.games.records import Record
from p2pcards_protocol.frames import pack
from p2pcards_protocol.lobby import Options
from p2pcards_protocol.log import AnyEntry, Moved

_QUICKER_EACH_PILE = 0.93
_QUICKEST = 0.45
_PACES_TO_COLLECT = 1.5


class Position:
    def __init__(self, opening: Record, entries: Iterable[AnyEntry], options: Options) -> None:
        """Raises IllegalMove if an earlier host logged one."""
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
        """A seat's own move overtakes its earlier answers too, so a retry applies once."""
        return max(self.overtaken_at, self._latest[seat][0] if seat in self._latest else 0)

    def has_made(self, move: Move, answers: int) -> bool:
        """Whether this very answer is its seat's latest move."""
        return move.player in self._latest and self._latest[move.player][1:] == (answers, move)

    def least_s(self, move: Move) -> float:
        """How long the card before must have shown, for this move to be made."""
        return self.pace_s if self.game.realtime and move.do != TAP else 0.0

    @property
    def pace_s(self) -> float:
        share = max(_QUICKEST, _QUICKER_EACH_PILE**self._piles) if self._options.quicken else 1.0
        return (self._options.pace_ms or 0) / 1000 * share

    @property
    def collect_pause_s(self) -> float:
        return self.pace_s * _PACES_TO_COLLECT
