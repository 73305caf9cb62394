"""Keeps the other peers told of where this one is, and its host of whom it can reach."""

from p2pcards.table.core.context import Context
from p2pcards_protocol.limits import MAX_PEERS
from p2pcards_protocol.lobby import Presence, Reach

REACH_S = 0.5
"""Links come and go in bursts, so the host is told once they have been still for this long."""


class PresenceAnnouncer:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._reach_told: tuple[bytes, Reach] | None = None

    def announce(self, presence: Presence) -> None:
        """Tell every linked peer, if this differs from what they were last told."""
        if presence != self._ctx.own_presence:
            self._ctx.own_presence = presence
            self._ctx.wake_in(REACH_S, self._tell_reach)
            for key in self._ctx.links:
                self._ctx.send(key, presence)

    def link_changed(self, key: bytes) -> None:
        """A link has come or gone. A new one is told all that an old one was."""
        self._ctx.wake_in(REACH_S, self._tell_reach)
        if self._ctx.own_presence:
            self._ctx.send(key, self._ctx.own_presence)
        if self._reach_told and self._reach_told[0] == key:
            self._reach_told = None

    def _tell_reach(self) -> None:
        host = self._ctx.own_presence and self._ctx.own_presence.host
        if host and host in self._ctx.links:
            told = host, Reach(tuple(sorted(self._ctx.links))[:MAX_PEERS])
            if told != self._reach_told:
                self._reach_told = told
                self._ctx.send(*told)
