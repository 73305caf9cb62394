"""Whether something is a view of Egyptian World."""

from p2pcards.games import shapes
from p2pcards.games.cards import DECK_SIZE
from p2pcards.games.game import Json, Rules
from p2pcards.games.shapes import are_below, has_keys, is_below, is_face_down, is_list_of

_CARD_KEYS = frozenset({"pile", "buried", "stacks"})
_KEYS = _CARD_KEYS | {"over", "places", "turn", "challenge", "collector", "barred", "barred_for"}
_CHALLENGE_KEYS = frozenset({"owner", "owed"})
_NEEDS = {
    "flip": frozenset({"card"}),
    "tap": frozenset[str](),
    "collect": frozenset({"took"}),
    "stop": frozenset[str](),
}


def is_egyptian_view(players: int, rules: Rules, view: object, last: object) -> bool:
    cards = rules["decks"] * DECK_SIZE
    effects: dict[str, shapes.Test] = {
        "card": shapes.is_card,
        "took": lambda count: is_below(count, cards + 1),
        "pattern": lambda name: name in ("double", "sandwich"),
        "out": lambda out: are_below(out, players),
    }
    return (
        has_keys(view, _KEYS)
        and shapes.has_standing(view, players)
        and shapes.is_cards(view["pile"])
        and is_face_down(view["buried"])
        and is_list_of(view["stacks"], players)
        and all(map(is_face_down, view["stacks"]))
        and sum(map(len, (view["pile"], view["buried"], *view["stacks"]))) == cards
        and are_below(view["barred"], players)
        and is_list_of(view["barred_for"], players)
        and all(is_below(count, 3) for count in view["barred_for"])
        and _awaits_one_thing(view, players)
        and shapes.is_last(last, players, _NEEDS, effects)
        and not (isinstance(last, dict) and last["do"] == "tap" and _is_half_a_win(last))
    )


def _is_half_a_win(tap: Json) -> bool:
    return ("pattern" in tap) != ("took" in tap)


def _awaits_one_thing(view: Json, players: int) -> bool:
    challenge, collector = view["challenge"], view["collector"]
    if view["turn"] is None:
        return challenge is None and (
            collector is None if view["over"] else is_below(collector, players)
        )
    return collector is None and (
        challenge is None
        or (
            has_keys(challenge, _CHALLENGE_KEYS)
            and is_below(challenge["owner"], players)
            and is_below(challenge["owed"], 5)
        )
    )
