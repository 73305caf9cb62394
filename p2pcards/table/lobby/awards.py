"""Picks an evening's awards from the records of its games."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from p2pcards.games.feats import LEAST_IS_BEST, FeatKind, feats_in
from p2pcards.games.records import Record
from p2pcards.table.core.events import Award
from p2pcards.table.deal.proof import check_deal
from p2pcards.table.deal.terms import BadProof
from p2pcards_protocol.lobby import Score


class AwardJudge:
    """Keeps the best feat of each kind. Built-in bots win none, nor does a known deal count."""

    def __init__(self) -> None:
        self._best: dict[FeatKind, tuple[tuple[float, bytes], bytes, Award]] = {}
        """Each award with its rank, the lowest best, and its winner's key."""

    def consider(self, record: Record) -> None:
        try:
            terms = check_deal(record).terms
        except BadProof:
            return
        for kind, player, amount, rival in feats_in(record):
            seat = terms.seats[player]
            # The game's id breaks a tie, so that every laptop gives the same awards.
            rank = amount if kind in LEAST_IS_BEST else -amount, terms.id
            if seat.key and (kind not in self._best or rank < self._best[kind][0]):
                beaten = None if rival is None else terms.seats[rival].name
                self._best[kind] = rank, seat.key, Award(kind, seat.name, amount, beaten)

    def awards(self, scores: Sequence[Score]) -> tuple[Award, ...]:
        """List the awards, each under the name that its winner has in the final score."""
        names = {score.key: score.name for score in scores}
        found = (self._best[kind] for kind in get_args(FeatKind) if kind in self._best)
        return tuple(replace(award, name=names.get(key, award.name)) for _, key, award in found)
