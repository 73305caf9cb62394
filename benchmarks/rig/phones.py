"""Phones with no browser, which play as fast as their laptops let them."""

from collections.abc import Callable, Sequence

from tests.web.pages import Page
from tests.whole.peers import until


def seat_phones(url: str, count: int, first: int = 0) -> list[Page]:
    return [Page(url, f"Phone {number}") for number in range(first, first + count)]


def moves_shown(page: Page) -> int:
    """Count the moves of the game that the page shows, or return -1 between games."""
    seq = page.scene.get("seq")
    return -1 if seq is None else seq


def play_in_step(pages: Sequence[Page], is_done: Callable[[], object]) -> None:
    """Make the suggested move whenever one is due, once every page has been shown the last.

    A laptop that fell behind would skip scenes, and so seem to do less for each move.
    """
    answered: dict[Page, int] = {}

    def answer() -> bool:
        if len(set(map(moves_shown, pages))) == 1:
            for page in pages:
                if (page.game or {}).get("is_due") and answered.get(page) != page.scene["number"]:
                    answered[page] = page.scene["number"]
                    page.act("move")
                    return True
        return False

    while not is_done():
        until(lambda: answer() or is_done(), describe=lambda: pages[0].scene.get("body"))
        forget_traffic(pages)


def forget_traffic(pages: Sequence[Page]) -> None:
    """Drop what the pages keep for tests, which would fill the memory."""
    for page in pages:
        page.events.clear()
        page.traffic.clear()
