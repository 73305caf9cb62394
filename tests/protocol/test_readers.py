"""Whatever arrives is read, skipped or refused, in bounded memory."""

import random
import tracemalloc
from contextlib import suppress

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import inspect

from p2pcards_protocol import limits
from p2pcards_protocol.frames import Frames, PeerErred, frame, unpack
from p2pcards_protocol.messages import MESSAGES
from p2pcards_protocol.shuffle import Draft
from tests.protocol import readers

ODD_VALUES = [None, True, -1, 2**63, float("nan"), float("inf"), "", "\x1b[2J", b"", [], [[]], {}]
each_kind = pytest.mark.parametrize(
    ("reader", "kind"), readers.KINDS, ids=[kind.__name__ for _, kind in readers.KINDS]
)


def with_each_value_replaced(plain, odd):
    yield odd
    if isinstance(plain, dict | list):
        for place in plain if isinstance(plain, dict) else range(len(plain)):
            for changed in with_each_value_replaced(plain[place], odd):
                copy = plain.copy()
                copy[place] = changed
                yield copy


@each_kind
def test_a_message_survives_the_wire_and_unknown_keys_are_ignored(reader, kind):
    plain = readers.example(kind, random.Random(1))
    message = reader.read(msgpack.packb(plain))
    assert type(message) is kind
    assert reader.read(frame(message)[4:]) == message
    assert reader.read(msgpack.packb(plain | {"from_a_later_version": [1, {}]})) == message


@each_kind
def test_no_damage_to_a_message_does_more_than_get_it_refused(reader, kind):
    rng = random.Random(2)
    plain = readers.example(kind, rng)
    for odd in ODD_VALUES:
        for changed in with_each_value_replaced(plain, odd):
            readers.check_message(msgpack.packb(changed), reader)
    body = msgpack.packb(plain)
    for _ in range(100):
        at = rng.randrange(len(body))
        readers.check_message(body[:at] + rng.randbytes(1) + body[at + 1 :], reader)
        with pytest.raises(PeerErred):
            reader.read(body[:at])


@given(st.binary())
def test_any_bytes(data):
    readers.check_message(data)
    readers.check_handshake(data)
    readers.check_advert(data)


@given(st.lists(st.binary(max_size=220)), st.binary(max_size=8))
def test_any_stream_of_frames(bodies, tail):
    readers.check_frames(b"".join(len(body).to_bytes(4) + body for body in bodies) + tail)


@given(
    st.text(max_size=60).map(str.encode) | st.binary(max_size=200),
    st.just(b"ab" * 32) | st.binary(max_size=70),
)
def test_any_advert(table, key):
    readers.check_advert(readers.txt_record({b"table": table, b"KEY": key, b"bare": None}))


def test_an_unknown_type_is_skipped():
    assert MESSAGES.read(msgpack.packb({"type": "from_a_later_version"})) is None


@pytest.mark.parametrize("time", [float("nan"), float("inf"), -float("inf")])
def test_a_time_must_be_a_number(time):
    with pytest.raises(PeerErred):
        MESSAGES.read(msgpack.packb({"type": "ping", "sent": time}))


def test_too_long_a_frame_is_refused_by_its_length_alone_and_never_sent():
    frames = Frames()
    frames.feed((limits.MAX_FRAME_BYTES + 1).to_bytes(4))
    with pytest.raises(PeerErred, match="over the limit"):
        list(frames)
    with pytest.raises(ValueError, match="too long"):
        frame(Draft("x" * limits.MAX_FRAME_BYTES))


def test_values_at_the_limits_are_read():
    assert unpack(b"\x91" * limits.MAX_NESTING + b"\x01")
    assert len(unpack(msgpack.packb([0] * limits.MAX_ARRAY_ITEMS))) == limits.MAX_ARRAY_ITEMS


def depth(info):
    """How deep a value of that type can nest. Every part of it must be bounded."""
    match info:
        case inspect.StructType():
            return 1 + max((depth(field.type) for field in info.fields), default=0)
        case inspect.UnionType():
            return max(map(depth, info.types))
        case inspect.TupleType():
            return 1 + max(map(depth, info.item_types))
        case inspect.CollectionType():
            return 1 + depth(info.item_type)
        case inspect.DictType():
            assert info.max_length <= limits.MAX_MAP_KEYS
            return 1 + depth(info.value_type)
    assert not isinstance(info, inspect.AnyType)
    return 0


@each_kind
def test_no_message_s_own_type_nests_past_the_limit(reader, kind):
    assert depth(inspect.type_info(kind)) <= limits.MAX_NESTING


@pytest.mark.parametrize("padding", [{}, readers.PADDING])
@pytest.mark.parametrize(
    "move",
    [{"do": [["tap"]]}, {"do": msgpack.ExtType(5, b"")}, dict.fromkeys(map(str, range(65)))],
)
def test_a_move_is_a_small_flat_map(move, padding):
    play = {"type": "play", "game": bytes(16), "seat": 0, "seq": 0, "drawn": 0, "pressed": 0}
    assert MESSAGES.read(msgpack.packb(play | padding | {"move": {"do": "tap"}}))
    with pytest.raises(PeerErred):
        MESSAGES.read(msgpack.packb(play | padding | {"move": move}))


BOMBS = {
    "just too deep": b"\x91" * (limits.MAX_NESTING + 1) + b"\x01",
    "maps just too deep": b"\x81\xa1x" * limits.MAX_NESTING + b"\x80",
    "very deep": b"\x91" * 100_000 + b"\x01",
    "arrays that claim items": b"\xdc\x10\x00" * 1300,
    "short arrays that claim items": b"\xdc\x04\x00" * 341 + b"\x01",
    "short and deep": b"\x81\xa1x" + b"\x91" * 1020 + b"\x01",
    "a huge array": b"\xdd\xff\xff\xff\xff",
    "a huge string": b"\xdb\xff\xff\xff\xff",
    "many empty maps": msgpack.packb([[{}] * 4000] * 250),
    "many keys": msgpack.packb({str(key): 0 for key in range(limits.MAX_MAP_KEYS + 1)}),
    "an extension": b"\xc7\x00\x05",
    "a timestamp": b"\xd6\xff\0\0\0\0",
    "a key that is a list": b"\x81\x90\x00",
    "bad UTF-8": b"\xa1\xff",
}


@pytest.mark.parametrize("name", BOMBS)
def test_input_past_a_limit_is_refused_in_bounded_memory(name):
    tracemalloc.start()
    try:
        for read in (unpack, MESSAGES.read):
            with pytest.raises(PeerErred):
                read(BOMBS[name])
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()


def test_a_refused_message_leaves_no_memory_behind():
    bodies = [*BOMBS.values(), b"\x91\x92" + msgpack.packb("x" * 900_000) + b"\xa1\xff"]
    tracemalloc.start()
    try:
        for body in bodies:
            with suppress(PeerErred):
                MESSAGES.read(body)
        assert tracemalloc.get_traced_memory()[0] < 300_000
    finally:
        tracemalloc.stop()
