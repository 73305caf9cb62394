"""The page that phones scan: the QR code, the address to type, and who has come."""

from collections.abc import Iterator

from p2pcards.base.words import Text, Words
from p2pcards.client.evening.browsers import NO_INTERNET, address_of
from p2pcards.client.evening.evening import Evening
from p2pcards.client.naming import listed
from p2pcards.table.core.events import Invitation
from p2pcards_cli.qr import BLOCKS, qr_lines
from p2pcards_cli.screens.chrome import ENTER, KeyHint
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

_TEXT_WIDTH = 38
_LEAST_TEXT_WIDTH = 28


class InvitationPage:
    def __init__(self, evening: Evening) -> None:
        self._evening = evening

    @property
    def keys(self) -> list[KeyHint]:
        ready = [KeyHint(ENTER, Words("ready"))] if self._evening.may_get_ready else []
        return [*ready, KeyHint("Esc", Words("back"))]

    def press(self, key: str) -> bool:
        """Any key closes it."""
        return False

    def paint(self, sheet: Sheet) -> None:
        if (invitation := self._evening.invitation) is None:
            return
        lines = qr_lines(invitation.url)
        width, height = len(lines[0]), len(lines)
        fits = sheet.width > width + _LEAST_TEXT_WIDTH and sheet.height >= height
        has_code = fits and sheet.can_show(BLOCKS)
        if has_code:
            sheet = sheet.middle(width + 3 + _TEXT_WIDTH, height)
            for y, line in enumerate(lines):
                sheet.put(0, y, line, "qr")
            sheet = sheet.area(width + 2, 1)
        y = 0
        for words, style in self._paragraphs(invitation, has_code=has_code, fits=fits):
            for line in sheet.wrap(words) if words else [""]:
                sheet.put(0, y, line, style)
                y += 1

    def _paragraphs(
        self, invitation: Invitation, *, has_code: bool, fits: bool
    ) -> Iterator[tuple[Text, Style]]:
        yield (
            Words("On a phone, scan this or open:") if has_code else Words("On a phone, open:"),
            "plain",
        )
        yield address_of(invitation), "accent"
        if invitation.pin:
            yield Words("The PIN is {pin}.", pin=invitation.pin), "accent"
        if not fits:
            yield Words("A window of 80 by 24 would show a QR code."), "faint"
        yield from (("", "plain"), (NO_INTERNET, "faint"), ("", "plain"))
        if (shown := self._evening.lobby) and not self._evening.playing:
            yield shown.waiting, "strong"
            yield (
                Words("Here: {names}.", names=listed(one.name for one in shown.lobby.members)),
                "plain",
            )
