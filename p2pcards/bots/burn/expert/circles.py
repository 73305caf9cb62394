"""Finds the moves that have only led back to the present position."""

from collections import Counter
from collections.abc import Hashable, Sequence

from p2pcards.games.cards import card_texts
from p2pcards.games.game import Json
from p2pcards.games.moves import Move


def times_tried(history: Sequence[Json], moves: Sequence[Move]) -> list[int]:
    """Count how often each move has been made before, with the same cards in every hand.

    Suits count for nothing. Nor do cards drawn, which is near enough: a circle draws none.
    """
    pile: list[str] = []
    taken = Counter[tuple[int, str]]()  # by hand and rank, less those played
    made = Counter[Hashable]()

    def position() -> Hashable:
        return "".join(pile), frozenset(each for each in taken.items() if each[1])

    for last in history[_since_progress(history) :]:
        ranks = _ranks(last.get("cards", ()))
        made[position(), last["player"], ranks] += 1
        pile += ranks
        taken.subtract((last["hand"], rank) for rank in ranks)
        if last["do"] == "pickup":
            taken.update((last["hand"], rank) for rank in pile)
            pile = []
    now = position()
    return [made[now, move.player, _ranks(card_texts(move.cards))] for move in moves]


def _since_progress(history: Sequence[Json]) -> int:
    """Return where the moves begin that follow the last one that can never be undone."""
    for at, last in reversed(list(enumerate(history))):
        if last["do"] not in ("play", "pickup") or last.get("burned"):
            return at + 1
    return 0


def _ranks(cards: Sequence[str]) -> str:
    return "".join(card[0] for card in cards)
