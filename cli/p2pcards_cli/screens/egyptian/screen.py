"""Paints Egyptian World. Nothing moves the three cards, so the eye can rest on them."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from p2pcards.base.words import Joined, Words
from p2pcards.client.egyptian.presenter import (
    EgyptianTable,
    PlayerStack,
)
from p2pcards.client.game.presenter import GameBody, Race, TapTime
from p2pcards.client.naming import card_sign, cards_counted
from p2pcards_cli.screens.cards import (
    GIANT,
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
from p2pcards_cli.screens.moments import paint_moment_line
from p2pcards_cli.screens.parts import paint_log, paint_prompt, window
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style


class _EgyptianSizes(NamedTuple):
    """The sizes of the cards, in a window of at least `needs`."""

    needs: tuple[int, int]
    top: CardSize
    stack: CardSize
    beside: CardSize
    """Of the first card, and of those that are owed."""


_SIZES_BY_WINDOW = (
    _EgyptianSizes((146, 42), GIANT, MEDIUM, LARGE),
    _EgyptianSizes((110, 32), HUGE, MEDIUM, MEDIUM),
    _EgyptianSizes((43, 17), LARGE, TINY, SMALL),
)
_GAP = 2
_ROWS_BELOW = 4  # the top card's label, the prompt, the verdict and one move
_BRIEF_SEATS_HEIGHT = 3
_NAME_WIDTH, _WIDEST_NAME, _ENTRY_WIDTH = 14, 24, 13


def paint_egyptian(sheet: Sheet, game: GameBody) -> None:
    table = game.table
    assert isinstance(table, EgyptianTable)
    sizes = next((one for one in _SIZES_BY_WINDOW if sheet.holds(*one.needs)), None)
    if sizes is None:
        _paint_small_window(sheet, table, game)
        return
    size, seats_height = sizes.top, sizes.stack.height + 1
    _paint_seats(sheet.area(0, 0, height=seats_height), table, sizes.stack)
    spare = sheet.height - seats_height - size.height - _ROWS_BELOW
    y = seats_height + spare // (4 if size == LARGE else 3)
    width = 3 * size.width + 2 * _GAP
    side = (sheet.width - width) // 2
    if game.moment:  # over a blank row or the patterns, and never a card
        paint_moment_line(sheet.area(0, y - 1 if y > seats_height else 0), game.moment)
    elif y > seats_height:
        sheet.centre(y - 1, _patterns_in_a_line(sheet, table), "faint")
    _paint_cards(sheet.area(side, y, width, size.height + 1), table, game.race, size)
    if side > 2 * SMALL.width:
        _paint_counts(sheet.area(0, y, side - 1, size.height + 1), table, sizes.beside)
        debt = sheet.area(side + width + _GAP, y + (size.height - sizes.beside.height) // 2)
        _paint_debt(debt, table.owed, sizes.beside)
    elif table.first:
        paint_with_chips(sheet, y + size.height, _first_card(table.first), "faint")
    y += size.height + 1
    _paint_prompt(sheet, y, table, game)
    if game.race:
        sheet.centre(y + 1, game.race.verdict, "accent")
    paint_log(sheet.area(0 if size == LARGE else side, y + 2), game.log)


def _paint_small_window(sheet: Sheet, table: EgyptianTable, game: GameBody) -> None:
    if sheet.height < 9:
        line = " ".join(f"{card_sign(card) if card else '·':>3}" for card in table.top)
        line = f"{card_sign(table.first)} … {line}" if table.first else line
        paint_with_chips(sheet, 0, line, "faint", centred=True)
    else:
        for slot, card in enumerate(table.top):
            if card:
                paint_card(sheet, (sheet.width - 17) // 2 + 6 * slot, 0, card, TINY)
    y = 1 if sheet.height < 9 else 3
    if table.shows_first and y > 1:
        first = _first_card(table.first) if table.first else ""
        paint_with_chips(sheet, y, first, "faint", centred=True)
        y += 1
    _paint_prompt(sheet, y, table, game)
    rest = sheet.area(0, y + 1)
    y = _paint_seats(rest.area(0, 0, height=min(rest.height - 1, _BRIEF_SEATS_HEIGHT)), table, TINY)
    if game.moment and rest.height - y > 1:
        paint_moment_line(rest.area(0, y), game.moment)
        y += 1
    elif game.race and rest.height - y > 1:
        rest.put(0, y, game.race.verdict, "accent")
        y += 1
    paint_log(rest.area(0, y), game.log)


def _paint_prompt(sheet: Sheet, y: int, table: EgyptianTable, game: GameBody) -> None:
    if game.practice_call:
        sheet.area(0, y, height=1).fill("warning").centre(0, game.practice_call, "warning")
    else:
        paint_prompt(sheet, y, table.prompt, yours=game.is_due)


def _first_card(card: str) -> Words:
    return Words("First card: {card}.", card=card_sign(card))


def _patterns_in_a_line(sheet: Sheet, table: EgyptianTable) -> Words:
    """List the patterns, by example alone if there is no room for their names."""
    named = (Joined(" ", [each.name, each.example]) for each in table.patterns)
    line = Words("Tap: {patterns}", patterns=Joined(" · ", named))
    if sheet.width_of(line) <= sheet.width:
        return line
    return Words("Tap: {patterns}", patterns=" · ".join(each.example for each in table.patterns))


def _paint_cards(sheet: Sheet, table: EgyptianTable, race: Race | None, size: CardSize) -> None:
    if table.taken:
        taps = race.taps if race and table.taken.was_raced else ()
        _paint_take(sheet.area(0, 0, height=size.height).frame("faint"), table.taken.told, taps)
        return
    step = size.width + _GAP
    for slot, card in enumerate(table.top):
        if card:
            paint_card(sheet, slot * step, 0, card, size)
        else:
            paint_empty_place(sheet, slot * step, 0, size)
    sheet.area(2 * step, 0).centre(size.height, Words("▲ top card"), "faint")


def _paint_take(sheet: Sheet, told: Words, taps: Sequence[TapTime]) -> None:
    """Paint, where the pile lay, who took it and by how much."""
    lines = sheet.wrap(told, sheet.width - 2)
    top = max(0, (sheet.height - len(lines) - (len(taps) + 1 if taps else 0)) // 2)
    for y, line in enumerate(lines, top):
        paint_with_chips(sheet, y, line, "strong", centred=True)
    _paint_race(sheet.area(1, top + len(lines) + 1, sheet.width - 2), taps)


def _paint_race(sheet: Sheet, taps: Sequence[TapTime]) -> None:
    taps = taps[: sheet.height]
    slowest = max((tap.ms for tap in taps), default=0) or 1
    for y, tap in enumerate(taps):
        style: Style = "plain" if y else "accent"
        sheet.put_name(0, y, tap.name, style, 10)
        sheet.put(11, y, "■" * max(1, round((sheet.width - 20) * tap.ms / slowest)), style)
        sheet.right(y, tap.time, style)


def _paint_seats(sheet: Sheet, table: EgyptianTable, largest: CardSize) -> int:
    """Paint the players with a stack each, or else as a list. Return the rows taken."""
    everyones = sum(stack.count for stack in table.stacks) or 1
    for size in (largest, TINY):
        if grid := sheet.grid(len(table.stacks), size.width + _NAME_WIDTH, size.height + 1):
            width = size.width + (_NAME_WIDTH if size == TINY else _WIDEST_NAME)
            for place, stack in zip(chain(*grid), table.stacks, strict=True):
                _paint_panel(place.area(0, 1).middle(width, size.height), stack, everyones, size)
            return len(grid) * (size.height + 1)
    return _paint_list(sheet, table) if sheet.height else 0


def _paint_list(sheet: Sheet, table: EgyptianTable) -> int:
    players, widest = len(table.stacks), TINY.width + _NAME_WIDTH
    fewest = max(-(-players // sheet.height), sheet.width // widest)
    across = max(1, min(fewest, sheet.width // _ENTRY_WIDTH, players))
    width = sheet.width // across
    shown = window(players, across * sheet.height, table.focus)
    for number, stack in enumerate(table.stacks[player] for player in shown):
        y, column = divmod(number, across)
        entry = sheet.area(column * width, y, min(width, widest) - 1, 1)
        _paint_name(entry.area(0, 0, entry.width - 4), stack)
        entry.right(0, stack.place or str(stack.count), "faint" if stack.place else "plain")
    return -(-len(shown) // across)


def _paint_name(row: Sheet, stack: PlayerStack) -> None:
    row.put(0, 0, "►" if stack.due else "", "accent")
    row.put_name(2, 0, stack.name, "accent" if stack.due else "faint" if stack.place else "strong")


def _paint_panel(sheet: Sheet, stack: PlayerStack, everyones: int, size: CardSize) -> None:
    if stack.count:
        paint_card(sheet, 0, 0, None, size)
    else:
        paint_empty_place(sheet, 0, 0, size)
    beside = sheet.area(size.width, (size.height - 3) // 2)
    _paint_name(beside, stack)
    beside.put(2, 1, stack.place or cards_counted(stack.count))
    share = "■" * -(-(beside.width - 3) * stack.count // everyones)
    beside.put(2, 2, stack.state or share, "faint")


def _paint_counts(sheet: Sheet, table: EgyptianTable, size: CardSize) -> None:
    """Paint the pile's size, beneath its first card where that matters."""
    above = size.height + 2 if table.shows_first else 0
    sheet = sheet.middle(sheet.width, above + 3)
    if table.shows_first:
        x = (sheet.width - size.width) // 2
        sheet.centre(0, Words("first card"), "accent")
        if table.first:
            paint_card(sheet, x, 1, table.first, size)
        else:
            paint_empty_place(sheet, x, 1, size)
    sheet = sheet.area(0, above)
    sheet.centre(0, Words("Pile"), "faint")
    sheet.centre(1, cards_counted(table.pile), "strong")
    if table.buried:
        sheet.centre(2, Words("{count} buried", count=table.buried), "faint")


def _paint_debt(sheet: Sheet, owed: int, size: CardSize) -> None:
    if owed:
        sheet.put(0, 0, Words("{count} to pay", count=owed), "accent")
    for number in range(owed):
        paint_card(sheet, 2 * number, 1, None, size)
