"""Remembers where a table's other peers were, in case the one at `--connect` goes."""

import json
import time
from collections.abc import Collection
from contextlib import suppress

from p2pcards.base.files import write_whole
from p2pcards.base.keys import digest
from p2pcards.base.words import Problem
from p2pcards.net.addresses import parse_endpoint
from p2pcards.store.home import JOURNAL_KEPT_S, data_folder

FORMAT = 1
_MOST_ADDRESSES = 8


class KnownAddresses:
    """Keeps the addresses in a file. They are only a hint, so a file that fails is done without."""

    def __init__(self, connect: tuple[str, ...], name: str) -> None:
        self._connect = connect
        stem = digest("way back", json.dumps([name, *connect]).encode())[:8].hex()
        self._path = data_folder() / "ways-back" / f"{stem}.json"

    def addresses(self) -> tuple[str, ...]:
        """List the addresses that were given, and then those that are remembered."""
        with suppress(OSError, ValueError, TypeError, KeyError, AttributeError, Problem):
            for path in self._path.parent.glob("*.json"):
                if time.time() - path.stat().st_mtime > JOURNAL_KEPT_S:
                    path.unlink()
            stored = json.loads(self._path.read_bytes())
            if self._connect and stored["format"] == FORMAT:
                known = [str(parse_endpoint(text)) for text in stored["addresses"]]
                return tuple(dict.fromkeys([*self._connect, *known[:_MOST_ADDRESSES]]))
        return self._connect

    def remember(self, addresses: Collection[str]) -> None:
        if self._connect and addresses:  # a peer that has just come back has met nobody yet
            with suppress(OSError):
                self._path.parent.mkdir(exist_ok=True)
                text = json.dumps({"format": FORMAT, "addresses": list(addresses)})
                write_whole(self._path, text.encode(), sync=False)

    def forget(self) -> None:
        with suppress(OSError):
            self._path.unlink()
