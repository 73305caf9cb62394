"""Who may ask for anything at all, and who may sit down."""

import secrets
import unicodedata
from collections.abc import Collection
from http import HTTPStatus

from p2pcards.base.words import Words
from p2pcards.net.token_bucket import TokenBucket
from p2pcards.store.web_access import WebAccess
from p2pcards.web import limits
from p2pcards.web.exchange import HttpExchange, RequestRefused, too_fast
from p2pcards.web.messages import SeatRequest

_MOST_ADDRESSES = 1024


class Admission:
    """Each check raises RequestRefused."""

    def __init__(self, access: WebAccess, *, is_locked: bool) -> None:
        self.token = access.token
        self.is_locked = is_locked
        self.own_addresses: Collection[str] = ()
        self._pin = access.pin
        self._wrong_pins = limits.wrong_pins()
        self._requests: dict[str, TokenBucket] = {}

    def check_request(self, request: HttpExchange) -> None:
        """Another site must not reach the table through a guest's browser, under any name."""
        if request.address not in self._requests:
            if len(self._requests) >= _MOST_ADDRESSES:
                self._requests.clear()
            self._requests[request.address] = limits.requests_from_one_address()
        if not self._requests[request.address].spend():
            raise too_fast()
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        is_ours = host.partition(":")[0] in ("localhost", "127.0.0.1", *self.own_addresses)
        if not is_ours or origin not in (None, f"http://{host}"):
            raise _forbidden(Words("Open the table at the address that its lobby shows."))

    def check_newcomer(self, asked: SeatRequest) -> None:
        if _same(asked.token, self.token):
            return
        if asked.returning:
            raise _forbidden(Words("The table that you sat at has closed. You can sit down here."))
        if self.is_locked:
            self._check_pin("".join(unicodedata.normalize("NFKC", asked.pin).split()))

    def _check_pin(self, pin: str) -> None:
        if not pin:
            raise _forbidden(Words("This table is locked. Scan its code, or type its PIN."))
        if not self._wrong_pins.covers():
            words = Words("Too many wrong PINs. Scan the code, or try again in a few seconds.")
            raise RequestRefused(HTTPStatus.TOO_MANY_REQUESTS, words)
        if not _same(pin, self._pin):
            self._wrong_pins.spend()
            raise _forbidden(Words("That is not the PIN. It is shown beside the QR code."))


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())


def _forbidden(words: Words) -> RequestRefused:
    return RequestRefused(HTTPStatus.FORBIDDEN, words)
