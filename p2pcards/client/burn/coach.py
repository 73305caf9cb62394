"""Burn's lesson."""

from collections.abc import Iterator

from p2pcards.base.words import Words
from p2pcards.client.burn.specials import Special, rising_order, specials_under
from p2pcards.client.game.coach import LEARNER, Coach, Tip
from p2pcards.client.naming import sentences
from p2pcards.games.burn.game import Burn
from p2pcards.games.burn.powers import POWER_SETTINGS, current_rank, powers_under
from p2pcards.games.cards import RANKS, fresh_deck, parse_cards, rank_sign
from p2pcards.games.game import Game, Json
from p2pcards.games.settings import NO_RANK
from p2pcards.table.core.events import TurnShown

_DECK = "5C 5H 7S 5S KC KD QH AS 8C 6D TH AD 8H KH 9C 7C 3S QD 7H QC 2H 4C"
"""In the original's ranks. Under other rules, each power's cards change rank with it."""
_REVERSE_IN_DECK = "Q"
_STOCK = 4
_KEPT_SIMPLE = {"decks": 1, "blind": 3, "two_hands": False, "jump_in": False}

_LAY = Words(
    "Be the first with no cards. To begin, lay three of your six face up. You will need them "
    "near the end, so specials and high cards are best. Three good ones are chosen."
)
_LEAD = Words("An empty pile takes any card, so shed a low one. You then draw back up to three.")
_CHOOSE = Words("More than one of your ranks fits. The one on offer is sound, but you may choose.")
_SEVERAL = Words("Cards of one rank can go together, which sheds them faster.")
_TAKE = Words("Nothing of yours fits, so you take the pile. It happens to everyone.")
_FACE_UP = Words("The stock and your hand are empty, so now you play your face-up cards.")
_FACE_DOWN = Words(
    "Last come the face-down cards. Turn one unseen: if it does not fit, you take the pile."
)
_POWERS = {
    "reset_card": Words("It resets the pile: any card may follow."),
    "repeat_card": Words("It passes on what you had to beat."),
    "under_card": Words("The next play must go down instead of up."),
    "skip_card": Words("It skips the next player."),
    "burn_card": Words("It burns the pile out of the game."),
    "reverse_card": Words(
        "It turns the direction of play round, which matters with three or more."
    ),
}


class BurnCoach(Coach):
    game = Burn
    bot_wait_s = 1.8

    @property
    def reminder(self) -> Tip:
        return Tip(Words("Carry on: shed your low cards, and save specials for trouble."), "move")

    @property
    def last_word(self) -> Words:
        jump = Words("You may jump in out of turn to complete one.")
        hands = Words("At your table, each player has two hands, which take turns.")
        return sentences(
            Words("One more thing: four of a kind burns the pile."),
            jump if self.rules["jump_in"] else None,
            hands if self.rules["two_hands"] else None,
        )

    def deal(self) -> Game:
        """Deal as if most of the stock had been burned already."""
        top = parse_cards(_DECK.translate(self._ranks_for_deck()).split())
        deck = [*top, *(card for card in fresh_deck(1) if card not in top)]
        whole = Burn(2, self.rules | _KEPT_SIMPLE, deck)
        state = whole.state()
        stock = state["stock"]
        short = {"stock": stock[:_STOCK], "trash": stock[_STOCK:]}
        return Burn.from_state(whole.rules, state | short)

    def _ranks_for_deck(self) -> dict[int, int]:
        """Map each rank of the prepared deck to the rank that plays its part under these rules."""
        new = {
            str(_REVERSE_IN_DECK if power.default == NO_RANK else power.default): rank
            for power in POWER_SETTINGS
            if (rank := self.rules[power.key]) != NO_RANK
        }
        plain = [rank for rank in RANKS if rank not in new.values()]
        new |= zip([rank for rank in RANKS if rank not in new], plain, strict=True)
        return str.maketrans("".join(new), "".join(new.values()))

    def tips(self, turn: TurnShown, offer: Json | None) -> Iterator[Tip]:
        if offer is None:
            return
        if offer["do"] != "play":
            yield Tip({"arrange": _LAY, "pickup": _TAKE, "blind": _FACE_DOWN}[offer["do"]], "move")
            return
        view, cards = turn.view, offer["cards"]
        if not view["hands"][LEARNER]["hand"]:
            yield Tip(_FACE_UP, "move")
        if special := specials_under(self.rules).get(cards[0][0]):
            yield Tip(sentences(_introduced(special), _POWERS[special.key]), "move")
        elif view["rank"] == self.rules["under_card"]:
            yield Tip(self._under(view["rank"]), "move")
        elif view["pile"]:
            order = rising_order(self.rules)
            yield Tip(
                Words("Equal or beat the top card, in the order {order}.", order=order), "move"
            )
        elif view["stock"]:
            yield Tip(_LEAD, "move")
        if len(cards) > 1:
            yield Tip(_SEVERAL, "move")
        if len({move["cards"][0][0] for move in turn.legal if "cards" in move}) > 1:
            yield Tip(_CHOOSE, "next")

    def _under(self, rank: str) -> Words:
        return Words(
            "The {rank} turns things round for one play: you need {demand}.",
            rank=rank_sign(rank),
            demand=powers_under(self.rules).whole_demand(current_rank(rank)),
        )


def _introduced(special: Special) -> Words:
    if special.is_wild:
        return Words("The {rank} is a special that goes on anything.", rank=special.sign)
    return Words("The {rank} is a special, but must fit like any card.", rank=special.sign)
