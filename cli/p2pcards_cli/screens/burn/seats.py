"""Paints everyone's face-up cards and counts: as cards, or in ever less room."""

from collections.abc import Sequence
from itertools import chain

from p2pcards.base.words import Joined, Words
from p2pcards.client.burn.presenter import BurnTable, PublicHand
from p2pcards.client.naming import card_sign, in_signs, rank_sign
from p2pcards_cli.screens.cards import TINY, CardSize, paint_card, paint_with_chips
from p2pcards_cli.screens.parts import window
from p2pcards_cli.screens.sheet import Sheet

_PANEL_HEIGHT = 6
_COUNT_WIDTH = 11  # "3 face down"
_NARROWEST_FRAME = 27  # for both counts
_NAME_WIDTHS = (8, 14)
_ROOMY_COLUMN = 39
_COUNTS_WIDTH = 8  # the mark, the cards held, and those face down


def paint_seats(sheet: Sheet, table: BurnTable, framed: Sequence[CardSize] = ()) -> int:
    """Paint the others, each in a frame if one of these sizes fits. Return the rows taken."""
    others = [table.hands[at] for at in table.others]
    for size in framed:
        width = max(table.dealt_blind * (size.width + 1) + 3, _NARROWEST_FRAME)
        height = size.height + 3
        if grid := sheet.grid(len(others), width + 1, height):
            for place, hand in zip(chain(*grid), others, strict=True):
                _paint_framed(place.middle(width, height), hand, size)
            return len(grid) * height
    if grid := sheet.grid(len(others), table.dealt_blind * TINY.width + 3, _PANEL_HEIGHT):
        for place, hand in zip(chain(*grid), others, strict=True):
            _paint_panel(place.area(0, 0, place.width - 1), hand)
        return len(grid) * _PANEL_HEIGHT
    width = 2 + 4 * table.dealt_blind + _COUNT_WIDTH + 1
    above_specials = sheet.area(0, 0, height=sheet.height - 1)
    for height in (3, 2):
        if grid := above_specials.grid(len(others), width, height):
            for place, hand in zip(chain(*grid), others, strict=True):
                _paint_in_two_rows(place.area(0, 0, width - 1), hand)
            return len(grid) * height - (height - 2)
    return _paint_list(sheet, table)


def paint_table_cards(sheet: Sheet, up: list[str], blind: int, size: CardSize) -> None:
    """Face-up cards lie on the face-down ones, which show as they are uncovered."""
    cards = [*up, *[None] * (blind - len(up))]
    step = min(size.width + 1, (sheet.width - size.width) // max(len(cards) - 1, 1))
    for number, card in enumerate(cards):
        paint_card(sheet, number * step, 0, card, size, is_covered=step < size.width - 1)


def _paint_framed(sheet: Sheet, hand: PublicHand, size: CardSize) -> None:
    inside = sheet.frame("accent" if hand.due else "faint")
    name = Joined("", [" ► " if hand.due else " ", hand.name, " "])
    sheet.put(2, 0, name, "accent" if hand.due else "strong", sheet.width - 4)
    if hand.finish:
        inside.centre(inside.height // 2, hand.finish, "accent")
        return
    width = max(len(hand.up), hand.blind) * (size.width + 1) - 1
    paint_table_cards(inside.middle(width, inside.height), hand.up, hand.blind, size)
    counts = inside.area(1, size.height, inside.width - 2)
    counts.put(0, 0, Words("{count} in hand", count=hand.held))
    counts.right(0, Words("{count} face down", count=hand.blind), "faint")


def _paint_panel(sheet: Sheet, hand: PublicHand) -> None:
    width = max(len(hand.up), hand.blind, 3) * (TINY.width + 1)
    sheet = sheet.area((sheet.width - width) // 2 - 1, 0)
    sheet.put(0, 0, "►" if hand.due else "", "accent")
    sheet = sheet.area(2, 0)
    sheet.put_name(0, 0, hand.name, "accent" if hand.due else "strong")
    if hand.finish:
        sheet.put(0, 2, hand.finish, "accent")
        return
    paint_table_cards(sheet.area(0, 1), hand.up, hand.blind, TINY)
    sheet.put(0, 4, Words("{count} in hand", count=hand.held))
    sheet.put(0, 5, Words("{count} face down", count=hand.blind), "faint")


def _paint_in_two_rows(sheet: Sheet, hand: PublicHand) -> None:
    held = "" if hand.finish else Words("{count} in hand", count=hand.held)
    sheet.put(0, 0, "►" if hand.due else "", "accent")
    name_width = sheet.width - sheet.width_of(held) - 3
    sheet.put_name(2, 0, hand.name, "accent" if hand.due else "strong", name_width)
    if hand.finish:
        sheet.put(2, 1, hand.finish, "accent")
        return
    sheet.right(0, held)
    paint_with_chips(sheet.area(2, 0), 1, in_signs(hand.up), "plain")
    sheet.right(1, Words("{count} face down", count=hand.blind), "faint")


def _paint_list(sheet: Sheet, table: BurnTable) -> int:
    players, blind = len(table.names), table.dealt_blind
    sides = len(table.hands) // players
    rows = sheet.height - 1
    if rows < 1:
        return 0
    narrowest = _NAME_WIDTHS[0] + sides * (_COUNTS_WIDTH + blind) + 1
    wanted = max(-(-players // rows), 2 if players > 4 and sheet.width >= 2 * _ROOMY_COLUMN else 1)
    across = max(1, min(wanted, sheet.width // narrowest))
    width = sheet.width // across
    spare = width - narrowest - sides * blind * 3
    name_width = min(_NAME_WIDTHS[0] + max(spare, 0), _NAME_WIDTHS[1])
    side_width = (width - name_width - 1) // sides
    ups = _face_up_in_brief(table.hands, side_width - _COUNTS_WIDTH)
    room = rows * across
    shown = window(players, room - (players > room > 1), table.due or 0)
    rows = min(rows, -(-players // across))
    for number, player in enumerate(shown):
        column, y = divmod(number, rows)
        block = sheet.area(column * width, 0, width - 1)
        due = player == table.due
        block.put_name(0, y + 1, table.names[player], "accent" if due else "strong", name_width)
        for side in range(sides):
            cell = block.area(name_width + side * side_width, 0, side_width)
            _paint_heading(cell, side if sides > 1 else None)
            at = side * players + player
            _paint_hand(cell.area(0, y + 1), table.hands[at], ups[at])
    if len(shown) < players and room > 1:
        more = Words("and {count} more", count=players - len(shown))
        sheet.put((across - 1) * width, rows, more, "faint")
    return rows + 1


def _paint_heading(cell: Sheet, side: int | None) -> None:
    if side is None:
        cell.put(0, 0, Words("hand"), "faint")
        cell.put(5, 0, Words("table"), "faint")
    else:
        cell.put(2, 0, Words("left hand") if side else Words("right hand"), "faint")


def _paint_hand(row: Sheet, hand: PublicHand, up: str) -> None:
    if hand.finish:
        row.put(2, 0, hand.finish, "accent")
        return
    if hand.due:
        row.put(0, 0, "►", "accent")
    row.put(1, 0, f"{hand.held:3}")
    row.put(5, 0, f"░{hand.blind}", "back")
    paint_with_chips(row.area(_COUNTS_WIDTH, 0), 0, up, "strong")


def _face_up_in_brief(hands: list[PublicHand], room: int) -> list[str]:
    """Name the face-up cards in the fullest form that every hand has room for."""
    ups = [hand.up for hand in hands]
    forms = (
        [" ".join(map(card_sign, up)) for up in ups],
        [" ".join(rank_sign(card[0]) for card in up) for up in ups],
        ["".join(card[0] for card in up) for up in ups],
    )
    return next((form for form in forms if max(map(len, form)) <= room), forms[-1])
