"""A limit on how fast something may happen."""

import trio


class TokenBucket:
    """Allows `burst` at once, and then `per_s` a second."""

    def __init__(self, burst: float, per_s: float) -> None:
        self._burst = self._left = burst
        self._per_s = per_s
        self._at = trio.current_time()

    def covers(self, cost: float = 1) -> bool:
        self._refill()
        return self._left >= cost

    def spend(self, cost: float = 1) -> bool:
        """Spend `cost` and return True, or return False if too little is left."""
        is_covered = self.covers(cost)
        self._left -= cost * is_covered
        return is_covered

    async def spend_or_wait(self, cost: float) -> None:
        """Spend `cost` on what has already happened, and wait until any debt is paid."""
        self._refill()
        self._left -= cost
        if self._left < 0:
            await trio.sleep(-self._left / self._per_s)

    def _refill(self) -> None:
        now = trio.current_time()
        self._left = min(self._burst, self._left + (now - self._at) * self._per_s)
        self._at = now
