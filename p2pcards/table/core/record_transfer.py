"""Hands the record of a finished game from one peer to another, part by part."""

import zlib
from collections.abc import Callable
from contextlib import suppress

from p2pcards.games.records import BadRecord, Record, parse_record
from p2pcards.table.core.context import Context
from p2pcards.table.core.options import MOST_RECORD_TEXT_BYTES
from p2pcards_protocol.limits import MAX_RECORD_PART_BYTES
from p2pcards_protocol.log import RecordPart, RequestRecord

_LATEST_KEPT = 2
_LOOK_UP_S = 0.1
"""A peer may have the data folder searched no more often than this."""
_MOST_PACKED_BYTES = MOST_RECORD_TEXT_BYTES // 4

FindRecord = Callable[[bytes], Record | None]
"""Returns the record that this machine keeps of the game with that id, if it has one."""


class RecordDownload:
    """Asks one peer for one record, and puts its parts together."""

    def __init__(self, ctx: Context, sender: bytes, game: bytes) -> None:
        self._ctx = ctx
        self.sender = sender
        self.game = game
        self.is_done = False
        self._packed = b""
        ctx.send(sender, RequestRecord(game))

    def hear(self, part: RecordPart) -> Record | None:
        """Return the record once it is whole. The caller must check that it is this game's."""
        if self.is_done or (part.game, part.offset) != (self.game, len(self._packed)):
            return None
        packed = self._packed = self._packed + part.data
        if part.more and part.data and len(packed) < _MOST_PACKED_BYTES:
            self._ctx.send(self.sender, RequestRecord(self.game, len(packed)))
            return None
        self.is_done, self._packed = True, b""
        with suppress(zlib.error, BadRecord):
            return parse_record(zlib.decompressobj().decompress(packed, MOST_RECORD_TEXT_BYTES))
        return None


class RecordSender:
    """Answers other peers' requests for records."""

    def __init__(self, ctx: Context, kept: FindRecord) -> None:
        self._ctx = ctx
        self._kept = kept
        self.latest: dict[bytes, Record] = {}
        """The last games finished here. A browser's seat or a full disk keeps no others."""
        self._put_off: dict[bytes, RequestRecord] = {}
        self._game: bytes | None = None
        self._packed = b""

    def answer(self, sender: bytes, request: RequestRecord) -> None:
        """Send the next part of the record, or if there is none, remember who wants it."""
        ctx, link = self._ctx, self._ctx.links[sender]
        if request.game != self._game:
            if ctx.now < link.looked_up_at + _LOOK_UP_S:
                if not self._put_off:
                    ctx.wake_in(_LOOK_UP_S, self._answer_those_put_off)
                self._put_off[sender] = request
                return
            link.looked_up_at = ctx.now
            if record := self.latest.get(request.game) or self._kept(request.game):
                self._pack(request.game, record)
        if request.game == self._game:
            self._send(sender, request.game, request.offset)
        else:
            link.wants_record_of = request.game

    def _answer_those_put_off(self) -> None:
        requests, self._put_off = self._put_off, {}
        for sender, request in requests.items():
            if sender in self._ctx.links:
                self.answer(sender, request)

    def note_result(self, game: bytes, record: Record) -> None:
        """Keep the record of a game just finished, and send it to those who asked too soon."""
        self.latest = dict([*self.latest.items(), (game, record)][-_LATEST_KEPT:])
        for key, link in self._ctx.links.items():
            if link.wants_record_of == game:
                link.wants_record_of = None
                self._pack(game, record)
                self._send(key, game, 0)

    def _pack(self, game: bytes, record: Record) -> None:
        if game != self._game:
            self._game, self._packed = game, zlib.compress(record.text().encode())

    def _send(self, to: bytes, game: bytes, offset: int) -> None:
        end = offset + MAX_RECORD_PART_BYTES
        more = end < len(self._packed)
        self._ctx.send(to, RecordPart(game, offset, self._packed[offset:end], more))
