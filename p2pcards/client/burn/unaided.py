"""Choosing a play at a table with no hints, where nothing tells which cards fit."""

from collections.abc import Iterator, Sequence

from p2pcards.base.words import Words
from p2pcards.client.burn.selection import Selection
from p2pcards.client.interaction.scene import SPACE, Action
from p2pcards.client.naming import rank_sign
from p2pcards.games.game import Json


class UnaidedSelection(Selection):
    """Any cards of one rank, or the pile. The table refuses a play that does not fit."""

    def __init__(self, cards: list[str], legal: Sequence[Json]) -> None:
        self.cards = self._cards = cards
        self.chosen = []
        self._player = legal[0]["player"]
        self._forced = legal[0] if len(legal) == 1 else None
        self._pickup = next((move for move in legal if move["do"] == "pickup"), None)
        self._wants_pile = False
        self._is_in_doubt = False
        """The player has just asked for something else, so may not mean the forced move."""

    def move(self) -> Json | None:
        if self.chosen:
            cards = [self._cards[at] for at in sorted(self.chosen)]
            return {"player": self._player, "do": "play", "cards": cards}
        if self._wants_pile:
            return self._pickup
        return None if self._is_in_doubt else self._forced

    def complete(self) -> Words:
        self._is_in_doubt = False
        return Words("This table plays with no hints, so choose your cards.")

    def voluntary_pickup(self) -> Json | None:
        return None if self._forced else self._pickup

    def enter_does(self) -> Words | None:
        move = self.move()
        if move is None:
            return Words("choose cards first")
        return Words("make your only move") if move["do"] == "play" and not self.chosen else None

    def _steps(self) -> Iterator[Action]:
        yield from self._sideways(Words("choose"), self._shift)
        if alike := self._of_rank(self._rank):
            label, key_name = Words("how many"), "↑↓" if len(alike) > 1 else None
            yield self._step("more", label, self._raise_one_more, ("up",), key_name)
            yield self._step("fewer", label, lambda: self._raise(self.chosen[:-1]), ("down",))
            if len(self.chosen) < len(alike):
                yield self._step("suits", Words("suits"), self._change_suit, (" ",), SPACE)
        key_name = "x" if self.voluntary_pickup() else None
        yield self._step("choose_pile", Words("take the pile"), self._choose_pile, ("x",), key_name)
        yield from self._ranks(self._choose_rank)

    @property
    def _rank(self) -> str:
        """The rank that is raised, or "" if none is."""
        return self._cards[self.chosen[0]][0] if self.chosen else ""

    def _of_rank(self, rank: str) -> list[int]:
        return [at for at, card in enumerate(self._cards) if card[0] == rank]

    def _raise(self, chosen: list[int]) -> None:
        self.chosen, self._wants_pile, self._is_in_doubt = chosen, False, not chosen

    def _raise_one_more(self) -> None:
        """Raise another of the rank: of a new suit if there is one, to make a four."""
        raised = {self._cards[at] for at in self.chosen}
        spare = [at for at in self._of_rank(self._rank) if at not in self.chosen]
        self._raise(self.chosen + sorted(spare, key=lambda at: self._cards[at] in raised)[:1])

    def _change_suit(self) -> None:
        """Swap the card that was raised last for the next of its rank."""
        *kept, last = self.chosen
        spare = [at for at in self._of_rank(self._rank) if at not in self.chosen]
        self._raise([*kept, next((at for at in spare if at > last), spare[0])])

    def _shift(self, step: int) -> None:
        ranks = list(dict.fromkeys(card[0] for card in self._cards))
        at = ranks.index(self._rank) + step if self.chosen else min(step, 0)
        self._raise(self._of_rank(ranks[at % len(ranks)])[:1])

    def _choose_pile(self) -> Words | None:
        self._raise([])
        self._wants_pile = self._pickup is not None
        return None if self._pickup else Words("You have a card that fits, so you must play.")

    def _choose_rank(self, rank: str, again: bool) -> Words | None:
        alike = self._of_rank(rank)
        if again and rank == self._rank and len(self.chosen) < len(alike):
            self._raise_one_more()
        else:
            self._raise(alike[:1])
        return None if alike else Words("You have no {rank} to play.", rank=rank_sign(rank))

    def _point(self, at: int) -> None:
        if at in self.chosen:
            self._raise([other for other in self.chosen if other != at])
        else:
            self._raise([*self.chosen, at] if self._cards[at][0] == self._rank else [at])
