"""What surrounds every screen: the title bar, the keys, a note, and dialogs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from p2pcards.base.words import Text, Words
from p2pcards.client.game.so_far import GameSoFar
from p2pcards.client.interaction.actions import Action, find_action
from p2pcards_cli.screens.cards import paint_with_chips
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

ENTER, SPACE = Words("Enter"), Words("Space")

_ROOM_FOR_TEXT, _ROOM_FOR_CARDS = (110, 30), (200, 58)
_ROWS_FOR_BARS = 10
_DIALOG_WIDTH = 60


class KeyHint(NamedTuple):
    name: Text
    does: Text


def key_hints(
    key_names: Mapping[str, Text], actions: Sequence[Action], target: str = ""
) -> list[KeyHint]:
    """For those of the named actions that the player may do now."""
    found = ((name, find_action(actions, id_, target=target)) for id_, name in key_names.items())
    return [KeyHint(name, action.label) for name, action in found if action and not action.refusal]


def paint_bars(
    sheet: Sheet,
    title: Text,
    aside: Text,
    keys: Sequence[KeyHint],
    always: Sequence[KeyHint],
    *,
    for_cards: bool = False,
) -> Sheet:
    """Returns the room between the bars. A small window is left whole for the cards."""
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


def _key_width(sheet: Sheet, key: KeyHint) -> int:
    return sheet.width_of(key.name) + sheet.width_of(key.does) + 3


def _paint_keys(bar: Sheet, keys: Sequence[KeyHint]) -> None:
    """The first two are cut short if need be; later ones are shown whole or not at all."""
    x = 0
    for number, key in enumerate(keys):
        if number < 2 or x + _key_width(bar, key) <= bar.width:
            x = bar.put(bar.put(x + 1, 0, key.name, "key") + 1, 0, key.does, "bar") + 1


def paint_prompt(sheet: Sheet, y: int, text: Text, *, yours: bool) -> None:
    """What the table waits for. It stands out when that is you."""
    row = sheet.area(0, y, height=1).fill("call" if yours else "plain")
    row.centre(0, text, "call" if yours else "strong")


def paint_log(sheet: Sheet, game: GameSoFar) -> None:
    """The last things that happened, the newest lowest. One that does not fit whole is left out."""
    rows: list[tuple[str, Style]] = []
    for kind, words in reversed(game.log):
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
    """The last paragraph says which keys to press, so it is the one that a small window keeps."""
    framed = sheet.height >= _ROWS_FOR_BARS
    width = min(_DIALOG_WIDTH, sheet.width)
    inner = width - 4 * framed
    lines = [line for text in paragraphs for line in (*sheet.wrap(text, inner), *[""] * framed)]
    lines = lines[: len(lines) - framed][-(sheet.height - 2 * framed) :]
    box = sheet.middle(width, len(lines) + 2).frame(style) if framed else sheet.fill(style)
    for y, line in enumerate(lines):
        box.centre(y, line, style)


def window(count: int, room: int, focus: int) -> range:
    """Which of so many rows to show, so that the one in focus is among them."""
    first = max(0, min(focus - room // 2, count - room))
    return range(first, min(count, first + max(room, 0)))
