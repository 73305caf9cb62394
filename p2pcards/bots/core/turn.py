"""What a strategy is given, and what it gives back."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, Protocol

from p2pcards.games.game import Game, Json, Rules
from p2pcards.games.moves import Move

_KEYS = ("seq", "game", "rules", "seed", "you", "last", "view", "legal", "due", "rng")


class Guesser(Protocol):
    """As much of a Memory as a Turn needs."""

    def guess(self, rng: Random) -> Game: ...

    def of_game(self) -> Any: ...


class Turn(Mapping[str, Any]):
    """All that a seat knows when it may move. `turn.view` and `turn["view"]` are the same.

    `new_turn` makes one from a game or a record.
    """

    def __init__(
        self, line: Json, rng: Random, memory: Guesser, history: Sequence[Json] = ()
    ) -> None:
        """Wrap the `line` that a program would read. `history` may grow later."""
        self.seq: int = line["seq"]
        """How many moves have been made."""
        self.game: str = line["game"]
        self.rules: Rules = line["rules"]
        self.seed: int = line["seed"]
        """This seat's own for this game. It tells nothing of the deal."""
        self.you: int = line["you"]
        self.due: bool = line["due"]
        """Whether the game waits for this seat, so that it may not answer None."""
        self.rng = rng
        """Seeded with `seed` at the deal."""
        self._line = line
        self._memory = memory
        self._history = history
        self._moves_seen = len(history)

    @property
    def last(self) -> Json | None:
        """The last move, with any card that it turned. None after the deal."""
        last: Json | None = self._line["last"]
        return last

    @property
    def history(self) -> list[Json]:
        """Each `last` that this seat has been shown in this game, oldest first."""
        return list(self._history[: self._moves_seen])

    @property
    def view(self) -> Json:
        """The state, with None for each card that this seat may not see."""
        view: Json = self._line["view"]
        return view

    @property
    def legal(self) -> list[Json]:
        """The moves to choose from, as a record writes them. A tap comes last."""
        legal: list[Json] = self._line["legal"]
        return legal

    @property
    def moves(self) -> Sequence[Move]:
        """`legal` as moves that a `Game` applies."""
        return [Move.from_json(move) for move in self.legal]

    def guess(self) -> Game:
        """Draw a whole game that agrees with all that this seat has seen."""
        return self._memory.guess(self.rng)

    def game_memory(self) -> Any:
        """Return the game's own account of what was seen, which is no part of the public API."""
        return self._memory.of_game()

    def __getitem__(self, key: str) -> Any:
        if key not in _KEYS:
            raise KeyError(key)
        return getattr(self, key)

    def __iter__(self) -> Iterator[str]:
        return iter(_KEYS)

    def __len__(self) -> int:
        return len(_KEYS)

    def __repr__(self) -> str:
        return f"Turn({dict(self)})"


Strategy = Callable[[Turn], Move | Json | None]
BuiltIn = Callable[[Turn], Move | None]
