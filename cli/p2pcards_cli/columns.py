"""Rows of text in columns that line up, Chinese names included."""

from collections.abc import Sequence

from p2pcards.base.words import Text
from p2pcards.client.language import Language
from p2pcards_cli.wrapping import width_of


def in_columns(
    rows: Sequence[Sequence[Text]], language: Language, right: Sequence[int] = ()
) -> list[str]:
    """Set rows in columns. Those numbered in `right` are set to the right."""
    said = [list(map(language.say, row)) for row in rows]
    widths = [max(map(width_of, column)) for column in zip(*said, strict=True)]

    def padded(number: int, cell: str) -> str:
        gap = " " * (widths[number] - width_of(cell))
        return gap + cell if number in right else cell + gap

    return ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in said]
