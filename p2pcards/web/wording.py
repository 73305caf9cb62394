"""Turns the client's descriptions into JSON, whatever their fields, with every sentence said."""

import dataclasses
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from p2pcards.base.words import Text, Words
from p2pcards.games.game import Json


def worded(value: Any, say: Callable[[Text], str]) -> Any:
    """The table's own structs, such as the options behind a row, are left out."""
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, Words):
        return say(value)
    if isinstance(value, dict):
        return {key: worded(part, say) for key, part in value.items()}
    if hasattr(value, "_asdict"):
        return worded(value._asdict(), say)
    if isinstance(value, (list, tuple)):
        return [worded(part, say) for part in value]
    return None if isinstance(value, Struct) else worded(fields_of(value), say)


def fields_of(description: Any) -> Json:
    return {one.name: getattr(description, one.name) for one in dataclasses.fields(description)}
