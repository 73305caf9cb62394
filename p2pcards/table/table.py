"""One peer's whole table: it keeps the time, and routes each message and command.

Tell it what happened through `at`, then take its effects.
"""

from collections.abc import Callable, Iterable

from p2pcards.base.keys import Identity
from p2pcards.table.core import commands
from p2pcards.table.core.clock import HostClock
from p2pcards.table.core.context import Context, Entropy, LinkedPeer
from p2pcards.table.core.effects import Effect, Recovered, StoredEvening
from p2pcards.table.core.record_transfer import FindRecord, RecordSender
from p2pcards.table.lobby.between_games import BetweenGames
from p2pcards.table.lobby.presence import OwnMember, PresenceAnnouncer
from p2pcards.table.lobby.scorekeeper import Scorekeeper, WallClock
from p2pcards.table.lobby_or_game import LobbyOrGame
from p2pcards.table.local_player import LocalPlayer
from p2pcards.table.match import Match
from p2pcards.table.other_games import OtherGames
from p2pcards_protocol import messages
from p2pcards_protocol.lobby import Presence, Reach, Results
from p2pcards_protocol.log import RecordPart, RequestCharter, RequestRecord
from p2pcards_protocol.play import Ping, Pong
from p2pcards_protocol.shuffle import Charter

STALL_S = 0.5
"""An alarm that rings this late means that the machine slept, or was too busy to listen."""


class Table:
    def __init__(
        self,
        identity: Identity,
        player: LocalPlayer,
        entropy: Entropy,
        wall_clock: WallClock,
        over: Iterable[bytes] = (),
        kept: FindRecord = lambda game: None,
        evening: StoredEvening | None = None,
    ) -> None:
        """Sit down. `over`, `kept` and `evening` come from the data folder."""
        self._ctx = ctx = Context(identity, entropy, player.started_at)
        self._own = OwnMember(ctx, player.name, player.role, player.via)
        self._records = RecordSender(ctx, kept)
        self._games = OtherGames(ctx, over, self._records)
        self._clock = HostClock(ctx)
        self._announcer = PresenceAnnouncer(ctx)
        keeper = Scorekeeper(ctx, player, wall_clock, evening)
        self._where = LobbyOrGame(ctx, player, self._own, self._games, self._clock, keeper)

    @property
    def match(self) -> Match | None:
        """The game that this peer is in."""
        return self._where.match

    @property
    def _between_games(self) -> BetweenGames | None:
        return self._where.between_games

    # Driving

    @property
    def deadline(self) -> float:
        """When `at` must next be called, even if nothing has happened."""
        return self._ctx.next_alarm_at()

    def at(self, now: float, act: Callable[["Table"], None]) -> None:
        """Call `act` at that time, and then ring the alarms that are due."""
        ctx = self._ctx
        ctx.now = max(ctx.now, now)
        if now - self.deadline > STALL_S:
            ctx.trace(f"woke {now - self.deadline:.1f} s late: a sleep, or a busy machine")
            ctx.awake_since = now
            self._clock.start_again()
        act(self)
        self._settle()
        while self.deadline <= ctx.now:
            alarm = min(ctx.alarms, key=ctx.alarms.__getitem__)
            del ctx.alarms[alarm]
            alarm()
            self._settle()

    def take_effects(self) -> list[Effect]:
        """Take what the driver must carry out. Ask again until there is nothing."""
        taken, self._ctx.effects = self._ctx.effects, []
        return taken

    def resume(self, journal: Recovered) -> None:
        """Go back to the game in the journal, unless another game is asked for."""
        self._where.resume(journal)

    def open(self) -> None:
        """Open a table if none is in sight. Call it after the first look for other peers."""
        self._where.allow_opening()

    def stored(self, number: int) -> None:
        """Note that the journal's pages up to this number are on disk."""
        self._ctx.synced(number)

    def disk_checked(self, works: bool) -> None:
        """Take the answer to `CheckDisk`."""
        self._own.disk_checked(works)

    def linked(self, key: bytes) -> None:
        self._ctx.links[key] = LinkedPeer(self._ctx.now)
        self._announcer.link_changed(key)

    def unlinked(self, key: bytes) -> None:
        self._ctx.links.pop(key, None)
        self._announcer.link_changed(key)
        self._games.forget(key)
        self._where.exchange.unlinked(key)
        if self.match:
            self.match.see(key)
        elif self._between_games:
            self._between_games.unlinked(key)

    def received(self, sender: bytes, message: messages.TableMessage) -> None:
        if (link := self._ctx.links.get(sender)) and not self._ctx.has_left:
            link.heard_at = self._ctx.now
            self._dispatch(sender, link, message)

    def submit(self, command: commands.TableCommand) -> None:
        """Carry out what the player asks. A command that does not fit the moment is dropped."""
        if isinstance(command, commands.GameCommand):
            if self.match:
                self.match.submit(command)
        elif isinstance(command, commands.MemberCommand):
            self._submit_own(command)
        elif isinstance(command, commands.LeaveTable):
            self._where.leave()
        elif self._between_games and self._between_games.host:
            if isinstance(command, commands.DealNow):
                self._submit_own(commands.SetReady(True))
            self._ctx.send(self._between_games.host, command)

    def _submit_own(self, command: commands.MemberCommand) -> None:
        lobby = self._where.lobby
        self._own.submit(command, lobby.options if lobby else None)
        if self._between_games and isinstance(
            command, commands.SetWatching | commands.AllowHosting
        ):
            self._between_games.review()  # this peer may now be the one to host

    # Messages

    def _dispatch(self, sender: bytes, link: LinkedPeer, message: messages.TableMessage) -> None:
        ctx = self._ctx
        if isinstance(message, messages.GameMessage):
            self._hear_of_game(sender, message)
        elif isinstance(message, Ping):
            link.trip_s, link.slow_trip_s = map(_as_trip, (message.trip_s, message.slow_trip_s))
            ctx.send(sender, Pong(message.sent, ctx.now))
        elif isinstance(message, Pong):
            self._clock.receive(sender, message)
        elif isinstance(message, Presence):
            self._see(sender, link, message)
        elif isinstance(message, Reach):
            link.reach = frozenset(message.keys)
        elif isinstance(message, RequestCharter):
            self._games.give_charter(sender, message, self.match)
        elif isinstance(message, Results):
            self._where.exchange.hear_list(sender, message)
        elif isinstance(message, RequestRecord):
            self._records.answer(sender, message)
        elif isinstance(message, Charter):
            self._where.take_charter(sender, message)
        elif self._between_games:
            self._between_games.receive(sender, message)

    def _hear_of_game(self, sender: bytes, message: messages.GameMessage) -> None:
        if self.match and message.game == self.match.id:
            self.match.receive(sender, message)
        elif isinstance(message, RecordPart):
            self._where.exchange.hear_part(sender, message)
            if self._where.given_up:
                self._where.given_up.hear(sender, message)

    def _see(self, sender: bytes, link: LinkedPeer, presence: Presence) -> None:
        if presence.me.key == sender:
            link.presence = presence
            self._ctx.note_leaving(sender, presence.leaving)
            self._games.see(sender, presence, self.match, self._where.is_free)
            if self.match:
                self.match.see(sender)
            elif self._between_games:
                self._between_games.review()

    def _settle(self) -> None:
        """Act on what has changed, and handle what the parts of this table sent each other."""
        ctx = self._ctx
        while not ctx.has_left:
            self._where.settle()
            if not ctx.to_self:
                self._announcer.announce(self._where.presence())
                self._where.settle_departure()
                break
            self._dispatch(ctx.me, LinkedPeer(ctx.now), ctx.to_self.popleft())


def _as_trip(seconds: float | None) -> float | None:
    return None if seconds is None else min(max(seconds, 0.0), 60.0)
