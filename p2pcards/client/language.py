"""Turns `Words` into a player's language."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from p2pcards.base.words import Text, Translations
from p2pcards_protocol.text import SPELLING_INVISIBLES

LANGUAGE_NAMES = {"en": "English", "zh": "中文"}
LANGUAGES = tuple(LANGUAGE_NAMES)

_CATALOGUES = Path(__file__).with_name("locale")
_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs"})
_KEPT = SPELLING_INVISIBLES | {"\n"}


@dataclass(frozen=True)
class Language:
    code: str = "en"
    rewordings: Mapping[str, str] = field(default_factory=dict)
    """English templates that a frontend puts its own way. The new one is then translated."""

    def say(self, text: Text) -> str:
        """Translated, and with nothing in it that could steer a terminal."""
        return printable(text if isinstance(text, str) else text.render(self._translations))

    @cached_property
    def _translations(self) -> Translations:
        catalogue = _catalogue(self.code)
        reworded = {old: catalogue.get(new, new) for old, new in self.rewordings.items()}
        return {**catalogue, **reworded}


def language_named(name: str) -> str | None:
    """Reads `zh`, `zh-CN`, `zh_TW.UTF-8` and Windows' `Chinese (Simplified)_China` alike."""
    name = name.strip().lower()
    if name.startswith(("zh", "chinese", "中")):
        return "zh"
    return "en" if name.startswith("en") else None


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(
        "?" if char not in _KEPT and unicodedata.category(char) in _UNPRINTABLE else char
        for char in text
    )


@cache
def _catalogue(code: str) -> Translations:
    """Read from its source, so there is no .mo file to build or to go stale."""
    if code == "en":
        return {}
    import polib

    source = (_CATALOGUES / f"{code}.po").read_text(encoding="utf-8")
    return {entry.msgid: entry.msgstr for entry in polib.pofile(source).translated_entries()}
