"""Turns that read the game itself, so that only what a strategy looks at is built."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from p2pcards.bots.core.habits import GameMemory
from p2pcards.bots.core.turn import Turn
from p2pcards.bots.memory import Memory
from p2pcards.games.game import Game, Json
from p2pcards.games.moves import Move
from p2pcards.games.table_notes import stand_in_note


def is_raced(game: Game) -> bool:
    """Tell whether a simulation now asks every seat that has a move, and takes the quickest."""
    return game.realtime or game.contested()


class GameInPlay:
    """A game, and the moves that have led to it."""

    def __init__(self, deal: Callable[[], Game]) -> None:
        self.deal = deal
        self.game = deal()
        self.moves: list[Move] = []
        self.stand_in_moves: set[int] = set()
        """The `seq` of each move that was made for a strategy at fault."""

    def apply(self, move: Move, is_stand_in: bool = False) -> None:
        self.game.apply(move)
        self.moves.append(move)
        if is_stand_in:
            self.stand_in_moves.add(len(self.moves))

    def record_lines(self) -> Iterator[Move | Json]:
        """Yield the moves, and after each of a stand-in's the note that says so."""
        for seq, move in enumerate(self.moves, 1):
            yield move
            if seq in self.stand_in_moves:
                yield stand_in_note(seq)

    def at(self, seq: int) -> Game:
        """Return the game after so many moves. The caller must not change it."""
        if seq == len(self.moves):
            return self.game
        earlier = self.deal()
        for move in self.moves[:seq]:
            earlier.apply(move)
        return earlier


class LiveSeat:
    """One seat's luck and knowledge. It goes over the moves only when it is asked to remember."""

    def __init__(self, in_play: GameInPlay, you: int, seed: int) -> None:
        self.in_play = in_play
        self.you = you
        self.seed = seed
        self.rng = Random(seed)
        self.rules = dict(in_play.game.rules)
        self._followed: tuple[Game, Memory] | None = None
        self._seen = 0
        self._replayed: Game | None = None
        self._history: list[Json] = []

    def history_at(self, seq: int) -> list[Json]:
        game = self._replayed = self._replayed or self.in_play.deal()
        for move in self.in_play.moves[len(self._history) : seq]:
            game.apply(move)
            self._history.append(game.last() or {})
        return self._history[:seq]

    def memory_at(self, seq: int) -> Memory:
        if self._followed is None or seq < self._seen:
            game = self.in_play.deal()
            self._followed, self._seen = (game, Memory(game.name, game.rules)), 0
            self._followed[1].see(0, None, game.view(self.you))
        game, memory = self._followed
        for move in self.in_play.moves[self._seen : seq]:
            game.apply(move)
            self._seen += 1
            memory.see(self._seen, game.last(), game.view(self.you))
        return memory


class LiveTurn(Turn):
    """A seat's turn as the game stands. If it is kept, it goes on telling of that moment."""

    _legal: list[Json] | None = None
    _listed: Sequence[Move] = ()

    def __init__(self, seat: LiveSeat, due: bool) -> None:
        self.seq = len(seat.in_play.moves)
        self.game = seat.in_play.game.name
        self.rules = seat.rules
        self.seed = seat.seed
        self.you = seat.you
        self.due = due
        self.rng = seat.rng
        self._seat = seat

    @property
    def _position(self) -> Game:
        return self._seat.in_play.at(self.seq)

    @property
    def last(self) -> Json | None:
        return self._position.last()

    @property
    def history(self) -> list[Json]:
        return self._seat.history_at(self.seq)

    @property
    def view(self) -> Json:
        return self._position.view(self.you)

    @property
    def legal(self) -> list[Json]:
        if self._legal is None:
            self._listed = self.moves
            self._legal = [move.to_json() for move in self._listed]
        return self._legal

    @property
    def moves(self) -> Sequence[Move]:
        return self._seat.in_play.at(self.seq).legal(self.you)

    def guess(self) -> Game:
        return self._seat.memory_at(self.seq).guess(self.rng)

    def game_memory(self) -> GameMemory:
        return self._seat.memory_at(self.seq).of_game()

    def listed(self, answer: object) -> Move | None:
        """Find the answer among this turn's lists of moves, which spares checking it."""
        if isinstance(answer, Move):
            return answer if answer in self.moves else None
        for listed, move in zip(self._legal or (), self._listed, strict=False):
            if listed is answer and move.to_json() == answer:
                return move
        return None
