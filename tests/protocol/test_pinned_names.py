"""Tags and keys on the wire and in journals never change, whatever the code calls them."""

import json
from pathlib import Path

import msgspec

from p2pcards.table.core.effects import JournalPage
from p2pcards_protocol.handshake import HandshakeMessage
from p2pcards_protocol.messages import Message
from p2pcards_protocol.shuffle import Terms

RELEASED = json.loads(Path(__file__).with_name("released_names.json").read_text(encoding="utf-8"))


def keys_within(kind, path):
    """Each key, as the path of tags and keys that leads to it."""
    if isinstance(kind, msgspec.inspect.StructType):
        path = f"{path}<{kind.tag}>" if kind.tag else path
        yield path
        for field in kind.fields:
            yield from keys_within(field.type, f"{path}.{field.encode_name}")
    elif inner := getattr(kind, "types", None) or [
        *filter(None, [getattr(kind, "item_type", None)])
    ]:
        for each in inner:
            yield from keys_within(each, path)
    else:
        yield path


def all_names():
    roots = {
        "handshake": HandshakeMessage,
        "message": Message,
        "terms": Terms,
        "journal": JournalPage,
    }
    return {
        path
        for name, root in roots.items()
        for path in keys_within(msgspec.inspect.type_info(root), name)
    }


def test_every_released_tag_and_key_is_still_there():
    assert set(RELEASED) - all_names() == set()


def test_no_tag_is_left_to_follow_the_name_of_its_class():
    assert [name for name in all_names() if name != name.lower()] == []
