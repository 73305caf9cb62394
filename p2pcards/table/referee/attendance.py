"""Which machines the host can hear, for whom a bot stands in, and what everyone is told of it."""

from collections.abc import Iterable

from msgspec.structs import replace

from p2pcards.table.core.context import Context
from p2pcards.table.lobby.seating import free_name, opener_of
from p2pcards.table.raft.log import GameLog, majority
from p2pcards.table.raft.replication import LogSender
from p2pcards_protocol.limits import MAX_PEERS
from p2pcards_protocol.lobby import Named, Presence
from p2pcards_protocol.log import StoodIn, Voter
from p2pcards_protocol.play import Absence, Away

AWAY_S = 2.0
ANYONE_AFTER_S = 10.0
"""The opener may end the wait for a player at once, and anyone else after this long."""
_SLACK_S = 0.5  # a guest counts those seconds on its own clock


class Attendance:
    def __init__(self, ctx: Context, log: GameLog, sender: LogSender) -> None:
        self._ctx = ctx
        self._log = log
        self._sender = sender
        self._signed = signed = log.signed
        latest = next((e for e in reversed(log.entries) if isinstance(e, StoodIn)), None)
        self.stood_in = frozenset(latest.seats if latest else ())
        self.away: frozenset[bytes] = frozenset()
        """The machines that cannot be heard."""
        self.gone = frozenset(key for key, seat in signed.seat_of.items() if seat in self.stood_in)
        """Those that are leaving, or have been away for too long."""
        self._heard_at = dict.fromkeys(signed.machines, ctx.now)
        self.resigned: frozenset[bytes] = frozenset()
        """Those who watch a bot play their seat."""
        self._recent_commit = log.commit
        self._told: Away | None = None

    @property
    def is_host_alone(self) -> bool:
        """Whether everyone else is gone. A voter out of reach may be playing on with others."""
        others = self._signed.machines.keys() - {self._ctx.me}
        return self.gone >= others and all(v.key not in self.away for v in self._log.voters)

    def review(self) -> None:
        """Work out who is here, and log any change in the stand-ins."""
        self._find_absent()
        self.resigned = frozenset(filter(self._has_resigned, self._signed.seat_of))
        stood_in = frozenset(self._signed.seats_of(self.gone | self.resigned))
        if stood_in != self.stood_in:
            self.stood_in = stood_in
            self._sender.append(StoodIn(self._log.term, tuple(sorted(stood_in))))

    def _waited_s(self, key: bytes) -> float:
        return self._ctx.now - max(self._heard_at[key], self._ctx.awake_since)

    def note_commit(self) -> None:
        """Raise the mark that a machine must have synced, to count as keeping up."""
        self._recent_commit = self._log.commit

    def is_keeping_up(self, voter: Voter) -> bool:
        return voter.key not in self.away and self._sender.synced_by(voter) >= self._recent_commit

    def fit_to_vote(self) -> dict[bytes, Voter]:
        """Find the other machines that are here to stay, and keep up."""
        return {
            key: voter
            for key in self._signed.electors
            if (follower := self._sender.followers.get(key)) and follower.incarnation
            if self.is_keeping_up(voter := Voter(key, follower.incarnation))
            if key not in self.gone
        }

    def _has_resigned(self, key: bytes) -> bool:
        presence = self._ctx.presence_of(key)
        if presence and presence.game == self._signed.id:
            return presence.resigned
        return key in self.resigned and key not in self.gone

    def _find_absent(self) -> None:
        ctx, patience_s = self._ctx, self._signed.options.stand_in_s or 0.0
        away, gone = set(), set()
        for key in self._signed.machines.keys() - {ctx.me}:
            presence = ctx.presence_of(key)
            # A browser's seat stays linked while its phone sleeps.
            follower = None if presence and presence.me.away else self._sender.followers.get(key)
            if follower:
                self._heard_at[key] = follower.heard_at
            elif key not in self.away:
                self._heard_at[key] = ctx.now  # its link has only just closed
            silence_s = self._waited_s(key)
            is_back = follower and follower.incarnation and ctx.now - follower.heard_at < AWAY_S
            if follower is None or silence_s >= AWAY_S or (key in self.away and not is_back):
                away.add(key)
                if key in self.gone or silence_s >= patience_s:
                    gone.add(key)
            elif presence and presence.leaving:
                gone.add(key)
        self.away, self.gone = frozenset(away), frozenset(gone)

    # What everyone is told, and the two things that they may ask

    @property
    def is_called_off(self) -> bool:
        """Whether a majority of the people who are still at the table have asked for that."""
        return bool(self._told and len(self._told.calling_off) >= self._told.needed)

    def end_wait(self, sender: bytes, seat: int) -> None:
        """Give the seat to a bot, if its player is away and the sender may decide that."""
        is_opener = sender == opener_of(self._signed.charter.lobby)
        for key in self.away:
            is_due = is_opener or self._waited_s(key) >= ANYONE_AFTER_S - _SLACK_S
            if is_due and self._signed.seat_of.get(key) == seat:
                self.gone |= {key}

    def send_report(self, *, again: bool = False) -> None:
        """Tell everyone who is here, if more has changed than the times."""
        report = self._make_report()
        if again or report != self._told:
            self._told = report
            absences = tuple(
                Absence(seat, self._waited_s(key))
                for key, seat in self._signed.seat_of.items()
                if Absence(seat, 0.0) in report.absences
            )
            timed = replace(report, absences=absences)
            for key in (*self._sender.followers, self._ctx.me):
                self._ctx.send(key, timed)

    def _make_report(self) -> Away:
        ctx, signed = self._ctx, self._signed
        known = map(ctx.presence_of, (ctx.me, *self._sender.followers))
        here = [presence for presence in known if presence]
        people = signed.people.difference(signed.seats_of(self.gone))
        asking = signed.seats_of({presence.me.key for presence in here if presence.calls_off})
        awaited = signed.seats_of(self.away - self.gone - self.resigned)
        return Away(
            signed.id,
            seats=signed.seats_of(self.away),
            absences=tuple(Absence(seat, 0.0) for seat in awaited),
            left=signed.seats_of(ctx.left),
            resigned=signed.seats_of(self.resigned),
            calling_off=tuple(seat for seat in asking if seat in people),
            needed=majority(len(people)),
            waiting=self._named_apart(filter(self._is_waiting, here)),
        )

    def _named_apart(self, waiting: Iterable[Presence]) -> tuple[Named, ...]:
        """Name those who wait so that none can be taken for a player, or for another of them."""
        seated = [seat.name for seat in self._signed.terms.seats]
        names: list[str] = []
        for presence in waiting:
            names.append(free_name(presence.me.name, seated + names))
        return tuple(map(Named, names[:MAX_PEERS]))

    def _is_waiting(self, presence: Presence) -> bool:
        me = presence.me
        is_staying = not (presence.leaving or me.away)
        return is_staying and me.role != "watcher" and me.key not in self._signed.seat_of
