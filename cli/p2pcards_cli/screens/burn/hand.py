"""The cards that a Burn player chooses from: a fan, or in a small window a line of text."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from p2pcards.client.burn.presenter import FanCard
from p2pcards.client.naming import card_sign, rank_sign
from p2pcards_cli.screens.cards import CardSize, Shade, paint_card, paint_with_chips
from p2pcards_cli.screens.parts import window
from p2pcards_cli.screens.sheet import Sheet

SPECIAL_MARK = "*"

_NARROWEST_STEP = 3  # an edge and "10"


@dataclass(frozen=True, slots=True)
class _Slot:
    """One card, or in a crowded hand all those of a rank."""

    card: str | None
    count: int
    chosen: bool
    playable: bool | None
    under_cursor: bool
    is_special: bool


def _slots(fan: Sequence[FanCard], *, by_rank: bool) -> list[_Slot]:
    def kin(at: int) -> object:
        card = fan[at].card
        return card[0] if card and by_rank else at

    groups = [[fan[at] for at in group] for _, group in groupby(range(len(fan)), kin)]
    return [
        _Slot(
            group[0].card,
            len(group),
            chosen=any(one.chosen for one in group),
            playable=group[0].playable,
            under_cursor=group[0].under_cursor,
            is_special=group[0].special is not None,
        )
        for group in groups
    ]


def _has_cursor(fan: Sequence[FanCard]) -> bool:
    """Then the cards are chosen one by one, so those of a rank are never shown as one."""
    return any(one.under_cursor for one in fan)


def fan_height(size: CardSize) -> int:
    """Count a fan's rows, with one to rise into and one for marks."""
    return size.height + 2


def paint_fan(sheet: Sheet, fan: Sequence[FanCard], size: CardSize) -> None:
    """Chosen cards stand out of the fan, and a dot marks each that could be played."""
    crowded = (len(fan) - 1) * _NARROWEST_STEP + size.width > sheet.width
    has_cursor = _has_cursor(fan)
    slots = _slots(fan, by_rank=crowded and not has_cursor)
    step = min(size.width + 1, (sheet.width - size.width) // max(len(slots) - 1, 1))
    for number, slot in enumerate(slots):
        x, is_covered = number * step, step < size.width - 1 and number < len(slots) - 1
        shade: Shade = "chosen" if slot.chosen else "dull" if slot.playable is False else "normal"
        paint_card(
            sheet,
            x,
            0 if slot.chosen else 1,
            slot.card,
            size,
            shade,
            mark=SPECIAL_MARK * slot.is_special,
            count=slot.count,
            is_covered=is_covered,
        )
        pointed = slot.under_cursor if has_cursor else slot.chosen
        mark = "▲" if pointed else "•" if slot.playable else "" if slot.card else str(number + 1)
        sheet.put(
            x + (size.width // 2 if step >= size.width else 1), size.height + 1, mark, "accent"
        )


def paint_in_brief(sheet: Sheet, fan: Sequence[FanCard]) -> int:
    """Paint a hand in as much detail as fits: suits, counts or ranks. Return the rows taken."""
    may_group = not _has_cursor(fan)
    for by_rank, counts in ((False, True), (may_group, True), (may_group, False)):
        rows = [""]
        for slot in _slots(fan, by_rank=by_rank):
            token = _token(slot, by_rank=by_rank, counts=counts)
            if len(rows[-1] + token) > sheet.width:
                rows.append("")
            rows[-1] += token
        if len(rows) <= sheet.height:
            break
    focus = next((y for mark in "►[" for y, row in enumerate(rows) if mark in row), 0)
    shown = window(len(rows), sheet.height, focus)
    for y, at in enumerate(shown):
        paint_with_chips(sheet, y, rows[at], "strong")
    return len(shown)


def _token(slot: _Slot, *, by_rank: bool, counts: bool) -> str:
    if slot.card is None:
        text = "░░"
    elif by_rank:
        text = rank_sign(slot.card[0]) + (f"×{slot.count}" if counts and slot.count > 1 else "")
    else:
        text = card_sign(slot.card)
    before = "►" if slot.under_cursor else "[" if slot.chosen else " "
    return before + text + ("]" if slot.chosen else "•" if slot.playable else " ")
