"""Text from other peers stays text."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache

from p2pcards_protocol.limits import MAX_NAME_CHARS, MAX_TABLE_NAME_CHARS

# Control codes, direction marks and other invisibles, surrogates, private use.
_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs", "Co"})
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}\N{MONGOLIAN VOWEL SEPARATOR}"
_TAGS = "".join(map(chr, range(0xE0020, 0xE0080)))
_FLAG = "\N{WAVING BLACK FLAG}"
_MOST_TAGS = 7
_MOST_ACCENTS, _MOST_MARKS = 2, 6
_READ_PER_CHAR = 8

SPELLING_INVISIBLES = frozenset(_JOINERS + _TAGS)
"""Those that words and emoji are spelt with. None of them can steer a terminal."""


def clean(text: str, most_chars: int) -> str:
    """Make one line of at most `most_chars` that cannot steer a terminal, but is as spelt."""
    return _cleaned(text[: most_chars * _READ_PER_CHAR], most_chars, _is_spelling)


def clean_v1(text: str, most_chars: int) -> str:
    """Clean strictly: no invisibles, and two marks at most. Stored hashes rest on this."""
    return _cleaned(text[: most_chars * _READ_PER_CHAR], most_chars, _is_one_of_two_marks)


def clean_name(name: str) -> str:
    return clean(name, MAX_NAME_CHARS) or "?"


def name_v1(name: str) -> str:
    """Clean a name strictly, as key folders and the oldest records have it."""
    return clean_v1(name, MAX_NAME_CHARS) or "?"


def name_id(name: str) -> str:
    """Fold a name, so that two which no table may hold both of come out the same."""
    return name_v1(name).casefold()


def clean_table(name: str) -> str:
    return clean_v1(name, MAX_TABLE_NAME_CHARS) or "?"


def table_id(name: str) -> str:
    """Fold a table's name, so that its spellings come out the same."""
    return _fold(clean_table(name))


def plain_code(code: str) -> bytes:
    """Strip a code of its case, its spacing, and the invisibles that come with a paste."""
    kept = (char for char in _fold(code) if unicodedata.category(char) not in _UNPRINTABLE)
    return "".join("".join(kept).split()).encode()


def _fold(text: str) -> str:
    """Fold case, full-width letters, and the two ways to write an accent."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())


@lru_cache(maxsize=512)  # every lobby that arrives has all its names cleaned again
def _cleaned(text: str, most_chars: int, may_add: Callable[[str, str], bool]) -> str:
    """Clean text. `may_add` says whether a mark or an invisible may join the letter so far."""
    letters = [" "]  # a leading mark would land on whatever is printed before
    for char in text:
        category = unicodedata.category(char)
        if char.isspace():
            letters.append(" ")
        elif category not in _UNPRINTABLE and not _is_mark(char):
            letters.append(char)
        elif letters[-1] != " " and may_add(letters[-1], char):
            letters[-1] += char
    return " ".join("".join(letters).split())[:most_chars].rstrip()


def _is_mark(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


def _is_one_of_two_marks(letter: str, char: str) -> bool:
    return _is_mark(char) and sum(map(_is_mark, letter)) < _MOST_ACCENTS


def _is_spelling(letter: str, char: str) -> bool:
    if char in _JOINERS:
        return not letter[-1].isascii() and letter[-1] not in _JOINERS
    if char in _TAGS:
        return letter.rstrip(_TAGS) == _FLAG and len(letter) <= _MOST_TAGS
    # Scripts stack several marks of their own, but never a tower of accents or of one mark.
    is_own = not unicodedata.name(char, "").startswith("COMBINING") and char not in letter
    return _is_mark(char) and sum(map(_is_mark, letter)) < (
        _MOST_MARKS if is_own else _MOST_ACCENTS
    )
