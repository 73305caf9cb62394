"""In Egyptian World, a pile goes under its taker's stack in an order that everyone saw."""

from collections import deque
from collections.abc import Iterable
from itertools import chain
from random import Random

from p2pcards.games.cards import cards_besides, parse_card, parse_cards
from p2pcards.games.egyptian.game import Egyptian
from p2pcards.games.game import Json, Rules


class EgyptianMemory:
    """Follows every card that has been turned. None stands for one that has not."""

    def __init__(self, rules: Rules, view: Json) -> None:
        self._rules = rules
        self._view = view
        self.stacks = [deque[int | None]([None] * len(stack)) for stack in view["stacks"]]
        self._buried: list[int | None] = [None] * len(view["buried"])
        self._pile = parse_cards(view["pile"])

    def see(self, last: Json, view: Json) -> None:
        self._view = view
        if "card" in last:
            self.stacks[last["player"]].popleft()
            self._pile.append(parse_card(last["card"]))
        elif "buried" in last:
            for _ in range(last.get("lost", 1)):
                self._buried.insert(0, self.stacks[last["player"]].popleft())
        elif "took" in last:
            self.stacks[last["player"]] += self._buried + self._pile
            self._buried, self._pile = [], []

    def guess(self, rng: Random) -> Egyptian:
        placed = [c for c in chain(self._pile, self._buried, *self.stacks) if c is not None]
        left = cards_besides(placed, self._rules["decks"])
        rng.shuffle(left)

        def filled(cards: Iterable[int | None]) -> list[int]:
            return [left.pop() if card is None else card for card in cards]

        game = Egyptian.from_state(
            self._rules, self._view | {"stacks": [()] * len(self.stacks), "buried": ()}
        )
        game.stacks = [deque(filled(stack)) for stack in self.stacks]
        game.buried = filled(self._buried)
        return game
