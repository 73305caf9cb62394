"""Paints a table's settings: in columns if they fit, or else as one list that scrolls."""

from collections.abc import Sequence

from p2pcards.base.words import Joined, Words
from p2pcards.client.set_up.settings_page import SettingGroup, SettingsBody, SettingShown
from p2pcards_cli.screens.parts import window
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

_RANKS_WIDTH, _LEAST_COLUMN_WIDTH, _MOST_COLUMN_WIDTH = 16, 31, 40
_FOOT_HEIGHT = 3
_CHANGED = "*"

_Line = Words | SettingShown | None
"""A heading, a setting, or a gap."""


def paint_settings(sheet: Sheet, settings: SettingsBody) -> None:
    groups = settings.groups
    has_foot = sheet.height > 2 * _FOOT_HEIGHT
    room = sheet.area(0, 1, height=sheet.height - 1 - _FOOT_HEIGHT) if has_foot else sheet
    if not _paint_columns(room, groups):
        lines = _lines(groups, gaps=False)
        at = next(at for at, one in enumerate(lines) if _is_pointed(one))
        shown = window(len(lines), room.height, at)
        _paint_lines(room.area(0, 0, _MOST_COLUMN_WIDTH), lines[shown.start : shown.stop])
        if has_foot and shown.stop < len(lines):
            sheet.put(2, room.height + 1, Words("↓ more"), "accent")
    if has_foot:
        end = sheet.put(1, 0, settings.heading, "strong")
        legend = Words("{mark} differs from the original", mark=_CHANGED)
        sheet.area(end + 2, 0, sheet.width - end - 3).right(0, legend, "faint")
        pointed = next(row for group in groups for row in group.rows if row.is_pointed)
        sheet.area(1, sheet.height - _FOOT_HEIGHT, sheet.width - 2).paragraph(1, pointed.meaning)


def _paint_columns(sheet: Sheet, groups: Sequence[SettingGroup]) -> bool:
    """Paint the ranks, the rules and the table's options side by side. Say whether they fit."""
    ranks = [group for group in groups if group.is_by_rank]
    *rules, table = (group for group in groups if not group.is_by_rank)
    left = _RANKS_WIDTH if ranks else 0
    width = min((sheet.width - left) // 2, _MOST_COLUMN_WIDTH)
    middle = _lines(rules, gaps=len(_lines(rules, gaps=True)) <= sheet.height)
    columns = [_lines(ranks, gaps=False), middle, _lines([table], gaps=False)]
    if width < _LEAST_COLUMN_WIDTH or max(map(len, columns)) > sheet.height:
        return False
    areas = sheet.area(0, 0, left), sheet.area(left, 0, width), sheet.area(left + width, 0, width)
    for area, lines in zip(areas, columns, strict=True):
        _paint_lines(area, lines)
    return True


def _lines(groups: Sequence[SettingGroup], *, gaps: bool) -> list[_Line]:
    lines: list[_Line] = []
    for group in groups:
        if gaps and lines:
            lines.append(None)
        lines += [group.title, *group.rows]
    return lines


def _is_pointed(line: _Line) -> bool:
    return isinstance(line, SettingShown) and line.is_pointed


def _paint_lines(sheet: Sheet, lines: Sequence[_Line]) -> None:
    for y, line in enumerate(lines):
        if isinstance(line, Words):
            sheet.put(1, y, line, "accent")
        elif line:
            style: Style = "chosen" if line.is_pointed else "strong" if line.is_changed else "plain"
            row = sheet.area(0, y, height=1).fill(style)
            value = Joined("", [line.value, _CHANGED if line.is_changed else " "])
            row.put(0, 0, "►" if line.is_pointed else "", style)
            row.put(2, 0, line.name, style, row.width - sheet.width_of(value) - 3)
            row.right(0, value, style)
