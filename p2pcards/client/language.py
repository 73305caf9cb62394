"""Turns `Words` into the player's language."""

import gettext
import io
import locale
import os
import sys
import unicodedata
from functools import cache
from pathlib import Path

from p2pcards.base.words import Words

LANGUAGES = ("en", "zh")
CATALOGUES = Path(__file__).with_name("locale")

_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
_UNPRINTABLE = frozenset({"Cc", "Cf", "Cs"})
_chosen: str | None = None


def language_named(name: str) -> str | None:
    """Reads `zh`, `zh-CN`, `zh_TW.UTF-8` and Windows' `Chinese (Simplified)_China` alike."""
    name = name.strip().lower()
    if name.startswith(("zh", "chinese", "中")):
        return "zh"
    return "en" if name.startswith("en") else None


def use_language(lang: str | None) -> None:
    """Speak `lang` from here on, or with None the locale's language; English if it must."""
    global _chosen
    _chosen = language_named(lang) if lang and can_print("中") else None
    _language_of_locale.cache_clear()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def language() -> str:
    return _chosen or _language_of_locale()


def needs_ascii() -> bool:
    """Whether suits and line drawing would come out wrong on this console."""
    # In the C locale Python writes UTF-8 all the same, but the terminal may not read it.
    bare_locale = sys.platform != "win32" and os.environ.get("LC_ALL") in ("C", "POSIX")
    # Older East Asian encodings have some of these signs, but draw them two cells wide.
    return bare_locale or not _output_encoding().startswith("utf")


def can_print(text: str) -> bool:
    try:
        text.encode(_output_encoding())
    except (UnicodeError, LookupError):
        return False
    return True


def _output_encoding() -> str:
    return str(getattr(sys.stdout, "encoding", None) or "ascii").lower()


def say(words: Words) -> str:
    """Translated, and with nothing in it that could steer a terminal."""
    return printable(words.render(_translate))


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(
        "?" if char != "\n" and unicodedata.category(char) in _UNPRINTABLE else char
        for char in text
    )


def _translate(template: str) -> str:
    # gettext answers an empty template with the catalogue's header.
    return template and _catalogue(language()).gettext(template)


@cache
def _language_of_locale() -> str:
    names = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), None)
    if names is None and sys.platform == "win32":
        names = locale.getlocale()[0]
    known = filter(None, map(language_named, (names or "").split(":")))
    has_glyphs = can_print("中") and os.environ.get("TERM") != "linux"  # the kernel's console
    return next(known, "en") if has_glyphs else "en"


@cache
def _catalogue(lang: str) -> gettext.NullTranslations:
    """Compiled as it is loaded, so there is no .mo file to build or to go stale."""
    if lang == "en":
        return gettext.NullTranslations()
    import polib

    source = (CATALOGUES / f"{lang}.po").read_text(encoding="utf-8")
    return gettext.GNUTranslations(io.BytesIO(polib.pofile(source).to_binary()))
