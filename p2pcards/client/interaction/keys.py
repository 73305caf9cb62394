"""Reads keys as they come from any keyboard layout or input method."""

import re
import unicodedata

from p2pcards.base.words import Words

PASTE_IGNORED = Words("Pasted text is not taken as keys.")

_FIRST_WORD = re.compile(r"\s*\S*\s*")
_QUESTION_MARKS = "\N{ARABIC QUESTION MARK}\N{INVERTED QUESTION MARK}"


def in_ascii(typed: str) -> str:
    """Turn full-width forms, and any script's digits, into the keys that they stand for."""
    return typed if typed.isascii() else "".join(map(_key_meant, typed))


def command_in_ascii(line: str) -> str:
    """Do so as far as the end of the first word, since a name may follow and must stay as spelt."""
    return _FIRST_WORD.sub(lambda found: in_ascii(found[0]), line, count=1)


def hint_for_key(key: str) -> Words | None:
    """Explain a key that does nothing. Space and the named keys need no explaining."""
    if len(key) > 1 or key == " ":
        return None
    if key.isascii():
        return Words("“{key}” does nothing now. ? lists the keys.", key=key)
    return Words("“{key}” is no key here. Switch your keyboard to English letters.", key=key)


def _key_meant(char: str) -> str:
    if char.isdecimal():
        return str(int(char))
    if unicodedata.decomposition(char).startswith("<wide>"):
        return unicodedata.normalize("NFKC", char)
    return "?" if char in _QUESTION_MARKS else char
