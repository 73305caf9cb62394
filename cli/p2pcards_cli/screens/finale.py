"""Paints a won evening: the podium, with the awards beneath it."""

from collections.abc import Sequence

from p2pcards.base.words import Joined
from p2pcards.client.evening.finale import AwardShown, PodiumStep
from p2pcards.client.evening.scores import Finale
from p2pcards.client.naming import listed
from p2pcards_cli.screens.league import paint_your_place
from p2pcards_cli.screens.lobby import paint_waiting
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

_STEP_WIDTH = 22
_PODIUM_HEIGHT = 6
_FOOT_HEIGHT = 3
_COLUMN_OF_RANK = {2: 0, 1: 1, 3: 2}
_CROWN = "♠ ♥ ♦ ♣"
_METALS: dict[int, Style] = {1: "call", 2: "black", 3: "fire"}


def paint_finale(sheet: Sheet, finale: Finale) -> None:
    """A small window gets the podium as lines, and loses the last game's ending first."""
    sheet.area(0, 0, height=1).fill("call").centre(0, finale.heading, "call")
    foot = _FOOT_HEIGHT if sheet.height > _PODIUM_HEIGHT + 2 * _FOOT_HEIGHT else 1
    if finale.waiting:
        sheet.centre(sheet.height - _FOOT_HEIGHT, finale.following if foot > 1 else "", "faint")
        paint_waiting(sheet, sheet.height - min(foot, 2), finale.waiting)
    room = sheet.area(0, 1, height=sheet.height - 1 - foot)
    ending = room.wrap(finale.last_game) if finale.last_game else ()
    spare = room.height - _PODIUM_HEIGHT - bool(finale.others) - len(finale.awards)
    if spare >= 0 and room.width >= 2 * _STEP_WIDTH:
        gap = int(spare - len(ending) >= 2)
        y = max(0, spare - len(ending) - 2) // 2
        _paint_podium(room.area(0, y, height=_PODIUM_HEIGHT), finale.podium)
        y += _PODIUM_HEIGHT
    else:
        for y, step in enumerate(finale.podium):
            room.centre(
                y, Joined(" ", [step.place, listed(step.names), "·", step.points]), "strong"
            )
        y, gap = len(finale.podium), 0
    if finale.others:
        room.centre(y, finale.others)
        y += 1
    _paint_awards(room.area(0, y + gap), finale.awards)
    y += gap + len(finale.awards) + (gap and bool(finale.awards))
    for row, line in enumerate(ending if y + len(ending) <= room.height else (), y):
        room.centre(row, line, "faint")
    if y + len(ending) < room.height:
        paint_your_place(room, room.height - 1, finale.league)


def _paint_podium(sheet: Sheet, steps: Sequence[PodiumStep]) -> None:
    width = min(_STEP_WIDTH, sheet.width // 3)
    sheet = sheet.middle(3 * width, sheet.height)
    for step in steps:
        column, style = sheet.area(_COLUMN_OF_RANK[step.rank] * width, 0, width), _METALS[step.rank]
        if step.rank == 1:
            column.centre(0, _CROWN, "accent")
        column.centre(step.rank, listed(step.names), "accent" if step.rank == 1 else "strong")
        block = column.area(0, step.rank + 1).fill(style)
        block.put(0, 0, "─" * width, style)
        block.centre(block.height // 2, Joined(" · ", [step.place, step.points]), style)


def _paint_awards(sheet: Sheet, awards: Sequence[AwardShown]) -> None:
    titles = max((sheet.width_of(award.title) for award in awards), default=0) + 2
    names = max((sheet.width_of(award.name) for award in awards), default=0) + 2
    details = max((sheet.width_of(award.detail) for award in awards), default=0)
    sheet = sheet.middle(titles + names + details, sheet.height)
    for y, award in enumerate(awards):
        sheet.put(0, y, award.title, "accent")
        sheet.put(titles, y, award.name, "strong")
        sheet.put(titles + names, y, award.detail)
