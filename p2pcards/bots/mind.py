"""What a strategy keeps through one game in one seat."""

from random import Random

from p2pcards.bots.memory import Memory
from p2pcards.bots.turn import Turn
from p2pcards.games.game import Json


class Mind:
    def __init__(self, first_line: Json) -> None:
        self.rng = Random(first_line["seed"])
        self._memory = Memory(first_line["game"], first_line["rules"])

    def see(self, line: Json) -> Turn:
        """Take in every line, whether or not it asks for a move."""
        self._memory.see(line["seq"], line["last"], line["view"])
        return Turn(line, self.rng, self._memory)
