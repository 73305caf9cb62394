"""Whether something is a view of Burn."""

from p2pcards.games import shapes
from p2pcards.games.cards import DECK_SIZE, RANKS
from p2pcards.games.game import Json, Rules
from p2pcards.games.shapes import are_below, has_keys, is_below, is_cards, is_face_down

_CARD_KEYS = frozenset({"pile", "stock", "trash", "hands"})
_KEYS = _CARD_KEYS | {"over", "places", "turn", "due_hand", "rank", "laying_out", "splitting"}
_HAND_KEYS = frozenset({"player", "hand", "up", "blind"})
_NEEDS = {
    "split": frozenset[str](),
    "arrange": frozenset({"hand"}),
    "play": frozenset({"hand"}),
    "pickup": frozenset({"hand", "took"}),
    "blind": frozenset({"hand", "card"}),
    "stop": frozenset[str](),
}
_RANKS = (None, *RANKS)


def is_burn_view(players: int, rules: Rules, view: object, last: object) -> bool:
    ring = players * (2 if rules["two_hands"] else 1)
    cards = rules["decks"] * DECK_SIZE
    effects: dict[str, shapes.Test] = {
        "hand": lambda at: is_below(at, ring),
        "card": shapes.is_card,
        "cards": lambda laid: is_cards(laid) and bool(laid),
        "took": lambda count: is_below(count, cards + 1),
        "skipped": lambda ats: type(ats) is list and all(is_below(at, ring) for at in ats),
    }
    return (
        has_keys(view, _KEYS)
        and shapes.has_standing(view, players)
        and shapes.is_list_of(view["hands"], ring)
        and all(_is_hand(hand, at % players, rules) for at, hand in enumerate(view["hands"]))
        and is_cards(view["pile"])
        and is_cards(view["trash"])
        and is_face_down(view["stock"])
        and _count_cards(view) == cards
        and view["rank"] in _RANKS
        and are_below(view["laying_out"], ring)
        and are_below(view["splitting"], players)
        and _is_due_hand(view, players, ring)
        and shapes.is_last(last, players, _NEEDS, effects)
    )


def _is_hand(hand: object, player: int, rules: Rules) -> bool:
    return (
        has_keys(hand, _HAND_KEYS)
        and type(hand["player"]) is int
        and hand["player"] == player
        and (is_face_down(hand["hand"]) or is_cards(hand["hand"]))
        and is_cards(hand["up"])
        and is_face_down(hand["blind"])
        and max(len(hand["up"]), len(hand["blind"])) <= rules["blind"]
    )


def _count_cards(view: Json) -> int:
    owned = sum(len(hand["hand"]) + len(hand["up"]) + len(hand["blind"]) for hand in view["hands"])
    return owned + len(view["pile"]) + len(view["trash"]) + len(view["stock"])


def _is_due_hand(view: Json, players: int, ring: int) -> bool:
    due = view["due_hand"]
    if view["turn"] is None:
        return due is None and view["over"] is not bool(view["laying_out"])
    return is_below(due, ring) and due % players == view["turn"] and not view["laying_out"]
