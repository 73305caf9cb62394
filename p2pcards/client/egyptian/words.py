"""Egyptian World in words."""

from collections.abc import Iterable, Iterator

from p2pcards.base.words import Words
from p2pcards.client.egyptian.patterns import PATTERNS, pattern_shown
from p2pcards.client.game.words import GameWords, NamedCards
from p2pcards.client.naming import cards_counted, listed, place_named, sentences
from p2pcards.games.egyptian.patterns import Pattern, cards_making
from p2pcards.games.game import Json
from p2pcards.table.core.events import TurnShown


def royal_in(pile: list[str]) -> list[str]:
    """Find the royal that is being paid for, if there is one."""
    return [card for card in pile if card[0] in "JQKA"][-1:]


class EgyptianWords(GameWords):
    def tell(self, last: Json, view: Json, before: Json | None) -> Iterator[Words]:
        first = self._first_card(view["pile"][:-1]) if "card" in last else None
        yield sentences(self._deed(last, before), first)
        if before and _has_run_out(last, view, before):
            who = self.subject(last["player"])
            yield Words("{who} ran out of cards, but can still tap back in.", who=who)
        if out := last.get("out"):
            yield Words(
                "{who} had no cards when the pile was taken, and went out: {place}.",
                who=listed(map(self.subject, out)),
                place=place_named(view["places"][out[0]]),
            )

    def _deed(self, last: Json, before: Json | None) -> Words:
        who, pile = self.subject(last["player"]), before["pile"] if before else []
        match last:
            case {"card": card}:
                return Words("{who} flipped {card}.", who=who, card=self.cards([card]))
            case {"pattern": pattern, "took": took}:
                told = Words("{who} tapped {pattern} and took {cards}.")
                if before and not before["stacks"][last["player"]]:
                    told = Words("{who} tapped back in on {pattern}, and took {cards}!")
                shown = self._pattern(pattern, pile)
                return told.filled(who=who, pattern=shown, cards=cards_counted(took))
            case {"took": took} if royal := royal_in(pile):
                cards, card = cards_counted(took), self.cards(royal)
                return Words("{who} won {cards} with {royal}.", who=who, cards=cards, royal=card)
            case {"took": took}:
                return Words("{who} collected {cards}.", who=who, cards=cards_counted(took))
            case {"foul": True, "buried": True}:
                lost = cards_counted(last["lost"]) if "lost" in last else Words("a card")
                return Words(
                    "Foul! {who} tapped no pattern, and lost {cards}.", who=who, cards=lost
                )
            case {"foul": True}:
                return Words("Foul! {who} tapped no pattern, and must miss a card.", who=who)
        return Words("{who} buried a card, by tapping in turn with no pattern.", who=who)

    def _pattern(self, pattern: Pattern, pile: list[str]) -> Words:
        if not pile:
            return PATTERNS[pattern].one
        cards = self.cards(cards_making(pattern, pile))
        return Words("the {pattern} {cards}", pattern=PATTERNS[pattern].name, cards=cards)

    def _first_card(self, pile: list[str]) -> Words | None:
        """Name the pile's first card, where the rules make it matter."""
        if pile and self.rules["top_bottom"]:
            return Words("First card: {card}.", card=self.cards(pile[:1]))
        return None

    def practice_call(self, view: Json) -> Words:
        pattern = pattern_shown(view["pile"], self.rules)
        if pattern is None:
            return super().practice_call(view)
        return Words("That is {pattern}: tap now!", pattern=PATTERNS[pattern].one)

    def routine(self, last: Json) -> bool:
        return bool(last["do"] == "flip")

    def takes_pile(self, last: Json) -> bool:
        return "took" in last

    def situation(self, view: Json) -> Words:
        turn, challenge = view["turn"], view["challenge"]
        if self.you is not None and _must_tap_back_in(view, self.you):
            return Words("You have no cards. Tap a pattern to get back in!")
        if turn is None:
            return Words("The pile is about to go to {whom}.", whom=self.whom(view["collector"]))
        if challenge is None:
            if turn == self.you:
                return Words("Your turn: flip a card.")
            return Words("{who} is to flip.", who=self.names[turn])
        owed, owner = cards_counted(challenge["owed"]), self.whom(challenge["owner"])
        told = Words("{who} owes {cards} to {whom} for {royal}.")
        if turn == self.you:
            told = Words("Your turn: you owe {cards} to {whom} for {royal}.")
        royal = self.cards(royal_in(view["pile"]))
        return told.filled(who=self.names[turn], whom=owner, cards=owed, royal=royal)

    def survey(self, view: Json) -> Iterator[Words]:
        for player, stack in enumerate(view["stacks"]):
            place = view["places"][player]
            has = place_named(place) if place else cards_counted(len(stack))
            yield Words("{who}: {what}.", who=self.subject(player), what=has)
        yield Words(
            "Pile: {pile}, and {buried} buried. Latest last: {top}.",
            pile=cards_counted(len(view["pile"])),
            buried=len(view["buried"]),
            top=self.cards_or_none(view["pile"][-3:]),
        )
        if first := self._first_card(view["pile"]):
            yield first

    def choices(self, turn: TurnShown) -> Iterable[Words]:
        return ()

    def offer(self, move: Json, view: Json) -> Words:
        return Words("flip") if move["do"] == "flip" else Words("tap")

    def hidden_cards(self, state: Json) -> Iterator[NamedCards]:
        for player, stack in enumerate(state["stacks"]):
            yield NamedCards(Words("{who}, from the top", who=self.subject(player)), stack)
        yield NamedCards(Words("Buried"), state["buried"])

    def read(self, text: str, turn: TurnShown) -> Json | None:
        do = {"": "tap", "t": "tap", "tap": "tap", "f": "flip", "flip": "flip"}.get(text.lower())
        return {"player": self.you, "do": do} if do else None


def _must_tap_back_in(view: Json, player: int) -> bool:
    """Say whether a player is still in, with no cards and no royal that could win the pile."""
    owner = view["challenge"]["owner"] if view["challenge"] else view["collector"]
    return not (view["stacks"][player] or view["places"][player] or owner == player)


def _has_run_out(last: Json, view: Json, before: Json) -> bool:
    return bool(before["stacks"][last["player"]]) and _must_tap_back_in(view, last["player"])
