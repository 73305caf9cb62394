"""Egyptian World's screen. Nothing moves the three cards, so the eye can rest on them."""

from typing import ClassVar

from p2pcards.base.words import Text, Words
from p2pcards.client.egyptian.presenter import (
    EgyptianPresenter,
    EgyptianTable,
    PlayerStack,
    TakenPile,
)
from p2pcards.client.naming import card_sign, cards_counted
from p2pcards.table.core.events import TurnShown
from p2pcards_cli.screens.cards import (
    CARD_WIDTH,
    LARGE_HEIGHT,
    LARGE_WIDTH,
    paint_card,
    paint_large,
    paint_small,
    paint_with_chips,
)
from p2pcards_cli.screens.chrome import ENTER, SPACE, KeyHint, paint_log, paint_prompt, window
from p2pcards_cli.screens.game_screen import GameScreen
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

_STEP = LARGE_WIDTH + 2
_CARDS_WIDTH = 3 * _STEP - 2
_SEATS_HEIGHT = 4
_FULL_HEIGHT = _SEATS_HEIGHT + LARGE_HEIGHT + 4
_PANEL_WIDTH, _ENTRY_WIDTH = 19, 13


class EgyptianScreen(GameScreen):
    presenter: EgyptianPresenter
    key_help = (
        KeyHint(ENTER, Words("flip, on your turn")),
        KeyHint(SPACE, Words("tap: a double or a sandwich, or on your turn to bury a card")),
    )
    bindings: ClassVar = {"enter": ("move",), " ": ("tap",)}
    key_names: ClassVar = {"move": ENTER, "tap": SPACE}

    def paint(self, sheet: Sheet, turn: TurnShown) -> None:
        table = self.presenter.describe(turn)
        if sheet.width < _CARDS_WIDTH or sheet.height < _FULL_HEIGHT:
            self._paint_small_window(sheet, table, yours=turn.due)
            return
        _paint_seats(sheet.area(0, 0, height=_SEATS_HEIGHT), table)
        y = _SEATS_HEIGHT + (sheet.height - _FULL_HEIGHT) // 4
        side = (sheet.width - _CARDS_WIDTH) // 2
        _paint_cards(sheet.area(side, y, _CARDS_WIDTH, LARGE_HEIGHT + 1), table)
        if side > 2 * CARD_WIDTH:
            _paint_counts(sheet.area(0, y + 3, side - 1), table)
            _paint_debt(sheet.area(side + _CARDS_WIDTH + 2, y + 2), table.owed)
        y += LARGE_HEIGHT + 1
        _paint_prompt(sheet, y, table, yours=turn.due)
        if table.verdict:
            sheet.centre(y + 1, table.verdict, "accent")
        paint_log(sheet.area(0, y + 2), self.presenter.game)

    def _paint_small_window(self, sheet: Sheet, table: EgyptianTable, *, yours: bool) -> None:
        if sheet.height < 9:
            line = " ".join(f"{card_sign(card) if card else '·':>3}" for card in table.top)
            paint_with_chips(sheet, 0, line, "faint", centred=True)
        else:
            for slot, card in enumerate(table.top):
                if card:
                    paint_small(sheet, (sheet.width - 17) // 2 + 6 * slot, 0, card)
        y = 1 if sheet.height < 9 else 3
        _paint_prompt(sheet, y, table, yours=yours)
        rest = sheet.area(0, y + 1)
        y = _paint_seats(rest.area(0, 0, height=min(rest.height - 1, _SEATS_HEIGHT - 1)), table)
        if table.verdict and rest.height - y > 1:
            rest.put(0, y, table.verdict, "accent")
            y += 1
        paint_log(rest.area(0, y), self.presenter.game)


def _paint_prompt(sheet: Sheet, y: int, table: EgyptianTable, *, yours: bool) -> None:
    if table.practice_call:
        sheet.area(0, y, height=1).fill("warning").centre(0, table.practice_call, "warning")
    else:
        paint_prompt(sheet, y, table.prompt, yours=yours)


def _paint_cards(sheet: Sheet, table: EgyptianTable) -> None:
    if table.taken:
        _paint_take(sheet.area(0, 0, height=LARGE_HEIGHT).frame("faint"), table.taken)
        return
    for slot, card in enumerate(table.top):
        if card:
            paint_large(sheet, slot * _STEP, 0, card)
        else:
            sheet.area(slot * _STEP, 0, LARGE_WIDTH, LARGE_HEIGHT).frame("faint")
    sheet.area(2 * _STEP, 0).centre(LARGE_HEIGHT, Words("▲ top card"), "faint")


def _paint_take(sheet: Sheet, taken: TakenPile) -> None:
    """Where the pile lay: who took it, and by how much."""
    lines = sheet.wrap(taken.told, sheet.width - 2)
    top = max(0, (sheet.height - len(lines) - (len(taken.taps) + 1 if taken.taps else 0)) // 2)
    for y, line in enumerate(lines, top):
        paint_with_chips(sheet, y, line, "strong", centred=True)
    _paint_race(sheet.area(1, top + len(lines) + 1, sheet.width - 2), taken.taps)


def _paint_race(sheet: Sheet, taps: list[tuple[Text, float]]) -> None:
    taps = taps[: sheet.height]
    slowest = max((ms for _, ms in taps), default=0) or 1
    for y, (name, ms) in enumerate(taps):
        style: Style = "plain" if y else "accent"
        sheet.put(0, y, name, style, 10)
        sheet.put(11, y, "■" * max(1, round((sheet.width - 20) * ms / slowest)), style)
        sheet.right(y, Words("{ms} ms", ms=round(ms)), style)


def _paint_seats(sheet: Sheet, table: EgyptianTable) -> int:
    """Returns the rows taken."""
    players = len(table.stacks)
    if sheet.height >= _SEATS_HEIGHT and players * _PANEL_WIDTH <= sheet.width:
        width, everyones = sheet.width // players, sum(stack.count for stack in table.stacks)
        for player, stack in enumerate(table.stacks):
            panel = sheet.area(player * width + (width - _PANEL_WIDTH) // 2, 1, _PANEL_WIDTH)
            _paint_panel(panel, stack, everyones or 1)
        return _SEATS_HEIGHT
    if not sheet.height:
        return 0
    fewest = max(-(-players // sheet.height), sheet.width // _PANEL_WIDTH)
    across = max(1, min(fewest, sheet.width // _ENTRY_WIDTH, players))
    width = sheet.width // across
    shown = window(players, across * sheet.height, table.focus)
    for number, stack in enumerate(table.stacks[player] for player in shown):
        y, column = divmod(number, across)
        entry = sheet.area(column * width, y, min(width, _PANEL_WIDTH) - 1, 1)
        _paint_name(entry.area(0, 0, entry.width - 4), stack)
        entry.right(0, stack.place or str(stack.count), "faint" if stack.place else "plain")
    return -(-len(shown) // across)


def _paint_name(row: Sheet, stack: PlayerStack) -> None:
    row.put(0, 0, "►" if stack.due else "", "accent")
    row.put(2, 0, stack.name, "accent" if stack.due else "faint" if stack.place else "strong")


def _paint_panel(sheet: Sheet, stack: PlayerStack, everyones: int) -> None:
    if stack.count:
        paint_small(sheet, 0, 0, None)
    else:
        sheet.area(0, 0, CARD_WIDTH, 3).frame("faint")
    beside = sheet.area(CARD_WIDTH, 0)
    _paint_name(beside, stack)
    beside.put(2, 1, stack.place or cards_counted(stack.count))
    share = "■" * -(-(beside.width - 3) * stack.count // everyones)
    beside.put(2, 2, stack.state or share, "faint")


def _paint_counts(sheet: Sheet, table: EgyptianTable) -> None:
    sheet.centre(0, Words("Pile"), "faint")
    sheet.centre(1, cards_counted(table.pile), "strong")
    if table.buried:
        sheet.centre(2, Words("{count} buried", count=table.buried), "faint")


def _paint_debt(sheet: Sheet, owed: int) -> None:
    if owed:
        sheet.put(0, 0, Words("{count} to pay", count=owed), "accent")
    for number in range(owed):
        paint_card(sheet, 2 * number, 1, None)
