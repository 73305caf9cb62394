"""One player's best score at a drill."""

from p2pcards.base.words import Words
from p2pcards.store.drills import PersonalBests
from p2pcards.store.home import BadHome

_NOT_KEPT = Words("This laptop cannot keep your personal best.")


class PersonalBest:
    """With no `store`, or one that fails, it lasts only for as long as the drill is open."""

    def __init__(self, store: PersonalBests | None, guest: str | None = None) -> None:
        self._store = store
        self._guest = guest
        self.points = 0
        self.is_new = False
        """The last score that was offered is the best."""
        self.trouble: Words | None = None
        try:
            self.points = store.read(guest) if store else 0
        except BadHome as bad:
            self._note(bad)

    def offer(self, points: int) -> None:
        """Keep a score, if it is the best so far."""
        self.is_new, self.points = points > self.points, max(points, self.points)
        try:
            if self._store and self.is_new:
                self._store.keep(self._guest, points)
        except BadHome as bad:
            self._note(bad)

    def _note(self, bad: BadHome) -> None:
        self.trouble = _NOT_KEPT if self._guest else bad.words  # which names a path
