"""A game that this peer gave up on, and that the others may have finished without it."""

from p2pcards.games.records import Record
from p2pcards.table.core.context import Context
from p2pcards.table.core.events import GameEnded
from p2pcards.table.match import Match
from p2pcards.table.player.missed_ending import MissedEnding
from p2pcards_protocol.log import RecordPart


class GivenUpGame:
    def __init__(self, ctx: Context, match: Match) -> None:
        self.match = match
        self._ending = MissedEnding(ctx, match.signed)
        self._record: Record | None = None

    def hear(self, sender: bytes, part: RecordPart) -> None:
        record = part.game == self.match.id and self._ending.hear_record(sender, part)
        if record and self.match.reader.is_ended_by(record):
            self._record = record

    def result(self) -> GameEnded | None:
        """Tell the whole game again if its record has come, and otherwise ask any new link."""
        if self._record:
            return self.match.reader.retell(self._record)
        self._ending.ask_for_records()
        return None
