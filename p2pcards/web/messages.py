"""What a page may say. Times are on the serving machine's `perf_counter`, as the page makes it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from p2pcards.web.limits import MAX_TEXT_CHARS

Short = Annotated[str, Meta(max_length=MAX_TEXT_CHARS)]
Seconds = Annotated[float, Meta(ge=0, le=1e10)]
SheetName = Literal["rules", "history", "scores"]


class PageDrew(Struct, tag="drew", frozen=True):
    turn: int
    at: Seconds


class PageActed(Struct, tag="acted", frozen=True):
    id: Short
    target: Short
    turn: int | None
    """The one that was showing."""
    at: Seconds


class PageAnswered(Struct, tag="answered", frozen=True):
    text: Short


class PagePassed(Struct, tag="passed", frozen=True):
    seq: int
    elapsed_s: Seconds


class PageOpened(Struct, tag="opened", frozen=True):
    sheet: SheetName


class PageClosed(Struct, tag="closed", frozen=True):
    """Puts away the question, or else the sheet."""


PageMessage = PageDrew | PageActed | PageAnswered | PagePassed | PageOpened | PageClosed
