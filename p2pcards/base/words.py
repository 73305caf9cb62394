"""Sentences for players, kept apart from their values so that a screen can translate them."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

_BLANK = re.compile(r"\{(\w+)\}")

Translations = Mapping[str, str]
"""What to say for each template. One that is not there is said as it is."""
_ENGLISH: Translations = {}


@lru_cache(maxsize=4096)
def _parse(template: str) -> tuple[str, tuple[tuple[str, str], ...]]:
    """Split a template into its first text, and each blank's name with the text after it."""
    first, *rest = _BLANK.split(template)
    return first, tuple(zip(rest[::2], rest[1::2], strict=True))


class Words:
    """An English template with `{blanks}`, and what goes in them.

    Give the template as a literal: that is how it finds its way into the translations.
    """

    __slots__ = ("_rendered", "template", "values")

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values
        self._rendered: tuple[Translations, str] | None = None

    def render(self, translations: Translations = _ENGLISH) -> str:
        """Give the text. It is kept, since most of a scene's words were in the scene before."""
        if self._rendered is None or self._rendered[0] is not translations:
            self._rendered = translations, self._put_together(translations)
        return self._rendered[1]

    def _put_together(self, translations: Translations) -> str:
        # Not str.format: a template may come from another peer.
        text, blanks = _parse(translations.get(self.template, self.template))
        for name, following in blanks:
            value = self.values.get(name, f"{{{name}}}")
            text += value.render(translations) if isinstance(value, Words) else str(value)
            text += following
        return text

    def filled(self, **values: object) -> "Words":
        """Make the same sentence, with these in its blanks."""
        return Words(self.template, **values)

    def __str__(self) -> str:
        return self.render()

    def __repr__(self) -> str:
        return f"Words({self.render()!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Words) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


Text = Words | str
"""A plain string, such as a name, is the same in every language."""


class Joined(Words):
    """Any number of parts with a separator between them, all translated only when it is said."""

    __slots__ = ("parts", "separator")

    def __init__(self, separator: Text, parts: Iterable[Text]) -> None:
        super().__init__("")
        self.separator = separator
        self.parts = tuple(parts)

    def _put_together(self, translations: Translations) -> str:
        separator, *parts = (
            text if isinstance(text, str) else text.render(translations)
            for text in (self.separator, *self.parts)
        )
        return separator.join(parts)


def advised(cause: Words, step: Words) -> Words:
    """Say what is wrong, and then what to do about it."""
    return Words("{first} {rest}", first=cause, rest=step)


def cause_and_step(words: Words) -> tuple[Words, Words | None]:
    """Split what `advised` made into its parts. Any other sentence is all cause."""
    match words.values:
        case {"first": Words() as cause, "rest": Words() as step}:
            return cause, step
    return words, None


class Problem(Exception):
    """Something that the user can put right. `words` name the cause and the next step."""

    def __init__(self, words: Words) -> None:
        super().__init__(words)
        self.words = words


def quoted(value: object, most_chars: int = 40) -> str:
    """Quote a value from outside, short and without control codes, to go in a sentence."""
    if isinstance(value, list | tuple | dict):
        return "{...}" if isinstance(value, dict) else "[...]"
    if value is None or isinstance(value, bool):
        return json.dumps(value)
    text = repr(value[: most_chars + 1] if isinstance(value, str) else value)
    return text if len(text) <= most_chars else text[:most_chars] + "..."
