"""Which machines of a game the host can hear, and for whom a bot stands in."""

from p2pcards.table.core.context import Context
from p2pcards.table.raft.log import GameLog
from p2pcards.table.raft.replication import LogSender
from p2pcards_protocol.log import StoodIn, Voter
from p2pcards_protocol.play import Away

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
        self._told_away: frozenset[bytes] | None = None
        self._recent_commit = log.commit

    @property
    def is_host_alone(self) -> bool:
        """Whether everyone else is gone. A voter out of reach may be playing on with others."""
        others = self._signed.machines.keys() - {self._ctx.me}
        return self.gone >= others and all(v.key not in self.away for v in self._log.voters)

    def review(self) -> None:
        """Work out who is here, and log any change in the stand-ins."""
        self._find_absent()
        stood_in = frozenset(seat for key, seat in self._signed.seat_of.items() if key in self.gone)
        if stood_in != self.stood_in:
            self.stood_in = stood_in
            self._sender.append(StoodIn(self._log.term, tuple(sorted(stood_in))))

    def tell_away(self, *, again: bool = False) -> None:
        """Tell everyone which seats are away, if that has changed."""
        if again or self.away != self._told_away:
            self._told_away = self.away
            seats = tuple(seat for key, seat in self._signed.seat_of.items() if key in self.away)
            for key in (*self._sender.followers, self._ctx.me):
                self._ctx.send(key, Away(self._signed.id, seats))

    def note_commit(self) -> None:
        """A machine keeps up if it has synced what was committed at the last call."""
        self._recent_commit = self._log.commit

    def is_keeping_up(self, voter: Voter) -> bool:
        return voter.key not in self.away and self._sender.synced_by(voter) >= self._recent_commit

    def fit_to_vote(self) -> dict[bytes, Voter]:
        """The other machines that are here to stay, and keep up."""
        return {
            key: voter
            for key in self._signed.machines
            if (follower := self._sender.followers.get(key)) and follower.incarnation
            if self.is_keeping_up(voter := Voter(key, follower.incarnation))
            if key not in self.gone
        }

    def _find_absent(self) -> None:
        ctx, patience_s = self._ctx, self._signed.options.stand_in_s or 0.0
        away, gone = set(), set()
        for key in self._signed.machines.keys() - {ctx.me}:
            follower = self._sender.followers.get(key)
            if follower:
                self._heard_at[key] = follower.heard_at
            elif key not in self.away:
                self._heard_at[key] = ctx.now  # its link has only just closed
            silence_s = ctx.now - max(self._heard_at[key], ctx.awake_since)
            is_back = follower and follower.incarnation and ctx.now - follower.heard_at < AWAY_S
            if follower is None or silence_s >= AWAY_S or (key in self.away and not is_back):
                away.add(key)
                if key in self.gone or silence_s >= patience_s:
                    gone.add(key)
            elif (presence := ctx.links[key].presence) and presence.leaving:
                gone.add(key)
        self.away, self.gone = frozenset(away), frozenset(gone)
