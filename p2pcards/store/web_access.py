"""The port and the secrets that browsers were given, so that they find their way back."""

import json
import re
import secrets
import time
from contextlib import suppress
from dataclasses import asdict, dataclass

from p2pcards.base.files import read_at_most, write_whole
from p2pcards.base.keys import digest
from p2pcards.store.home import JOURNAL_KEPT_S, Profile
from p2pcards_protocol.text import plain_code, table_id

FORMAT = 1
PIN_DIGITS = 6
_TOKEN_BYTES = 12
_MOST_BYTES = 4096


@dataclass(frozen=True, slots=True)
class WebAccess:
    token: str
    pin: str
    port: int | None = None
    is_open: bool = False
    """Browsers were left waiting, so the next run serves them unasked."""


def new_access() -> WebAccess:
    pin = f"{secrets.randbelow(10**PIN_DIGITS):0{PIN_DIGITS}}"
    return WebAccess(secrets.token_urlsafe(_TOKEN_BYTES), pin)


class WebAccessFile:
    """One for each key. A guest can scan again, so a file that fails is done without."""

    def __init__(self, profile: Profile, table: str, code: str | None) -> None:
        self._path = profile.folder / "web.json"
        parts = profile.identity.key, table_id(table).encode(), plain_code(code or "")
        self._table = digest("web access", *parts)[:8].hex()

    def read(self) -> WebAccess | None:
        """None unless it was written in the last day, for this table with this code."""
        with suppress(OSError, ValueError, TypeError, KeyError, RecursionError):
            stored = json.loads(read_at_most(self._path, _MOST_BYTES))
            token, pin, port = stored["token"], stored["pin"], stored["port"]
            if (
                (stored["format"], stored["table"]) == (FORMAT, self._table)
                and time.time() - self._path.stat().st_mtime < JOURNAL_KEPT_S
                and re.fullmatch(r"[A-Za-z0-9_-]{16}", token)
                and re.fullmatch(f"[0-9]{{{PIN_DIGITS}}}", pin)
                and type(port) is int
                and 0 < port < 65536
            ):
                return WebAccess(token, pin, port, stored["is_open"] is True)
        return None

    def write(self, access: WebAccess) -> None:
        stored = {"format": FORMAT, "table": self._table, **asdict(access)}
        with suppress(OSError):
            write_whole(self._path, json.dumps(stored).encode() + b"\n", private=True, sync=False)

    def delete(self) -> None:
        with suppress(OSError):
            self._path.unlink()
