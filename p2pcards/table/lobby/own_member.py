"""How this peer stands in a lobby: its name, whether it plays and is ready, and its disk."""

from collections.abc import Callable

from msgspec.structs import replace

from p2pcards.table.core import commands
from p2pcards.table.core.context import DISK_STALL_S, Context
from p2pcards.table.core.effects import CheckDisk
from p2pcards.table.core.options import what_is_played
from p2pcards_protocol.lobby import Member, Options, Role

DISK_AGAIN_S = 2.0


class OwnMember:
    def __init__(self, ctx: Context, name: str, role: Role, via: bytes | None) -> None:
        self._ctx = ctx
        self.member = Member(name, ctx.me, role, ready=role == "bot", via=via)
        self._may_host = role != "watcher"
        self._after_check: Callable[[], None] | None = None

    @property
    def may_host(self) -> bool:
        """One that came only to watch does not, and a browser's seat never does."""
        return self._may_host and not self.member.via

    def submit(self, command: commands.MemberCommand, shown: Options | None) -> None:
        """Carry out a command. `shown` are the options that the player is looking at."""
        match command:
            case commands.SetReady(ready):
                self.set_ready(ready, shown)
            case commands.SetWatching(watching) if self.member.role != "bot":
                role: Role = "watcher" if watching else "person"
                self.member = replace(self.member, role=role, ready=False, ready_for=None)
                self._may_host |= not watching
            case commands.SetAway(away):
                self.member = replace(self.member, away=away)
            case commands.Rename(name):
                self.member = replace(self.member, name=name)
            case commands.AllowHosting():
                self._may_host = True

    def set_ready(self, ready: bool, shown: Options | None) -> None:
        """A person is ready only for what they were shown."""
        is_bound = ready and self.member.role == "person"
        ready_for = what_is_played(shown) if is_bound and shown else None
        self.member = replace(self.member, ready=ready, ready_for=ready_for)

    def see_options(self, shown: Options) -> None:
        """A change to what is played takes "ready" back."""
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
