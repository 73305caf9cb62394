"""What one seat knows of the hidden cards, and whole games that agree with it."""

from random import Random

from p2pcards.bots.catalog import habits_for
from p2pcards.bots.core.habits import GameMemory
from p2pcards.games.catalog import find_game
from p2pcards.games.game import Game, Json, Rules


class Memory:
    """Follows one game from one seat. Settings that `rules` leaves out have their defaults."""

    def __init__(self, game: str, rules: Rules) -> None:
        self._game = find_game(game)
        self._kind = habits_for(game).memory
        self._rules = dict(rules)
        self._seq = 0
        self._known: GameMemory | None = None

    def see(self, seq: int, last: Json | None, view: Json) -> None:
        """Take in the seat's view after `seq` moves. After a gap, it starts from that view."""
        if self._kind is None:
            return
        if self._known is not None and last is not None and seq == self._seq + 1:
            self._known.see(last, view)
        elif self._known is None or seq != self._seq or last is None:
            rules = self._game.settle_rules(len(view["places"]), self._rules)
            self._known = self._kind(rules, view)
        self._seq = seq

    def guess(self, rng: Random) -> Game:
        """Draw a game with the latest view, and each card that was seen where it must be."""
        return self.of_game().guess(rng)

    def of_game(self) -> GameMemory:
        """Return the game's own account of what was seen, which is no part of the public API."""
        if self._kind is None:
            raise NotImplementedError(
                f"The hidden cards of {self._game.name} cannot be guessed. Choose by the view."
            )
        if self._known is None:
            raise ValueError("Call see() before guess().")
        return self._known
