"""A QR code in a terminal's cells."""

import sys
from functools import cache

from p2pcards.table.core.events import Invitation
from p2pcards_cli.console import at_a_terminal

BLOCKS = " ▄▀█"
_MARGIN = 4
_DARK_ON_LIGHT, _AS_USUAL = "\x1b[30;107m", "\x1b[0m"


def qr_for_a_terminal(invitation: Invitation | None) -> str:
    """Draw a QR code to print, if standard output is a terminal that can show it."""
    if not (invitation and at_a_terminal() and sys.stdout.encoding.lower() == "utf-8"):
        return ""
    return "".join(f"{_DARK_ON_LIGHT}{line}{_AS_USUAL}\n" for line in qr_lines(invitation.url))


@cache
def qr_lines(text: str) -> tuple[str, ...]:
    """Draw a QR code with its margin, two rows to a line, to be shown dark on light."""
    from p2pcards.web.qr import qr_rows

    rows = ["0" * _MARGIN + row + "0" * _MARGIN for row in qr_rows(text)]
    blank = ["0" * len(rows[0])]
    rows = blank * _MARGIN + rows + blank * (_MARGIN + 1)
    return tuple(
        "".join(BLOCKS[int(top + bottom, 2)] for top, bottom in zip(*pair, strict=True))
        for pair in zip(rows[::2], rows[1::2], strict=True)
    )
