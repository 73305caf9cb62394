"""The port and the secrets that browsers were given, so that they find their way back."""

import json
import secrets
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Annotated

from msgspec import Meta, ValidationError, convert

from p2pcards.base.files import read_at_most, write_whole
from p2pcards.base.keys import digest
from p2pcards.base.words import Words
from p2pcards.store.home import JOURNAL_KEPT_S, BadHome, Profile, writing_in
from p2pcards_protocol.text import plain_code, table_id

FORMAT = 1
PIN_DIGITS = 6
_TOKEN_BYTES = 12
_MOST_BYTES = 4096

_UNREADABLE = Words("Cannot read {path}: {why}. Invite phones again, and have them scan the code.")
_DAMAGED = Words("{path} is damaged. Invite phones again, and have them scan the code.")
_NEWER = Words(
    "{path} is from a newer p2pcards. Upgrade, or invite phones again and have them scan the code."
)


@dataclass(frozen=True, slots=True)
class WebAccess:
    token: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{16}\Z")]
    pin: Annotated[str, Meta(pattern=rf"\A[0-9]{{{PIN_DIGITS}}}\Z")]
    port: Annotated[int, Meta(gt=0, lt=65536)] | None = None
    is_open: bool = False
    """Browsers were left waiting, so the next run serves them unasked."""


def new_access() -> WebAccess:
    pin = f"{secrets.randbelow(10**PIN_DIGITS):0{PIN_DIGITS}}"
    return WebAccess(secrets.token_urlsafe(_TOKEN_BYTES), pin)


class WebAccessFile:
    """One for each key. Each method raises BadHome if the file cannot be used."""

    def __init__(self, profile: Profile, table: str, code: str | None) -> None:
        self._home = profile.home
        self._path = profile.folder / "web.json"
        parts = profile.identity.key, table_id(table).encode(), plain_code(code or "")
        self._table = digest("web access", *parts)[:8].hex()

    def read(self) -> WebAccess | None:
        """Read it, if it was written in the last day for this table with this code."""
        path = self._path
        try:
            if time.time() - path.stat().st_mtime >= JOURNAL_KEPT_S:
                return None
            data = read_at_most(path, _MOST_BYTES)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise BadHome(_UNREADABLE.filled(path=path, why=error.strerror or error)) from None
        with suppress(ValueError, TypeError, KeyError, RecursionError, ValidationError):
            stored = json.loads(data)
            version = convert(stored["format"], int)
            if version > FORMAT:
                raise BadHome(_NEWER.filled(path=path))
            if version == FORMAT:
                return convert(stored, WebAccess) if stored["table"] == self._table else None
        raise BadHome(_DAMAGED.filled(path=path))

    def write(self, access: WebAccess) -> None:
        stored = {"format": FORMAT, "table": self._table, **asdict(access)}
        with writing_in(self._home):
            write_whole(self._path, json.dumps(stored).encode() + b"\n", private=True, sync=False)

    def delete(self) -> None:
        with writing_in(self._home):
            self._path.unlink(missing_ok=True)
