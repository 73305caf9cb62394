"""How this peer stands at the table, and how the other peers are kept told of it."""

from collections.abc import Callable

from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.table.core import commands
from p2pcards.table.core.context import DISK_STALL_S, Context
from p2pcards.table.core.effects import CheckDisk
from p2pcards.table.core.events import Notice
from p2pcards.table.core.options import what_is_played
from p2pcards_protocol.limits import MAX_PEERS
from p2pcards_protocol.lobby import Lobby, Member, Options, Presence, Reach, Role

DISK_AGAIN_S = 2.0
REACH_S = 0.5
"""Links come and go in bursts, so the host is told once they have been still for this long."""


class OwnMember:
    """This peer's name, whether it plays and is ready, and whether its disk works."""

    def __init__(self, ctx: Context, name: str, role: Role, via: bytes | None) -> None:
        self._ctx = ctx
        self.member = Member(name, ctx.me, role, ready=role == "bot", via=via)
        self._may_host = role != "watcher"
        self._after_check: Callable[[], None] | None = None

    @property
    def may_host(self) -> bool:
        """Whether it may host: not if it came only to watch, and never as a browser's seat."""
        return self._may_host and not self.member.via

    def submit(self, command: commands.MemberCommand, shown: Options | None) -> None:
        """Carry out a command. `shown` are the options that the player is looking at."""
        match command:
            case commands.SetReady(ready):
                self.set_ready(ready, shown)
            case commands.SetWatching(watching) if self.member.role != "bot":
                role: Role = "watcher" if watching else "person"
                self.member = replace(
                    self.member, role=role, sits_out=watching, ready=False, ready_for=None
                )
                self._may_host |= not watching
            case commands.SetAway(away):
                self.member = replace(self.member, away=away)
            case commands.SetLearning(learning):
                self.member = replace(self.member, learning=learning)
            case commands.Rename(name):
                self.member = replace(self.member, name=name)
            case commands.AllowHosting():
                self._may_host = True

    def set_ready(self, ready: bool, shown: Options | None) -> None:
        """Say ready, or take it back. A person is ready only for what they were shown."""
        is_bound = ready and self.member.role == "person"
        ready_for = what_is_played(shown) if is_bound and shown else None
        self.member = replace(self.member, ready=ready, ready_for=ready_for)

    def see(self, lobby: Lobby) -> None:
        """Take the name that the host gave, and take "ready" back if what is played has changed."""
        shown, asked = lobby.options, self.member.name
        for listed in lobby.members:
            if (listed.key, listed.asked_name) == (self._ctx.me, asked):
                self.member = replace(self.member, name=listed.name)
                words = Words("Somebody here is called {asked} already, so you are {name}.")
                self._ctx.emit(Notice(words.filled(asked=asked, name=listed.name)))
        if self.member.ready:
            self.set_ready(self.member.ready_for in (None, what_is_played(shown)), shown)

    def check_disk(self, then: Callable[[], None]) -> None:
        """Call `then` once it is known whether a journal could be started."""
        if self.member.via:
            then()
        else:
            self._after_check = then
            self._ask_disk()

    def disk_checked(self, works: bool) -> None:
        self._ctx.dismiss(self)
        self.member = replace(self.member, disk_full=not works)
        if not works:
            self._ctx.wake_in(DISK_AGAIN_S, self._ask_disk)
        then, self._after_check = self._after_check, None
        if then:
            then()

    def _ask_disk(self) -> None:
        self._ctx.emit(CheckDisk())
        self._ctx.wake_in(DISK_STALL_S, self._stop_waiting_for_disk)

    def _stop_waiting_for_disk(self) -> None:
        self.disk_checked(works=False)


class PresenceAnnouncer:
    """Tells every link where this peer is, and tells its host whom it can reach."""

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
        """Note that a link has come or gone, and tell a new one all that the old ones know."""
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
