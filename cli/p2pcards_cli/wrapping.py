"""Measuring and breaking text, in which a Chinese character takes two cells."""

import re
from functools import lru_cache

import wcwidth

from p2pcards.base.words import Words
from p2pcards.client.naming import said

_HAN = "\u2e80-\u9fff\uff00-\uffef"
_UNBROKEN = re.compile(rf"[（「]?(?:[{_HAN}]|[^\s{_HAN}]+)[，。；：、！？）」]*|\s+")


def width_of(text: Words | str) -> int:
    return _width(said(text))


def wrap(text: Words | str, width: int) -> tuple[str, ...]:
    """Break at spaces and between Chinese characters; within a word only if it fills a line."""
    return _wrap(said(text), width)


@lru_cache(maxsize=1024)
def _width(text: str) -> int:
    return wcwidth.width(text)


@lru_cache(maxsize=1024)
def _wrap(text: str, width: int) -> tuple[str, ...]:
    lines, used = [""], 0
    for word in _UNBROKEN.findall(text):
        for piece in [word] if _width(word) <= width else word:
            piece = " " if piece.isspace() else piece
            if used and used + _width(piece) > width:
                lines.append("")
                used = 0
            if used or piece != " ":
                lines[-1] += piece
                used += _width(piece)
    return tuple(line.rstrip() for line in lines)
