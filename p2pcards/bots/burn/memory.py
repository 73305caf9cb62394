"""In Burn, a hand that takes the pile shows what it gained, and that nothing it held would fit."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random

from p2pcards.games.burn.game import Burn
from p2pcards.games.burn.hand import Cards
from p2pcards.games.burn.plays import ALL_RANKS, ANYTHING, FITS
from p2pcards.games.cards import RANKS, cards_besides, parse_cards
from p2pcards.games.game import Json, Rules

_TRIES = 5


@dataclass(slots=True)
class _Held:
    """Somebody's held cards. For each one never seen, `unseen` has the ranks that it may have."""

    seen: list[int] = field(default_factory=list)
    unseen: list[int] = field(default_factory=list)  # oldest first, so narrowest first

    def remove(self, cards: Iterable[int]) -> None:
        # Of the cards that it may have been, dropping the best known claims least of the rest.
        for card in cards:
            if card in self.seen:
                self.seen.remove(card)
            elif self.unseen:
                fitting = (ranks for ranks in self.unseen if ranks >> (card >> 2) & 1)
                self.unseen.remove(next(fitting, self.unseen[0]))


class BurnMemory:
    def __init__(self, rules: Rules, view: Json) -> None:
        self._rules = rules
        self._held = [_Held() for _ in view["hands"]]
        self._look(view)

    def see(self, last: Json, view: Json) -> None:
        if "hand" in last:
            held = self._held[last["hand"]]
            held.remove(parse_cards(last.get("cards", ())))
            if last["do"] == "pickup" and not self._rules["voluntary_pickup"]:
                held.unseen = [ranks & ~FITS[self._rank] for ranks in held.unseen]
            if "took" in last:
                held.seen += parse_cards(self._pile + ([last["card"]] if "card" in last else []))
        self._look(view)

    def _look(self, view: Json) -> None:
        self._view = view
        self._pile: list[str] = list(view["pile"])
        self._rank = RANKS.index(view["rank"]) if view["rank"] else ANYTHING
        self._frame: tuple[Burn, list[int], list[int]] | None = None
        for held, shown in zip(self._held, view["hands"], strict=True):
            held.unseen += [ALL_RANKS] * (len(shown["hand"]) - len(held.seen) - len(held.unseen))

    def guess(self, rng: Random) -> Burn:
        self._frame = self._frame or self._build_frame()
        frame, hidden_hands, pool = self._frame
        # Hands can compete for the same few cards, so a draw may leave one of them short.
        for _ in range(_TRIES):
            left = pool.copy()
            rng.shuffle(left)
            drawn, agrees = self._draw_unseen(hidden_hands, left)
            if agrees:
                break
        rng.shuffle(left)  # drawing by rank left the cards that it passed over on top
        game = frame.copy()
        for at, cards in drawn.items():
            game.hands[at].held = Cards(self._held[at].seen + cards)
        game.unsplit = {at: (*drawn.get(at, dealt),) for at, dealt in game.unsplit.items()}
        for hand in game.hands:
            hand.blind = tuple(left.pop() for _ in hand.blind)
        game.stock = left
        return game

    def _draw_unseen(self, hands: list[int], left: list[int]) -> tuple[dict[int, list[int]], bool]:
        drawn: dict[int, list[int]] = {at: [] for at in hands}
        wanted = [(ranks, at) for at in hands for ranks in self._held[at].unseen]
        agrees = True
        for ranks, at in sorted(wanted, key=lambda want: want[0].bit_count()):
            found = next((n for n, card in enumerate(left) if ranks >> (card >> 2) & 1), None)
            agrees &= found is not None
            drawn[at].append(left.pop(found or 0))
        return drawn, agrees

    def _build_frame(self) -> tuple[Burn, list[int], list[int]]:
        """The game with any card in each hidden spot, the hidden hands, and the cards to place."""
        view = self._view
        hidden_hands = [at for at, shown in enumerate(view["hands"]) if None in shown["hand"]]
        shown_cards = view["pile"] + view["trash"]
        for shown in view["hands"]:
            shown_cards += filter(None, shown["hand"] + shown["up"])
        placed = parse_cards(shown_cards) + [c for at in hidden_hands for c in self._held[at].seen]
        hands = [
            shown | {key: [card or "2S" for card in shown[key]] for key in ("hand", "blind")}
            for shown in view["hands"]
        ]
        frame = Burn.from_state(self._rules, view | {"hands": hands, "stock": []})
        return frame, hidden_hands, cards_besides(placed, self._rules["decks"])
