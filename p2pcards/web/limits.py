"""How much of anything the server accepts. Each is well above what a real party needs."""

import trio

MAX_SEATS = 32
"""Browsers served by one machine, watchers included."""
MAX_CONNECTIONS = 192
MAX_CONNECTIONS_PER_ADDRESS = 128
MAX_BODY_BYTES = 16_384
MAX_TEXT_CHARS = 200
MAX_BODY_S = 5.0
MAX_IDLE_S = 20.0
MAX_AWAY_S = 600.0
"""After this, a seat whose page has gone leaves the table, unless it has cards."""


class Allowance:
    """A token bucket: `burst` at once, and then `per_s` a second."""

    def __init__(self, burst: float, per_s: float) -> None:
        self._burst = self._left = burst
        self._per_s = per_s
        self._at = trio.current_time()

    def covers(self, cost: float = 1) -> bool:
        now = trio.current_time()
        self._left = min(self._burst, self._left + (now - self._at) * self._per_s)
        self._at = now
        return self._left >= cost

    def spend(self, cost: float = 1) -> bool:
        """False, with nothing spent, if too little is left."""
        is_covered = self.covers(cost)
        self._left -= cost * is_covered
        return is_covered


def requests_from_one_address() -> Allowance:
    return Allowance(burst=600, per_s=200)


def messages_from_one_page() -> Allowance:
    return Allowance(burst=400, per_s=200)


def new_seats() -> Allowance:
    return Allowance(burst=2 * MAX_SEATS, per_s=1)


def wrong_pins() -> Allowance:
    """For all comers together, since an address is easily changed."""
    return Allowance(burst=10, per_s=0.2)
