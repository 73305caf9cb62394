"""Phones with no browser, which play as fast as their laptops let them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from time import perf_counter
from urllib.parse import urlsplit

from tests.web.pages import Page
from tests.whole.peers import until


class Phone(Page):
    """Acts as a browser does: it keeps its connection, reports each draw, and comes back."""

    def __init__(self, url: str, name: str) -> None:
        self.name, self.reconnections, self._ready_at = name, 0, 0
        self._connect(url, secret=None)

    def _connect(self, url: str, secret: str | None) -> None:
        self._http = HTTPConnection(urlsplit(url).netloc, timeout=60)
        self._draws: list[dict] = []
        super().__init__(url, self.name, secret)

    def _read(self, events: Iterator[dict]) -> None:
        super()._read(events)
        if not self.ending:
            with suppress(OSError, HTTPException, StopIteration):  # the laptop has gone
                self._connect(self.url, self.secret)
                self.reconnections += 1

    @property
    def moves_shown(self) -> int:
        """How many moves of the game it shows, or -1 between games."""
        seq = self.scene.get("seq")
        return -1 if seq is None else seq

    def get_ready(self) -> bool:
        """Ask for the next game, if this scene offers that for the first time."""
        number = self.scene.get("number")
        if is_offered := self.offers("ready") and number != self._ready_at:
            self._ready_at = number
            self.act("ready")
        return is_offered

    def drew(self, parts: dict) -> None:
        self._draws.append({"type": "drew", "scene": parts["number"], "at": perf_counter() - 1})
        self.events.clear()  # they would fill the memory

    def say(self, *messages: dict) -> None:
        draws, self._draws = self._draws, []
        super().say(*draws, *messages)

    def post(self, body: bytes) -> None:
        self._http.request("POST", "/say", body)
        self._http.getresponse().read()


def seat_phones(url: str, count: int, first: int = 0) -> list[Phone]:
    """Seat them one after another, each once the last has found the table."""
    phones = []
    for number in range(first, first + count):
        phones.append(phone := Phone(url, f"Phone {number}"))
        phone.wait_for(lambda scene: scene["body"]["kind"] != "message")
    return phones


def play_in_step(phones: Sequence[Phone], is_done: Callable[[], object]) -> None:
    """Make the suggested move whenever one is due, once every phone has been shown the last.

    A laptop that fell behind would skip scenes, and so seem to do less for each move.
    """
    answered = None

    def answer() -> bool:
        nonlocal answered
        shown = {phone.moves_shown for phone in phones}
        if shown == {-1}:
            answered = None
            return any(phone.get_ready() for phone in phones)
        due = next((phone for phone in phones if (phone.game or {}).get("is_due")), None)
        if len(shown) > 1 or due is None or (due, shown) == answered:
            return False
        answered = due, shown
        due.act("move")
        return True

    while not is_done():
        until(lambda: answer() or is_done(), describe=lambda: phones[0].scene.get("body"))
