"""Everyone's face-up cards and counts: as cards if there is room, or else as a list."""

from p2pcards.base.words import Words
from p2pcards.client.burn.presenter import BurnTable, PublicHand
from p2pcards.client.naming import card_sign, rank_sign
from p2pcards_cli.screens.cards import CARD_WIDTH, paint_small, paint_with_chips
from p2pcards_cli.screens.chrome import window
from p2pcards_cli.screens.sheet import Sheet

_PANEL_HEIGHT = 6
_NAME_WIDTHS = (8, 14)
_ROOMY_COLUMN = 39
_COUNTS_WIDTH = 8  # the mark, the cards held, and those face down


def paint_seats(sheet: Sheet, table: BurnTable) -> int:
    """Returns the rows taken."""
    others = table.others
    across = min(len(others), sheet.width // (table.dealt_blind * CARD_WIDTH + 3))
    if not across or (rows := -(-len(others) // across)) * _PANEL_HEIGHT > sheet.height:
        return _paint_list(sheet, table)
    width = sheet.width // across
    for number, hand in enumerate(others):
        row, column = divmod(number, across)
        panel = sheet.area(column * width, row * _PANEL_HEIGHT, width - 1, _PANEL_HEIGHT)
        _paint_panel(panel, hand)
    return rows * _PANEL_HEIGHT


def paint_table_cards(sheet: Sheet, up: list[str], blind: int) -> None:
    """Face-up cards lie on the face-down ones, which show as they are uncovered."""
    cards = [*up, *[None] * (blind - len(up))]
    step = min(CARD_WIDTH + 1, (sheet.width - CARD_WIDTH) // max(len(cards) - 1, 1))
    for number, card in enumerate(cards):
        paint_small(sheet, number * step, 0, card)


def _paint_panel(sheet: Sheet, hand: PublicHand) -> None:
    width = max(len(hand.up), hand.blind, 3) * (CARD_WIDTH + 1)
    sheet = sheet.area((sheet.width - width) // 2 - 1, 0)
    sheet.put(0, 0, "►" if hand.due else "", "accent")
    sheet = sheet.area(2, 0)
    sheet.put(0, 0, hand.name, "accent" if hand.due else "strong")
    if hand.finish:
        sheet.put(0, 2, hand.finish, "accent")
        return
    paint_table_cards(sheet.area(0, 1), hand.up, hand.blind)
    sheet.put(0, 4, Words("{count} in hand", count=hand.held))
    sheet.put(0, 5, Words("{count} face down", count=hand.blind), "faint")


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
        block.put(0, y + 1, table.names[player], "accent" if due else "strong", name_width)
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
    """In the fullest form that every hand has room for."""
    ups = [hand.up for hand in hands]
    forms = (
        [" ".join(map(card_sign, up)) for up in ups],
        [" ".join(rank_sign(card[0]) for card in up) for up in ups],
        ["".join(card[0] for card in up) for up in ups],
    )
    return next((form for form in forms if max(map(len, form)) <= room), forms[-1])
