"""Rows of text in columns that line up, Chinese names included."""

from collections.abc import Sequence

from p2pcards.base.words import Words
from p2pcards.client.naming import said
from p2pcards_cli.wrapping import width_of


def in_columns(rows: Sequence[Sequence[Words | str]], right: Sequence[int] = ()) -> list[str]:
    """The columns numbered in `right` are set to the right."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]

    def padded(number: int, cell: Words | str) -> str:
        gap = " " * (widths[number] - width_of(cell))
        return gap + said(cell) if number in right else said(cell) + gap

    return ["  ".join(padded(*cell) for cell in enumerate(row)).rstrip() for row in rows]
