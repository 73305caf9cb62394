"""How much of anything the server accepts. Each is well above what a real party needs."""

from p2pcards.net.token_bucket import TokenBucket

MAX_SEATS = 32
"""Browsers served by one machine, watchers included."""
MAX_CONNECTIONS = 192
MAX_CONNECTIONS_PER_ADDRESS = 128
MAX_HANDSHAKES = 1024
"""Connections that have swapped keys and not yet asked for a seat. The oldest is forgotten."""
MAX_BODY_BYTES = 16_384
MAX_TEXT_CHARS = 200
MAX_BODY_S = 5.0
MAX_IDLE_S = 20.0
MAX_AWAY_S = 600.0
"""After this, a seat whose page has gone leaves the table, unless it has cards."""


def requests_from_one_address() -> TokenBucket:
    return TokenBucket(burst=600, per_s=200)


def messages_from_one_page() -> TokenBucket:
    return TokenBucket(burst=400, per_s=200)


def new_seats() -> TokenBucket:
    return TokenBucket(burst=2 * MAX_SEATS, per_s=1)


def wrong_pins() -> TokenBucket:
    """For all comers together, since an address is easily changed."""
    return TokenBucket(burst=10, per_s=0.2)
