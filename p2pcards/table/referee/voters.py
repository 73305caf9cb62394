"""Keeps the vote with the machines that are here: Raft's changes of membership, one at a time."""

from msgspec.structs import replace

from p2pcards.table.core.context import Context
from p2pcards.table.deal.terms import FEWEST_TO_SHARE_VOTES
from p2pcards.table.raft.host_proof import voters_text
from p2pcards.table.raft.log import GameLog, after_change, majority
from p2pcards.table.raft.replication import LogSender
from p2pcards.table.referee.attendance import Attendance
from p2pcards.table.referee.sealed_deal import OpenDeal
from p2pcards_protocol.log import Voter, Voters


class VoterChanges:
    def __init__(
        self, ctx: Context, log: GameLog, sender: LogSender, attendance: Attendance, deal: OpenDeal
    ) -> None:
        self._ctx = ctx
        self._log = log
        self._sender = sender
        self._attendance = attendance
        self._deal = deal

    def step(self, successor: bytes | None) -> bool:
        """Log the next change, if one is due. Returns whether the voters are as they should be."""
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
