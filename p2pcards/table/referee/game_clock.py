"""The time limit of a game. The log carries the time played, so a new host goes on from it."""

from p2pcards.table.core.context import Alarm, Context
from p2pcards.table.raft.log import GameLog
from p2pcards_protocol.log import Halted, Moved


class GameClock:
    """Time with no host does not count, nor that in a pause or in the host's sleep."""

    def __init__(self, ctx: Context, log: GameLog, *, is_paused: bool) -> None:
        self._ctx = ctx
        self._limit_s = 60 * (log.signed.options.minutes or 0)
        stamped = (e.elapsed_ms for e in reversed(log.entries) if isinstance(e, Moved | Halted))
        self._logged_s = (next(stamped, None) or 0) / 1000
        self._running_since = None if is_paused else ctx.now

    @property
    def left_s(self) -> float | None:
        """None in a game with no limit."""
        return max(0.0, self._limit_s - self._elapsed_s) if self._limit_s else None

    @property
    def is_up(self) -> bool:
        return self.left_s == 0

    def stamp(self, *, is_paused: bool = False) -> int | None:
        """The milliseconds played, for the next entry. The clock then runs on, or stands."""
        self._logged_s = self._elapsed_s
        self._running_since = None if is_paused else self._ctx.now
        return round(self._logged_s * 1000) if self._limit_s else None

    def wake_when_up(self, alarm: Alarm) -> None:
        if self.left_s and self._running_since is not None:
            self._ctx.wake_in(self.left_s + 0.001, alarm)

    @property
    def _elapsed_s(self) -> float:
        if self._running_since is None:
            return self._logged_s
        return self._logged_s + self._ctx.now - max(self._running_since, self._ctx.awake_since)
