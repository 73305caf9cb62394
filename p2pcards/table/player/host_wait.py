"""A peer without a host: says for whom it waits, and calls the game off when waiting is no use."""

from collections.abc import Iterator
from dataclasses import dataclass

from p2pcards.base.words import Words
from p2pcards.table.core.context import Context
from p2pcards.table.core.events import Paused
from p2pcards.table.player.missed_ending import MissedEnding
from p2pcards.table.raft.log import GameLog, majority
from p2pcards.table.raft.table_of_two import RECORD_S
from p2pcards_protocol.log import Voter

CHECK_S = 0.25
QUICK_PAUSE_S = 1.0
"""With too few voters linked. A peer that has just started needs this long to find them."""
PAUSE_S = 3.0
CALL_OFF_S = 3.0
LEAST_PATIENCE_S = 10.0
PATIENCES_ALONE = 10
"""With nobody else to play with, an impatient peer waits this many times as long."""
_LOST_IN_SHUFFLE = Words("The host was lost during the shuffle, so the deal is called off.")
_PLAYERS_LEFT = Words("The players have left, or cannot be reached.")


@dataclass(frozen=True, slots=True)
class CalledOff:
    """The end of a game that has no result."""

    why: Words
    is_final: bool = False
    """Otherwise this peer comes back if the game turns out to be going on."""
    keeps_journal: bool = False


def why_called_off(cause: str | None, name: str) -> Words:
    """Put in words the cause that a peer of that name gave. With none, it was a player's wish."""
    match cause:
        case "vote":
            return Words("Most of the players called the game off.")
        case "journal":
            return Words(
                "The game cannot go on: the journal of {name} may have lost moves that were made.",
                name=name,
            )
        case "seed":
            return Words("A machine was lost during the shuffle, so the deal is called off.")
        case "voters":
            return Words("Machines have come and gone too often for this game to go on.")
    return Words("{name} called the game off.", name=name)


class HostWait:
    def __init__(self, ctx: Context, log: GameLog, *, is_patient: bool) -> None:
        """Start to wait. Only a player `is_patient`: a bot may have nobody to give up for it."""
        self._is_patient = is_patient
        self._ctx = ctx
        self._log = log
        self._signed = log.signed
        self._since = ctx.now
        self._hopeless_since: float | None = None
        self._wanted_since: float | None = None
        self._done: set[bytes] = set()  # peers for whom the game is over
        self.ending = MissedEnding(ctx, log.signed)
        self.needs_word_of: bytes | None = None
        """A guest that is no voter, but without which this peer will not host."""
        self.ended_otherwise_at: bytes | None = None
        """A machine whose record of this game lacks moves that were shown here."""
        self.paused: Paused | None = None
        self.called_off: CalledOff | None = None
        ctx.wake_in(CHECK_S, self._check)

    def hear_over(self, sender: bytes) -> None:
        """Note that the game is over for that machine, and ask how it ended."""
        self._done.add(sender)
        self.ending.ask_for_records()

    def _check(self) -> None:
        ctx, voters = self._ctx, self._log.voters
        ctx.wake_in(CHECK_S, self._check)
        self.ending.ask_for_records()
        why = self._hopeless()
        self._hopeless_since = (self._hopeless_since or ctx.now) if why else None
        quiet_since = max(self._hopeless_since or 0, ctx.awake_since, self.ending.heard_at)
        if why and ctx.now - quiet_since >= CALL_OFF_S:
            self.called_off = CalledOff(why)
            return
        if not self._is_patient and (why := self._why_to_give_up()):
            self.called_off = CalledOff(why, keeps_journal=True)
            return
        is_short = sum(map(self._is_linked, voters)) < majority(len(voters))
        is_due = ctx.now - self._since >= (QUICK_PAUSE_S if is_short else PAUSE_S)
        if is_due and self._is_under_way() and (paused := Paused(self._why(), True)) != self.paused:
            self.paused = paused
            ctx.emit(paused)

    def _why_to_give_up(self) -> Words | None:
        """Give a bot or a watcher its reason to stop waiting, unless a player is there to say."""
        ctx, game = self._ctx, self._signed.id
        others = [p for p in ctx.presences().values() if p.me.role != "watcher"]
        if any(p.game == game and (p.host or p.me.role == "person") for p in others):
            return None
        patience_s = max(self._signed.options.stand_in_s or 0, LEAST_PATIENCE_S)
        waited_s = ctx.now - max(self._since, ctx.awake_since)
        is_wanted = any(presence.game != game for presence in others)
        # One that has only just come may be about to hand over the game's record.
        self._wanted_since = (self._wanted_since or ctx.now) if is_wanted else None
        if self._wanted_since:
            is_due = waited_s >= patience_s and ctx.now - self._wanted_since >= RECORD_S
        else:
            is_due = waited_s >= PATIENCES_ALONE * patience_s
        return self._why_given_up() if is_due else None

    def _why_given_up(self) -> Words:
        if stalled := self._stalled():
            return Words(
                "The game is given up: the disk of {names} is still full or stuck.",
                names=self._names(stalled),
            )
        if missing := self._missing():
            return Words(
                "The game is given up: {names} cannot be reached.", names=self._names(missing)
            )
        return Words("The game is given up: the machines did not agree on a host.")

    def _is_under_way(self) -> bool:
        presences = self._ctx.presences().values()
        return self._log.has_begun or any(p.game == self._signed.id and p.begun for p in presences)

    def _hopeless(self) -> Words | None:
        ctx, log = self._ctx, self._log
        here = [p for p in ctx.presences().values() if p.game == self._signed.id]
        if not self._is_under_way():
            if stalled := self._stalled():
                return Words(
                    "The disk of {names} is full or stuck, so the deal is called off.",
                    names=self._names(stalled),
                )
            is_shuffle = log.me.incarnation == self._signed.incarnation_of(ctx.me)
            return _LOST_IN_SHUFFLE if is_shuffle else _PLAYERS_LEFT
        if any(presence.host for presence in here):
            return None
        if not log.is_stored and all(p.me.key not in self._signed.electors for p in here):
            return _PLAYERS_LEFT
        lost = [voter for voter in log.voters if self._has_lost_journal(voter)]
        done = [voter for voter in log.voters if voter.key in self._done]
        has_waited = ctx.now - self._since >= (self._signed.options.stand_in_s or 0)
        if len(log.voters) - len({*lost, *done}) >= majority(len(log.voters)):
            lost, done = [], done if has_waited else []
        if (done or lost) and self.ended_otherwise_at:
            return Words(
                "{name} finished the game without moves that you saw, which a journal has lost.",
                name=self._signed.name_of(self.ended_otherwise_at),
            )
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
        if stalled := self._stalled():
            return Words(
                "Waiting for {names}, whose disk is full or stuck.", names=self._names(stalled)
            )
        if not (missing := self._missing()):
            return Words("Waiting for the machines to agree on a host.")
        why = Words("Too few machines are here. Waiting for {names}.", names=self._names(missing))
        if names := ", ".join(self._here_for_a_new_game()):
            return Words("{why} Here for a new game: {names}.", why=why, names=names)
        return why

    def _here_for_a_new_game(self) -> Iterator[str]:
        """Name those in the lobby, and those who came too late for a seat and only watch."""
        for key, presence in self._ctx.presences().items():
            is_onlooker = presence.game == self._signed.id and key not in self._signed.seat_of
            wants_seat = presence.me.role != "watcher" and not presence.leaving
            if wants_seat and (presence.game is None or is_onlooker):
                yield presence.me.name

    def _missing(self) -> list[Voter]:
        ctx, voters = self._ctx, self._log.voters
        unlinked = [v for v in voters if not self._is_linked(v) and not self._has_lost_journal(v)]
        # Only a voter asks the others for their votes, so only it can expect to hear from them.
        asked = [v for v in voters if v != self._log.me and self._log.me in voters]
        silent = [
            voter
            for voter in filter(self._is_linked, asked)
            if ctx.now - ctx.links[voter.key].heard_at > PAUSE_S
        ]
        if self.needs_word_of:
            unlinked.append(Voter(self.needs_word_of, b""))
        return list(dict.fromkeys(unlinked + silent))

    def _stalled(self) -> list[Voter]:
        presences, voters = self._ctx.presences(), self._log.voters
        others = [v for v in voters if v.key in presences and presences[v.key].stalled]
        return others + [self._log.me] * self._ctx.is_disk_stalled

    def _names(self, voters: list[Voter]) -> str:
        return ", ".join(self._signed.name_of(voter.key) for voter in voters)
