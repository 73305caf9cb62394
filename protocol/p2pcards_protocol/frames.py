"""Messages to bytes and back: four bytes of length, then one msgpack map."""

from collections.abc import Iterator
from typing import Any, Generic, NoReturn, TypeVar, get_args

import msgpack
import msgspec

from p2pcards_protocol import limits
from p2pcards_protocol.fields import Tagged

M = TypeVar("M", bound=Tagged)
_LENGTH_BYTES = 4
_CONTAINERS = list, dict


class PeerErred(Exception):
    """The other side sent something that the protocol does not allow."""


pack = msgspec.msgpack.Encoder().encode


def unpack(data: bytes) -> Any:
    """Plain values from msgpack, in memory and time bounded by the limits."""
    counter = _ValueCounter()
    try:
        _check_whole(data)
        value = msgpack.unpackb(
            data,
            list_hook=counter.count,
            object_hook=counter.count,
            max_array_len=min(len(data), limits.MAX_ARRAY_ITEMS),
            max_map_len=limits.MAX_MAP_KEYS,
            max_ext_len=0,
            ext_hook=_refuse_extension,
        )
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise PeerErred(f"not msgpack within the limits ({_brief(error)})") from None
    if counter.containers > limits.MAX_NESTING:  # fewer cannot be nested too deep
        _check_nesting(value)
    return value


class _ValueCounter:
    def __init__(self) -> None:
        self.containers = self._items = 0

    def count(self, container: Any) -> Any:
        self.containers += 1
        self._items += len(container)
        if self.containers + self._items > limits.MAX_VALUES:
            raise PeerErred(f"a message holds more than {limits.MAX_VALUES} values")
        return container


def _check_whole(data: bytes) -> None:
    """msgpack makes room for the items that an array claims, before it sees whether they come."""
    unpacker = msgpack.Unpacker(max_buffer_size=len(data))
    unpacker.feed(data)
    unpacker.skip()


def _refuse_extension(code: int, data: bytes) -> NoReturn:
    raise ValueError("an extension type")


def _brief(error: Exception) -> str:
    """Cut an error short, since it may quote what the peer sent."""
    return ascii(str(error) or type(error).__name__)[1:-1][:120]


def _check_nesting(value: object) -> None:
    level = [value]
    for _ in range(limits.MAX_NESTING + 1):
        containers = [each for each in level if isinstance(each, _CONTAINERS)]
        if not containers:
            return
        level = []
        for each in containers:
            level += each.values() if isinstance(each, dict) else each
    raise PeerErred(f"a message is nested more than {limits.MAX_NESTING} deep")


def frame(message: Tagged) -> bytes:
    body = pack(message)
    if len(body) > limits.MAX_FRAME_BYTES:
        raise ValueError(f"{type(message).__name__} is too long to send: {len(body)} bytes")
    return len(body).to_bytes(_LENGTH_BYTES) + body


class Frames:
    """Cuts a stream of bytes into frame bodies."""

    def __init__(self, most_bytes: int = limits.MAX_FRAME_BYTES) -> None:
        self.most_bytes = most_bytes
        self._buffer = bytearray()

    def feed(self, data: bytes | bytearray) -> None:
        self._buffer += data

    def __iter__(self) -> Iterator[bytes]:
        """Give the bodies that are whole by now. Too long a frame is refused by its length."""
        while len(self._buffer) >= _LENGTH_BYTES:
            length = int.from_bytes(self._buffer[:_LENGTH_BYTES])
            if length > self.most_bytes:
                raise PeerErred(f"a frame of {length} bytes is over the limit, {self.most_bytes}")
            end = _LENGTH_BYTES + length
            if len(self._buffer) < end:
                return
            body = bytes(self._buffer[_LENGTH_BYTES:end])
            del self._buffer[:end]
            yield body


class MessageReader(Generic[M]):
    """Turns frame bodies into the messages of one union."""

    def __init__(self, union: Any) -> None:
        self._types: dict[str, type[M]] = {
            kind.__struct_config__.tag: kind for kind in get_args(union)
        }

    def read(self, body: bytes) -> M | None:
        """Read a message. Return None for a type that is not known."""
        plain = unpack(body)
        if not isinstance(plain, dict) or not isinstance(plain.get("type"), str):
            raise PeerErred("a message must be a map with a type")
        kind = self._types.get(plain["type"])
        if kind is None:
            return None
        try:
            return msgspec.convert(plain, kind, builtin_types=(bytes,))
        except msgspec.ValidationError as error:
            raise PeerErred(f"a malformed {plain['type']} ({_brief(error)})") from None
