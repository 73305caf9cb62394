"""Hosting a lobby: telling its members, hearing their requests, and dealing when it is time."""

import math

from msgspec.structs import replace

from p2pcards.table.core import options as table_options
from p2pcards.table.core.context import Context
from p2pcards.table.core.reach import ReachWatch
from p2pcards.table.deal.terms import evening_id
from p2pcards.table.lobby import requests
from p2pcards.table.lobby.presence import OwnMember
from p2pcards.table.lobby.roster import Roster
from p2pcards.table.lobby.scorekeeper import Scorekeeper
from p2pcards.table.lobby.scores import with_evening_ended
from p2pcards.table.lobby.seating import may_host, opener_of, plan_for
from p2pcards.table.lobby.signing import Proposal
from p2pcards_protocol.lobby import (
    AddBot,
    AnswerWish,
    DealNow,
    EndEvening,
    HandOn,
    LetBack,
    Lobby,
    Member,
    Offer,
    Options,
    Remove,
    Wish,
)
from p2pcards_protocol.messages import LobbyRequest, OpenerRequest
from p2pcards_protocol.shuffle import Commit, Sign

REFRESH_S = 1.0
SIGNING_S = 5.0
ARRIVAL_S = 1.5
"""How long a deal waits for a peer that is linked but has not yet sat down."""
RESULTS_S = 5.0
"""How long a deal waits for results of the evening that a guest has and this host lacks."""
TOGETHER_S = 5.0
"""A guest's command that comes this soon after a restart beats the options that were stored."""
SETTLED_VERSION = 100
"""A lobby's version once it has stood for a moment, so that it outranks any just opened."""
WIDE_AWAKE_S = 40


class LobbyHost:
    def __init__(
        self, ctx: Context, lobby: Lobby, own: OwnMember, keeper: Scorekeeper, opener: bytes | None
    ) -> None:
        """Host a lobby. If it comes from the data folder, `opener` says who ran it."""
        self._ctx = ctx
        self._own = own
        self._keeper = keeper
        self.lobby = replace(lobby, host=ctx.me, version=lobby.version + 1)
        self.rank = self._current_rank()
        """Renewed only once a second. If it rose with each guest, two rivals could both lead."""
        self.successor: bytes | None = None
        self._changed_at = ctx.now
        self._roster = Roster(ctx, lobby.members, opener)
        self._wishes = {wish.key: wish.options for wish in lobby.wishes}
        self._restored_at = ctx.now if opener else -math.inf
        self._results_offered = 0
        self._results_due_by = ctx.now
        self._told: dict[bytes, Lobby] = {}
        self._proposal: Proposal | None = None
        self._reach = ReachWatch(ctx)
        ctx.wake_in(REFRESH_S, self._refresh)
        self.review_soon()

    @property
    def is_dealing(self) -> bool:
        """Whether the machines are being asked to commit to seeds and sign."""
        return self._proposal is not None

    def receive(self, sender: bytes, message: LobbyRequest | Commit | Sign) -> None:
        lobby, is_opener = self.lobby, sender == opener_of(self.lobby)
        is_player = any(m.key == sender and m.role != "watcher" for m in lobby.members)
        match message:
            case Commit() | Sign() if self._proposal:
                self._proposal.receive(sender, message)
            case Offer() if sender not in lobby.removed:
                self._take_offer(sender, message)
            case AddBot() if is_player:
                self._amend(requests.with_bot(lobby, message.level))
            case Remove() if is_player:
                self._amend(requests.without(lobby, message.name, may_remove_peers=is_opener))
            case _ if is_opener and isinstance(message, OpenerRequest):
                self._obey_opener(message)

    def forget(self, key: bytes) -> None:
        """Forget what a guest was told, since its link is lost with whatever was on its way."""
        self._told.pop(key, None)
        self._wishes.pop(key, None)
        if self._proposal and key in self._proposal.keys:
            self._drop_proposal()
        self.review_soon()

    def review_soon(self) -> None:
        """Review the lobby once, however many peers have just come."""
        self._ctx.wake_in(0, self._review)

    def _take_offer(self, sender: bytes, offer: Offer) -> None:
        """Take a guest's evening if it is the one to go on with, and whatever nobody here chose."""
        keeper, options, was_in = self._keeper, self.lobby.options, self._keeper.tally
        if offer.played or not self._proposal:
            keeper.meet(offer.evening)
        is_ours = offer.evening and evening_id(offer.evening) == keeper.tally.id
        if is_ours and offer.played > len(keeper.tally.results):
            self._results_offered, self._results_due_by = offer.played, self._ctx.now + RESULTS_S
        may_restore = keeper.tally is not was_in and options == Options()
        if offer.options and (may_restore or not offer.restored):
            options = self._with_offered(options, offer.options)
            if offer.restored:
                self._restored_at = self._ctx.now
        if offer.wish:
            if self._ctx.now - self._restored_at < TOGETHER_S:
                options, self._restored_at = Options(), -math.inf
            self._wishes[sender] = offer.wish
            if not self.lobby.games:  # after a game, the table has made the defaults its own
                options = self._with_offered(options, offer.wish)
        if not self._proposal and sender not in self._told:
            self._amend(replace(self.lobby, options=options))
        self.review_soon()

    def _with_offered(self, options: Options, offered: Options) -> Options:
        offered = replace(offered, saved=None) if self.lobby.games else offered
        return table_options.merged(options, offered)

    def _obey_opener(self, request: OpenerRequest) -> None:
        lobby = self.lobby
        people = [member for member in lobby.members if member.role == "person"]
        match request:
            case LetBack():
                self._amend(requests.with_let_back(lobby, request.name))
            case HandOn():
                for member in people:
                    if member.name == request.name and not member.away:
                        self._roster.put_first(member.key)
            case DealNow():
                idle = {member.key for member in people if not member.ready} - {opener_of(lobby)}
                self._roster.leave_out(idle)
            case AnswerWish(key, granted):
                if (wish := self._wishes.pop(key, None)) and granted:
                    self._amend(requests.with_wish(lobby, wish))
            case EndEvening():
                if lobby.played:
                    self._amend(with_evening_ended(lobby))
                    self._keeper.see(self.lobby)
            case _:
                self._amend(requests.with_change(lobby, request))
        self.review_soon()

    def _amend(self, lobby: Lobby) -> None:
        if lobby != self.lobby:
            self.lobby = replace(lobby, version=lobby.version + 1)
            self._proposal = None  # the new lobby tells the machines that it is off
            self._changed_at = self._ctx.now
            self._roster.leave_out(set())
            self.review_soon()

    def _drop_proposal(self) -> None:
        self._proposal = None
        self.lobby = replace(self.lobby, version=self.lobby.version + 1)

    def _review(self) -> None:
        self._amend(self._keeper.shown_in(self.lobby))
        guests = self._guests()
        if self._proposal:
            if self._may_go_on(self._proposal, guests):
                return
            self._drop_proposal()
        members = self._roster.members(guests, self.lobby)
        if [*map(_standing, members)] != [*map(_standing, self.lobby.members)]:
            self._changed_at = self._ctx.now
        wishes = self._open_wishes(replace(self.lobby, members=members), guests)
        if (members, wishes) != (self.lobby.members, self.lobby.wishes):
            version = self.lobby.version + 1
            self.lobby = replace(self.lobby, members=members, wishes=wishes, version=version)
        deal_at = self._deal_at(guests)
        self._tell(guests, deal_at)
        if deal_at is not None and self._ctx.now < deal_at:
            self._ctx.wake_at(deal_at, self._review)
        elif deal_at is not None:
            self._proposal = Proposal(self._ctx, self.lobby)

    def _open_wishes(self, lobby: Lobby, guests: dict[bytes, Member]) -> tuple[Wish, ...]:
        """List the guests' wishes that the opener is to answer, and forget their others."""
        for key in self._wishes.keys() & guests.keys():
            if not requests.needs_answer(lobby, key, self._wishes[key]):
                del self._wishes[key]
        return tuple(Wish(key, wish) for key, wish in self._wishes.items() if key in guests)

    def _may_go_on(self, proposal: Proposal, guests: dict[bytes, Member]) -> bool:
        """Say whether every machine is still here, with its disk as it was when it was asked."""
        listed = {member.key: member.disk_full for member in self.lobby.members}
        return all(key in guests and guests[key].disk_full == listed[key] for key in proposal.keys)

    def _guests(self) -> dict[bytes, Member]:
        me = self._ctx.me
        return {me: self._own.member} | {
            key: presence.me
            for key, presence in self._ctx.presences().items()
            if presence.host == me and presence.game is None and not presence.leaving
        }

    def _tell(self, guests: dict[bytes, Member], deal_at: float | None) -> None:
        told = self.lobby
        if deal_at is not None and deal_at > self._ctx.now and plan_for(told).patience_s:
            told = replace(told, deal_in_s=deal_at - self._ctx.now)
        for key in guests:
            if self._told.get(key) is not self.lobby:
                self._ctx.send(key, told)
        self._told = dict.fromkeys(guests, self.lobby)

    def _deal_at(self, guests: dict[bytes, Member]) -> float | None:
        """Return when to deal, or None while the table waits for anything but time."""
        ctx, lobby, plan = self._ctx, self.lobby, plan_for(self.lobby)
        if plan.waiting or ctx.me in lobby.removed:
            return None
        if any(seat.key and seat.key not in guests for seat in plan.seats):
            return None
        is_someone_arriving = any(
            key not in guests and not (link.presence and link.presence.leaving)
            for key, link in ctx.links.items()
        )
        due_at = self._changed_at + max(plan.patience_s, ARRIVAL_S * is_someone_arriving)
        lacks_results = lobby.played < self._results_offered
        return max(due_at, self._results_due_by) if lacks_results else due_at

    def _current_rank(self) -> tuple[int, int]:
        """Rank this lobby. One that has lost every other member has probably slept, so is lower.

        At a table of two both have, so the one that has been awake for longer stands.
        """
        others = [member.key for member in self.lobby.members if member.key != self._ctx.me]
        is_cut_off = bool(others) and not any(key in self._ctx.links for key in others)
        version, awake_s = self.lobby.version, int(self._ctx.now - self._ctx.awake_since)
        if is_cut_off:
            version = min(version, SETTLED_VERSION - 1 - max(0, WIDE_AWAKE_S - awake_s))
        return self.lobby.games, version

    def _refresh(self) -> None:
        ctx = self._ctx
        ctx.wake_in(REFRESH_S, self._refresh)
        if self._proposal and ctx.now - self._proposal.began_at < SIGNING_S:
            return
        if self._proposal:
            self._drop_proposal()
        if self.lobby.version < SETTLED_VERSION:
            self.lobby = replace(self.lobby, version=SETTLED_VERSION)
        self.rank = self._current_rank()
        self._roster.refresh(self.lobby.members)
        self.successor = self._choose_successor()
        if self.successor:
            ctx.send(self.successor, replace(self.lobby, host=self.successor))
        else:
            self._review()

    def _choose_successor(self) -> bytes | None:
        guests = self._guests()
        fit = [m.key for m in self.lobby.members if m.key in guests and may_host(guests[m.key])]
        if self._own.member.disk_full and fit:
            return fit[0]
        return self._reach.better_host(fit, wanted=None)


def _standing(member: Member) -> tuple[object, ...]:
    """Pick out those facts about a member whose change starts the countdown again."""
    return member.key, member.role, member.ready, member.away, member.disk_full
