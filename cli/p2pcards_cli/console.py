"""What this console can show, and the language that it is to be spoken to in."""

import errno
import io
import locale
import os
import sys

from p2pcards.client.language import LANGUAGES, Language, language_named
from p2pcards.client.naming import Spelling, in_full, in_letters, in_signs
from p2pcards_cli.advice import WITH_FLAGS

_LOCALE_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def language_for(lang: str | None) -> Language:
    """Choose a command's language: `--lang`, or the locale's, or English if it must."""
    wanted = language_named(lang or "") or _language_of_locale()
    return Language(wanted if can_print("中") else "en", WITH_FLAGS)


def printable_languages() -> tuple[str, ...]:
    """List the languages that this console can print."""
    has_chinese = can_print("中") and not needs_ascii() and os.environ.get("TERM") != "linux"
    return LANGUAGES if has_chinese else ("en",)


def spelling_for(*, ascii_only: bool, spoken: bool = False) -> Spelling:
    if spoken:
        return in_full
    return in_letters if ascii_only or needs_ascii() else in_signs


def at_a_terminal() -> bool:
    both = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return both and os.environ.get("TERM") not in ("dumb", "unknown")


def is_person_typing() -> bool:
    """Otherwise it is a script, which cannot answer a question that it did not expect."""
    return bool(sys.stdin and sys.stdin.isatty())


def needs_ascii() -> bool:
    """Say whether suits and line drawing would come out wrong on this console."""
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


def replace_what_cannot_be_printed() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def reader_has_gone(error: OSError) -> bool:
    """Say whether a write failed because its pipe or console closed. Windows calls that EINVAL."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _output_encoding() -> str:
    return str(getattr(sys.stdout, "encoding", None) or "ascii").lower()


def _language_of_locale() -> str:
    if os.environ.get("TERM") == "linux":  # the kernel's console has no Chinese glyphs
        return "en"
    names = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), None)
    if names is None and sys.platform == "win32":
        names = locale.getlocale()[0]
    return next(filter(None, map(language_named, (names or "").split(":"))), "en")
