"""The host's care for who is here: stand-ins for the absent, votes for the present, and an heir."""

from msgspec.structs import replace

from p2pcards.table.core.context import Context
from p2pcards.table.core.reach import ReachWatch
from p2pcards.table.deal.terms import FEWEST_TO_SHARE_VOTES
from p2pcards.table.raft.election import Election
from p2pcards.table.raft.host_proof import voters_text
from p2pcards.table.raft.log import GameLog, after_change, majority
from p2pcards.table.raft.replication import HEARTBEAT_S, Sender
from p2pcards.table.referee.sealed_deal import OpenDeal
from p2pcards_protocol.log import StoodIn, Voter, Voters

AWAY_S = 2.0
HANDOVER_S = 3.0
"""How long play stands still for an heir that does not take over."""


class Steward:
    def __init__(
        self, ctx: Context, log: GameLog, election: Election, sender: Sender, deal: OpenDeal
    ) -> None:
        self._ctx = ctx
        self._log = log
        self._election = election
        self._sender = sender
        self._deal = deal
        self._signed = signed = log.signed
        latest = next((e for e in reversed(log.entries) if isinstance(e, StoodIn)), None)
        self.stood_in = frozenset(latest.seats if latest else ())
        self.away: frozenset[bytes] = frozenset()
        self.gone = frozenset(key for key, seat in signed.seat_of.items() if seat in self.stood_in)
        self.successor: bytes | None = None
        self.is_leaving = False
        self._successor_since = ctx.now
        self._invited_at = float("-inf")
        self._heard_at = dict.fromkeys(signed.machines, ctx.now)
        self._recent_commit = log.commit
        self._reach = ReachWatch(ctx)
        self._pulse()

    @property
    def _quitting(self) -> frozenset[bytes]:
        return self.gone - self.away

    @property
    def is_alone(self) -> bool:
        """Whether everyone else is gone. A voter out of reach may be playing on with others."""
        others = self._signed.machines.keys() - {self._ctx.me}
        return self.gone >= others and all(v.key not in self.away for v in self._log.voters)

    def _pulse(self) -> None:
        self._ctx.wake_on_beat(HEARTBEAT_S, self._pulse)
        self.review()
        self._recent_commit = self._log.commit

    def review(self) -> None:
        self._call_the_roll()
        stood_in = frozenset(seat for key, seat in self._signed.seat_of.items() if key in self.gone)
        if stood_in != self.stood_in:
            self.stood_in = stood_in
            self._sender.append(StoodIn(self._log.term, tuple(sorted(stood_in))))
        self._choose_heir()
        if self._log.are_voters_settled and not self._change_a_voter():
            self._invite_heir()

    def _call_the_roll(self) -> None:
        ctx, patience_s = self._ctx, self._signed.options.stand_in_s or 0.0
        away, gone = set(), set()
        for key in self._signed.machines.keys() - {ctx.me}:
            follower = self._sender.followers.get(key)
            if follower:
                self._heard_at[key] = follower.heard_at
            elif key not in self.away:
                self._heard_at[key] = ctx.now  # its link has only just closed
            silence_s = ctx.now - max(self._heard_at[key], ctx.awake_since)
            has_answered = (
                follower and follower.incarnation and ctx.now - follower.heard_at < AWAY_S
            )
            if follower is None or silence_s >= AWAY_S or (key in self.away and not has_answered):
                away.add(key)
                if key in self.gone or silence_s >= patience_s:
                    gone.add(key)
            elif (presence := ctx.links[key].presence) and presence.leaving:
                gone.add(key)
        self.away, self.gone = frozenset(away), frozenset(gone)

    def _caught_up(self) -> dict[bytes, Voter]:
        return {
            key: Voter(key, follower.incarnation)
            for key in self._signed.machines
            if (follower := self._sender.followers.get(key)) and follower.incarnation
            if follower.synced >= self._recent_commit
            if key not in self.away and key not in self.gone
        }

    def _choose_heir(self) -> None:
        ctx, fit = self._ctx, self._caught_up()
        if self.successor and self.successor not in self.away | self.gone:
            if ctx.now - self._successor_since < HANDOVER_S:
                return
            self._reach.start_again()
        self._successor_since = ctx.now
        if self.is_leaving:
            voters = self._log.voters
            self.successor = max(
                fit, key=lambda key: (len(ctx.links[key].reach), fit[key] in voters), default=None
            )
        else:
            self.successor = self._reach.better_host(fit, wanted=self._signed.machines.keys())

    def _wanted_voters(self) -> list[Voter]:
        log, followers = self._log, self._sender.followers
        wanted = {log.me.key: log.me}
        for voter in log.voters:
            follower = followers.get(voter.key)
            has_lost_journal = follower and follower.incarnation not in (None, voter.incarnation)
            if voter.key not in self.gone and not has_lost_journal:
                wanted.setdefault(voter.key, voter)
        wanted |= self._caught_up()
        present = {key: voter for key, voter in wanted.items() if key not in self.away}
        if self._quitting and len(present) < majority(len(wanted)):
            wanted = present  # the absent lose their votes early, while there is still a majority
        if len(wanted) < FEWEST_TO_SHARE_VOTES:
            return [voter for key, voter in wanted.items() if key in (log.me.key, self.successor)]
        return list(wanted.values())

    def _change_a_voter(self) -> bool:
        log, wanted = self._log, self._wanted_voters()
        unwanted = [voter for voter in log.voters if voter not in wanted]
        missing = [voter for voter in wanted if voter not in log.voters]
        if log.me in missing:
            self._change(log.me, joins=True)
        elif unwanted:
            voter = min(unwanted, key=self._is_keeping_up)
            rest = [other for other in log.voters if other != voter]
            # A change that cannot be committed would only narrow the ways to resume.
            if sum(map(self._is_keeping_up, rest)) >= majority(len(rest)):
                self._change(voter, joins=False)
        elif missing:
            self._change(missing[0], joins=True)
        return bool(unwanted or missing)

    def _is_keeping_up(self, voter: Voter) -> bool:
        return voter.key not in self.away and self._sender.synced_by(voter) >= self._recent_commit

    def _change(self, voter: Voter, *, joins: bool) -> None:
        log = self._log
        change = Voters(log.term, voter, joins, signature=b"")
        voters = after_change(log.voters, change)
        signature = self._ctx.identity.sign(voters_text(self._signed.id, log.term, voters))
        shares = self._deal.shares_for(voters)
        self._sender.append(replace(change, signature=signature, shares=shares))

    def _invite_heir(self) -> None:
        # The link is in order, so the heir will hold all that was sent before it reads this.
        follower = self.successor and self._sender.followers.get(self.successor)
        is_due = self._ctx.now - self._invited_at >= HEARTBEAT_S
        if self.successor and follower and follower.sent == self._log.last and is_due:
            self._invited_at = self._ctx.now
            self._election.invite(self.successor)
