"""What a page may say. Times are on the serving machine's `perf_counter`, as the page makes it."""

from typing import Annotated

from msgspec import Meta, Struct

from p2pcards.web.limits import MAX_TEXT_CHARS

Short = Annotated[str, Meta(max_length=MAX_TEXT_CHARS)]
Seconds = Annotated[float, Meta(ge=0, le=1e10)]


class PageDrew(Struct, tag="drew", frozen=True):
    scene: int
    at: Seconds


class PageTouched(Struct, tag="touched", frozen=True):
    id: Short
    target: Short
    scene: int
    """The one that was showing."""
    at: Seconds


class PagePressed(Struct, tag="pressed", frozen=True):
    key: Annotated[str, Meta(min_length=1, max_length=16)]
    scene: int
    at: Seconds


class PageAnswered(Struct, tag="answered", frozen=True):
    text: Short


class PagePassed(Struct, tag="passed", frozen=True):
    seq: int
    elapsed_s: Seconds


PageMessage = PageDrew | PageTouched | PagePressed | PageAnswered | PagePassed
