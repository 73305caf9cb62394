"""A peer without a host: says for whom it waits, and knows when waiting is of no more use."""

from dataclasses import dataclass

from p2pcards.base.words import Words
from p2pcards.table.core.context import Context
from p2pcards.table.core.events import Paused
from p2pcards.table.deal.terms import BadProof
from p2pcards.table.raft.log import GameLog, majority
from p2pcards_protocol.limits import MAX_MOVES
from p2pcards_protocol.log import AnyEntry, Ended, History, RequestHistory, Voter

CHECK_S = 0.25
QUICK_PAUSE_S = 1.0
"""With too few voters linked. A peer that has just started needs this long to find them."""
PAUSE_S = 3.0
CALL_OFF_S = 3.0
LEAST_PATIENCE_S = 10.0
_MOST_ENTRIES = 4 * MAX_MOVES
_LOST_IN_SHUFFLE = Words("The host was lost during the shuffle, so the deal is called off.")
_PLAYERS_LEFT = Words("The players have left.")


@dataclass(frozen=True, slots=True)
class CalledOff:
    why: Words
    is_final: bool = False
    """Otherwise this peer comes back if the game turns out to be going on."""
    keeps_journal: bool = False


class HostWait:
    def __init__(self, ctx: Context, log: GameLog, *, is_patient: bool) -> None:
        """A bot with an old journal is not patient: it cannot be asked whether to give up."""
        self._is_patient = is_patient
        self._ctx = ctx
        self._log = log
        self._signed = log.signed
        self._since = ctx.now
        self._hopeless_since: float | None = None
        self._done: set[bytes] = set()  # peers for whom the game is over
        self._histories: dict[bytes, list[AnyEntry]] = {}
        self._asked_after = log.commit
        self.paused: Paused | None = None
        self.called_off: CalledOff | None = None
        self.ending: list[AnyEntry] | None = None
        """The rest of the log, if the game turns out to have ended."""
        ctx.wake_in(CHECK_S, self._check)

    def hear_over(self, sender: bytes) -> None:
        """The game is over for that machine, so ask it how the game ended."""
        if sender in self._signed.machines:
            self._done.add(sender)
            self._histories[sender] = []
            self._ctx.send(sender, RequestHistory(self._signed.id, self._asked_after))

    def hear_history(self, sender: bytes, history: History) -> None:
        """Believed only whole: nobody but a host has the seeds of a game that has not ended."""
        entries = self._histories.get(sender)
        if entries is None or history.after != self._asked_after + len(entries):
            return
        entries += history.entries
        self._hopeless_since = None
        ended = next((entry for entry in history.entries if isinstance(entry, Ended)), None)
        if ended:
            del self._histories[sender]
            try:
                self._signed.check_seeds(ended.seeds)
            except BadProof:
                return
            self.ending = entries
        elif history.entries and len(entries) < _MOST_ENTRIES:
            self._ctx.send(
                sender, RequestHistory(self._signed.id, self._asked_after + len(entries))
            )

    def _check(self) -> None:
        ctx, voters = self._ctx, self._log.voters
        ctx.wake_in(CHECK_S, self._check)
        why = self._hopeless()
        self._hopeless_since = (self._hopeless_since or ctx.now) if why else None
        if why and ctx.now - max(self._hopeless_since or 0, ctx.awake_since) >= CALL_OFF_S:
            self.called_off = CalledOff(why)
            return
        if not self._is_patient and self._is_wanted_elsewhere():
            why = Words("Nobody has come back to the unfinished game, and others are waiting.")
            self.called_off = CalledOff(why, keeps_journal=True)
            return
        is_short = sum(map(self._is_linked, voters)) < majority(len(voters))
        is_due = ctx.now - self._since >= (QUICK_PAUSE_S if is_short else PAUSE_S)
        if is_due and self._is_under_way() and (paused := Paused(self._why(), True)) != self.paused:
            self.paused = paused
            ctx.emit(paused)

    def _is_wanted_elsewhere(self) -> bool:
        games = [p.game for p in self._ctx.presences().values() if p.me.role != "watcher"]
        patience_s = max(self._signed.options.stand_in_s or 0, LEAST_PATIENCE_S)
        has_waited = self._ctx.now - self._since >= patience_s
        return has_waited and bool(games) and self._signed.id not in games

    def _is_under_way(self) -> bool:
        presences = self._ctx.presences().values()
        return self._log.has_begun or any(p.game == self._signed.id and p.begun for p in presences)

    def _hopeless(self) -> Words | None:
        ctx, log = self._ctx, self._log
        here = [p for p in ctx.presences().values() if p.game == self._signed.id]
        if not self._is_under_way():
            is_shuffle = log.me.incarnation == self._signed.incarnation_of(ctx.me)
            return _LOST_IN_SHUFFLE if is_shuffle else _PLAYERS_LEFT
        if any(presence.host for presence in here):
            return None
        if not log.is_stored and all(p.me.key not in self._signed.machines for p in here):
            return _PLAYERS_LEFT
        lost = [voter for voter in log.voters if self._has_lost_journal(voter)]
        done = [voter for voter in log.voters if voter.key in self._done]
        has_waited = ctx.now - self._since >= (self._signed.options.stand_in_s or 0)
        if len(log.voters) - len({*lost, *done}) >= majority(len(log.voters)):
            lost, done = [], done if has_waited else []
        if done:
            return Words("The game is over for {names}.", names=self._names(done))
        if lost:
            return Words(
                "The game cannot go on: {names} left it, or lost its journal.",
                names=self._names(lost),
            )
        return None

    def _has_lost_journal(self, voter: Voter) -> bool:
        if voter.key == self._ctx.me:
            return voter != self._log.me
        link = self._ctx.links.get(voter.key)
        presence = link and link.presence
        return bool(presence and not self._is_linked(voter))

    def _is_linked(self, voter: Voter) -> bool:
        link = self._ctx.links.get(voter.key)
        presence = link and link.presence
        is_here = presence and (presence.game, presence.incarnation) == (
            self._signed.id,
            voter.incarnation,
        )
        return voter == self._log.me or bool(is_here)

    def _why(self) -> Words:
        ctx, voters = self._ctx, self._log.voters
        unlinked = [v for v in voters if not self._is_linked(v) and not self._has_lost_journal(v)]
        silent = [
            voter
            for voter in voters
            if voter.key in ctx.links and ctx.now - ctx.links[voter.key].heard_at > PAUSE_S
        ]
        presences = ctx.presences()
        stalled = [v for v in voters if v.key in presences and presences[v.key].stalled]
        if stalled := stalled + [self._log.me] * ctx.is_disk_stalled:
            return Words(
                "Waiting for {names}, whose disk is full or stuck.", names=self._names(stalled)
            )
        if missing := list(dict.fromkeys(unlinked + silent)):
            return Words(
                "Too few machines are here. Waiting for {names}.", names=self._names(missing)
            )
        return Words("Waiting for the machines to agree on a host.")

    def _names(self, voters: list[Voter]) -> str:
        return ", ".join(self._signed.name_of(voter.key) for voter in voters)
