"""What a review of Burn finds. A chance is the share of the rivals that one can expect to beat."""

from typing import Literal

from msgspec import Struct

from p2pcards.games.game import Json
from p2pcards.review.findings import Findings

Verdict = Literal["good", "doubtful", "mistake", "blunder"]
DOUBTFUL, MISTAKE, BLUNDER = 0.02, 0.05, 0.1
"""The least loss that earns each verdict."""


class Reason(Struct, frozen=True):
    """One way in which the better move differs from the one that was made."""

    kind: Literal[
        "goes_out",
        "stops_rival",
        "traps",
        "plays_again",
        "spares_the_pile",
        "takes_cheaply",
        "burns",
        "keeps_wild",
        "sheds_more",
        "keeps_higher",
        "keeps",
        "lays_up",
        "splits_evenly",
    ]
    cards: tuple[str, ...] = ()
    count: int = 0
    rival: int = 0
    shares: tuple[float, float] = (0, 0)
    """How often it happens to `rival`, after the better move and after the one that was made."""


class JudgedMove(Struct, frozen=True):
    seq: int
    chance: float
    move: Json
    best: Json
    loss: float
    reason: Reason | None = None

    @property
    def verdict(self) -> Verdict:
        if self.loss < MISTAKE:
            return "good" if self.loss < DOUBTFUL else "doubtful"
        return "mistake" if self.loss < BLUNDER else "blunder"


class BurnFindings(Findings, frozen=True):
    moves: list[JudgedMove]
    luck: float
    is_checked: bool
    """Whether the benchmark has checked the verdicts at such a table."""

    @property
    def error(self) -> float:
        return sum(move.loss for move in self.moves) / max(len(self.moves), 1)

    def worst(self, count: int) -> list[JudgedMove]:
        faulty = (move for move in self.moves if move.verdict != "good")
        return sorted(faulty, key=lambda move: -move.loss)[:count]

    def to_json(self) -> Json:
        keys = ("seq", "chance", "move", "best", "loss", "verdict")
        return {
            "player": self.player,
            "error": round(self.error, 6),
            "luck": self.luck,
            "checked": self.is_checked,
            "moves": [{key: getattr(move, key) for key in keys} for move in self.moves],
        }
