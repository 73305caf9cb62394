"""Who hosts the game: Raft's election, with a pre-vote first. Raft's leader is the host.

A peer that can hear its host grants nothing, not even a pre-vote, so one peer's bad link never
disturbs a healthy table.
"""

from enum import Enum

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
"""A term that comes without its host's proof is believed only this far ahead."""


class RaftRole(Enum):
    HOSTLESS = "hostless"
    FOLLOWER = "follower"
    PRE_CANDIDATE = "pre_candidate"
    CANDIDATE = "candidate"
    HOST = "host"


TRANSITIONS = {
    RaftRole.HOSTLESS: frozenset(RaftRole) - {RaftRole.CANDIDATE},
    RaftRole.FOLLOWER: frozenset({RaftRole.HOSTLESS, RaftRole.FOLLOWER, RaftRole.CANDIDATE}),
    RaftRole.PRE_CANDIDATE: frozenset({RaftRole.HOSTLESS, RaftRole.FOLLOWER, RaftRole.CANDIDATE}),
    RaftRole.CANDIDATE: frozenset(RaftRole) - {RaftRole.PRE_CANDIDATE},
    RaftRole.HOST: frozenset({RaftRole.HOSTLESS, RaftRole.FOLLOWER}),
}


class Election:
    def __init__(self, ctx: Context, log: GameLog) -> None:
        self._ctx = ctx
        self._log = log
        self._game = log.signed.id
        self.role = RaftRole.HOSTLESS
        self.last_host = log.signed.terms.host
        """The latest peer that proved itself the host, whether or not it can be heard now."""
        self._proven_term = 1
        self._heard_at = ctx.now
        self._pre_votes: dict[Voter, Ballot] = {}
        self._votes: dict[Voter, Ballot] = {}
        self._failures = 0
        self.is_held_back = False
        """While this is set, this peer does not stand."""
        ctx.wake_in(0, self._ask_for_pre_votes)

    @property
    def host(self) -> bytes | None:
        """The host that this peer can hear, which may be itself."""
        return self.last_host if self.role in (RaftRole.FOLLOWER, RaftRole.HOST) else None

    def begin(self) -> None:
        """Start the first term, which the signed terms give to whoever dealt."""
        self._settle_on(self.last_host, self._proven_term)

    def hear(self, sender: bytes, append: Append) -> bool:
        """Say whether this comes from the host. A sender that proves itself becomes the host."""
        log = self._log
        if append.term < log.term or sender not in log.signed.electors:
            return False
        is_new = (append.term, sender) != (self._proven_term, self.last_host)
        if is_new and not host_proof.proves(append.proof or (), log, sender, append.term):
            return False
        if append.term > log.term:
            log.promise(append.term, None)
        self._heard_at = self._ctx.now
        if is_new or self.host is None:
            self._settle_on(sender, append.term)
        return True

    def lose_host(self, why: str) -> None:
        """Stand at once, though each voter at its own moment, so that they seldom split a vote."""
        if self.host:
            others = [voter.key for voter in self._log.voters if voter.key != self.host]
            place = others.index(self._ctx.me) if self._ctx.me in others else 0
            self._become(RaftRole.HOSTLESS, why)
            self._ctx.wake_in(STAGGER_S * min(place, 10), self._ask_for_pre_votes)

    def see_term(self, sender: bytes, term: int) -> None:
        """Move on to a later term that a machine of this game is in."""
        log = self._log
        if sender in log.signed.electors and log.term < term <= log.term + MOST_TERM_JUMP:
            log.promise(term, None)
            why = f"{log.signed.name_of(sender)} is in a later term"
            if self.host:
                self.lose_host(why)
            else:
                self._become(RaftRole.HOSTLESS, why)

    def receive(self, sender: bytes, message: ElectionMessage) -> None:
        if sender not in self._log.signed.electors or not self._log.is_stored:
            return
        if isinstance(message, RequestVote):
            self._answer(sender, message)
        elif isinstance(message, Vote):
            self._count(sender, message)
        elif sender == self.host and message.term == self._log.term + 1:
            self._stand(message.invitation)

    def invite(self, successor: bytes) -> None:
        """Let that peer stand for the next term, though the voters still hear this host."""
        term = self._log.term + 1
        text = host_proof.invitation_text(self._game, term, successor)
        self._ctx.send(successor, TakeOver(self._game, term, self._ctx.identity.sign(text)))

    # Changes of role

    def _become(self, role: RaftRole, why: str) -> None:
        assert role in TRANSITIONS[self.role], (self.role, role)
        self.role = role
        self._pre_votes, self._votes = {}, {}
        self._ctx.cancel(self._check_silence)
        self._ctx.trace(f"term {self._log.term}: {role.value}: {why}")

    def _settle_on(self, host: bytes, term: int) -> None:
        self.last_host, self._proven_term, self._failures = host, term, 0
        self._ctx.cancel(self._ask_for_pre_votes)
        role = RaftRole.HOST if host == self._ctx.me else RaftRole.FOLLOWER
        self._become(role, f"{self._log.signed.name_of(host)} hosts")
        if role is RaftRole.FOLLOWER:
            self._ctx.wake_in(SILENCE_S, self._check_silence)

    def _check_silence(self) -> None:
        due_at = max(self._heard_at, self._ctx.awake_since) + SILENCE_S
        if self._ctx.now < due_at:
            self._ctx.wake_at(due_at, self._check_silence)
        else:
            self.lose_host("the host is silent")

    def _ask_for_pre_votes(self) -> None:
        """Ask who would vote. A candidate stays one, as a slow disk's vote may still elect it."""
        self._retry_later()
        if self._may_stand() and not self.is_held_back:
            if self.role is RaftRole.HOSTLESS:
                self._become(RaftRole.PRE_CANDIDATE, "no host is heard")
            self._ask(self._log.term + 1, pre_vote=True)

    def _stand(self, invitation: bytes | None = None) -> None:
        self._failures += 1
        self._log.promise(self._log.term + 1, self._ctx.me)
        self._become(RaftRole.CANDIDATE, "invited" if invitation else "won the pre-vote")
        self._retry_later()
        self._ask(self._log.term, invitation=invitation)

    def _vote_in(self, term: int, candidate: bytes | None) -> None:
        self._log.promise(term, candidate)
        name = self._log.signed.name_of(candidate) if candidate else "nobody"
        self._become(RaftRole.HOSTLESS, f"voted for {name}")
        self._retry_later()

    def _win(self, votes: dict[Voter, Ballot]) -> None:
        """Become the host. Its own vote must be on disk, or it could host one term twice."""
        if votes is self._votes:
            log, me = self._log, self._ctx.me
            log.write(log.last, (Elected(log.term, me, tuple(votes.values())),))
            self._settle_on(me, log.term)

    # Asking for votes, giving them and counting them

    def _may_stand(self) -> bool:
        # One whose removal is not yet committed may hold the only log that can win.
        log = self._log
        return log.last > 0 and (log.me in log.voters or log.me in log.voters_at(log.commit)[1])

    def _retry_later(self) -> None:
        wait_s = min(MOST_RETRY_S, RETRY_S * 1.5 ** min(self._failures, 10))
        self._ctx.wake_in(wait_s * (1 + self._ctx.chance()), self._ask_for_pre_votes)

    def _ask(self, term: int, *, pre_vote: bool = False, invitation: bytes | None = None) -> None:
        log = self._log
        last_term = log.term_at(log.last)
        request = RequestVote(self._game, term, log.last, last_term, pre_vote, invitation)
        for voter in log.voters:
            self._ctx.send(voter.key, request)

    def _answer(self, candidate: bytes, request: RequestVote) -> None:
        ctx, log, term, pre_vote = self._ctx, self._log, request.term, request.pre_vote
        if not self._grants(candidate, request):
            ctx.send(candidate, Vote(self._game, log.term, pre_vote))
            return
        text = host_proof.ballot_text(self._game, term, candidate, log.me, pre_vote=pre_vote)
        vote = Vote(self._game, term, pre_vote, Ballot(log.me, ctx.identity.sign(text)))
        # Even a pre-vote waits for the disk: one that could not be made good is of no use.
        ctx.after_sync(lambda: ctx.send(candidate, vote))

    def _grants(self, candidate: bytes, request: RequestVote) -> bool:
        log, term = self._log, request.term
        is_up_to_date = (request.last_term, request.last) >= (log.term_at(log.last), log.last)
        is_unable = term > log.term + MOST_TERM_JUMP or self._ctx.is_disk_stalled
        if is_unable or self._would_oust_host(candidate, request):
            return False
        if request.pre_vote:
            return is_up_to_date and term > log.term
        if term > log.term:
            self._failures += 1
            self._vote_in(term, candidate if is_up_to_date else None)
        elif term == log.term and log.vote is None and is_up_to_date:
            self._vote_in(term, candidate)
        return term == log.term and log.vote == candidate

    def _would_oust_host(self, candidate: bytes, request: RequestVote) -> bool:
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
        if vote.pre_vote:
            box, term = self._pre_votes, log.term + 1
            is_asked_for = self.role in (RaftRole.PRE_CANDIDATE, RaftRole.CANDIDATE)
        else:
            box, term, is_asked_for = self._votes, log.term, self.role is RaftRole.CANDIDATE
        if not is_asked_for or vote.term != term or ballot.voter not in log.voters:
            return
        if host_proof.is_cast(self._game, term, ctx.me, ballot, pre_vote=vote.pre_vote):
            box[ballot.voter] = ballot
        if len(box) >= majority(len(log.voters)):
            if vote.pre_vote:
                self._stand()
            else:
                ctx.after_sync(lambda: self._win(box))
