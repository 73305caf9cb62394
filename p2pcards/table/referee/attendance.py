"""Which machines of a game the host can hear, and for whom a bot stands in."""

from p2pcards.table.core.context import Context
from p2pcards.table.raft.log import GameLog
from p2pcards.table.raft.replication import LogSender
from p2pcards_protocol.log import StoodIn, Voter

AWAY_S = 2.0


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

    def waited_s(self, key: bytes) -> float:
        """For how long that machine has not been heard."""
        return self._ctx.now - max(self._heard_at[key], self._ctx.awake_since)

    def stop_waiting(self, key: bytes) -> None:
        """Count a machine that is away as gone, until it is back."""
        self.gone |= {key} & self.away

    def note_commit(self) -> None:
        """A machine keeps up if it has synced what was committed at the last call."""
        self._recent_commit = self._log.commit

    def is_keeping_up(self, voter: Voter) -> bool:
        return voter.key not in self.away and self._sender.synced_by(voter) >= self._recent_commit

    def fit_to_vote(self) -> dict[bytes, Voter]:
        """The other machines that are here to stay, and keep up."""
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
            silence_s = self.waited_s(key)
            is_back = follower and follower.incarnation and ctx.now - follower.heard_at < AWAY_S
            if follower is None or silence_s >= AWAY_S or (key in self.away and not is_back):
                away.add(key)
                if key in self.gone or silence_s >= patience_s:
                    gone.add(key)
            elif presence and presence.leaving:
                gone.add(key)
        self.away, self.gone = frozenset(away), frozenset(gone)
