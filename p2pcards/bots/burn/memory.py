"""In Burn, a hand that takes the pile shows what it gained, and that nothing it held would fit."""

from random import Random

from p2pcards.bots.burn.known import Known
from p2pcards.games.burn.game import Burn
from p2pcards.games.burn.hand import Cards
from p2pcards.games.burn.powers import ALL_RANKS, current_rank, powers_under
from p2pcards.games.cards import cards_besides, parse_cards
from p2pcards.games.game import Json, Rules

_TRIES = 5


class BurnMemory:
    def __init__(self, rules: Rules, view: Json) -> None:
        self._rules = rules
        self._powers = powers_under(rules)
        self.public = [Known() for _ in view["hands"]]
        """What anyone who watched knows of each hand."""
        self._held = self.public.copy()  # the same, unless this seat's own cards tell it more
        self._look(view)

    def see(self, last: Json, view: Json) -> None:
        for held in self._accounts_of(last["hand"]) if "hand" in last else ():
            held.remove(parse_cards(last.get("cards", ())))
            if last["do"] == "pickup" and not self._rules["voluntary_pickup"]:
                held.rule_out(self._powers.fits[self._rank])
            if "took" in last:
                others = [last[key] for key in ("card", "took_up") if key in last]
                held.seen += parse_cards(self._pile + others)
        self._look(view)
        if last["do"] == "arrange" and self._rules["lowest_starts"] and not view["laying_out"]:
            self._see_who_starts(view["hands"], view["due_hand"])

    def _accounts_of(self, at: int) -> list[Known]:
        public, own = self.public[at], self._held[at]
        return [public] if own is public else [public, own]

    def _see_who_starts(self, hands: list[Json], starter: int) -> None:
        """Compare each hidden hand with this seat's lowest plain card."""
        plain = ALL_RANKS & ~self._powers.specials
        own = [
            (card >> 2, at)
            for at, hand in enumerate(hands)
            for card in parse_cards([card for card in hand["hand"] if card])
            if plain >> (card >> 2) & 1
        ]
        if not own:
            return
        lowest, holder = min(own)
        self._held = [held.copy() for held in self.public]
        for at, held in enumerate(self._held):
            # An equal card wins if its hand is earlier in the ring.
            lower = plain & (1 << lowest + (at < holder)) - 1
            if starter == holder != at:
                held.rule_out(lower)
            elif starter == at != holder and held.unseen:
                held.unseen[0] &= lower

    def _look(self, view: Json) -> None:
        self._view = view
        self._pile: list[str] = list(view["pile"])
        self._rank = current_rank(view["rank"])
        self._frame: tuple[Burn, list[int], list[int]] | None = None
        for at, shown in enumerate(view["hands"]):
            for held in self._accounts_of(at):
                held.draw_up_to(len(shown["hand"]))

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
        """Return the game with stand-in cards, its hidden hands, and the cards left to place."""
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
