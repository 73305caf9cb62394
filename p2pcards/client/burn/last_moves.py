"""Sums up what each hand last did, in a card and a word, to go beside its name."""

from collections.abc import Iterable

from msgspec import Struct

from p2pcards.base.words import Words
from p2pcards.games.game import Json


class LastMove(Struct, frozen=True):
    cards: list[str]
    """Those that it played or turned over."""
    words: Words | None
    """What came of it, if more than passing the turn on."""


def cards_shown_by(last: Json) -> list[str]:
    if last["do"] == "play":
        return list(last["cards"])
    return [last["card"]] if last.get("card") else []


def last_moves(latest_first: Iterable[Json]) -> dict[int, LastMove]:
    """Give the last thing that each hand did or missed, by its place in the ring."""
    found: dict[int, LastMove] = {}
    for last in latest_first:
        if last["do"] in ("play", "blind", "pickup"):
            found.setdefault(last["hand"], LastMove(cards_shown_by(last), _upshot(last)))
            for skipped in last.get("skipped", ()):
                found.setdefault(skipped, LastMove([], Words("skipped")))
    return found


def _upshot(last: Json) -> Words | None:
    if "took" in last:
        return Words("took {count}", count=last["took"])
    if last.get("jumped"):
        return Words("jump!")
    if last.get("burned"):
        return Words("burn!")
    return Words("reverse") if last.get("reversed") else None
