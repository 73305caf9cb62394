"""Which cards are special, and what a move would do."""

from collections.abc import Iterable

from p2pcards.base.words import Joined, Words
from p2pcards.client.naming import rank_sign
from p2pcards.games.burn.game import Burn
from p2pcards.games.game import Json, Rules
from p2pcards.games.moves import IllegalMove, Move

SPECIALS = {
    "2": Words("resets"),
    "3": Words("repeats"),
    "7": Words("under 7 next"),
    "8": Words("skips"),
    "T": Words("burns"),
}
"""What each rank does, in a word or so."""

_ANY_CARD = "4S"


def specials_named(ranks: Iterable[str]) -> list[Words]:
    return [Joined(" ", [rank_sign(rank), SPECIALS[rank]]) for rank in ranks if rank in SPECIALS]


def tried_out(move: Json, view: Json, rules: Rules) -> tuple[Json, Json] | None:
    """The `last` and the public view that would follow a play or a pickup, if it can be made.

    The rules work it out, with any card in place of each unseen one: none of those bears on it.
    """

    def filled(cards: list[str | None]) -> list[str]:
        return [card or _ANY_CARD for card in cards]

    hands = [h | {"hand": filled(h["hand"]), "blind": filled(h["blind"])} for h in view["hands"]]
    game = Burn.from_state(rules, view | {"hands": hands, "stock": filled(view["stock"])})
    try:
        game.apply(Move.from_json(move))
    except (IllegalMove, IndexError):  # only a false host offers such a move, or such a view
        return None
    return game.last() or {}, game.public_view()
