"""Whether something is a view of Egyptian World."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Meta, Struct, UnsetType

from p2pcards.games.cards import DECK_SIZE
from p2pcards.games.egyptian.patterns import Pattern
from p2pcards.games.game import Rules
from p2pcards.games.shapes import Card, CommonView, FaceDown, Number, are_among, is_move, shaped

_NEEDS = {"flip": {"card"}, "tap": set[str](), "collect": {"took"}, "stop": set[str]()}


class _Challenge(Struct):
    owner: Number
    owed: Annotated[int, Meta(ge=0, le=4)]


class _EgyptianView(CommonView):
    pile: list[Card]
    buried: FaceDown
    stacks: list[FaceDown]
    challenge: _Challenge | None
    collector: Number | None
    barred: list[Number]
    barred_for: list[Literal[0, 1, 2]]
    empty_for: list[Number]


class _EgyptianEffects(Struct):
    card: Card | UnsetType = UNSET
    took: Number = 0
    pattern: Pattern | UnsetType = UNSET
    lost: Literal[1, 2, 3] = 1
    out: tuple[Number, ...] = ()


def is_egyptian_view(players: int, rules: Rules, view: object, last: object) -> bool:
    cards = rules["decks"] * DECK_SIZE
    seen = shaped(view, _EgyptianView)
    return (
        seen is not None
        and seen.has_standing(players)
        and len(seen.stacks) == len(seen.barred_for) == len(seen.empty_for) == players
        and len(seen.pile) + len(seen.buried) + sum(map(len, seen.stacks)) == cards
        and are_among(seen.barred, players)
        and _awaits_one_thing(seen, players)
        and (last is None or _is_last(last, players, cards))
    )


def _awaits_one_thing(view: _EgyptianView, players: int) -> bool:
    challenge, collector = view.challenge, view.collector
    if view.turn is not None:
        return collector is None and (challenge is None or challenge.owner < players)
    if collector is None:
        return challenge is None and view.over
    return challenge is None and not view.over and collector < players


def _is_last(last: Any, players: int, cards: int) -> bool:
    effects = shaped(last, _EgyptianEffects)
    return (
        effects is not None
        and is_move(last, players, _NEEDS)
        and effects.took <= cards
        and are_among(effects.out, players)
        and (last["do"] != "tap" or ("pattern" in last) == ("took" in last))
    )
