"""Egyptian World in words."""

from collections.abc import Iterable, Iterator

from p2pcards.base.words import Words
from p2pcards.client.game_words import GameWords
from p2pcards.client.naming import cards_counted, listed, place_named
from p2pcards.games.egyptian.patterns import Pattern, cards_making
from p2pcards.games.game import Json
from p2pcards.table.core.events import TurnShown


class EgyptianWords(GameWords):
    practice_call = Words("Double or sandwich: tap now!")

    def tell(self, last: Json, view: Json, before: Json | None) -> Iterator[Words]:
        yield self._deed(last, before["pile"] if before else [])
        if out := last.get("out"):
            who = listed(map(self.subject, out))
            yield Words(
                "{who} went out: {place}.", who=who, place=place_named(view["places"][out[0]])
            )

    def _deed(self, last: Json, pile: list[str]) -> Words:
        who = self.subject(last["player"])
        match last:
            case {"card": card}:
                return Words("{who} flipped {card}.", who=who, card=self.cards([card]))
            case {"pattern": pattern, "took": took}:
                return Words(
                    "{who} tapped {pattern} and took {cards}.",
                    who=who,
                    pattern=self._pattern(pattern, pile),
                    cards=cards_counted(took),
                )
            case {"took": took}:
                return Words("{who} collected {cards}.", who=who, cards=cards_counted(took))
            case {"foul": True, "buried": True}:
                return Words(
                    "Foul! {who} tapped with no double or sandwich, and lost a card.", who=who
                )
            case {"foul": True}:
                return Words(
                    "Foul! {who} tapped with no double or sandwich, and must miss the next card.",
                    who=who,
                )
        return Words("{who} buried a card, by tapping in turn with no pattern.", who=who)

    def _pattern(self, pattern: Pattern, pile: list[str]) -> Words:
        if pattern not in ("double", "sandwich"):
            return self.cards(cards_making(pattern, pile)) if pile else Words("a pattern")
        if not pile:
            return Words("a double") if pattern == "double" else Words("a sandwich")
        if pattern == "double":
            return Words("the double {cards}", cards=self.cards(pile[-2:]))
        return Words("the sandwich {cards}", cards=self.cards(pile[-3:]))

    def routine(self, last: Json) -> bool:
        return bool(last["do"] == "flip")

    def takes_pile(self, last: Json) -> bool:
        return "took" in last

    def situation(self, view: Json) -> Words:
        turn, challenge = view["turn"], view["challenge"]
        if turn is None:
            return Words("The pile is about to go to {whom}.", whom=self.whom(view["collector"]))
        if challenge is None:
            if turn == self.you:
                return Words("Your turn: flip a card.")
            return Words("{who} is to flip.", who=self.names[turn])
        owed, owner = cards_counted(challenge["owed"]), self.whom(challenge["owner"])
        if turn == self.you:
            return Words("Your turn: you owe {cards} to {whom}.", whom=owner, cards=owed)
        return Words("{who} owes {cards} to {whom}.", who=self.names[turn], whom=owner, cards=owed)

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

    def choices(self, turn: TurnShown) -> Iterable[Words]:
        return ()

    def offer(self, move: Json, view: Json) -> Words:
        return Words("flip") if move["do"] == "flip" else Words("tap")

    def read(self, text: str, turn: TurnShown) -> Json | None:
        do = {"": "tap", "t": "tap", "tap": "tap", "f": "flip", "flip": "flip"}.get(text.lower())
        return {"player": self.you, "do": do} if do else None
