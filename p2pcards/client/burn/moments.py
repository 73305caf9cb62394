"""Burn's big moments."""

from collections import Counter
from collections.abc import Sequence

from p2pcards.base.words import Words
from p2pcards.client.burn.words import size_of
from p2pcards.client.game.moments import Moment, MomentFinder
from p2pcards.client.game.words import GameWords, NamedCards
from p2pcards.client.naming import by_rank, cards_counted, sentences
from p2pcards.games.game import Json

_LARGE_PILE = 10
_HOPELESS_HAND = 18
"""Whoever held as many cards as this and then goes out first has made a comeback."""


class BurnMoments(MomentFinder):
    def __init__(self, words: GameWords) -> None:
        super().__init__(words)
        self._most_held: Counter[int] = Counter()

    def suspense(self, last: Json, before: Json) -> Moment | None:
        if not _is_last_face_down(last, before):
            return None
        words = Words("{who} went for the last card…", who=self.words.subject(last["player"]))
        return Moment("turning", last["player"], Words("Last card!"), words, [None])

    def in_move(self, last: Json, view: Json, before: Json) -> Moment | None:
        if last["do"] in ("split", "arrange"):
            return None
        player, cards = last["player"], _cards_of(last)
        held = max(self._most_held[player], len(view["hands"][last["hand"]]["hand"]))
        self._most_held[player] = held
        who, took = self.words.subject(player), last.get("took", 0)
        picked_up = Words("{who} picked up {cards}.", who=who, cards=cards_counted(took))
        if _is_last_face_down(last, before):
            if took:
                return Moment("turned", player, Words("No luck!"), picked_up, cards)
            words = Words("{who} got away with it.", who=who)
            return Moment("turned", player, Words("It fits!"), words, cards)
        if view["places"][player] == 1 and held >= _HOPELESS_HAND:
            words = Words("{who} once held {count} cards, and won.", who=who, count=held)
            return Moment("comeback", player, Words("What a comeback!"), words, cards)
        if last.get("jumped"):
            words = Words("{who} made it four of a kind.", who=who)
            return Moment("jump", player, Words("Jumped in!"), words, cards)
        if last.get("burned"):
            burned = cards_counted(len(view["trash"]) - len(before["trash"]))
            words = Words("{who} burned {cards}.", who=who, cards=burned)
            return Moment("burned", player, Words("Burn!"), words, cards)
        if took >= _LARGE_PILE:
            return Moment("pickup", player, Words("Ouch!"), picked_up, cards)
        return None

    def how_it_ended(self, last: Json, state: Json, before: Json) -> tuple[Words, Sequence[str]]:
        cards = _cards_of(last)
        who, named = self.words.subject(last["player"]), self.words.cards(cards)
        if last["do"] == "blind":
            deed = Words("{who} turned {card} and went out.", who=who, card=named)
        elif last.get("jumped"):
            deed = Words("{who} jumped in with {cards} and went out.", who=who, cards=named)
        else:
            deed = Words("{who} went out on {cards}.", who=who, cards=named)
        (loser,) = self.cards_left(state)
        count = cards_counted(len(loser.cards))
        return sentences(
            deed, Words("{who} still had {cards}.", who=loser.name, cards=count)
        ), cards

    def cards_left(self, state: Json) -> Sequence[NamedCards]:
        owned: dict[int, list[str]] = {}
        for hand in filter(size_of, state["hands"]):
            owned.setdefault(hand["player"], []).extend(hand["hand"] + hand["up"] + hand["blind"])
        return [
            NamedCards(self.words.subject(player), sorted(owned[player], key=by_rank))
            for player in sorted(owned, key=lambda player: state["places"][player])
        ]


def _is_last_face_down(last: Json, before: Json) -> bool:
    return last["do"] == "blind" and len(before["hands"][last["hand"]]["blind"]) == 1


def _cards_of(last: Json) -> list[str]:
    return [last["card"]] if last["do"] == "blind" else last.get("cards", [])
