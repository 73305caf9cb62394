"""Playing cards in any size. A card is its text, such as "TH", or None if it lies face down."""

import re
from typing import Literal, NamedTuple

from p2pcards.base.words import Text
from p2pcards.client.naming import SUIT_SIGNS, card_sign, rank_sign
from p2pcards_cli.screens.block_letters import block_letters
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style
from p2pcards_cli.wrapping import width_of

Shade = Literal["normal", "chosen", "dull"]


class CardSize(NamedTuple):
    width: int
    height: int


TINY, SMALL, MEDIUM = CardSize(5, 3), CardSize(5, 4), CardSize(9, 7)
LARGE, HUGE, GIANT = CardSize(13, 9), CardSize(24, 14), CardSize(33, 19)

_CARD_IN_TEXT = re.compile(r"((?:10|[2-9JQKA])[♠♥♦♣])")
_INKS: dict[Shade, tuple[Style, Style, Style]] = {
    "normal": ("edge", "black", "red"),
    "chosen": ("chosen", "chosen", "chosen red"),
    "dull": ("dull", "dull", "dull red"),
}


def _ink(card: str, shade: Shade = "normal") -> Style:
    _, black, red = _INKS[shade]
    return red if card[-1] in "HD♥♦" else black


def paint_with_chips(
    sheet: Sheet, y: int, text: Text, style: Style, *, centred: bool = False
) -> None:
    """Paint a line of text in which cards look like cards."""
    line = sheet.say(text)
    x = max(0, (sheet.width - width_of(line)) // 2) if centred else 0
    for index, part in enumerate(_CARD_IN_TEXT.split(line)):
        x = sheet.put(x, y, part, _ink(part) if index % 2 else style)


def paint_card(
    sheet: Sheet,
    x: int,
    y: int,
    card: str | None,
    size: CardSize,
    shade: Shade = "normal",
    *,
    mark: str = "",
    count: int = 1,
    is_covered: bool = False,
) -> None:
    """Paint a card. A covered one shows only its left edge, and a `count` replaces the suit."""
    place = sheet.area(x, y, *size)
    if card is None:
        _paint_back(place, shade)
        return
    face, ink = place.frame(_INKS[shade][0]), _ink(card, shade)
    if size == TINY:
        face.centre(0, card_sign(card), ink)
    elif count > 1:
        face.put(0, 0, rank_sign(card[0]), _INKS[shade][1])
        face.put(0, 1, f"×{count}"[-2:], _INKS[shade][1])
    elif size == SMALL or is_covered:
        face.put(0, 0, rank_sign(card[0]), ink)
        face.put(0, 1, SUIT_SIGNS[card[1]] + mark, ink)
    else:
        face.put(0, 0, card_sign(card) + mark, ink)
        face.right(face.height - 1, card_sign(card), ink)
        for row, letters in enumerate(block_letters(card[0], face.width, face.height - 2), 1):
            face.centre(row, letters, ink)


def paint_empty_place(sheet: Sheet, x: int, y: int, size: CardSize) -> None:
    sheet.area(x, y, *size).frame("faint")


def _paint_back(place: Sheet, shade: Shade) -> None:
    place.frame("chosen" if shade == "chosen" else "back").fill("back", "░")
