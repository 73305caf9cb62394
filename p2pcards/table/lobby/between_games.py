"""A peer between games: whose lobby it is in, and when it hosts one itself.

A lobby holds nothing that cannot be said again, so it needs no election. Of two that meet, the
one with more games, then the higher version, then the higher key stands, and the other joins it.
"""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from p2pcards.base import advice
from p2pcards.base.words import Words, advised
from p2pcards.games.game import Rules
from p2pcards.table.core import options as table_options
from p2pcards.table.core.context import Context
from p2pcards.table.core.events import LobbyShown, Notice
from p2pcards.table.lobby.host import LobbyHost
from p2pcards.table.lobby.presence import OwnMember
from p2pcards.table.lobby.scorekeeper import Scorekeeper
from p2pcards.table.lobby.seating import SeatingPlan, may_host, opener_of, plan_for
from p2pcards.table.lobby.signing import Signer
from p2pcards_protocol.lobby import Lobby, Offer, Options, Presence
from p2pcards_protocol.messages import LobbyMessage, ShuffleMessage
from p2pcards_protocol.shuffle import Draft, Propose

SUCCESSION_S = 1.0
"""How long to wait for the peer that should take over a lobby."""
NAMING_S = 2.0
"""How long to put off opening a table while a linked peer may be about to name one."""
REMOVED = advised(Words("You were removed from this table."), advice.OPEN_ANOTHER)


@dataclass(slots=True)
class RequestedOptions:
    """What the player's command asked for, until the table has answered it."""

    options: Options
    other_rules: dict[str, Rules]
    told: frozenset[Words] = frozenset()
    is_heard: bool = False
    """A table has taken these in or passed them over, so they are offered to no later host."""

    def refusal(self, game: str) -> Words | None:
        """Say why this player cannot sit at a table that plays that game."""
        if self.options.game in (None, game):
            return None
        return advised(
            Words("This table plays {game}, not {asked}.", game=game, asked=self.options.game),
            advice.NAME_NO_GAME,
        )

    def tell_differences(self, ctx: Context, table: Options, rules: Rules) -> None:
        """Say where the table departs from what was asked for, each thing once."""
        for words in table_options.differences(self.options, table, rules):
            if words not in self.told:
                self.told |= {words}
                ctx.emit(Notice(words))


class BetweenGames:
    def __init__(
        self,
        ctx: Context,
        own: OwnMember,
        requested: RequestedOptions,
        keeper: Scorekeeper,
        lobby: Lobby | None,
        called_off: list[bytes],
    ) -> None:
        self._ctx = ctx
        self._own = own
        self._listed = own.member
        self._requested = requested
        self._keeper = keeper
        self._called_off = called_off
        self.lobby = lobby
        self.host: bytes | None = None
        self.host_name: str | None = None
        """Set once the host has let this peer in."""
        self._is_answered = False
        """Whether this host's lobby has been held against the player's command."""
        self.machines_to_tell: frozenset[bytes] = frozenset()
        """Whom to exchange results with: the host, or else the guests that are not browsers."""
        self.signer: Signer | None = None
        self._hosting: LobbyHost | None = None
        self._hostless_since = ctx.now
        self._may_open_at: float | None = None
        self.review()

    @property
    def rank(self) -> tuple[int, int]:
        """The rank of the lobby that this peer hosts. Of two that meet, the higher stands."""
        return self._hosting.rank if self._hosting else (0, 0)

    @property
    def is_bound(self) -> bool:
        """Whether a seed is committed to, so that nothing else may be joined until the deal."""
        return self.signer is not None or bool(self._hosting and self._hosting.is_dealing)

    def close(self) -> None:
        self._ctx.dismiss(self, self._hosting)

    def allow_opening(self) -> None:
        """Open a lobby from now on, if none is in sight."""
        self._may_open_at = self._ctx.now
        self.review()

    def show_again(self) -> None:
        """Show the lobby again, for a screen that has shown something else meanwhile."""
        if self.lobby and self.host_name:
            self._show(self.lobby, plan_for(self.lobby), None)

    def unlinked(self, key: bytes) -> None:
        if self._hosting:
            self._hosting.forget(key)
        self.review()

    def receive(self, sender: bytes, message: LobbyMessage | ShuffleMessage) -> None:
        if not isinstance(message, Lobby | Propose | Draft):
            if self._hosting:
                self._hosting.receive(sender, message)
        elif sender != self.host:
            return
        elif isinstance(message, Lobby):
            self._see(message)
        elif isinstance(message, Propose):
            if self.lobby and self.host_name:
                self.signer = Signer(self._ctx, self.lobby, message.game, self._called_off)
                self._own.check_disk(partial(self._commit, self.signer))
        elif self.signer:
            self.signer.consider(message)

    def settle(self) -> None:
        """List any change in this peer if it hosts, and step down if the lobby is handed on."""
        if self._hosting and self._own.member != self._listed:
            self._hosting.review_soon()
        self._listed = self._own.member
        if self._hosting and self._hosting.successor:
            self.lobby = replace(self._hosting.lobby, host=self._hosting.successor)
            self._follow(None)
            self.review()

    def review(self) -> None:
        """Follow the best lobby in sight, or see to it that there is one."""
        ctx = self._ctx
        ranks = {key: p.rank for key, p in ctx.presences().items() if _hosts_a_lobby(key, p)}
        if self._hosting:
            ranks[ctx.me] = self.rank
            self._hosting.review_soon()
        if self.host in ranks and self.is_bound:
            return
        best = max(ranks, key=lambda key: (ranks[key], key), default=None)
        if best != self.host:
            self._follow(best)
        if best is None and self._own.may_host:
            self._host_when_due()

    def _commit(self, signer: Signer) -> None:
        if signer is self.signer:
            signer.commit()

    def _follow(self, host: bytes | None) -> None:
        ctx = self._ctx
        if self._hosting:
            self.lobby = self.lobby if self._hosting.successor else self._hosting.lobby
            ctx.dismiss(self._hosting)
        self._change_host(host)
        presence = ctx.presences().get(host or b"")
        ctx.trace(f"lobby: following {presence.me.name if presence else 'nobody'}")
        self._hosting = None
        self._hostless_since = ctx.now
        if host and (self._own.member.role != "watcher" or self._own.may_host):
            ctx.send(host, self._offer())

    def _change_host(self, host: bytes | None) -> None:
        self.host, self.host_name, self.signer = host, None, None
        self._is_answered, self.machines_to_tell = False, frozenset()

    def _offer(self) -> Offer:
        keeper, requested = self._keeper, self._requested
        keeper.forget_if_idle()
        lobby = self.lobby or self._stored_lobby()
        return Offer(
            options=lobby.options if lobby else None,
            wish=None
            if requested.is_heard or requested.options == Options()
            else requested.options,
            evening=keeper.evening if keeper.holds_results else None,
            played=len(keeper.tally.results),
            restored=keeper.restored_lobby is not None,
        )

    def _stored_lobby(self) -> Lobby | None:
        """Return the table as it was before a restart, unless the command asks for another."""
        return self._keeper.restored_lobby if self._requested.options == Options() else None

    def _host_when_due(self) -> None:
        ctx = self._ctx
        if self.lobby:
            due_at = self._hostless_since + (0 if self._is_next_in_line() else SUCCESSION_S)
        elif self._may_open_at is not None:
            due_at = self._may_open_at + (NAMING_S if self._may_hear_of_a_table() else 0)
        else:
            return
        if ctx.now < due_at:
            ctx.wake_at(due_at, self.review)
        else:
            self._host()

    def _host(self) -> None:
        ctx = self._ctx
        stored = None if self.lobby else self._stored_lobby()
        requested = self._requested
        new = Lobby(ctx.me, 0, 0, requested.options, (), other_rules=requested.other_rules)
        lobby = self.lobby or stored or new
        ctx.trace("lobby: hosting")
        opener = stored.host if stored else None
        self._hosting = LobbyHost(ctx, lobby, self._own, self._keeper, opener)
        self._change_host(ctx.me)

    def _is_next_in_line(self) -> bool:
        assert self.lobby
        presences = self._ctx.presences()
        for key in (self.lobby.host, *(member.key for member in self.lobby.members)):
            if key == self._ctx.me:
                return True
            if (other := presences.get(key)) and not other.leaving and may_host(other.me):
                return False
        return False

    def _may_hear_of_a_table(self) -> bool:
        return any(
            link.presence is None or (link.presence.host or link.presence.game)
            for link in self._ctx.links.values()
        )

    def _see(self, lobby: Lobby) -> None:
        ctx = self._ctx
        self.signer = None
        deal_in_s, lobby = lobby.deal_in_s, replace(lobby, deal_in_s=None)
        if lobby.host != self.host:
            if lobby.host == ctx.me and self._own.may_host:
                self.lobby = lobby
                self._host()
            return
        plan = plan_for(lobby)
        if refusal := self._refusal(lobby) or self._hold_against_command(lobby, plan):
            ctx.leave(refusal)
            return
        self.lobby = lobby
        self.host_name = next((m.name for m in lobby.members if m.key == lobby.host), "?")
        guests = {member.key for member in lobby.members if not member.via} - {ctx.me}
        self.machines_to_tell = frozenset(guests if self._hosting else [lobby.host])
        self._own.see(lobby)
        if self._hosting:
            self._keeper.see(lobby)
        else:
            self._keeper.follow(lobby)
        self._show(lobby, plan, deal_in_s)

    def _hold_against_command(self, lobby: Lobby, plan: SeatingPlan) -> Words | None:
        """Tell the player where the table departs from their command. Return why to leave it."""
        ctx, requested, before = self._ctx, self._requested, self.lobby
        is_changed = self._is_answered and before is not None and before.options != lobby.options
        refusal = requested.refusal(plan.game)
        if refusal and not self._is_answered:
            return None if any(wish.key == ctx.me for wish in lobby.wishes) else refusal
        if not self._is_answered or (before and before.options.game != lobby.options.game):
            requested.tell_differences(ctx, lobby.options, plan.rules)
        if refusal:
            requested.options = Options()  # the opener changed the game, and all go along
        requested.is_heard |= is_changed or not self._hosting
        self._is_answered = True
        return None

    def _show(self, lobby: Lobby, plan: SeatingPlan, deal_in_s: float | None) -> None:
        ctx, waiting = self._ctx, plan.waiting
        if waiting is None and plan.patience_s:
            waiting = Words("Dealing in a moment, unless more players come.")
        ctx.emit(
            LobbyShown(
                lobby,
                you=ctx.me,
                opener=opener_of(lobby),
                game=plan.game,
                rules=plan.rules,
                seats=plan.seats,
                waiting=waiting or Words("Shuffling."),
                blocked=plan.blocked,
                deal_in_s=deal_in_s,
                winner=lobby.winner,
            )
        )

    def _refusal(self, lobby: Lobby) -> Words | None:
        if self._ctx.me in lobby.removed:
            return REMOVED
        if all(member.key != self._ctx.me for member in lobby.members):
            return advised(Words("This table is full."), advice.OPEN_ANOTHER)
        return None


def _hosts_a_lobby(key: bytes, presence: Presence) -> bool:
    return presence.host == key and presence.game is None and not presence.leaving
