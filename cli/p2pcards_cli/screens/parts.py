"""Paints the parts that screens share: the bars, the prompt, the last moves, and dialogs."""

from collections.abc import Sequence

from p2pcards.base.words import Text
from p2pcards.client.game.so_far import Line
from p2pcards.client.interaction.scene import KeyHelp
from p2pcards_cli.screens.cards import paint_with_chips
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

_ROOM_FOR_TEXT, _ROOM_FOR_CARDS = (110, 30), (200, 58)
_ROWS_FOR_BARS = 10
_DIALOG_WIDTH = 60


def paint_bars(
    sheet: Sheet,
    title: Text,
    aside: Text,
    keys: Sequence[KeyHelp],
    always: Sequence[KeyHelp],
    *,
    for_cards: bool = False,
) -> Sheet:
    """Paint both bars, and return the room between. A small window is left whole for the cards."""
    if sheet.height < _ROWS_FOR_BARS:
        return sheet
    top = sheet.area(0, 0, height=1).fill("bar")
    end = top.put(1, 0, title, "key")
    top.area(end + 2, 0, top.width - end - 3).right(0, aside, "bar")
    bottom = sheet.area(0, sheet.height - 1).fill("bar")
    room = max(bottom.width - sum(_key_width(sheet, key) for key in always), 0)
    _paint_keys(bottom.area(0, 0, room), keys)
    _paint_keys(bottom.area(room, 0), always)
    between = sheet.area(1, 1, sheet.width - 2, sheet.height - 2)
    return between.middle(*(_ROOM_FOR_CARDS if for_cards else _ROOM_FOR_TEXT))


def _key_width(sheet: Sheet, key: KeyHelp) -> int:
    return sheet.width_of(key.name) + sheet.width_of(key.does) + 3


def _paint_keys(bar: Sheet, keys: Sequence[KeyHelp]) -> None:
    """Paint the first two, cut short if need be, and then those that fit whole."""
    x = 0
    for number, key in enumerate(keys):
        if number < 2 or x + _key_width(bar, key) <= bar.width:
            x = bar.put(bar.put(x + 1, 0, key.name, "key") + 1, 0, key.does, "bar") + 1


def paint_prompt(sheet: Sheet, y: int, text: Text, *, yours: bool) -> None:
    """Paint what the table waits for. It stands out when that is you."""
    row = sheet.area(0, y, height=1).fill("call" if yours else "plain")
    row.centre(0, text, "call" if yours else "strong")


def paint_log(sheet: Sheet, log: Sequence[Line]) -> None:
    """Paint the last things that happened, the newest lowest, leaving out any that do not fit."""
    rows: list[tuple[str, Style]] = []
    for kind, words in reversed(log):
        if kind in ("verdict", "warning"):  # these have rows of their own
            continue
        lines = sheet.wrap(words)
        if rows and len(rows) + len(lines) > sheet.height:
            break
        if len(lines) > sheet.height > 0:  # the last row is cut short with an ellipsis
            lines = (*lines[: sheet.height - 1], " ".join(lines[sheet.height - 1 :]))
        style: Style = "accent" if kind == "news" else "faint" if rows else "strong"
        rows[:0] = [(line, style) for line in lines]
    for y, (line, style) in enumerate(rows):
        paint_with_chips(sheet, y, line, style)


def paint_dialog(sheet: Sheet, paragraphs: Sequence[Text], style: Style = "bar") -> None:
    """Paint a box of text. A small window keeps its end, which says which keys to press."""
    framed = sheet.height >= _ROWS_FOR_BARS
    width = min(_DIALOG_WIDTH, sheet.width)
    inner = width - 4 * framed
    lines = [line for text in paragraphs for line in sheet.wrap(text, inner) + ("",) * framed]
    lines = lines[: len(lines) - framed][-(sheet.height - 2 * framed) :]
    box = sheet.middle(width, len(lines) + 2).frame(style) if framed else sheet.fill(style)
    for y, line in enumerate(lines):
        box.centre(y, line, style)


def window(count: int, room: int, focus: int) -> range:
    """Choose which of so many rows to show, so that the one in focus is among them."""
    first = max(0, min(focus - room // 2, count - room))
    return range(first, min(count, first + max(room, 0)))
