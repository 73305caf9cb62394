"""Paints a game's big moments. Nothing flashes, and only a card that is being turned moves."""

from p2pcards.base.words import Joined, Words
from p2pcards.client.game.moments import TURNING_S, Moment
from p2pcards.client.naming import in_signs
from p2pcards_cli.screens.cards import LARGE, MEDIUM, SMALL, CardSize, paint_card, paint_with_chips
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

_FRAME_S = 0.1
_BOX_WIDTH = 100
_HELD = ("turning", "ending")
"""No move is on offer during these, so they may cover the table."""
_FLAMES = "▲ ▲▲ ▲▲▲"


def _style_of(moment: Moment) -> Style:
    is_bad = moment.kind == "pickup" and not moment.cards
    return "fire" if moment.kind == "burned" else "warning" if is_bad else "chosen"


def paint_moment_line(sheet: Sheet, moment: Moment) -> None:
    """Paint a moment in one row."""
    if moment.kind not in _HELD:
        style, line = _style_of(moment), Joined(" ", [moment.shout, moment.words])
        sheet.area(0, 0, height=1).fill(style).centre(0, line, style)


def paint_moment_box(sheet: Sheet, moment: Moment) -> int:
    """Paint a moment at the top of a small area, with its cards. Return the rows taken."""
    if moment.kind in _HELD:
        return 0
    style = _style_of(moment)
    box = sheet.area(0, 0, height=SMALL.height).fill(style)
    cards = moment.cards[-4:]
    for number, card in enumerate(cards):
        paint_card(box, 3 * number, 0, card, SMALL, is_covered=number < len(cards) - 1)
    text = box.area(3 * len(cards) + 3 * bool(cards), 0)
    lines = text.wrap(moment.words, text.width - 1)[: SMALL.height - 1]
    shout = " ".join(sheet.say(moment.shout).upper())
    if moment.kind == "burned":
        shout = f"{_FLAMES}   {shout}   {_FLAMES[::-1]}"
    top = int(len(lines) == 1)
    text.centre(top, shout if text.width_of(shout) <= text.width else moment.shout, style)
    for y, line in enumerate(lines, top + 1):
        text.centre(y, line, style)
    return box.height


def paint_held_moment(sheet: Sheet, moment: Moment | None, now: float) -> None:
    """Paint the turning of a last card, or a game's deciding move, in front of the table."""
    if moment is None or moment.kind not in _HELD:
        return
    width = min(_BOX_WIDTH, sheet.width)
    rows = 3 + len(sheet.wrap(moment.words, width - 4)) + len(_left_in_lines(sheet, moment, width))
    sizes = (size for size in (LARGE, MEDIUM, SMALL) if rows + size.height + 2 <= sheet.height)
    size = next(sizes, CardSize(0, 0)) if moment.cards else CardSize(0, 0)
    box = sheet.middle(width, rows + size.height).frame("accent")
    box.area(0, 0, height=1).fill("call").centre(0, moment.shout, "call")
    if moment.kind == "turning":
        turned = min(1.0, (now - moment.since) / TURNING_S)
        edge_on = CardSize(max(3, size.width - 2 * round(turned**2 * size.width / 2)), size.height)
        paint_card(box, (box.width - edge_on.width) // 2, 1, None, edge_on)
    elif size.height:
        _paint_cards(box.area(0, 1), moment, size)
    paint_how_it_ended(box.area(1, 1 + size.height, box.width - 2), moment)


def paint_how_it_ended(sheet: Sheet, ending: Moment) -> None:
    """Paint the deciding move in words, and then the cards that were left."""
    told = sheet.wrap(ending.words)
    lines = [*told, *_left_in_lines(sheet, ending, sheet.width + 4)]
    if len(lines) > sheet.height > 0:
        lines[sheet.height - 1 :] = [" ".join(lines[sheet.height - 1 :])]
    for y, line in enumerate(lines):
        paint_with_chips(sheet, y, line, "strong" if y < len(told) else "plain", centred=True)


def next_frame_at(moment: Moment | None, now: float) -> float | None:
    """Say when to paint again, while a card is being turned."""
    if moment is None or moment.kind != "turning":
        return None
    return min(now + _FRAME_S, moment.since + TURNING_S)


def _paint_cards(sheet: Sheet, moment: Moment, size: CardSize) -> None:
    count = len(moment.cards)
    step = min(size.width + 1, (sheet.width - size.width) // max(count - 1, 1))
    x = (sheet.width - size.width - step * (count - 1)) // 2
    for number, card in enumerate(moment.cards):
        is_covered = step < size.width and number < count - 1
        paint_card(sheet, x + number * step, 0, card, size, is_covered=is_covered)


def _left_in_lines(sheet: Sheet, moment: Moment, box_width: int) -> list[str]:
    left = [Words("{who}: {what}.", who=one.name, what=in_signs(one.cards)) for one in moment.left]
    if len(left) == 1:  # the words have just said whose they are
        left = [in_signs(moment.left[0].cards)]
    return [line for words in left for line in sheet.wrap(words, box_width - 4)]
