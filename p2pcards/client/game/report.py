"""A review in words, which each game's own reporter writes from what was found."""

from collections.abc import Sequence

from msgspec import Struct

from p2pcards.base.words import Words
from p2pcards.client.interaction.scene import Body


class Mark(Struct, frozen=True):
    seq: int
    label: str


class Chart(Struct, frozen=True):
    title: Words
    points: Sequence[tuple[int, float]]
    """Never empty: a height from 0 to 1 after so many moves."""
    in_words: Words
    """For one who cannot see it."""
    marks: Sequence[Mark] = ()


class Section(Struct, frozen=True):
    heading: Words
    lines: Sequence[Words]
    retry_seq: int | None = None
    """Set if it tells of a move that can be tried again."""


class Report(Body, tag="review", frozen=True):
    chart: Chart | None
    sections: Sequence[Section]


def percent(share: float) -> Words:
    return Words("{number}%", number=round(100 * share))


def chart_of(title: Words, points: Sequence[tuple[int, float]], *marks: Mark) -> Chart | None:
    if not points:
        return None
    during = points[:-1] or points
    highest, lowest = (pick(during, key=lambda point: point[1]) for pick in (max, min))
    in_words = Words(
        "It began at {first}, was highest at {high} after move {high_move}, lowest at {low} "
        "after move {low_move}, and ended at {last}.",
        first=percent(points[0][1]),
        high=percent(highest[1]),
        high_move=highest[0],
        low=percent(lowest[1]),
        low_move=lowest[0],
        last=percent(points[-1][1]),
    )
    return Chart(title, points, in_words, marks)
