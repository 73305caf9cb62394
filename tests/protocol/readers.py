"""What must hold of each reader, whatever bytes it gets. Property tests and the fuzzer use it."""

from contextlib import suppress
from typing import get_args

import msgpack
from msgspec import inspect
from zeroconf import ServiceInfo

from p2pcards_protocol import limits
from p2pcards_protocol.discovery import SERVICE, advert_text, read_advert
from p2pcards_protocol.frames import Frames, PeerErred, pack, unpack
from p2pcards_protocol.handshake import HANDSHAKE, HandshakeMessage
from p2pcards_protocol.messages import MESSAGES, Message

KINDS = [(MESSAGES, kind) for kind in get_args(Message)]
KINDS += [(HANDSHAKE, kind) for kind in get_args(HandshakeMessage)]
PADDING = {"filler": bytes(2000)}  # an unknown key, which must change nothing


def check_frames(data):
    """The frames are the same wherever the stream is cut."""

    def read(step):
        frames, bodies = Frames(200), []
        try:
            for start in range(0, len(data), step):
                frames.feed(data[start : start + step])
                for body in frames:
                    bodies.append(body)
        except PeerErred:
            bodies.append(None)
        return bodies

    assert read(3) == read(len(data) + 1)


def check_message(data, reader=MESSAGES):
    """It is refused, skipped, or read as something that can be passed on unchanged."""
    message = None
    with suppress(PeerErred):
        message = reader.read(data)
    if message is not None:
        assert pack(reader.read(pack(message))) == pack(message)
        assert reader.read(msgpack.packb(unpack(pack(message)) | PADDING)) == message


def check_handshake(data):
    check_message(data, HANDSHAKE)


def check_advert(data):
    """`data` is a TXT record, taken apart by zeroconf as on the wire."""
    text = ServiceInfo(SERVICE, f"a.{SERVICE}", properties=data).properties
    if advert := read_advert(text, ["127.0.0.1"], 1):
        assert 0 < len(advert.table) <= limits.MAX_TABLE_NAME_CHARS
        assert not any(ord(char) < 32 for char in advert.table)
        assert read_advert(advert_text(advert), ["127.0.0.1"], 1) == advert


def txt_record(entries):
    return ServiceInfo(SERVICE, f"a.{SERVICE}", properties=entries).text


def example(kind, rng):
    """A valid value of a message type, as plain data."""
    return _example(inspect.type_info(kind), rng)


def _example(info, rng):
    match info:
        case inspect.StructType():
            tag = {"type": info.tag} if info.tag else {}
            return tag | {field.encode_name: _example(field.type, rng) for field in info.fields}
        case inspect.UnionType():
            return _example(rng.choice(info.types), rng)
        case inspect.VarTupleType():
            count = max(info.min_length or 0, rng.randrange(3))
            return [_example(info.item_type, rng) for _ in range(count)]
        case inspect.TupleType():
            return [_example(item, rng) for item in info.item_types]
        case inspect.DictType():
            return {_example(info.key_type, rng): _example(info.value_type, rng)}
        case inspect.BytesType():
            return rng.randbytes(info.min_length or 3)
        case inspect.IntType() | inspect.FloatType():
            number = rng.choice([info.ge or 0, info.le or 1])
            return float(number) if isinstance(info, inspect.FloatType) else number
        case inspect.LiteralType():
            return rng.choice(info.values)
        case inspect.BoolType():
            return rng.random() < 0.5
        case inspect.NoneType():
            return None
    return "word"
