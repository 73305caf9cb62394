"""Whether something is a view of Burn."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from p2pcards.games.cards import DECK_SIZE
from p2pcards.games.game import Rules
from p2pcards.games.shapes import (
    Card,
    CommonView,
    FaceDown,
    Number,
    Rank,
    are_among,
    is_move,
    shaped,
)

_NEEDS = {
    "split": set[str](),
    "arrange": {"hand"},
    "play": {"hand"},
    "pickup": {"hand", "took"},
    "blind": {"hand", "card"},
    "stop": set[str](),
}


class _HandView(Struct):
    player: int
    hand: list[Card | None]
    up: list[Card]
    blind: FaceDown


class _BurnView(CommonView):
    pile: list[Card]
    stock: FaceDown
    trash: list[Card]
    hands: list[_HandView]
    due_hand: Number | None
    rank: Rank | None
    direction: Literal[1, -1]
    laying_out: list[Number]
    splitting: list[Number]


class _BurnEffects(Struct):
    hand: Number = 0
    card: Card | UnsetType = UNSET
    cards: Annotated[tuple[Card, ...], Meta(min_length=1)] | UnsetType = UNSET
    took: Number = 0
    took_up: Card | UnsetType = UNSET
    skipped: tuple[Number, ...] = ()


def is_burn_view(players: int, rules: Rules, view: object, last: object) -> bool:
    ring = players * (2 if rules["two_hands"] else 1)
    cards = rules["decks"] * DECK_SIZE
    seen = shaped(view, _BurnView)
    return (
        seen is not None
        and seen.has_standing(players)
        and len(seen.hands) == ring
        and _has_all_cards(seen, players, rules["blind"], cards)
        and are_among(seen.laying_out, ring)
        and are_among(seen.splitting, players)
        and _has_due_hand(seen, players, ring)
        and (last is None or _is_last(last, players, ring, cards))
    )


def _has_all_cards(view: _BurnView, players: int, most_laid: int, cards: int) -> bool:
    found = len(view.pile) + len(view.trash) + len(view.stock)
    for at, hand in enumerate(view.hands):
        held, up, blind = len(hand.hand), len(hand.up), len(hand.blind)
        is_half_hidden = 0 < hand.hand.count(None) < held
        if hand.player != at % players or is_half_hidden or up > most_laid or blind > most_laid:
            return False
        found += held + up + blind
    return found == cards


def _has_due_hand(view: _BurnView, players: int, ring: int) -> bool:
    due = view.due_hand
    if due is None:
        return view.turn is None and view.over is not bool(view.laying_out)
    return due < ring and due % players == view.turn and not view.laying_out


def _is_last(last: object, players: int, ring: int, cards: int) -> bool:
    effects = shaped(last, _BurnEffects)
    return (
        effects is not None
        and is_move(last, players, _NEEDS)
        and max((effects.hand, *effects.skipped)) < ring
        and effects.took <= cards
    )
