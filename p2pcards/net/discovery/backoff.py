"""When to ask the LAN who is there: less and less often, as RFC 6762 section 5.2 wants."""

FIRST_S = 2.0
MOST_IN_LOBBY_S = 7.0
"""With an answer and a handshake, two lobbies that come within reach then merge in 10 s."""
MOST_S = 3600.0


class Backoff:
    """Start a new one whenever the network changes."""

    def __init__(self, now: float) -> None:
        self._asked_at = now
        self._wait_s = FIRST_S

    def due_at(self, *, in_lobby: bool) -> float:
        return self._asked_at + min(self._wait_s, MOST_IN_LOBBY_S if in_lobby else MOST_S)

    def asked(self, now: float) -> None:
        self._wait_s = min(2 * max(FIRST_S, min(self._wait_s, now - self._asked_at)), MOST_S)
        self._asked_at = now
