"""Describes a won evening: its podium, and the awards from its games."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from p2pcards.base.words import Words
from p2pcards.client.naming import cards_counted, place_named
from p2pcards.games.race_notes import TOO_CLOSE_MS
from p2pcards.table.core.events import Award
from p2pcards_protocol.lobby import Score

_STEPS = 3


class PodiumStep(Struct, frozen=True):
    rank: int
    """1, 2 or 3. Those who are level share a step, and the next is then left out."""
    place: Words
    names: Sequence[str]
    points: Words


class AwardShown(Struct, frozen=True):
    kind: str
    title: Words
    name: str
    detail: Words


def podium_of(scores: Sequence[Score]) -> list[PodiumStep]:
    """List the steps, the highest first."""
    steps, rank = [], 1
    for points in sorted({score.points for score in scores}, reverse=True):
        names = [score.name for score in scores if score.points == points]
        if rank <= _STEPS:
            counted = Words("1 point") if points == 1 else Words("{count} points", count=points)
            steps.append(PodiumStep(rank, place_named(rank), names, counted))
        rank += len(names)
    return steps


def describe_award(award: Award) -> AwardShown:
    amount, cards = round(award.amount), cards_counted(round(award.amount))
    match award.kind:
        case "quickest tap":
            title, detail = Words("Quickest tap"), Words("{ms} ms", ms=amount)
        case "closest race":
            title, detail = Words("Closest race"), Words("beat {rival} by {ms} ms")
            if award.amount < TOO_CLOSE_MS:
                detail = Words("beat {rival} by a hair")
            detail = detail.filled(rival=award.rival, ms=amount)
        case "biggest pile":
            title, detail = Words("Biggest pile won"), cards
        case "biggest pick-up":
            title, detail = Words("Biggest pick-up"), cards
        case "comeback":
            title, detail = Words("Best comeback"), Words("won from {cards} behind", cards=cards)
    return AwardShown(award.kind, title, award.name, detail)


def tell_awards(awards: Sequence[Award]) -> Iterator[Words]:
    for one in map(describe_award, awards):
        yield Words("{award}: {name}, {detail}.", award=one.title, name=one.name, detail=one.detail)
