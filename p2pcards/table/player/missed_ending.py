"""Gets a game's record from peers that have finished it, for one that has lost its host."""

from p2pcards.games.records import Record
from p2pcards.table.core.context import Context, LinkedPeer
from p2pcards.table.core.record_transfer import RecordDownload
from p2pcards.table.deal.terms import SignedGame
from p2pcards_protocol.log import RecordPart


class MissedEnding:
    def __init__(self, ctx: Context, signed: SignedGame) -> None:
        self._ctx = ctx
        self._signed = signed
        self._asked: dict[bytes, LinkedPeer] = {}
        self._downloads: dict[bytes, RecordDownload] = {}
        self.heard_at = float("-inf")
        """When a machine of the game last sent a part of its record."""

    def ask_for_records(self) -> None:
        """Ask each peer that is not in this game, once on each link."""
        for key, link in self._ctx.links.items():
            is_outside = link.presence is not None and link.presence.game != self._signed.id
            if not is_outside:
                self._asked.pop(key, None)
            elif self._asked.get(key) is not link and self._may_be_believed(key):
                self._asked[key] = link
                self._downloads[key] = RecordDownload(self._ctx, key, self._signed.id)

    def hear_record(self, sender: bytes, part: RecordPart) -> Record | None:
        """Return the record once it is whole. The caller must check that it is this game's."""
        download = self._downloads.get(sender)
        if download is None or download.is_done:
            return None
        if sender in self._signed.machines:
            self.heard_at = self._ctx.now
        return download.hear(part)

    def _may_be_believed(self, key: bytes) -> bool:
        """Believe only the players of a known deal, which has no seeds to show that it is over."""
        return key in self._signed.machines or not self._signed.saved
