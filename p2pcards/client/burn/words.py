"""Burn in words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from p2pcards.base.words import Text, Words
from p2pcards.bots.suggest import suggest
from p2pcards.client.burn.specials import Special, specials_under, tried_out
from p2pcards.client.game.words import GameWords, NamedCards
from p2pcards.client.naming import (
    by_rank,
    cards_counted,
    listed,
    listed_with_and,
    place_named,
    sentences,
)
from p2pcards.games.burn.powers import current_rank, powers_under
from p2pcards.games.game import Json
from p2pcards.games.settings import NO_RANK
from p2pcards.table.core.events import TurnShown

_TYPED_CARD = re.compile(r"([2-9TJQKA])([SHDC]?)")
_SPELT_OUT = {"10": "T", "JACK": "J", "QUEEN": "Q", "KING": "K", "ACE": "A", " ": "", ",": ""}


def hand_in_use(view: Json, you: int) -> int:
    """Return the place in the ring of the hand of yours that lays out or plays next."""
    hands = view["hands"]
    if len(hands) == len(view["places"]):
        return you
    yours = [at for at in _round_the_ring(view) if hands[at]["player"] == you]
    laying_out = [at for at in yours if at in view["laying_out"]]
    with_cards = [at for at in yours if size_of(hands[at])]
    return (laying_out or with_cards or yours)[0]


def _round_the_ring(view: Json) -> list[int]:
    """List the places in the ring in the present order of play, from the one that is due."""
    size, due = len(view["hands"]), view["due_hand"] or 0
    return [(due + step * view["direction"]) % size for step in range(size)]


def _in_turn(view: Json) -> list[int]:
    return [at for at in _round_the_ring(view) if size_of(view["hands"][at])]


def size_of(hand: Json) -> int:
    return len(hand["hand"]) + len(hand["up"]) + len(hand["blind"])


def cards_to_choose_from(view: Json, you: int) -> list[str]:
    """List them by rank; but for a split in the order dealt, by which the move names them."""
    if you in view["splitting"]:
        return [card for hand in view["hands"] if hand["player"] == you for card in hand["hand"]]
    hand = view["hands"][hand_in_use(view, you)]
    return sorted(hand["hand"] or hand["up"], key=by_rank)


def jump_in(turn: TurnShown) -> Json | None:
    """Give the jump that the turn's seat can make, with every card of the rank that it may."""
    return turn.legal[-1] if turn.contested and turn.legal and not turn.due else None


class BurnWords(GameWords):
    @cached_property
    def specials(self) -> dict[str, Special]:
        """Each special under these rules, by its rank."""
        return specials_under(self.rules)

    def demand(self, view: Json) -> Words:
        """Say what the pile asks for, leaving out the cards that go on anything."""
        return powers_under(self.rules).demand(current_rank(view["rank"]))

    def whole_demand(self, view: Json) -> Words:
        """Say what the pile asks for, with the cards that go on anything."""
        return powers_under(self.rules).whole_demand(current_rank(view["rank"]))

    def tell(self, last: Json, view: Json, before: Json | None) -> Iterator[Words]:
        player = last["player"]
        who = self.subject(player)
        if last["do"] == "split":
            yield Words("{who} split the cards between two hands.", who=who)
            return
        yield sentences(self._deed(self.sided(who, last["hand"]), last), self._aftermath(last))
        if last["do"] == "arrange" and before and (starter := self._starter(view)):
            yield starter
        if place := view["places"][player]:
            yield Words("{who} went out: {place}.", who=who, place=place_named(place))

    def _starter(self, view: Json) -> Words | None:
        if not self.rules["lowest_starts"] or view["due_hand"] is None:
            return None
        whom = self._hand_named(view["due_hand"])
        return Words("First to play, with the lowest card: {whom}.", whom=whom)

    def tell_missed(self, last: Json, later: Json, *, has_moved_since: bool) -> Iterable[Words]:
        """Tell that a player went out only on their final move, and only if they have no cards."""
        deed, *going_out = self.tell(last, later, None)
        has_cards = any(size_of(one) for one in later["hands"] if one["player"] == last["player"])
        return [deed] if has_moved_since or has_cards else [deed, *going_out]

    def _deed(self, who: Text, last: Json) -> Words:
        match last:
            case {"do": "arrange", "cards": cards}:
                return Words("{who} laid {cards} face up.", who=who, cards=self.cards(cards))
            case {"jumped": True, "cards": cards}:
                return Words("{who} jumped in with {cards}.", who=who, cards=self.cards(cards))
            case {"do": "play", "cards": cards}:
                return Words("{who} played {cards}.", who=who, cards=self.cards(cards))
            case {"card": card, "took": took}:
                return Words(
                    "{who} turned up {card}, and had to take {cards}.",
                    who=who,
                    card=self.cards([card]),
                    cards=cards_counted(took),
                )
            case {"card": card}:
                return Words(
                    "{who} turned up {card}, and it plays!", who=who, card=self.cards([card])
                )
        return Words("{who} took the pile: {cards}.", who=who, cards=cards_counted(last["took"]))

    def _aftermath(self, last: Json) -> Words | None:
        if last.get("burned"):
            return Words("The pile burned!")
        if skipped := last.get("skipped"):
            return Words("That skipped {whom}.", whom=self._skipped(skipped))
        if last.get("reversed"):
            return Words("That reversed the order of play.")
        if card := last.get("took_up"):
            return Words("The face-up {card} went with it.", card=self.cards([card]))
        return None

    def _skipped(self, hands: Sequence[int]) -> Text:
        """Name who is skipped, or count the turns if the skips go right round the table."""
        if len(set(hands)) < len(hands):
            return Words("{count} turns", count=len(hands))
        return listed_with_and([self._hand_named(at) for at in hands])

    def _hand_named(self, at: int) -> Text:
        return self.sided(self.whom(at % len(self.names)), at)

    def routine(self, last: Json) -> bool:
        return last["do"] in ("split", "arrange")

    def has_direction(self, view: Json) -> bool:
        """Say whether play can turn round, and enough hands are left for that to matter."""
        can_turn = self.rules["reverse_card"] != NO_RANK and view["turn"] is not None
        return can_turn and len(_in_turn(view)) > 2

    def situation(self, view: Json) -> Words:
        if view["laying_out"]:
            return self._laying_out(view)
        if not self.has_direction(view):
            return self._whose_turn(view)
        whom = self._hand_named(_in_turn(view)[1])
        return sentences(self._whose_turn(view), Words("Next: {whom}.", whom=whom))

    def _whose_turn(self, view: Json) -> Words:
        at, hand = view["due_hand"], view["hands"][view["due_hand"]]
        if hand["player"] != self.you:
            who = self.sided(self.names[hand["player"]], at)
            if view["rank"] is None:
                return Words("{who} is to play, and any card will do.", who=who)
            return Words("{who} is to play {demand}.", who=who, demand=self.demand(view))
        turn = self.sided(Words("Your turn"), at)
        if not hand["hand"] and not hand["up"] and view["rank"] is None:
            return Words("{turn}: turn a face-down card. Any will fit.", turn=turn)
        if not hand["hand"] and not hand["up"]:
            return Words(
                "{turn}: turn a face-down card, and hope for {demand}.",
                turn=turn,
                demand=self.demand(view),
            )
        if view["rank"] is None:
            return Words("{turn}: play anything.", turn=turn)
        return Words("{turn}: play {demand}.", turn=turn, demand=self.whole_demand(view))

    @property
    def has_jumps(self) -> bool:
        return bool(self.rules["jump_in"])

    def jump_call(self, turn: TurnShown) -> Words | None:
        jump = jump_in(turn)
        return (
            Words("You can jump in with {cards}!", cards=self.cards(jump["cards"]))
            if jump
            else None
        )

    def _laying_out(self, view: Json) -> Words:
        players = sorted({view["hands"][at]["player"] for at in view["laying_out"]})
        if self.you is None or self.you not in players:
            names = listed(self.names[player] for player in players)
            return Words("Waiting for {names} to lay cards face up.", names=names)
        if self.you in view["splitting"]:
            return Words(
                "Choose {count} cards for your right hand. The rest go to your left.",
                count=len(cards_to_choose_from(view, self.you)) // 2,
            )
        return Words(
            "{hand}: choose {count} cards to lay face up, for the end of the game.",
            hand=self.hand_name(hand_in_use(view, self.you)),
            count=self.rules["blind"],
        )

    def survey(self, view: Json) -> Iterator[Words]:
        for at, hand in enumerate(view["hands"]):
            who = self.sided(self.subject(hand["player"]), at)
            if size_of(hand):
                yield self._holds(who, hand)
            else:
                yield Words("{who}: finished.", who=who)
        yield Words(
            "Pile: {pile}. On top: {top}. Stock: {stock}.",
            pile=cards_counted(len(view["pile"])),
            top=self.cards_or_none(view["pile"][-1:]),
            stock=cards_counted(len(view["stock"])),
        )
        if self.has_direction(view):
            order = listed(map(self._hand_named, _in_turn(view)))
            yield Words("The order of play: {order}.", order=order)

    def _holds(self, who: Text, hand: Json) -> Words:
        hidden = None in hand["hand"]
        return Words(
            "{who}: in hand {held}; face up {up}; face down {blind}.",
            who=who,
            held=cards_counted(len(hand["hand"])) if hidden else self.cards_or_none(hand["hand"]),
            up=self.cards_or_none(hand["up"]),
            blind=len(hand["blind"]),
        )

    def hidden_cards(self, state: Json) -> Iterator[NamedCards]:
        for at, hand in enumerate(state["hands"]):
            who = self.sided(self.subject(hand["player"]), at)
            yield NamedCards(Words("{who}, in hand", who=who), sorted(hand["hand"], key=by_rank))
            yield NamedCards(Words("{who}, face down", who=who), hand["blind"])
        yield NamedCards(Words("The stock, from the top"), state["stock"])

    def choices(self, turn: TurnShown) -> Iterable[Words]:
        view = turn.view
        if self.you is None:
            return ()
        if self.you in view["splitting"]:
            cards = self.cards(sorted(cards_to_choose_from(view, self.you), key=by_rank))
            return [Words("You were dealt {cards}.", cards=cards)]
        at = hand_in_use(view, self.you)
        holds = self._holds(self.sided(Words("You"), at), view["hands"][at])
        ranks = {card[0] for card in cards_to_choose_from(view, self.you)}
        if specials := [each.named() for rank, each in self.specials.items() if rank in ranks]:
            return [holds, Words("Your specials: {specials}.", specials=listed(specials))]
        return [holds]

    def suggestion(self, view: Json, legal: Sequence[Json]) -> Json | None:
        if self.you is None or not legal or view["turn"] not in (None, self.you):
            return None  # whether to jump in is the player's own job
        return suggest("burn", self.rules, self.you, view, legal)

    def forced_move(self, turn: TurnShown) -> Json | None:
        if turn.due and turn.legal[0]["do"] == "blind":
            return turn.legal[0]  # they are all unseen, so there is nothing to choose by
        return super().forced_move(turn)

    def offer(self, move: Json, view: Json) -> Words:
        match move["do"]:
            case "split":
                dealt = cards_to_choose_from(view, move["player"])
                right = sorted((dealt[at] for at in move["right"]), key=by_rank)
                return Words("give {cards} to the right hand", cards=self.cards(right))
            case "arrange":
                return Words("lay {cards} face up", cards=self.cards(move["cards"]))
            case "play" if view["turn"] != move["player"]:
                return Words("jump in with {cards}", cards=self.cards(move["cards"]))
            case "play":
                return Words("play {cards}", cards=self.cards(move["cards"]))
            case "blind":
                return Words("turn card {number}", number=move["index"] + 1)
        return Words("take the pile")

    def effect(self, move: Json, view: Json, *, even_if_plain: bool = False) -> Words | None:
        if move["do"] in ("play", "pickup") and (outcome := tried_out(move, view, self.rules)):
            last, after = outcome
            would = self._would(last)
            if even_if_plain or would or after["rank"] == self.rules["under_card"]:
                return sentences(would, self._next_up(after))
        return None

    def _would(self, last: Json) -> Words | None:
        match last:
            case {"took": took, "took_up": card}:
                return Words(
                    "You would take {cards}, and your face-up {card}.",
                    cards=cards_counted(took),
                    card=self.cards([card]),
                )
            case {"took": took}:
                return Words("You would take {cards}.", cards=cards_counted(took))
            case {"burned": True}:
                return Words("That would burn the pile.")
            case {"skipped": skipped}:
                return Words("That would skip {whom}.", whom=self._skipped(skipped))
            case {"reversed": True}:
                return Words("That would reverse the order.")
        return {
            self.rules["reset_card"]: Words("That would reset the pile."),
            self.rules["repeat_card"]: Words("That would repeat the last card."),
            self.rules["reverse_card"]: Words("Those would cancel out."),
        }.get(last["cards"][0][0])

    def _next_up(self, view: Json) -> Words:
        if view["over"]:
            return Words("That would end the game.")
        who = self.sided(self.subject(view["turn"]), view["due_hand"])
        if view["rank"] is None:
            return Words("{who} could play anything.", who=who)
        return Words("{who} would need {demand}.", who=who, demand=self.demand(view))

    def read(self, text: str, turn: TurnShown) -> Json | None:
        view = turn.view
        if self.you is None:
            return None
        if text.lower() in ("take", "pickup"):
            return {"player": self.you, "do": "pickup"}
        cards = cards_to_choose_from(view, self.you)
        if not cards:
            is_number = re.fullmatch("[1-9]", text)
            return (
                {"player": self.you, "do": "blind", "index": int(text) - 1} if is_number else None
            )
        positions = _find_typed(text, cards)
        if not positions:
            return None
        if self.you in view["splitting"]:
            return {"player": self.you, "do": "split", "right": sorted(positions)}
        do = "arrange" if view["laying_out"] else "play"
        return {"player": self.you, "do": do, "cards": [cards[at] for at in positions]}

    def hand_name(self, at: int) -> Text:
        if (player := at % len(self.names)) != self.you:
            return self.sided(self.names[player], at)
        if not self.rules["two_hands"]:
            return Words("Your hand")
        return Words("Your right hand") if at < len(self.names) else Words("Your left hand")

    def sided(self, who: Text, at: int) -> Text:
        if not self.rules["two_hands"]:
            return who
        if at < len(self.names):
            return Words("{who} (right)", who=who)
        return Words("{who} (left)", who=who)


def _find_typed(text: str, cards: list[str]) -> list[int] | None:
    """Find the typed cards. A bare rank takes a suit not yet taken, which may make a four."""
    text = text.upper()
    for spelt, short in _SPELT_OUT.items():
        text = text.replace(spelt, short)
    if _TYPED_CARD.sub("", text):
        return None
    found: list[int] = []
    for typed in sorted(map("".join, _TYPED_CARD.findall(text)), key=len, reverse=True):
        free = [at for at, card in enumerate(cards) if card.startswith(typed) and at not in found]
        if not free:
            return None
        taken = {cards[at] for at in found}
        found.append(next((at for at in free if cards[at] not in taken), free[0]))
    return found
