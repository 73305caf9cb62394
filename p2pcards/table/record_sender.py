"""Hands the record of a finished game to a peer that missed its end."""

import zlib
from collections.abc import Callable

from p2pcards.games.records import Record
from p2pcards.table.core.context import Context
from p2pcards_protocol.limits import MAX_RECORD_PART_BYTES
from p2pcards_protocol.log import RecordPart, RequestRecord

_LATEST_KEPT = 2
_LOOK_UP_S = 0.2
"""A peer may have the data folder searched no more often than this."""

FindRecord = Callable[[bytes], Record | None]
"""The record that this key kept of the game with that id, if it finished it."""


class RecordSender:
    def __init__(self, ctx: Context, kept: FindRecord) -> None:
        self._ctx = ctx
        self._kept = kept
        self.latest: dict[bytes, Record] = {}
        """The last games finished here. A browser's seat or a full disk keeps no others."""
        self._game: bytes | None = None
        self._packed = b""

    def answer(self, sender: bytes, request: RequestRecord) -> None:
        """Send the next part of the record, or if there is none, remember who wants it."""
        ctx, link = self._ctx, self._ctx.links[sender]
        if request.game != self._game and ctx.now - link.looked_up_at >= _LOOK_UP_S:
            link.looked_up_at = ctx.now
            if record := self.latest.get(request.game) or self._kept(request.game):
                self._pack(request.game, record)
        if request.game == self._game:
            self._send(sender, request.game, request.offset)
        else:
            link.wants_record_of = request.game

    def note_result(self, game: bytes, record: Record) -> None:
        """This peer has the record now, so those who asked too soon get it."""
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
