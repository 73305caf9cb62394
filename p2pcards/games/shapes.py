"""Tests for the parts of a view that came from another machine. None of them raises."""

from collections.abc import Callable, Mapping
from typing import Any, TypeGuard

from p2pcards.games.cards import DECK_SIZE, card_texts
from p2pcards.games.moves import IllegalMove, Move

Test = Callable[[Any], bool]

_CARDS = frozenset(card_texts(range(DECK_SIZE)))


def is_card(value: object) -> bool:
    return type(value) is str and value in _CARDS


def is_cards(value: object) -> bool:
    try:
        return type(value) is list and _CARDS.issuperset(value)
    except TypeError:
        return False


def is_face_down(value: object) -> bool:
    return type(value) is list and value.count(None) == len(value)


def is_below(value: object, limit: int) -> bool:
    return type(value) is int and 0 <= value < limit


def are_below(value: object, limit: int) -> bool:
    return type(value) is list and len(value) <= limit and all(is_below(n, limit) for n in value)


def is_list_of(value: object, count: int) -> bool:
    return type(value) is list and len(value) == count


def has_keys(value: object, keys: frozenset[str]) -> TypeGuard[dict[str, Any]]:
    return type(value) is dict and value.keys() >= keys


def has_standing(view: dict[str, Any], players: int) -> bool:
    """Whether the keys that every game has are sound."""
    places, turn = view["places"], view["turn"]
    return (
        is_list_of(places, players)
        and all(place is None or (type(place) is int and 0 < place <= players) for place in places)
        and view["over"] is (None not in places)
        and (turn is None or (is_below(turn, players) and places[turn] is None))
    )


def is_last(
    last: object, players: int, needs: Mapping[str, frozenset[str]], effects: Mapping[str, Test]
) -> bool:
    """`needs` has the keys that each of the game's moves must have, and `effects` their tests."""
    if last is None:
        return True
    try:
        move = Move.from_json(last)
    except IllegalMove:
        return False
    return (
        move.do in needs
        and has_keys(last, needs[move.do])
        and ("player" not in last if move.player is None else move.player < players)
        and all(effects[key](value) for key, value in last.items() if key in effects)
    )
