"""Egyptian World: flip in turn, pay for royals, and tap patterns."""

from collections import deque
from collections.abc import Mapping, Sequence
from copy import copy
from typing import ClassVar, Self

from p2pcards.base.words import Words
from p2pcards.games.cards import JACK, card_text, card_texts, parse_cards
from p2pcards.games.egyptian.patterns import Pattern, pattern_in
from p2pcards.games.egyptian.shape import is_egyptian_view
from p2pcards.games.game import Game, Json, Rules
from p2pcards.games.moves import COLLECT, TAP, IllegalMove, Move, MoveKinds
from p2pcards.games.settings import DECKS, MAX_PLAYERS, Setting, with_decks, with_defaults

FLIPS = tuple(Move(player, "flip") for player in range(MAX_PLAYERS))
TAPS = tuple(Move(player, TAP) for player in range(MAX_PLAYERS))
_COLLECTS = tuple(Move(player, COLLECT) for player in range(MAX_PLAYERS))
_PLAYERS_PER_DECK = 6
_CARDS_BARRED = 2


def price(card: int) -> int:
    """Count the cards that the next player must pay for this one: 0 unless it is a royal."""
    return max(0, (card >> 2) - JACK + 1)


class Egyptian(Game):
    name = "egyptian"
    move_kinds: ClassVar[MoveKinds] = {"flip": None, TAP: None, COLLECT: None}
    settings = (
        DECKS,
        Setting("sandwiches", True),
        Setting("marriage", False),
        Setting("top_bottom", False),
        Setting("tens", False),
        Setting("runs", False),
        Setting("foul_cards", 1, low=1, high=3),
        Setting("self_tap", True),
        Setting("stay_in", False),
    )
    presets: ClassVar[Mapping[str, Rules]] = {"ratscrew": {"self_tap": False, "stay_in": True}}
    realtime = True

    def __init__(self, players: int, rules: Mapping[str, object], deck: Sequence[int]) -> None:
        super().__init__(players, rules, deck)
        self._sit_down([deck[player::players] for player in range(players)])

    def _sit_down(self, stacks: Sequence[Sequence[int]]) -> None:
        self.overtook = False
        self.stacks = [deque(stack) for stack in stacks]  # top first
        self.pile: list[int] = []
        self.buried: list[int] = []  # bottom first
        self.turn: int | None = 0
        self.owner: int | None = None  # of the royal that is being paid for
        self.owed = 0
        self.collector: int | None = None
        self._barred_until = [0] * self.players  # the size of pile at which each may tap again
        self.empty_for = [0] * self.players  # piles taken since each ran out, under `stay_in`
        self._last: tuple[Move, Json] | None = None

    @classmethod
    def settle_rules(cls, players: int, chosen: Mapping[str, object]) -> Rules:
        rules = with_defaults(cls.settings, players, chosen)
        rules.setdefault("decks", -(-int(players) // _PLAYERS_PER_DECK))
        return with_decks(rules, players, needed=1)

    def pattern(self) -> Pattern | None:
        return pattern_in(self.pile, self.rules)

    def contested(self) -> bool:
        return not self.over and self.pattern() is not None

    def table_move(self) -> Move | None:
        return None if self.collector is None else _COLLECTS[self.collector]

    def waiting_for(self) -> Sequence[int]:
        return () if self.turn is None else (self.turn,)

    def legal(self, player: int) -> Sequence[Move]:
        if self.places[player] is not None or self.barred_for(player):
            return ()
        if player != self.turn:
            return (TAPS[player],)
        if len(self.stacks[player]) > 1 or self.pattern():
            return (FLIPS[player], TAPS[player])
        return (FLIPS[player],)

    def apply(self, move: Move | Json) -> None:
        if not isinstance(move, Move):
            move = Move.from_json(move)
        if move.do == "stop" and not self.over:
            self._last = move, self._stop()
            return
        player = self._check_in_play(move)
        if move.do == "flip":
            self._last = move, self._flip(player)
        elif move.do == TAP:
            self._last = move, self._tap(player)
        elif move.do == COLLECT:
            self._last = move, self._collect(player)
        else:
            raise IllegalMove(Words("Egyptian World has no move called {do}.", do=move.do))

    def _flip(self, player: int) -> Json:
        if self.collector is not None:
            raise IllegalMove(Words("The pile is about to be collected, so nobody flips."))
        if player != self.turn:
            raise IllegalMove(Words("It is not your turn."))
        card = self.stacks[player].popleft()
        self.pile.append(card)
        self.overtook = True
        if price(card):
            self.owner, self.owed = player, price(card)
            self.turn = self._next_with_cards(player)
            if self.turn in (None, player):
                self._await_collection(player)
        elif self.owner is not None:
            self.owed -= 1
            if not self.owed or not self.stacks[player]:
                self._await_collection(self.owner)
        else:
            self.turn = self._next_with_cards(player)
            if self.turn is None:
                self._await_collection(player)
        return {"card": card_text(card)}

    def _tap(self, player: int) -> Json:
        if self.barred_for(player):
            raise IllegalMove(Words("You fouled with no card to pay, so you miss this card."))
        if pattern := self.pattern():
            return {"pattern": pattern, **self._take(player)}
        stack = self.stacks[player]
        if player == self.turn and len(stack) == 1:
            raise IllegalMove(Words("You cannot bury your last card. Flip it."))
        self.overtook = False
        if not stack:
            self._barred_until[player] = len(self.pile) + _CARDS_BARRED
            return {"foul": True}
        if player == self.turn and self.rules["self_tap"]:
            self.buried.insert(0, stack.popleft())
            return {"buried": True}
        # Whoever is due keeps a card to flip.
        lost = min(self.rules["foul_cards"], len(stack) - (player == self.turn))
        for _ in range(lost):
            self.buried.insert(0, stack.popleft())
        return {"buried": True, "foul": True} | ({"lost": lost} if lost > 1 else {})

    def _collect(self, player: int) -> Json:
        if player != self.collector:
            raise IllegalMove(Words("The pile is not yours to collect."))
        return self._take(player)

    def _take(self, player: int) -> Json:
        cards = self.buried + self.pile
        self.stacks[player].extend(cards)
        self.buried, self.pile = [], []
        self._barred_until = [0] * self.players
        self._make_due(player)
        self.overtook = True
        still_in = sum(bool(stack) for stack in self.stacks)
        out: list[int] = []
        if self.rules["stay_in"]:
            counts = zip(self.stacks, self.empty_for, strict=True)
            self.empty_for = [0 if stack else piles + 1 for stack, piles in counts]
        else:
            out = [p for p, stack in enumerate(self.stacks) if not stack and self.places[p] is None]
        for loser in out:
            self.places[loser] = still_in + 1
        if still_in == 1:
            self._stop()
        return {"took": len(cards), "out": out} if out else {"took": len(cards)}

    def scores(self) -> list[int]:
        return [-len(stack) for stack in self.stacks]

    def _stop(self) -> Json:
        counts = zip(self.stacks, self.empty_for, strict=True)
        self._end([-len(stack) if stack else piles for stack, piles in counts], best_place=1)
        self._make_due(None)
        self.overtook = True
        return {}

    def _make_due(self, player: int | None) -> None:
        self.turn = player
        self.owner = self.collector = None
        self.owed = 0

    def _await_collection(self, collector: int) -> None:
        self._make_due(None)
        self.collector = collector

    def _next_with_cards(self, player: int) -> int | None:
        for step in range(1, self.players + 1):
            if self.stacks[other := (player + step) % self.players]:
                return other
        return None

    def barred_for(self, player: int) -> int:
        """Count the cards that must be turned before the player may tap."""
        return max(0, self._barred_until[player] - len(self.pile))

    def copy(self) -> Self:
        twin = copy(self)
        twin.places = self.places.copy()
        twin.stacks = [stack.copy() for stack in self.stacks]
        twin.pile = self.pile.copy()
        twin.buried = self.buried.copy()
        twin._barred_until = self._barred_until.copy()
        return twin

    def last(self) -> Json | None:
        return None if self._last is None else self._last[0].to_json() | self._last[1]

    def public_view(self) -> Json:
        barred_for = [self.barred_for(player) for player in range(self.players)]
        return {
            "over": self.over,
            "places": self.places.copy(),
            "turn": self.turn,
            "pile": card_texts(self.pile),
            "buried": [None] * len(self.buried),
            "stacks": [[None] * len(stack) for stack in self.stacks],
            "challenge": None if self.owner is None else {"owner": self.owner, "owed": self.owed},
            "collector": self.collector,
            "barred": [player for player, cards in enumerate(barred_for) if cards],
            "barred_for": barred_for,
            "empty_for": self.empty_for.copy(),
        }

    def state(self) -> Json:
        return self.public_view() | {
            "buried": card_texts(self.buried),
            "stacks": [card_texts(stack) for stack in self.stacks],
        }

    @classmethod
    def is_view(cls, players: int, rules: Rules, view: object, last: object) -> bool:
        return is_egyptian_view(players, rules, view, last)

    @classmethod
    def from_state(cls, rules: Rules, state: Json) -> Self:
        game = cls.__new__(cls)
        game._begin(len(state["stacks"]), rules)
        game._sit_down([parse_cards(stack) for stack in state["stacks"]])
        game.over, game.places = state["over"], list(state["places"])
        game.turn, game.collector = state["turn"], state["collector"]
        game.pile, game.buried = parse_cards(state["pile"]), parse_cards(state["buried"])
        if challenge := state["challenge"]:
            game.owner, game.owed = challenge["owner"], challenge["owed"]
        game._barred_until = [len(game.pile) + cards for cards in state["barred_for"]]
        game.empty_for = list(state.get("empty_for", game.empty_for))
        return game
