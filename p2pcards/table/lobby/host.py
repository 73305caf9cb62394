"""Hosting a lobby: who is in it, what it will play, and when it deals."""

from msgspec.structs import replace

from p2pcards.table.core import options as table_options
from p2pcards.table.core.context import Context
from p2pcards.table.core.reach import ReachWatch
from p2pcards.table.lobby.seating import bot_seats, free_name, opener_of, plan_for
from p2pcards.table.lobby.signing import Proposal
from p2pcards_protocol.limits import MAX_PEERS, MAX_SEATS
from p2pcards_protocol.lobby import AddBot, Change, Lobby, Member, Offer, Options, Remove
from p2pcards_protocol.shuffle import Commit, Sign

REFRESH_S = 1.0
SIGNING_S = 5.0
ARRIVAL_S = 1.5
"""How long a deal waits for a peer that is linked but has not yet sat down."""
SETTLED_VERSION = 100
"""A lobby's version once it has stood for a moment, so that it outranks any just opened."""


class LobbyHost:
    def __init__(self, ctx: Context, lobby: Lobby, me: Member, *, is_new: bool) -> None:
        self._ctx = ctx
        self.lobby = replace(lobby, host=ctx.me, version=lobby.version + 1)
        self.rank = self.lobby.games, self.lobby.version
        """Renewed only once a second. If it rose with each guest, two rivals could both lead."""
        self.me = me
        self.successor: bytes | None = None
        self._opened_at = ctx.now if is_new else float("-inf")
        self._changed_at = ctx.now
        self._known = {member.key: member for member in lobby.members}  # in order of coming
        self._told: dict[bytes, Lobby] = {}
        self._proposal: Proposal | None = None
        self._reach = ReachWatch(ctx)
        ctx.wake_in(REFRESH_S, self._refresh)
        self.review_soon()

    @property
    def is_dealing(self) -> bool:
        """Whether the machines are being asked to commit to seeds and sign."""
        return self._proposal is not None

    def receive(
        self, sender: bytes, message: Offer | Change | AddBot | Remove | Commit | Sign
    ) -> None:
        lobby, options = self.lobby, self.lobby.options
        is_player = any(m.key == sender and m.role != "watcher" for m in lobby.members)
        match message:
            case Commit() | Sign() if self._proposal:
                self._proposal.receive(sender, message)
            case Offer() if not self._proposal and self._counts(sender, message):
                offered = replace(message.options, saved=None) if lobby.games else message.options
                self._choose(table_options.merged(options, offered))
            case Change() if sender == opener_of(lobby):
                self._choose(table_options.fitted(_without_stale_record(message.options, options)))
            case AddBot() if is_player and len(options.bots or ()) < MAX_SEATS - 1:
                self._choose(replace(options, bots=(*(options.bots or ()), message.level)))
            case Remove() if is_player:
                self._remove(message.name, may_remove_peers=sender == opener_of(lobby))

    def _counts(self, sender: bytes, offer: Offer) -> bool:
        """Options count if they come from another lobby, or from one who started together."""
        is_early = offer.age_s is None or self._ctx.now - offer.age_s <= self._opened_at
        return is_early and sender not in self._told and sender not in self.lobby.removed

    def _choose(self, options: Options) -> None:
        self._amend(replace(self.lobby, options=options))

    def _remove(self, name: str, *, may_remove_peers: bool) -> None:
        lobby = self.lobby
        if any(bot.name == name for bot in bot_seats(lobby)):
            kept = tuple(bot.level for bot in bot_seats(lobby) if bot.name != name and bot.level)
            self._choose(replace(lobby.options, bots=kept))
        elif may_remove_peers:
            keys = [m.key for m in lobby.members if m.name == name and m.key != opener_of(lobby)]
            self._amend(replace(lobby, removed=(*lobby.removed, *keys)[-MAX_PEERS:]))

    def _amend(self, lobby: Lobby) -> None:
        if lobby != self.lobby:
            self.lobby = replace(lobby, version=lobby.version + 1)
            self._proposal = (
                None  # the new lobby tells those who committed to a seed that it is off
            )
            self.review_soon()

    def forget(self, key: bytes) -> None:
        """The link was lost, and with it whatever was on its way."""
        self._told.pop(key, None)
        if self._proposal and key in self._proposal.keys:
            self._drop_proposal()
        self.review_soon()

    def _drop_proposal(self) -> None:
        self._proposal = None
        self.lobby = replace(self.lobby, version=self.lobby.version + 1)

    def review_soon(self) -> None:
        """Once, however many peers have just come."""
        self._ctx.wake_in(0, self._review)

    def _review(self) -> None:
        guests = self._guests()
        if self._proposal:
            if all(key in guests for key in self._proposal.keys):
                return
            self._drop_proposal()
        members = self._members(guests)
        if [m.key for m in members] != [m.key for m in self.lobby.members]:
            self._changed_at = self._ctx.now
        if members != self.lobby.members:
            self.lobby = replace(self.lobby, members=members, version=self.lobby.version + 1)
        for key in guests:
            if self._told.get(key) is not self.lobby:
                self._ctx.send(key, self.lobby)
        self._told = dict.fromkeys(guests, self.lobby)
        self._deal_when_due(guests)

    def _guests(self) -> dict[bytes, Member]:
        me = self._ctx.me
        return {me: self.me} | {
            key: presence.me
            for key, presence in self._ctx.presences().items()
            if presence.host == me and presence.game is None and not presence.leaving
        }

    def _members(self, guests: dict[bytes, Member]) -> tuple[Member, ...]:
        members: list[Member] = []
        for key in dict.fromkeys([*self._known, *guests]):
            if key in guests and key not in self.lobby.removed and len(members) < MAX_PEERS:
                guest, known = guests[key], self._known.get(key)
                name = free_name((known or guest).name, [member.name for member in members])
                delay_ms = known.delay_ms if known else None
                members.append(Member(name, key, guest.role, guest.ready, delay_ms))
        self._known |= {member.key: member for member in members}
        return tuple(members)

    def _deal_when_due(self, guests: dict[bytes, Member]) -> None:
        ctx, plan = self._ctx, plan_for(self.lobby)
        if plan.waiting or ctx.me in self.lobby.removed:
            return
        is_someone_arriving = any(
            key not in guests and not (link.presence and link.presence.leaving)
            for key, link in ctx.links.items()
        )
        due_at = self._changed_at + max(plan.patience_s, ARRIVAL_S * is_someone_arriving)
        if ctx.now < due_at:
            ctx.wake_at(due_at, self._review)
        else:
            self._proposal = Proposal(ctx, self.lobby)

    def _refresh(self) -> None:
        ctx = self._ctx
        ctx.wake_in(REFRESH_S, self._refresh)
        if self._proposal and ctx.now - self._proposal.began_at < SIGNING_S:
            return
        if self._proposal:
            self._drop_proposal()
        if self.lobby.version < SETTLED_VERSION:
            self.lobby = replace(self.lobby, version=SETTLED_VERSION)
        self.rank = self.lobby.games, self.lobby.version
        self._known = {m.key: self._with_delay(m) for m in self.lobby.members}
        players = [member.key for member in self.lobby.members if member.role != "watcher"]
        self.successor = self._reach.better_host(players, wanted=None)
        if self.successor:
            ctx.send(self.successor, replace(self.lobby, host=self.successor))
        else:
            self._review()

    def _with_delay(self, member: Member) -> Member:
        link = self._ctx.links.get(member.key)
        if link is None or link.trip_s is None:
            return replace(member, delay_ms=None)
        delay_ms = round(link.trip_s * 1000)
        is_steady = member.delay_ms is not None and abs(delay_ms - member.delay_ms) <= 1
        return member if is_steady else replace(member, delay_ms=delay_ms)


def _without_stale_record(new: Options, old: Options) -> Options:
    """Choosing another game or other rules means a new deal."""
    is_same = (new.game, new.rules) == (old.game, old.rules)
    return new if is_same else replace(new, saved=None)
