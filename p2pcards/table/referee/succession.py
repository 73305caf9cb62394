"""Who could carry the game on: the host's choice of voters, and of its own successor."""

from msgspec.structs import replace

from p2pcards.table.core.context import Context
from p2pcards.table.core.reach import ReachWatch
from p2pcards.table.deal.terms import FEWEST_TO_SHARE_VOTES
from p2pcards.table.raft.election import Election
from p2pcards.table.raft.host_proof import voters_text
from p2pcards.table.raft.log import GameLog, after_change, majority
from p2pcards.table.raft.replication import HEARTBEAT_S, LogSender
from p2pcards.table.referee.attendance import Attendance
from p2pcards.table.referee.sealed_deal import OpenDeal
from p2pcards_protocol.log import Voter, Voters

HANDOVER_S = 3.0
"""How long play stands still for a successor that does not take over."""


class VoterChanges:
    """Keeps the vote with the machines that are here, by Raft's changes of one voter at a time."""

    def __init__(
        self, ctx: Context, log: GameLog, sender: LogSender, attendance: Attendance, deal: OpenDeal
    ) -> None:
        self._ctx = ctx
        self._log = log
        self._sender = sender
        self._attendance = attendance
        self._deal = deal

    def step(self, successor: bytes | None) -> bool:
        """Log the next change, if one is due. Return whether the voters are as they should be."""
        log, is_keeping_up = self._log, self._attendance.is_keeping_up
        if not log.are_voters_settled:
            return False
        wanted = self._wanted(successor)
        unwanted = [voter for voter in log.voters if voter not in wanted]
        missing = [voter for voter in wanted if voter not in log.voters]
        if log.me in missing:
            self._change(log.me, joins=True)
        elif unwanted:
            voter = min(unwanted, key=is_keeping_up)
            rest = [other for other in log.voters if other != voter]
            # A change that cannot be committed would only narrow the ways to resume.
            if sum(map(is_keeping_up, rest)) >= majority(len(rest)):
                self._change(voter, joins=False)
        elif missing:
            self._change(missing[0], joins=True)
        return not (unwanted or missing)

    def _wanted(self, successor: bytes | None) -> list[Voter]:
        log, away, gone = self._log, self._attendance.away, self._attendance.gone
        wanted = {log.me.key: log.me}
        for voter in log.voters:
            follower = self._sender.followers.get(voter.key)
            has_lost_journal = follower and follower.incarnation not in (None, voter.incarnation)
            if voter.key not in gone and not has_lost_journal:
                wanted.setdefault(voter.key, voter)
        wanted |= self._attendance.fit_to_vote()
        present = {key: voter for key, voter in wanted.items() if key not in away}
        is_anyone_leaving = bool(gone - away)
        if is_anyone_leaving and len(present) < majority(len(wanted)):
            wanted = present  # the absent lose their votes early, while there is still a majority
        if len(wanted) < FEWEST_TO_SHARE_VOTES:
            return [voter for key, voter in wanted.items() if key in (log.me.key, successor)]
        return list(wanted.values())

    def _change(self, voter: Voter, *, joins: bool) -> None:
        log = self._log
        change = Voters(log.term, voter, joins, signature=b"")
        voters = after_change(log.voters, change)
        signature = self._ctx.identity.sign(voters_text(log.signed.id, log.term, voters))
        shares = self._deal.shares_for(voters)
        self._sender.append(replace(change, signature=signature, shares=shares))


class Handover:
    """Passes the game on when this host leaves, or cannot reach a seat that another can."""

    def __init__(
        self,
        ctx: Context,
        log: GameLog,
        election: Election,
        sender: LogSender,
        attendance: Attendance,
    ) -> None:
        self._ctx = ctx
        self._log = log
        self._election = election
        self._sender = sender
        self._attendance = attendance
        self._reach = ReachWatch(ctx)
        self.successor: bytes | None = None
        self._chosen_at = ctx.now
        self._invited_at = float("-inf")

    def choose(self, *, is_leaving: bool) -> None:
        """Pick a successor if one is needed, or stay with one that may yet take over."""
        ctx, attendance = self._ctx, self._attendance
        if self.successor and self.successor not in attendance.away | attendance.gone:
            if ctx.now - self._chosen_at < HANDOVER_S:
                return
            self._reach.start_again()
        self._chosen_at, fit = ctx.now, attendance.fit_to_vote()
        if is_leaving:
            voters = self._log.voters
            self.successor = max(
                fit, key=lambda key: (len(ctx.links[key].reach), fit[key] in voters), default=None
            )
        else:
            self.successor = self._reach.better_host(fit, wanted=self._log.signed.machines.keys())

    def invite(self) -> None:
        """Ask the successor to take over. It must be a voter by now."""
        # The link is in order, so the successor will hold all that was sent before it reads this.
        follower = self.successor and self._sender.followers.get(self.successor)
        is_due = self._ctx.now - self._invited_at >= HEARTBEAT_S
        if self.successor and follower and follower.sent == self._log.last and is_due:
            self._invited_at = self._ctx.now
            self._election.invite(self.successor)
