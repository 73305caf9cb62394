"""Decides who may ask for anything at all, and who may sit down."""

import secrets
import unicodedata
from collections.abc import Collection
from http import HTTPStatus
from typing import Annotated

from msgspec import Meta, Struct

from p2pcards.base.words import Problem, Words
from p2pcards.net.token_bucket import TokenBucket
from p2pcards.store.web_access import WebAccess
from p2pcards.web import limits
from p2pcards.web.http_server import Request, RequestRefused
from p2pcards.web.messages import Short

WRONG_ADDRESS = Words("Open the table at the address that its lobby shows.")
TOO_FAST = Words("Too many requests at once. Try again in a moment.")

_MOST_ADDRESSES = 1024


class SeatRequest(Struct, frozen=True):
    """A page asks to sit down, or to come back."""

    secret: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    """Made at random by the page. Whoever has it has the seat."""
    name: Short
    tab: Short = ""
    """Tells a page that asks again from another page with the same secret."""
    watching: bool = False
    language: Short = "en"
    token: Short = ""
    pin: Short = ""
    returning: bool = False
    """The page asks by itself, so a table that it has not been at must not seat it."""


class SeatRefused(Problem):
    def __init__(self, words: Words, *, is_for_now: bool = False) -> None:
        super().__init__(words)
        self.is_for_now = is_for_now
        """The cause may pass, so a page that has lost its seat should keep asking."""


class Admission:
    def __init__(self, access: WebAccess, *, is_locked: bool) -> None:
        self.token = access.token
        self.is_locked = is_locked
        self.own_addresses: Collection[str] = ()
        self._pin = access.pin
        self._wrong_pins = limits.wrong_pins()
        self._requests: dict[str, TokenBucket] = {}

    def check_request(self, request: Request) -> None:
        """Raise RequestRefused for a flood, or for another site that uses a guest's browser."""
        if request.address not in self._requests:
            if len(self._requests) >= _MOST_ADDRESSES:
                self._requests.clear()
            self._requests[request.address] = limits.requests_from_one_address()
        if not self._requests[request.address].spend():
            raise RequestRefused(HTTPStatus.TOO_MANY_REQUESTS, TOO_FAST)
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        is_ours = host.partition(":")[0] in ("localhost", "127.0.0.1", *self.own_addresses)
        if not is_ours or origin not in (None, f"http://{host}"):
            raise RequestRefused(HTTPStatus.FORBIDDEN, WRONG_ADDRESS)

    def check_newcomer(self, asked: SeatRequest) -> None:
        """Raise SeatRefused unless the page has the token, or the PIN, or needs neither."""
        if _same(asked.token, self.token):
            return
        if asked.returning:
            raise SeatRefused(Words("The table that you sat at has closed. You can sit down here."))
        if self.is_locked:
            self._check_pin("".join(unicodedata.normalize("NFKC", asked.pin).split()))

    def _check_pin(self, pin: str) -> None:
        if not pin:
            raise SeatRefused(Words("This table is locked. Scan its code, or type its PIN."))
        if not self._wrong_pins.covers():
            words = Words("Too many wrong PINs. Scan the code, or try again in a few seconds.")
            raise SeatRefused(words)
        if not _same(pin, self._pin):
            self._wrong_pins.spend()
            raise SeatRefused(Words("That is not the PIN. It is shown beside the QR code."))


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())
