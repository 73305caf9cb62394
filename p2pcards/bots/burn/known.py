"""What the table has learned of the cards that one hand holds."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from p2pcards.games.burn.powers import ALL_RANKS


@dataclass(slots=True)
class Known:
    """Somebody's held cards. For each one never seen, `unseen` has the ranks that it may have."""

    seen: list[int] = field(default_factory=list)
    unseen: list[int] = field(default_factory=list)  # oldest first, so narrowest first

    def rule_out(self, ranks: int) -> None:
        self.unseen = [possible & ~ranks for possible in self.unseen]

    def remove(self, cards: Iterable[int]) -> None:
        # Of the cards that it may have been, dropping the best known claims least of the rest.
        for card in cards:
            if card in self.seen:
                self.seen.remove(card)
            elif self.unseen:
                fitting = (ranks for ranks in self.unseen if ranks >> (card >> 2) & 1)
                self.unseen.remove(next(fitting, self.unseen[0]))

    def draw_up_to(self, held: int) -> None:
        self.unseen += [ALL_RANKS] * (held - len(self.seen) - len(self.unseen))

    def copy(self) -> "Known":
        return Known(self.seen.copy(), self.unseen.copy())
