"""Gets the end of a game from peers that have finished it, for one that has lost its host.

A peer that finished it lately answers with its log. Any that finished it also hands over
its record, however long ago the game was.
"""

import zlib
from contextlib import suppress

from p2pcards.games.records import BadRecord, Record, parse_record
from p2pcards.table.core.context import Context, LinkedPeer
from p2pcards.table.core.options import MOST_RECORD_TEXT_BYTES
from p2pcards.table.deal.terms import BadProof
from p2pcards.table.raft.log import GameLog
from p2pcards_protocol.limits import MAX_MOVES
from p2pcards_protocol.log import (
    AnyEntry,
    Ended,
    History,
    RecordPart,
    RequestHistory,
    RequestRecord,
)

_MOST_ENTRIES = 4 * MAX_MOVES
_MOST_PACKED_BYTES = MOST_RECORD_TEXT_BYTES // 4


class MissedEnding:
    def __init__(self, ctx: Context, log: GameLog) -> None:
        self._ctx = ctx
        self._signed = log.signed
        self._log = log
        self._histories: dict[bytes, list[AnyEntry]] = {}
        self._asked: dict[bytes, LinkedPeer] = {}
        self._parts: dict[bytes, bytes] = {}
        self.heard_at = float("-inf")
        """When a machine of the game last sent a part of its end."""

    def ask_for_history(self, key: bytes) -> None:
        self._histories[key] = []
        self._ctx.send(key, RequestHistory(self._signed.id, 0))

    def ask_for_records(self) -> None:
        """Ask each peer that is not in this game, once on each link."""
        for key, link in self._ctx.links.items():
            is_outside = link.presence is not None and link.presence.game != self._signed.id
            if not is_outside:
                self._asked.pop(key, None)
            elif self._asked.get(key) is not link and self._may_be_believed(key):
                self._asked[key], self._parts[key] = link, b""
                self._ctx.send(key, RequestRecord(self._signed.id))

    def hear_history(self, sender: bytes, history: History) -> list[AnyEntry] | None:
        """The rest of the log, once whole. Nobody but a host has the seeds before the end."""
        entries = self._histories.get(sender)
        if entries is None or history.after != len(entries):
            return None
        entries += history.entries
        self.heard_at = self._ctx.now
        ended = next((entry for entry in history.entries if isinstance(entry, Ended)), None)
        if ended:
            del self._histories[sender]
            with suppress(BadProof):
                self._signed.check_seeds(ended.seeds)
                return self._beyond_commit(entries)
        elif history.entries and len(entries) < _MOST_ENTRIES:
            self._ctx.send(sender, RequestHistory(self._signed.id, len(entries)))
        return None

    def hear_record(self, sender: bytes, part: RecordPart) -> Record | None:
        """The record, once whole. It is for the caller to check that it is this game's."""
        packed = self._parts.pop(sender, None)
        if packed is None or part.offset != len(packed):
            return None
        packed += part.data
        if sender in self._signed.machines:
            self.heard_at = self._ctx.now
        if not part.more:
            with suppress(zlib.error, BadRecord):
                return parse_record(zlib.decompressobj().decompress(packed, MOST_RECORD_TEXT_BYTES))
        elif part.data and len(packed) < _MOST_PACKED_BYTES:
            self._parts[sender] = packed
            self._ctx.send(sender, RequestRecord(self._signed.id, len(packed)))
        return None

    def _beyond_commit(self, whole: list[AnyEntry]) -> list[AnyEntry] | None:
        """None if it starts otherwise than this log, as that of a host that lost moves may."""
        commit = self._log.commit
        return whole[commit:] if whole[:commit] == self._log.entries[:commit] else None

    def _may_be_believed(self, key: bytes) -> bool:
        """A known deal has no seeds to show that its game is over, so only players are asked."""
        return key in self._signed.machines or not self._signed.saved
