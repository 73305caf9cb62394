"""Who hosts the game: Raft's election, with a trial round first.

A peer that can hear its host grants nothing, not even a trial vote, so one peer's bad link never
disturbs a healthy table.
"""

from p2pcards.base.keys import signed_by
from p2pcards.table.core.context import Context
from p2pcards.table.raft import host_proof
from p2pcards.table.raft.log import GameLog, majority
from p2pcards_protocol.log import Append, Ballot, Elected, RequestVote, TakeOver, Vote, Voter
from p2pcards_protocol.messages import ElectionMessage

SILENCE_S = 1.8
"""Longer than three retransmissions in a row, and short enough for a new host within 3 s."""
STAGGER_S = 0.03
RETRY_S = 0.12
MOST_RETRY_S = 1.5
MOST_TERM_JUMP = 1000
"""A term that comes without a mandate is believed only this far ahead."""


class Election:
    def __init__(self, ctx: Context, log: GameLog) -> None:
        self._ctx = ctx
        self._log = log
        self._game = log.signed.id
        self.host: bytes | None = None
        self.last_host = log.signed.terms.host
        """The latest peer that proved itself the host, whether or not it can be heard now."""
        self._proven_term = 1
        self._heard_at = ctx.now
        self._pre_votes: dict[Voter, Ballot] | None = None
        self._ballots: dict[Voter, Ballot] | None = None
        self._failures = 0
        ctx.wake_in(0, self._ask_for_pre_votes)

    def begin(self) -> None:
        """The first term is the dealer's, by the charter."""
        self._settle_on(self.last_host)

    def hear(self, sender: bytes, append: Append) -> bool:
        """Whether this comes from the host."""
        log = self._log
        if append.term < log.term or sender not in log.signed.machines:
            return False
        if (append.term, sender) != (self._proven_term, self.last_host):
            if append.proof is None or not host_proof.proves(
                append.proof, log, sender, append.term
            ):
                return False
            self._proven_term, self.last_host, self.host = append.term, sender, None
        if append.term > log.term:
            log.promise(append.term, None)
        self._heard_at = self._ctx.now
        if self.host is None:
            self._settle_on(sender)
        return True

    def lose_host(self) -> None:
        """Stand at once, though each voter at its own moment, so that they seldom split a vote."""
        others = [voter.key for voter in self._log.voters if voter.key != self.host]
        place = others.index(self._ctx.me) if self._ctx.me in others else 0
        self.host = None
        self._ctx.cancel(self._check_silence)
        self._ctx.wake_in(STAGGER_S * min(place, 10), self._ask_for_pre_votes)

    def see_term(self, sender: bytes, term: int) -> None:
        log = self._log
        if sender in log.signed.machines and log.term < term <= log.term + MOST_TERM_JUMP:
            log.promise(term, None)
            self._pre_votes = self._ballots = None
            if self.host:
                self.lose_host()

    def receive(self, sender: bytes, message: ElectionMessage) -> None:
        if sender not in self._log.signed.machines or not self._log.is_stored:
            return
        if isinstance(message, RequestVote):
            self._answer(sender, message)
        elif isinstance(message, Vote):
            self._count(sender, message)
        elif sender == self.host and message.term == self._log.term + 1:
            self._stand(message.invitation)

    def invite(self, successor: bytes) -> None:
        term = self._log.term + 1
        invitation = self._ctx.identity.sign(
            host_proof.invitation_text(self._game, term, successor)
        )
        self._ctx.send(successor, TakeOver(self._game, term, invitation))

    def _settle_on(self, host: bytes) -> None:
        self.host = host
        self._pre_votes = self._ballots = None
        self._failures = 0
        self._ctx.cancel(self._ask_for_pre_votes)
        if host != self._ctx.me:
            self._ctx.wake_in(SILENCE_S, self._check_silence)

    def _check_silence(self) -> None:
        due_at = max(self._heard_at, self._ctx.awake_since) + SILENCE_S
        if self._ctx.now < due_at:
            self._ctx.wake_at(due_at, self._check_silence)
        else:
            self.lose_host()

    def _may_stand(self) -> bool:
        # One whose removal is not yet committed may hold the only log that can win.
        log = self._log
        return log.last > 0 and (log.me in log.voters or log.me in log.voters_at(log.commit)[1])

    def _ask_for_pre_votes(self) -> None:
        self._retry_later()
        if self._may_stand():
            self._pre_votes = self._pre_votes or {}
            self._ask(self._log.term + 1, pre_vote=True)

    def _stand(self, invitation: bytes | None = None) -> None:
        self._failures += 1
        self._leave_term(self._log.term + 1, vote=self._ctx.me)
        self._ballots = {}
        self._ask(self._log.term, invitation=invitation)

    def _leave_term(self, term: int, vote: bytes | None) -> None:
        self._log.promise(term, vote)
        self.host = self._pre_votes = self._ballots = None
        self._ctx.cancel(self._check_silence)
        self._retry_later()

    def _retry_later(self) -> None:
        wait_s = min(MOST_RETRY_S, RETRY_S * 1.5 ** min(self._failures, 10))
        self._ctx.wake_in(wait_s * (1 + self._ctx.chance()), self._ask_for_pre_votes)

    def _ask(self, term: int, *, pre_vote: bool = False, invitation: bytes | None = None) -> None:
        log = self._log
        request = RequestVote(
            self._game, term, log.last, log.term_at(log.last), pre_vote, invitation
        )
        for voter in log.voters:
            self._ctx.send(voter.key, request)

    def _answer(self, candidate: bytes, request: RequestVote) -> None:
        ctx, log, term = self._ctx, self._log, request.term
        is_fit = (request.last_term, request.last) >= (log.term_at(log.last), log.last)
        is_unable = term > log.term + MOST_TERM_JUMP or ctx.is_disk_stalled
        if is_unable or self._is_loyal_against(candidate, request):
            grants = False
        elif request.pre_vote:
            grants = is_fit and term > log.term
        else:
            if term > log.term:
                self._failures += 1
                self._leave_term(term, candidate if is_fit else None)
            elif term == log.term and log.vote is None and is_fit:
                self._leave_term(term, candidate)
            grants = term == log.term and log.vote == candidate
        if not grants:
            ctx.send(candidate, Vote(self._game, log.term, request.pre_vote))
            return
        text = host_proof.ballot_text(
            self._game, term, candidate, log.me, pre_vote=request.pre_vote
        )
        vote = Vote(self._game, term, request.pre_vote, Ballot(log.me, ctx.identity.sign(text)))
        # Even a trial vote waits for the disk: one that could not be made good is of no use.
        ctx.after_sync(lambda: ctx.send(candidate, vote))

    def _is_loyal_against(self, candidate: bytes, request: RequestVote) -> bool:
        if self.host is None or self.host == candidate:
            return False
        text = host_proof.invitation_text(self._game, request.term, candidate)
        return not (request.invitation and signed_by(self.host, text, request.invitation))

    def _count(self, sender: bytes, vote: Vote) -> None:
        ctx, log, ballot = self._ctx, self._log, vote.ballot
        if ballot is None:
            if self.host is None:
                self.see_term(sender, vote.term)
            return
        box, term = (self._pre_votes, log.term + 1) if vote.pre_vote else (self._ballots, log.term)
        if box is None or vote.term != term or ballot.voter not in log.voters:
            return
        if host_proof.is_cast(self._game, term, ctx.me, ballot, pre_vote=vote.pre_vote):
            box[ballot.voter] = ballot
        if len(box) >= majority(len(log.voters)):
            if vote.pre_vote:
                self._stand()
            else:
                ctx.after_sync(lambda: self._take_office(box))

    def _take_office(self, ballots: dict[Voter, Ballot]) -> None:
        """Only with its own vote on disk, or after a crash it could host one term twice."""
        if ballots is self._ballots:
            log, me = self._log, self._ctx.me
            log.write(log.last, (Elected(log.term, me, tuple(ballots.values())),))
            self._proven_term, self.last_host = log.term, me
            self._settle_on(me)
