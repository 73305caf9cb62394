"""Burn: beat the pile or take it, and be the first with no cards."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import ClassVar, Self

from p2pcards.base.words import Words
from p2pcards.games.burn.hand import Cards, Hand, next_places, without
from p2pcards.games.burn.plays import (
    Arrangements,
    blinds,
    completes_four,
    plays,
    splits,
    suits_to_burn,
)
from p2pcards.games.burn.powers import ANYTHING, POWER_KEYS, current_rank, powers_under, ranks_in
from p2pcards.games.burn.settings import PRESETS, SETTINGS, check_together, giving_way
from p2pcards.games.burn.shape import is_burn_view
from p2pcards.games.cards import DECK_SIZE, RANKS, card_text, card_texts, parse_cards
from p2pcards.games.game import Game, Json, Rules
from p2pcards.games.moves import IllegalMove, Move, MoveKinds
from p2pcards.games.settings import MAX_PLAYERS, Value, with_decks, with_defaults

HELD = 3
PICKUPS = tuple(Move(player, "pickup") for player in range(MAX_PLAYERS))
_TURN_ONE = Words("You have only face-down cards left: turn one.")


class Burn(Game):
    name = "burn"
    move_kinds: ClassVar[MoveKinds] = {
        "split": "right",
        "arrange": "cards",
        "play": "cards",
        "pickup": None,
        "blind": "index",
    }
    settings = SETTINGS
    presets = PRESETS
    chosen_together = POWER_KEYS
    secret_races = True

    laying_out: tuple[int, ...]
    """The places in the ring whose cards are not yet laid face up."""
    unsplit: dict[int, tuple[int, ...]]
    """The cards, in the order dealt, of each place whose player has yet to split."""

    def __init__(self, players: int, rules: Mapping[str, object], deck: Sequence[int]) -> None:
        super().__init__(players, rules, deck)
        settled = self.rules
        ring = players * (2 if settled["two_hands"] else 1)
        blind_end = ring * settled["blind"]
        deal_end = 2 * blind_end + ring * HELD
        dealt = [tuple(deck[blind_end + at : deal_end : ring]) for at in range(ring)]
        hands = [
            Hand(at % players, Cards(dealt[at]), Cards(), tuple(deck[at:blind_end:ring]))
            for at in range(ring)
        ]
        self._sit_down(hands, list(deck[deal_end:])[::-1])
        self.laying_out = tuple(range(ring))
        if settled["two_hands"]:
            self.unsplit = dict(enumerate(dealt))

    def _sit_down(self, hands: list[Hand], stock: list[int]) -> None:
        self.overtook = False
        self.powers = powers_under(self.rules)
        self._fits = self.powers.fits
        self._across = self.rules["burn_across_plays"]
        self._voluntary = self.rules["voluntary_pickup"]
        self.hands = hands
        self.stock = stock  # top last
        self.pile: list[int] = []
        self.trash: list[int] = []
        self.rank = ANYTHING  # the current rank
        self.due = 0  # a place in the ring
        self.direction = 1  # -1 while play goes round the ring backward
        self.turn: int | None = None
        self.laying_out = ()
        self.unsplit = {}
        self._after = self._link_ring()
        self._last: Move | None = None
        self._last_at = 0
        self._effects: Json | None = None

    @classmethod
    def settle_rules(cls, players: int, chosen: Mapping[str, object]) -> Rules:
        rules = with_defaults(cls.settings, players, chosen)
        check_together(rules)
        hands_each = 2 if rules["two_hands"] else 1
        cards = players * hands_each * (2 * rules["blind"] + HELD)
        return with_decks(rules, players, needed=max(hands_each, -(-cards // DECK_SIZE)))

    @classmethod
    def with_rule(cls, chosen: Rules, key: str, value: Value) -> Rules:
        return chosen | giving_way(chosen, key, value) | {key: value}

    @classmethod
    def has_races(cls, rules: Rules) -> bool:
        return bool(rules["jump_in"])

    def contested(self) -> bool:
        return bool(self.rules["jump_in"] and self.pile and not self.over)

    def waiting_for(self) -> Sequence[int]:
        if self.turn is not None:
            return (self.turn,)
        return sorted({at % self.players for at in self.laying_out})

    def legal(self, player: int) -> Sequence[Move]:
        if player != self.turn:
            return self._jumps(player) if self.contested() else self._ways_to_lay_out(player)
        hand = self.hands[self.due]
        cards = hand.held if hand.held.size else hand.up
        if not cards.size:
            return blinds(player, len(hand.blind))
        moves: list[Move] = []
        fitting = cards.ranks & self._fits[self.rank]
        if self._across:
            for rank in ranks_in(fitting):
                moves += plays(player, cards.of_rank[rank], suits_to_burn(self.pile, rank))
        else:
            for rank in ranks_in(fitting):
                moves += plays(player, cards.of_rank[rank])
        if cards.fours and not self.powers.in_order:
            for rank in ranks_in(cards.fours & ~fitting):
                moves += [move for move in plays(player, cards.of_rank[rank]) if move.all_suits]
        if not moves or (self._voluntary and self.pile):
            moves.append(PICKUPS[player])
        return moves

    def _jumps(self, player: int) -> Sequence[Move]:
        rank = self.pile[-1] >> 2
        group = self.hands[player].in_use().of_rank[rank]
        if not group:
            return ()
        listed = plays(player, group, suits_to_burn(self.pile, rank))
        return [move for move in listed if completes_four(self.pile, move)]

    def _ways_to_lay_out(self, player: int) -> Sequence[Move]:
        at = self.next_to_lay_out(player)
        if at is None:
            return ()
        if at in self.unsplit:
            return splits(player, len(self.unsplit[at]))
        return Arrangements(player, self.hands[at].held.sorted(), self.rules["blind"])

    def next_to_lay_out(self, player: int) -> int | None:
        for at in self.laying_out:
            if at % self.players == player:
                return at
        return None

    def turns_up(self, move: Move) -> bool:
        if move.do == "play":
            at = self.due if move.player in (self.turn, None) else move.player
            return bool(self.stock) and self.hands[at].held.size - len(move.cards) < HELD
        return move.do == "blind" or (move.do == "arrange" and self.rules["lowest_starts"])

    def apply(self, move: Move | Json) -> None:
        if not isinstance(move, Move):
            move = Move.from_json(move)
        at = self.due
        if move.player != self.turn or self.turn is None:
            at, self._effects = self._apply_out_of_turn(move)
        elif move.do == "play":
            self._effects = self._play(move)
        elif move.do == "pickup":
            self._effects = self._pick_up()
        elif move.do == "blind":
            self._effects = self._turn_blind(move.index)
        else:
            raise IllegalMove(Words("You cannot {do} now: play, or take the pile.", do=move.do))
        self.overtook = move.do not in ("split", "arrange")
        self._last = move
        self._last_at = at

    def _apply_out_of_turn(self, move: Move) -> tuple[int, Json | None]:
        """Make a move that is not the due hand's. Returns its place in the ring and its effects."""
        if move.do == "stop" and not self.over:
            self._stop()
            return self.due, None
        player = self._check_in_play(move)
        if move.do == "play" and self.contested():
            return player, self._jump(player, move)
        if not self.laying_out:
            raise IllegalMove(Words("It is not your turn."))
        at = self.next_to_lay_out(player)
        if at is None:
            raise IllegalMove(Words("Wait until everyone has laid cards face up."))
        if at in self.unsplit:
            self._split(at, move)
        else:
            self._arrange(at, move)
        return at, None

    def _jump(self, player: int, move: Move) -> Json:
        if move.rank != self.pile[-1] >> 2 or not completes_four(self.pile, move):
            raise IllegalMove(
                Words("It is not your turn. Jump in only to complete four of a kind on the pile.")
            )
        without(self.hands[player].in_use().of_rank[move.rank], move.cards)  # or it is refused
        self.due = player
        return {"jumped": True, **(self._play(move) or {})}

    def _split(self, right: int, move: Move) -> None:
        left = right + self.players
        dealt = self.unsplit[right] + self.unsplit[left]
        half = len(dealt) // 2
        if move.do != "split":
            raise IllegalMove(Words("First split your cards between your two hands."))
        if len(move.right) != half or len(set(move.right) & set(range(len(dealt)))) != half:
            raise IllegalMove(
                Words(
                    "Choose {half} different cards of your {count} for your right hand.",
                    half=half,
                    count=len(dealt),
                )
            )
        self.hands[right].held = Cards(dealt[n] for n in move.right)
        self.hands[left].held = Cards(c for n, c in enumerate(dealt) if n not in move.right)
        self.unsplit = {at: c for at, c in self.unsplit.items() if at not in (right, left)}

    def _arrange(self, at: int, move: Move) -> None:
        count = self.rules["blind"]
        if move.do != "arrange" or len(move.cards) != count:
            raise IllegalMove(Words("First lay {count} of your cards face up.", count=count))
        hand = self.hands[at]
        hand.held = Cards(without(hand.held.sorted(), move.cards))
        hand.up = Cards(move.cards)
        self.laying_out = tuple(other for other in self.laying_out if other != at)
        if not self.laying_out:
            self.due = self._holder_of_lowest() if self.rules["lowest_starts"] else 0
            self.turn = self.due % self.players

    def _holder_of_lowest(self) -> int:
        """Return the earliest place in the ring that holds the lowest plain card."""
        plain = [ranks_in(hand.held.ranks & ~self.powers.specials) for hand in self.hands]
        lowest = [min(ranks, default=len(RANKS)) for ranks in plain]
        return lowest.index(min(lowest))

    def _play(self, move: Move) -> Json | None:
        hand = self.hands[self.due]
        held = hand.held
        cards = held if held.size else hand.up
        rank = move.rank
        if not cards.size:
            raise IllegalMove(_TURN_ONE)
        if rank < 0:
            raise IllegalMove(Words("Play one or more cards of one rank."))
        if not self._fits[self.rank] >> rank & 1 and (self.powers.in_order or not move.all_suits):
            raise IllegalMove(self.powers.why_unfit(move.cards[0], self.rank))
        cards.remove(rank, move.cards)
        if held.size < HELD and (stock := self.stock):
            drawn = held.size - HELD
            held.add(stock[drawn:])
            del stock[drawn:]
        return self._lay(hand, rank, move.cards, move.all_suits)

    def playable(self, cards: Cards) -> int:
        """Return the ranks of which these cards hold a legal play."""
        fitting = cards.ranks & self._fits[self.rank]
        return fitting if self.powers.in_order else fitting | cards.fours

    def _pick_up(self) -> Json:
        hand = self.hands[self.due]
        cards = hand.held if hand.held.size else hand.up
        if not cards.size:
            raise IllegalMove(_TURN_ONE)
        if not self.pile:
            raise IllegalMove(Words("There is no pile to take: play any card."))
        if not self._voluntary and self.playable(cards):
            raise IllegalMove(Words("You have a card that fits, so you must play."))
        if cards is hand.up and self.rules["pickup_takes_up_card"]:
            rank = ranks_in(cards.ranks & ~self.powers.specials or cards.ranks)[0]
            taken = cards.of_rank[rank][:1]
            cards.remove(rank, taken)
            hand.held.add(taken)
            return self._take_pile(hand) | {"took_up": card_text(taken[0])}
        return self._take_pile(hand)

    def _turn_blind(self, index: int) -> Json:
        hand = self.hands[self.due]
        if hand.held.size or hand.up.size:
            raise IllegalMove(Words("Face-down cards come last: play your other cards first."))
        if not 0 <= index < len(hand.blind):
            raise IllegalMove(
                Words("Choose one of your {count} face-down cards.", count=len(hand.blind))
            )
        card = hand.blind[index]
        hand.blind = hand.blind[:index] + hand.blind[index + 1 :]
        if self._fits[self.rank] >> (card >> 2) & 1:
            effects = self._lay(hand, card >> 2, (card,), all_suits=False)
        else:
            self.pile.append(card)
            effects = self._take_pile(hand)
        return {"card": card_text(card), **(effects or {})}

    def _take_pile(self, hand: Hand) -> Json:
        hand.held.add(self.pile)
        effects = {"took": len(self.pile)}
        self.pile = []
        self.rank = ANYTHING
        self.due = self._after[self.due]
        self.turn = self.due % self.players
        return effects

    def _lay(self, hand: Hand, rank: int, cards: tuple[int, ...], all_suits: bool) -> Json | None:
        """Put cards that fit on the pile, and pass the turn."""
        self.pile += cards
        finished = not (hand.held.size or hand.blind or hand.up.size)
        if finished:
            self._after = self._link_ring()
        effects: Json | None = None
        powers, due = self.powers, self._after[self.due]
        if (
            rank == powers.burn
            or all_suits
            or (self._across and not suits_to_burn(self.pile, rank))
        ):
            effects = {"burned": True}
            self.trash += self.pile
            self.pile = []
            self.rank = ANYTHING
            if self.rules["burn_plays_again"] and not finished:
                due = self.due
        elif rank == powers.repeat:
            if self.rank == powers.skip and self.rules["three_repeats_skip"]:
                effects, due = {"skipped": [due]}, self._after[due]
        elif rank == powers.skip:
            self.rank = rank
            effects = {"skipped": (skipped := [])}
            for _ in cards:
                skipped.append(due)
                due = self._after[due]
        elif rank == powers.reverse and len(cards) % 2:
            self.rank = rank
            self.direction = -self.direction
            self._after = self._link_ring()
            effects, due = {"reversed": True}, self._after[self.due]
        else:
            self.rank = ANYTHING if rank == powers.reset else rank
        self.due = due
        self.turn = due % self.players
        if finished:
            self._give_place(hand.player)
        return effects

    def _link_ring(self) -> tuple[int, ...]:
        return next_places(tuple([hand.size() > 0 for hand in self.hands]), self.direction)

    def next_hand(self) -> int:
        """Return the place in the ring that follows the one that is due, unless it is skipped."""
        return self._after[self.due]

    def cards_owned(self, player: int) -> int:
        return sum(hand.size() for hand in self.hands[player :: self.players])

    def scores(self) -> list[int]:
        return [self.cards_owned(player) for player in range(self.players)]

    def _give_place(self, player: int) -> None:
        if not self.cards_owned(player):
            self.places[player] = self._best_open_place()
            if self.places.count(None) == 1:
                self._stop()

    def _best_open_place(self) -> int:
        return self.players - self.places.count(None) + 1

    def _stop(self) -> None:
        self._end(self.scores(), self._best_open_place())
        self.turn = None
        self.laying_out = ()

    def copy(self) -> Self:
        twin = copy(self)
        twin.places = self.places.copy()
        twin.hands = [hand.copy() for hand in self.hands]
        twin.stock = self.stock.copy()
        twin.pile = self.pile.copy()
        twin.trash = self.trash.copy()
        return twin

    def last(self) -> Json | None:
        if self._last is None:
            return None
        last = self._last.to_json()
        if self._last.do not in ("split", "stop"):
            last["hand"] = self._last_at
        return last | (self._effects or {})

    def public_view(self) -> Json:
        return {
            "over": self.over,
            "places": self.places.copy(),
            "turn": self.turn,
            "pile": card_texts(self.pile),
            "stock": [None] * len(self.stock),
            "trash": card_texts(self.trash),
            "hands": [hand.as_shown() for hand in self.hands],
            "due_hand": None if self.turn is None else self.due,
            "rank": None if self.rank == ANYTHING else RANKS[self.rank],
            "direction": self.direction,
            "laying_out": list(self.laying_out),
            "splitting": [at for at in self.unsplit if at < self.players],
        }

    def own_cards(self, player: int) -> list[list[str]]:
        return [self._held(at) for at in range(player, len(self.hands), self.players)]

    @classmethod
    def with_own_cards(cls, public: Json, player: int, own: list[list[str]]) -> Json:
        mine = iter(own)
        hands = [
            hand | {"hand": list(next(mine, hand["hand"]))} if hand["player"] == player else hand
            for hand in public["hands"]
        ]
        return public | {"hands": hands}

    def _held(self, at: int) -> list[str]:
        return card_texts(self.unsplit.get(at) or self.hands[at].held.sorted())

    def state(self) -> Json:
        state = self.public_view()
        state["stock"] = card_texts(reversed(self.stock))
        for at, shown in enumerate(state["hands"]):
            shown.update(hand=self._held(at), blind=card_texts(self.hands[at].blind))
        return state

    @classmethod
    def is_view(cls, players: int, rules: Rules, view: object, last: object) -> bool:
        return is_burn_view(players, rules, view, last)

    @classmethod
    def from_state(cls, rules: Rules, state: Json) -> Self:
        held = [tuple(parse_cards(shown["hand"])) for shown in state["hands"]]
        hands = [
            Hand(h["player"], Cards(own), Cards(parse_cards(h["up"])), (*parse_cards(h["blind"]),))
            for h, own in zip(state["hands"], held, strict=True)
        ]
        game = cls.__new__(cls)
        game._begin(len(state["places"]), rules)
        game._sit_down(hands, parse_cards(state["stock"])[::-1])
        game.over, game.places = state["over"], list(state["places"])
        game.turn, game.due = state["turn"], state["due_hand"] or 0
        game.pile, game.trash = parse_cards(state["pile"]), parse_cards(state["trash"])
        game.rank, game.direction = current_rank(state["rank"]), state.get("direction", 1)
        game._after = game._link_ring()
        game.laying_out = tuple(state["laying_out"])
        game.unsplit = {
            at: held[at] for at, hand in enumerate(hands) if hand.player in state["splitting"]
        }
        return game
