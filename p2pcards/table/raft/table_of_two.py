"""At a table of two the host alone votes, so only its guest can tell if its journal lost a move.

A journal cannot show what was synced: a torn frame may never have been, and a drive may lose
whole frames that were. So a hostless guest says what it knows to be committed, and the host plays
on only if its own log has that.
"""

from enum import Enum, auto

from p2pcards.base.keys import digest
from p2pcards.table.core.context import Context
from p2pcards.table.raft.election import MOST_TERM_JUMP
from p2pcards.table.raft.log import GameLog
from p2pcards_protocol.frames import pack
from p2pcards_protocol.lobby import Committed, Presence

GUEST_S = 5.0
"""How long a host whose journal looks whole waits for its guest's word."""
RECORD_S = 1.5
"""How long a guest that is in no game has to hand over this one's record, if it has ended."""


class Confirmation(Enum):
    AWAITED = auto()
    GIVEN = auto()
    REFUSED = auto()


def other_machine(log: GameLog) -> bytes | None:
    """Name the other machine, if just two keep a journal of the game and this is one of them."""
    others = [key for key in log.signed.electors if key != log.me.key]
    return others[0] if log.is_stored and len(others) == 1 else None


def committed_in(log: GameLog) -> Committed | None:
    """Sum up what is committed here, for a hostless peer to tell the other of two."""
    if other_machine(log) is None:
        return None
    return Committed(log.commit, _digest_at(log, log.commit), log.term)


def has_lost_entries(log: GameLog, presence: Presence) -> bool:
    """Say whether the other of two has committed what this log does not hold."""
    theirs = presence.committed
    if not theirs or (presence.me.key, presence.game) != (other_machine(log), log.signed.id):
        return False
    return theirs.index > log.last or theirs.digest != _digest_at(log, theirs.index)


class ResumeCheck:
    """Holds back the only voter of two, as it returns from its journal, for its guest's word."""

    def __init__(self, ctx: Context, log: GameLog, guest: bytes, *, is_cut: bool) -> None:
        self._ctx = ctx
        self._log = log
        self.guest = guest
        self._is_cut = is_cut
        self._since = self._unseen_at = ctx.now

    def confirmation(self) -> Confirmation:
        """Weigh the guest's word. If it confirms, move on to the guest's term if that is later."""
        now, log, presence = self._ctx.now, self._log, self._ctx.presence_of(self.guest)
        if presence is None:
            self._unseen_at = now
            is_due = not self._is_cut and now - self._since >= GUEST_S
        elif presence.game != log.signed.id:
            is_due = now - self._unseen_at >= RECORD_S  # it holds nothing of this game
        elif has_lost_entries(log, presence):
            return Confirmation.REFUSED
        else:
            is_due = presence.host is None
            if is_due and presence.committed and presence.committed.term > log.term:
                log.promise(min(presence.committed.term, log.term + MOST_TERM_JUMP), None)
        return Confirmation.GIVEN if is_due else Confirmation.AWAITED


def _digest_at(log: GameLog, index: int) -> bytes:
    return digest("entry", pack(log.entries[index - 1]) if index else b"")
