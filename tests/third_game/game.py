"""Tricks: each player in turn lays a card and draws. The highest wins the trick and leads."""

from typing import ClassVar

from p2pcards.base.words import Words
from p2pcards.games.cards import card_texts, fresh_deck, parse_cards
from p2pcards.games.game import Game
from p2pcards.games.moves import STOP, IllegalMove, Move
from p2pcards.games.settings import DECKS, Setting


class Tricks(Game):
    name = "tricks"
    move_kinds: ClassVar = {"lay": "cards"}
    settings = (DECKS, Setting("held", 3, low=1, high=5))

    def __init__(self, players, rules, deck):
        super().__init__(players, rules, deck)
        in_play = len(deck) - len(deck) % players
        dealt = min(in_play, players * self.rules["held"])
        self.held = [list(deck[player:dealt:players]) for player in range(players)]
        self.stock = list(deck[dealt:in_play])
        self.spent = list(deck[in_play:])
        self.trick = []
        self.won = [0] * players
        self.turn = 0
        self._last = None

    def waiting_for(self):
        return () if self.over else (self.turn,)

    def legal(self, player):
        cards = sorted(set(self.held[player])) if player == self.turn else ()
        return [Move(player, "lay", (card,)) for card in cards]

    def apply(self, move):
        if not isinstance(move, Move):
            move = Move.from_json(move)
        if move == STOP and not self.over:
            self._last = move.to_json()
            self._stop()
            return
        player = self._check_in_play(move)
        if move not in self.legal(player):
            raise IllegalMove(Words("Lay one of your cards, in your turn."))
        self._last = move.to_json()
        self.held[player].remove(*move.cards)
        self.held[player] += self.stock[:1]
        del self.stock[:1]
        self.trick += move.cards
        self.turn = (player + 1) % self.players
        if len(self.trick) == self.players:
            self._give_trick()

    def _give_trick(self):
        self.turn = (self.turn + self.trick.index(max(self.trick))) % self.players
        self.won[self.turn] += 1
        self._last["trick_to"] = self.turn
        self.spent += self.trick
        self.trick = []
        if not any(self.held):
            self._stop()

    def _stop(self):
        self._end([-won for won in self.won], best_place=1)
        self.turn = None

    def last(self):
        return self._last

    def public_view(self):
        return {
            "over": self.over,
            "places": self.places.copy(),
            "turn": self.turn,
            "trick": card_texts(self.trick),
            "spent": card_texts(self.spent),
            "won": self.won.copy(),
            "stock": [None] * len(self.stock),
            "held": [[None] * len(cards) for cards in self.held],
        }

    def own_cards(self, player):
        return [card_texts(self.held[player])]

    def state(self):
        hidden = {"stock": card_texts(self.stock), "held": [*map(card_texts, self.held)]}
        return self.public_view() | hidden

    @classmethod
    def from_state(cls, rules, state):
        game = cls(len(state["places"]), rules, fresh_deck(rules["decks"]))
        game.over, game.turn = state["over"], state["turn"]
        game.places, game.won = list(state["places"]), list(state["won"])
        game.trick, game.spent = parse_cards(state["trick"]), parse_cards(state["spent"])
        game.stock, game.held = parse_cards(state["stock"]), [*map(parse_cards, state["held"])]
        return game
