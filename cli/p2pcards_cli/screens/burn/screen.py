"""Burn's screen: the others above, the pile and the last moves between, your cards below."""

from collections.abc import Sequence
from typing import ClassVar

from p2pcards.base.words import Words
from p2pcards.client.actions import Action, find_action
from p2pcards.client.burn.presenter import BurnPresenter, BurnTable, IdleHand, OwnCards
from p2pcards.client.naming import in_signs, rank_sign
from p2pcards.table.core.events import TurnShown
from p2pcards_cli.screens.burn.hand import FAN_HEIGHT, paint_fan, paint_in_brief
from p2pcards_cli.screens.burn.seats import paint_seats, paint_table_cards
from p2pcards_cli.screens.cards import CARD_HEIGHT, CARD_WIDTH, paint_card, paint_with_chips
from p2pcards_cli.screens.chrome import ENTER, SPACE, KeyHint, paint_log, paint_prompt
from p2pcards_cli.screens.game_screen import GameScreen
from p2pcards_cli.screens.sheet import Sheet

_FULL_WIDTH, _FULL_HEIGHT = 68, 17
_MIDDLE_HEIGHT, _LOG_HEIGHT = CARD_HEIGHT + 1, 8
_PILE_X, _PILE_SHOWN, _LOG_X = 10, 5, 30


class BurnScreen(GameScreen):
    presenter: BurnPresenter
    key_help = (
        KeyHint(ENTER, Words("play the raised cards, or accept them for the table")),
        KeyHint("← →", Words("choose among the cards that fit, which have a dot beneath")),
        KeyHint("↑ ↓", Words("more or fewer cards of that rank")),
        KeyHint("2-9 t j Q k a", Words("choose by rank; again for one more. The queen is Shift+q")),
        KeyHint(SPACE, Words("other suits of that rank; when laying out, raise or lower a card")),
        KeyHint("x", Words("choose to take the pile, where the rules allow")),
    )
    bindings: ClassVar = {
        "enter": ("move",),
        "left": ("previous",),
        "right": ("next",),
        "up": ("more", "raise"),
        "down": ("fewer", "lower"),
        " ": ("suits", "raise", "lower"),
        "x": ("take_pile",),
    }
    key_names: ClassVar = {
        "move": ENTER,
        "next": "←→",
        "more": "↑↓",
        "take_pile": "x",
        "suits": SPACE,
        "raise": SPACE,
        "lower": SPACE,
    }
    capitals: ClassVar = {"Q": Words("To choose a queen, press Shift+q.")}

    _key_before = ""

    def action_for(self, key: str, actions: Sequence[Action]) -> Action | None:
        """A ten is t, 1, 0 or 10. With no ranks to choose from, a number is a face-down card's."""
        before, self._key_before = self._key_before, key
        if key in self.bindings:
            return super().action_for(key, actions)
        if before + key == "10":
            return None
        if rank := find_action(actions, "rank", target="T" if key in ("1", "0") else key.upper()):
            return rank
        return find_action(actions, "point", target=str(int(key) - 1)) if key.isdecimal() else None

    def paint(self, sheet: Sheet, turn: TurnShown) -> None:
        table = self.presenter.describe(turn)
        if sheet.width < _FULL_WIDTH or sheet.height < _FULL_HEIGHT:
            self._paint_small_window(sheet, table, yours=turn.due)
            return
        has_two_hands = len(table.hands) > len(table.names)
        prompt_y = sheet.height - 1 - (1 + FAN_HEIGHT + has_two_hands if table.own else 0)
        seats = sheet.area(0, 0, height=prompt_y - _MIDDLE_HEIGHT)
        used = paint_seats(seats, table)
        top = used + (used < seats.height)
        middle = sheet.area(0, top, height=prompt_y - top).middle(sheet.width, _LOG_HEIGHT)
        _paint_stock_and_pile(middle, table)
        paint_log(middle.area(_LOG_X, 0), self.presenter.game)
        paint_prompt(sheet, prompt_y, table.prompt, yours=turn.due)
        if table.own:
            _paint_own(sheet.area(0, prompt_y + 1), table.own, table.dealt_blind)

    def _paint_small_window(self, sheet: Sheet, table: BurnTable, *, yours: bool) -> None:
        fits = sheet.width_of(table.prompt) <= sheet.width
        paint_prompt(sheet, 0, table.prompt if fits else table.short_prompt, yours=yours)
        y = 1
        if table.own:
            room = sheet.area(0, 1, height=min(max(sheet.height - 2, 1), 4))
            y += paint_in_brief(room, table.own.fan)
        if table.offer:
            paint_with_chips(sheet, y, Words("Enter: {move}.", move=table.offer), "plain")
            y += 1
        line = Words("Pile {count} {top}", count=len(table.pile), top=in_signs(table.pile[-3:]))
        paint_with_chips(sheet, y, line, "plain")
        rest = sheet.area(0, y + 1)
        seats = rest.area(0, 0, height=rest.height - 2)
        paint_log(rest.area(0, paint_seats(seats, table)), self.presenter.game)


def _paint_own(sheet: Sheet, own: OwnCards, dealt_blind: int) -> None:
    if own.is_out:
        sheet.centre(sheet.height // 2, own.label, "accent")
        return
    table_width = max(dealt_blind * 4 + 1, 3 * CARD_WIDTH + 2)
    fan = sheet.area(1, 0, sheet.width - 1 - (table_width + 2 if own.on_table else 0))
    fan.put(0, 0, own.label, "strong")
    paint_fan(fan.area(0, 1), own.fan)
    if own.on_table:
        up, blind = own.on_table
        beside = sheet.area(sheet.width - table_width, 0)
        beside.put(0, 1, Words("On the table"), "faint")
        paint_table_cards(beside.area(0, 2), up, blind)
        beside.put(0, 5, Words("{count} face down", count=blind), "faint")
    if own.idle:
        _paint_idle_hand(sheet.area(1, FAN_HEIGHT + 1), own.idle)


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


def _paint_stock_and_pile(sheet: Sheet, table: BurnTable) -> None:
    if table.stock:
        paint_card(sheet, 1, 0, None)
    else:
        sheet.area(1, 0, CARD_WIDTH, CARD_HEIGHT).frame("faint")
    sheet.area(_PILE_X, 0, CARD_WIDTH, CARD_HEIGHT).frame("faint")
    for number, card in enumerate(table.pile[-_PILE_SHOWN:]):
        paint_card(sheet, _PILE_X + 3 * number, 0, card)
    sheet.put(0, CARD_HEIGHT, Words("Stock {count}", count=table.stock), "faint")
    sheet.put(_PILE_X, CARD_HEIGHT, Words("Pile {count}", count=len(table.pile)), "faint")
