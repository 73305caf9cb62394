"""Playing cards in four sizes. A card is its text, such as "TH", or None if it lies face down."""

import re
from typing import Literal

from p2pcards.base.words import Text
from p2pcards.client.naming import SUIT_SIGNS, card_sign, rank_sign
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style
from p2pcards_cli.wrapping import width_of

Shade = Literal["normal", "chosen", "dull"]

CARD_WIDTH, CARD_HEIGHT = 5, 4
LARGE_WIDTH, LARGE_HEIGHT = 13, 9

_CARD_IN_TEXT = re.compile(r"((?:10|[2-9JQKA])[♠♥♦♣])")
_INKS: dict[Shade, tuple[Style, Style, Style]] = {
    "normal": ("edge", "black", "red"),
    "chosen": ("chosen", "chosen", "chosen red"),
    "dull": ("dull", "dull", "dull red"),
}
_LARGE_RANKS = "23456789TJQKA"
_LARGE_TYPE = (
    " ██████  | ██████  | ██   ██ | ███████ |  █████  | ███████ |  █████  |"
    "  █████  |██  ████ |      ██ |  █████  | ██   ██ |   ███   ",
    "      ██ |      ██ | ██   ██ | ██      | ██      |      ██ | ██   ██ |"
    " ██   ██ |██ ██  ██|      ██ | ██   ██ | ██  ██  |  ██ ██  ",
    "  █████  |   ████  | ███████ | ██████  | ██████  |     ██  |  █████  |"
    "  ██████ |██ ██  ██|      ██ | ██   ██ | █████   | ██   ██ ",
    " ██      |      ██ |      ██ |      ██ | ██   ██ |    ██   | ██   ██ |"
    "      ██ |██ ██  ██| ██   ██ | ██  ██  | ██  ██  | ███████ ",
    " ███████ | ██████  |      ██ | ██████  |  █████  |    ██   |  █████  |"
    "  █████  |██  ████ |  █████  |  ███ ██ | ██   ██ | ██   ██ ",
)


def _ink(card: str, shade: Shade = "normal") -> Style:
    _, black, red = _INKS[shade]
    return red if card[-1] in "HD♥♦" else black


def paint_with_chips(
    sheet: Sheet, y: int, text: Text, style: Style, *, centred: bool = False
) -> None:
    """A line of text in which cards look like cards."""
    line = sheet.say(text)
    x = max(0, (sheet.width - width_of(line)) // 2) if centred else 0
    for index, part in enumerate(_CARD_IN_TEXT.split(line)):
        x = sheet.put(x, y, part, _ink(part) if index % 2 else style)


def paint_small(sheet: Sheet, x: int, y: int, card: str | None) -> None:
    """Three rows high."""
    place = sheet.area(x, y, CARD_WIDTH, 3)
    if card is None:
        _paint_back(place, "normal")
    else:
        place.frame("edge").centre(0, card_sign(card), _ink(card))


def paint_card(
    sheet: Sheet, x: int, y: int, card: str | None, shade: Shade = "normal", count: int = 1
) -> None:
    """Rank and suit are at the left, so a fan shows them. A `count` stands in for the suits."""
    place = sheet.area(x, y, CARD_WIDTH, CARD_HEIGHT)
    if card is None:
        _paint_back(place, shade)
        return
    face = place.frame(_INKS[shade][0])
    ink = _ink(card, shade) if count == 1 else _INKS[shade][1]
    face.put(0, 0, rank_sign(card[0]), ink)
    face.put(0, 1, SUIT_SIGNS[card[1]] if count == 1 else f"×{count}"[-2:], ink)


def paint_large(sheet: Sheet, x: int, y: int, card: str) -> None:
    face = sheet.area(x, y, LARGE_WIDTH, LARGE_HEIGHT).frame("edge")
    face.put(0, 0, card_sign(card), _ink(card))
    face.right(face.height - 1, card_sign(card), _ink(card))
    for row, letters in enumerate(_LARGE_TYPE, 1):
        face.put(1, row, letters.split("|")[_LARGE_RANKS.index(card[0])], _ink(card))


def _paint_back(place: Sheet, shade: Shade) -> None:
    inside = place.frame("chosen" if shade == "chosen" else "back")
    for y in range(inside.height):
        inside.put(0, y, "░" * inside.width, "back")
