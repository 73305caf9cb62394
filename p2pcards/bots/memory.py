"""What one seat knows of the hidden cards, and whole games that agree with it."""

from random import Random
from typing import Protocol

from p2pcards.bots.burn.memory import BurnMemory
from p2pcards.bots.egyptian.memory import EgyptianMemory
from p2pcards.games.catalog import find_game
from p2pcards.games.game import Game, Json, Rules


class _OfOneGame(Protocol):
    def __init__(self, rules: Rules, view: Json) -> None:
        """Start from what the view alone shows."""

    def see(self, last: Json, view: Json) -> None: ...

    def guess(self, rng: Random) -> Game: ...


_KINDS: dict[str, type[_OfOneGame]] = {"burn": BurnMemory, "egyptian": EgyptianMemory}


class Memory:
    """Follows one game from one seat. `rules` has every setting, as `Game.rules` does."""

    def __init__(self, game: str, rules: Rules) -> None:
        self._kind = _KINDS[find_game(game).name]
        self._rules = dict(rules)
        self._seq = 0
        self._known: _OfOneGame | None = None

    def see(self, seq: int, last: Json | None, view: Json) -> None:
        """Take in the seat's view after `seq` moves. After a gap, it starts from that view."""
        if self._known is not None and last is not None and seq == self._seq + 1:
            self._known.see(last, view)
        elif self._known is None or seq != self._seq or last is None:
            self._known = self._kind(self._rules, view)
        self._seq = seq

    def guess(self, rng: Random) -> Game:
        """A game with the latest view, and each card that was seen where it must be."""
        if self._known is None:
            raise ValueError("Call see() before guess().")
        return self._known.guess(rng)
