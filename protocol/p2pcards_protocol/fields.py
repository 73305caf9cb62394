"""The kinds of value that messages are made of."""

from typing import Annotated

from msgspec import Meta, Struct

from p2pcards_protocol import limits

Key = Annotated[bytes, Meta(min_length=32, max_length=32)]
Digest = Annotated[bytes, Meta(min_length=32, max_length=32)]
Signature = Annotated[bytes, Meta(min_length=64, max_length=64)]
Id = Annotated[bytes, Meta(min_length=16, max_length=16)]
Count = Annotated[int, Meta(ge=0, le=2**53)]
Seconds = Annotated[float, Meta(ge=-1e10, le=1e10)]
Word = Annotated[str, Meta(pattern=r"\A[a-z][a-z0-9_]{0,31}\Z")]
Setting = (
    bool
    | Annotated[int, Meta(ge=0, le=1000)]
    | Annotated[str, Meta(pattern=r"\A[A-Za-z0-9]{1,16}\Z")]
)
FEW_KEYS = Meta(max_length=limits.MAX_MAP_KEYS)
Rules = Annotated[dict[Word, Setting], FEW_KEYS]
_Plain = str | int | bool | None
AnyMove = Annotated[dict[str, _Plain | list[_Plain]], FEW_KEYS]


class Part(Struct, frozen=True, omit_defaults=True):
    """A map inside a message. Unknown keys are ignored."""


class Tagged(Part, tag_field="type", frozen=True):
    """A map whose `type` key says what it is. Each subclass gives its own `tag`, for good."""
