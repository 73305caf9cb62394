"""Text from other peers stays text."""

import unicodedata

from p2pcards_protocol.limits import MAX_NAME_CHARS, MAX_TABLE_NAME_CHARS

# Control codes, direction marks and other invisibles, surrogates, private use.
_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs", "Co"})
_MOST_MARKS_IN_A_ROW = 2


def clean(text: str, most_chars: int) -> str:
    """One line of at most `most_chars` that cannot steer a terminal."""
    kept: list[str] = []
    marks = _MOST_MARKS_IN_A_ROW  # a leading mark would land on whatever is printed before
    for char in text[: most_chars * 8]:
        category = unicodedata.category(char)
        if char.isspace():
            kept.append(" ")
            marks = _MOST_MARKS_IN_A_ROW
        elif category not in _UNPRINTABLE:
            marks = marks + 1 if category.startswith("M") else 0
            if marks <= _MOST_MARKS_IN_A_ROW:
                kept.append(char)
    return " ".join("".join(kept).split())[:most_chars].rstrip()


def clean_name(name: str) -> str:
    return clean(name, MAX_NAME_CHARS) or "?"


def clean_table(name: str) -> str:
    return clean(name, MAX_TABLE_NAME_CHARS) or "?"


def table_id(name: str) -> str:
    """What two names of one table have in common."""
    return _fold(clean_table(name))


def plain_code(code: str) -> bytes:
    """A code without its case, its spacing, or the invisibles that come with a paste."""
    kept = (char for char in _fold(code) if unicodedata.category(char) not in _UNPRINTABLE)
    return "".join("".join(kept).split()).encode()


def _fold(text: str) -> str:
    """The same for any case, for full-width letters, and for either way to write an accent."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", text).casefold())
