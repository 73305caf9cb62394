"""Burn's lesson."""

from collections.abc import Iterator

from p2pcards.base.words import Words
from p2pcards.client.game.coach import LEARNER, Coach, Tip
from p2pcards.games.burn.game import Burn
from p2pcards.games.cards import fresh_deck, parse_cards
from p2pcards.games.game import Game, Json
from p2pcards.table.core.events import TurnShown

_DECK = "5C 5H 7S 5S KC KD QH AS 8C 6D TH AD 8H KH 9C 7C 3S QD 7H QC 2H 4C"
_STOCK = 4

_LAY = Words(
    "Be the first with no cards. To begin, lay three of your six face up. You will need them "
    "near the end, so specials and high cards are best. Three good ones are chosen."
)
_LEAD = Words("An empty pile takes any card, so shed a low one. You then draw back up to three.")
_BEAT = Words("Equal or beat the top card, in the order 4 5 6 7 8 9 J Q K A.")
_CHOOSE = Words("More than one of your ranks fits. The one on offer is sound, but you may choose.")
_SEVERAL = Words("Cards of one rank can go together, which sheds them faster.")
_UNDER = Words("A 7 turns things round for one play: you need a 4, 5 or 6, or a special.")
_TAKE = Words("Nothing of yours fits, so you take the pile. It happens to everyone.")
_FACE_UP = Words("The stock and your hand are empty, so now you play your face-up cards.")
_FACE_DOWN = Words(
    "Last come the face-down cards. Turn one unseen: if it does not fit, you take the pile."
)
_SPECIALS = {
    "2": Words(
        "A 2 is a special, so it goes on anything. It resets the pile: any card may follow."
    ),
    "3": Words("A 3 is a special, so it goes on anything. It passes on what you had to beat."),
    "7": Words("A 7 is a special, so it goes on anything. The next play must be under 7."),
    "8": Words("An 8 is a special, so it goes on anything. It skips the next player."),
    "T": Words("A 10 is a special, so it goes on anything. It burns the pile out of the game."),
}


class BurnCoach(Coach):
    bot_wait_s = 1.8
    reminder = Tip(Words("Carry on: shed your low cards, and save specials for trouble."), "move")
    last_word = Words("One more thing: four of a kind burns the pile, as a 10 does.")

    def deal(self) -> Game:
        """As if most of the stock had been burned already."""
        top = parse_cards(_DECK.split())
        whole = Burn(2, {}, [*top, *(card for card in fresh_deck(1) if card not in top)])
        state = whole.state()
        stock = state["stock"]
        short = {"stock": stock[:_STOCK], "trash": stock[_STOCK:]}
        return Burn.from_state(whole.rules, state | short)

    def tips(self, turn: TurnShown, offer: Json | None) -> Iterator[Tip]:
        if offer is None:
            return
        if offer["do"] != "play":
            yield Tip({"arrange": _LAY, "pickup": _TAKE, "blind": _FACE_DOWN}[offer["do"]], "move")
            return
        view, cards = turn.view, offer["cards"]
        if not view["hands"][LEARNER]["hand"]:
            yield Tip(_FACE_UP, "move")
        if special := _SPECIALS.get(cards[0][0]):
            yield Tip(special, "move")
        elif view["rank"] == "7":
            yield Tip(_UNDER, "move")
        elif view["pile"]:
            yield Tip(_BEAT, "move")
        elif view["stock"]:
            yield Tip(_LEAD, "move")
        if len(cards) > 1:
            yield Tip(_SEVERAL, "move")
        if len({move["cards"][0][0] for move in turn.legal}) > 1:
            yield Tip(_CHOOSE, "next")
