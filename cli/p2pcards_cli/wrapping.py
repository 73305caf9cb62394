"""Measuring and breaking text, in which a Chinese character takes two cells.

Every frame asks about the same few lines, so the answers are kept.
"""

from functools import lru_cache

import wcwidth


@lru_cache(maxsize=1024)
def width_of(text: str) -> int:
    return wcwidth.width(text)


@lru_cache(maxsize=1024)
def wrap(text: str, width: int) -> tuple[str, ...]:
    """Break text into at least one line. A hyphen may belong to an option, so is no break."""
    return tuple(wcwidth.wrap(text, max(width, 1), break_on_hyphens=False)) or ("",)
