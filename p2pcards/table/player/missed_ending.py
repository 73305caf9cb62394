"""Gets a game's record from peers that have finished it, for one that has lost its host."""

import zlib
from contextlib import suppress

from p2pcards.games.records import BadRecord, Record, parse_record
from p2pcards.table.core.context import Context, LinkedPeer
from p2pcards.table.core.options import MOST_RECORD_TEXT_BYTES
from p2pcards.table.deal.terms import SignedGame
from p2pcards_protocol.log import RecordPart, RequestRecord

_MOST_PACKED_BYTES = MOST_RECORD_TEXT_BYTES // 4


class MissedEnding:
    def __init__(self, ctx: Context, signed: SignedGame) -> None:
        self._ctx = ctx
        self._signed = signed
        self._asked: dict[bytes, LinkedPeer] = {}
        self._parts: dict[bytes, bytes] = {}
        self.heard_at = float("-inf")
        """When a machine of the game last sent a part of its record."""

    def ask_for_records(self) -> None:
        """Ask each peer that is not in this game, once on each link."""
        for key, link in self._ctx.links.items():
            is_outside = link.presence is not None and link.presence.game != self._signed.id
            if not is_outside:
                self._asked.pop(key, None)
            elif self._asked.get(key) is not link and self._may_be_believed(key):
                self._asked[key], self._parts[key] = link, b""
                self._ctx.send(key, RequestRecord(self._signed.id))

    def hear_record(self, sender: bytes, part: RecordPart) -> Record | None:
        """Return the record once it is whole. The caller must check that it is this game's."""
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

    def _may_be_believed(self, key: bytes) -> bool:
        """Believe only the players of a known deal, which has no seeds to show that it is over."""
        return key in self._signed.machines or not self._signed.saved
