"""When two peers name one table and cannot link, which of them is the newcomer and must go.

A stranger can claim any age, so our own clock decides whether we may be sent away at all.
"""

from dataclasses import dataclass

from p2pcards.base.words import Words
from p2pcards_protocol.handshake import Hello

NEW_FOR_S = 5.0
GRACE_S = 1.5
# Among peers that start together, those who agree outweigh one who is alone. The first figure
# is less than a program takes to start, so nobody who saw a table open can oust its opener.
THEIR_COMPANY_S = 0.2
OUR_COMPANY_S = 2.0


@dataclass(frozen=True, slots=True)
class _Refusal:
    at: float
    opened: float
    words: Words


class Arrival:
    """Times are seconds on this peer's clock."""

    def __init__(self, now: float) -> None:
        self._opened = now
        self._company = False
        self._settled = False
        self._refusals: list[_Refusal] = []

    def age_ms(self, now: float) -> int:
        """For how long our side of the table has been open."""
        return min(int((now - self._opened) * 1000), 2**53)

    def linked(self, theirs: Hello, now: float) -> None:
        self._company = True
        self._opened = min(self._opened, _opened(theirs, now))

    def settle(self) -> None:
        """From here on, nobody can send us away."""
        self._settled = True

    def refused(self, theirs: Hello, now: float, words: Words) -> bool:
        """Take note of a refusal. True if, so far, we are the newcomer."""
        refusal = _Refusal(now, _opened(theirs, now) - THEIR_COMPANY_S * bool(theirs.links), words)
        if self._counts(refusal) and not self.in_doubt:
            self._refusals = [refusal]
        return self._counts(refusal)

    @property
    def in_doubt(self) -> bool:
        return any(map(self._counts, self._refusals))

    def verdict(self, now: float) -> Words | None:
        """Why we must go, once peers that agree with us have had time to show up."""
        due = (each for each in self._refusals if now >= each.at + GRACE_S)
        return next((each.words for each in due if self._counts(each)), None)

    def _counts(self, refusal: _Refusal) -> bool:
        new = not self._settled and refusal.at < self._opened + NEW_FOR_S
        return new and refusal.opened < self._opened - OUR_COMPANY_S * self._company


def _opened(theirs: Hello, now: float) -> float:
    """Never too early, since the Hello took time to come: two peers cannot both be the later."""
    return now - theirs.age_ms / 1000
