"""Paints Burn: the others above, the pile and the last moves between, your cards below."""

from typing import NamedTuple

from p2pcards.base.words import Joined, Text, Words
from p2pcards.client.burn.presenter import BurnTable, IdleHand, OwnCards
from p2pcards.client.game.presenter import GameBody
from p2pcards.client.naming import in_signs, listed, rank_sign
from p2pcards_cli.screens.burn.hand import SPECIAL_MARK, fan_height, paint_fan, paint_in_brief
from p2pcards_cli.screens.burn.seats import paint_seats, paint_table_cards
from p2pcards_cli.screens.cards import (
    HUGE,
    LARGE,
    MEDIUM,
    SMALL,
    TINY,
    CardSize,
    paint_card,
    paint_empty_place,
    paint_with_chips,
)
from p2pcards_cli.screens.moments import paint_moment_box, paint_moment_line
from p2pcards_cli.screens.parts import paint_log, paint_prompt
from p2pcards_cli.screens.sheet import Sheet


class _BurnSizes(NamedTuple):
    """The sizes of the cards, in a window of at least `needs`."""

    needs: tuple[int, int]
    fan: CardSize
    own_table: CardSize
    pile: CardSize
    seats: tuple[CardSize, ...]
    """The first that there is room for."""
    heading_rows: int


_USUAL = _BurnSizes((68, 17), SMALL, TINY, SMALL, (), 1)
_SIZES_BY_WINDOW = (
    _BurnSizes((170, 46), LARGE, LARGE, HUGE, (LARGE, MEDIUM, SMALL), 2),
    _BurnSizes((140, 40), LARGE, MEDIUM, LARGE, (MEDIUM, SMALL), 2),
    _BurnSizes((104, 32), MEDIUM, MEDIUM, LARGE, (MEDIUM, SMALL), 2),
    _USUAL,
)
_PILE_GAP, _PILE_STEP, _PILE_SHOWN = 5, 3, 5
_LOG_X, _LOG_HEIGHT = 30, 8
_SPECIALS_WIDTH = 22
_DIRECTIONS = {1: Words("play goes →"), -1: Words("← reversed")}


def paint_burn(sheet: Sheet, game: GameBody) -> None:
    table = game.table
    assert isinstance(table, BurnTable)
    sizes = next((one for one in _SIZES_BY_WINDOW if sheet.holds(*one.needs)), None)
    if sizes is None:
        _paint_small_window(sheet, table, game)
        return
    has_two_hands = len(table.hands) > len(table.names)
    own_rows = sizes.heading_rows + fan_height(sizes.fan) + has_two_hands
    prompt_y = sheet.height - 1 - (own_rows if table.own else 0)
    seats = sheet.area(0, 0, height=prompt_y - sizes.pile.height - 1)
    used = paint_seats(seats, table, sizes.seats)
    top = used + (used + 1 < seats.height)
    middle = sheet.area(0, top, height=prompt_y - top)
    if sizes is _USUAL:
        _paint_middle(middle, table, game)
    else:
        _paint_wide_middle(middle, table, game, sizes.pile)
    paint_prompt(sheet, prompt_y, table.prompt, yours=game.is_due or table.can_jump)
    if table.own:
        _paint_own(sheet.area(0, prompt_y + 1), table, table.own, sizes)


def _specials_heading(table: BurnTable) -> Text:
    if not table.specials:
        return ""
    if table.must_fit is None:
        return Words("{mark} goes on anything:", mark=SPECIAL_MARK)
    return Words("{mark} specials:", mark=SPECIAL_MARK)


def _paint_middle(sheet: Sheet, table: BurnTable, game: GameBody) -> None:
    """Paint the cards and the moves, and the specials in the last row if the pile leaves one."""
    if sheet.height > SMALL.height + 1:
        named, must_fit = listed(table.specials), table.must_fit or ""
        forms = (
            Joined(" ", [_specials_heading(table), named, must_fit]),
            Joined(" ", [named, must_fit]),
        )
        fitting = (form for form in forms if sheet.width_of(form) <= sheet.width)
        sheet.centre(sheet.height - 1, next(fitting, named), "faint")
        sheet = sheet.area(0, 0, height=sheet.height - 1)
    sheet = sheet.middle(sheet.width, _LOG_HEIGHT)
    _paint_stock_and_pile(sheet, table, SMALL)
    _paint_news(sheet.area(_LOG_X, 0), game)


def _paint_wide_middle(sheet: Sheet, table: BurnTable, game: GameBody, size: CardSize) -> None:
    """Paint the specials at the left, the cards in the centre, and the moves at the right."""
    sheet = sheet.middle(sheet.width, size.height + 1)
    width = _stock_and_pile_width(size)
    left = max(_SPECIALS_WIDTH, (sheet.width - width) // 2 - size.width // 2)
    specials = sheet.area(0, 0, left).middle(_SPECIALS_WIDTH - 2, len(table.specials) + 2)
    specials.put(0, 0, _specials_heading(table), "accent")
    for y, special in enumerate([*table.specials, table.must_fit or ""], 1):
        specials.put(2, y, special, "faint")
    _paint_stock_and_pile(sheet.area(left, 0), table, size)
    _paint_news(sheet.area(left + width + 2, 0), game)


def _paint_news(sheet: Sheet, game: GameBody) -> None:
    """Paint any big moment, and the last moves beneath it."""
    rows = paint_moment_box(sheet, game.moment) if game.moment else 0
    paint_log(sheet.area(0, rows), game.log)


def _paint_small_window(sheet: Sheet, table: BurnTable, game: GameBody) -> None:
    fits = sheet.width_of(table.prompt) <= sheet.width
    prompt = table.prompt if fits else table.short_prompt
    paint_prompt(sheet, 0, prompt, yours=game.is_due or table.can_jump)
    y = 1
    if table.own:
        room = sheet.area(0, 1, height=min(max(sheet.height - 2, 1), 4))
        y += paint_in_brief(room, table.own.fan)
    if table.offer:
        paint_with_chips(sheet, y, Words("Enter: {move}.", move=table.offer), "plain")
        y += 1
    elif table.can_jump:
        sheet.put(0, y, Words("{key}: {action}.", key="f", action=Words("jump in")), "plain")
        y += 1
    line = Words("Pile {count} {top}", count=len(table.pile), top=in_signs(table.pile[-3:]))
    paint_with_chips(sheet, y, line, "plain")
    rest = sheet.area(0, y + 1)
    seats = rest.area(0, 0, height=rest.height - 2)
    news = rest.area(0, paint_seats(seats, table))
    paint_log(news, game.log)
    if game.moment:
        paint_moment_line(news, game.moment)


def _paint_own(sheet: Sheet, table: BurnTable, own: OwnCards, sizes: _BurnSizes) -> None:
    if own.is_out:
        sheet.centre(sheet.height // 2, own.label, "accent")
        return
    size, top = sizes.own_table, sizes.heading_rows
    table_width = max(table.dealt_blind * 4 + 1, 3 * size.width + 2)
    room = sheet.width - 1 - (table_width + 2 if own.on_table else 0)
    if sizes is _USUAL:
        x = 1
        end = sheet.put(x, 0, own.label, "strong")
        sheet.put(end + 2, 0, table.effect or "", "accent")
    else:
        width = len(own.fan) * (sizes.fan.width + 1)
        x = max(1, min((sheet.width - width) // 2, room - width))
        sheet.centre(0, table.effect or "", "accent")
        sheet.put(x, 1, own.label, "strong")
    paint_fan(sheet.area(x, top, room + 1 - x), own.fan, sizes.fan)
    if own.on_table:
        up, blind = own.on_table
        beside = sheet.area(sheet.width - table_width, top)
        beside.put(0, 0, Words("On the table"), "faint")
        paint_table_cards(beside.area(0, 1), up, blind, size)
        beside.put(0, size.height + 1, Words("{count} face down", count=blind), "faint")
    if own.idle:
        _paint_idle_hand(sheet.area(1, top + fan_height(sizes.fan)), own.idle)


def _paint_idle_hand(row: Sheet, hand: IdleHand) -> None:
    ranks = dict.fromkeys(rank_sign(card[0]) for card in hand.held)
    in_full = in_signs(hand.held) if hand.held else Words("none")
    for held in (in_full, f"{' '.join(ranks)} ({len(hand.held)})"):
        line = Words(
            "{hand}: {held} · up {up} · down {blind}",
            hand=hand.name,
            held=held,
            up=in_signs(hand.public.up) if hand.public.up else Words("none"),
            blind=hand.public.blind,
        )
        if row.width_of(line) <= row.width:
            break
    if hand.public.finish:
        line = Words("{who}: finished.", who=hand.name)
    paint_with_chips(row, 0, line, "faint")


def _stock_and_pile_width(size: CardSize) -> int:
    return 2 * size.width + _PILE_GAP + (_PILE_SHOWN - 1) * _PILE_STEP


def _paint_stock_and_pile(sheet: Sheet, table: BurnTable, size: CardSize) -> None:
    pile_x, shown = size.width + _PILE_GAP, table.pile[-_PILE_SHOWN:]
    if table.stock:
        paint_card(sheet, 1, 0, None, size)
    else:
        paint_empty_place(sheet, 1, 0, size)
    if not shown:
        paint_empty_place(sheet, pile_x, 0, size)
    for number, card in enumerate(shown):
        x = pile_x + _PILE_STEP * number
        paint_card(sheet, x, 0, card, size, is_covered=number < len(shown) - 1)
    sheet.put(0, size.height, Words("Stock {count}", count=table.stock), "faint")
    end = sheet.put(pile_x, size.height, Words("Pile {count}", count=len(table.pile)), "faint")
    if table.direction:
        sheet.put(end + 1, size.height, _DIRECTIONS[table.direction], "accent")
