"""Each game's review, by the game's name. It is loaded only when it is run."""

from collections.abc import Iterator

from p2pcards.games.records import Record
from p2pcards.review.burn.findings import BurnFindings
from p2pcards.review.egyptian import review as egyptian
from p2pcards.review.findings import Findings

FINDINGS: dict[str, type[Findings]] = {"burn": BurnFindings, "egyptian": egyptian.EgyptianFindings}
"""A game that is not listed here has no review."""


def review(record: Record, player: int) -> Iterator[Findings]:
    """Yield the findings as they grow. The last has a `progress` of 1."""
    if record.game == "egyptian":
        yield from egyptian.review(record, player)
        return
    from threadpoolctl import threadpool_limits

    from p2pcards.review.burn import review as burn

    with threadpool_limits(1):
        yield from burn.review(record, player)
