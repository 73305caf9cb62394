"""QR codes as rows of dark and light, for the terminal and the page to draw."""

from functools import lru_cache

import segno


@lru_cache(maxsize=2)
def qr_rows(text: str) -> tuple[str, ...]:
    """Draw a QR code in rows, with 1 for dark and no margin."""
    return tuple("".join(map(str, row)) for row in segno.make_qr(text, error="l").matrix)
