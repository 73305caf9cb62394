"""Who plays each seat at this moment, and the time that they have: turn timer, pause and limit."""

from collections.abc import Callable

from p2pcards.table.core.context import Alarm, Context
from p2pcards.table.raft.log import GameLog
from p2pcards.table.referee.position import Position
from p2pcards_protocol.log import Halted, Moved
from p2pcards_protocol.play import Play


class Lineup:
    """Says who plays each seat, and keeps the pause and the turn timer."""

    def __init__(
        self, ctx: Context, log: GameLog, position: Position, on_time_out: Callable[[], None]
    ) -> None:
        self._ctx = ctx
        self._signed = log.signed
        self._position = position
        self._on_time_out = on_time_out
        self._away: frozenset[bytes] = frozenset()
        self._stood_in: frozenset[int] = frozenset()
        self._timed_out: set[int] = set()
        self._turn_ends_at: float | None = None
        pauses = (entry.by for entry in reversed(log.entries) if isinstance(entry, Halted))
        self.paused_by = self._pause_wanted_by = next(pauses, None)

    @property
    def bots(self) -> frozenset[int]:
        """The seats that this machine's built-in bots play."""
        built_in = (n for n, seat in enumerate(self._signed.terms.seats) if seat.level)
        return self._stood_in.union(built_in, self._timed_out)

    def player_of(self, seat: int) -> bytes:
        """Name the machine that plays the seat now."""
        owner = self._signed.terms.seats[seat].key
        return self._ctx.me if owner is None or seat in self.bots else owner

    def may_play(self, sender: bytes, seat: int) -> bool:
        """Say whether the sender may move for the seat. Its owner may even while a bot does."""
        is_own = seat == self._signed.seat_of.get(sender)
        return is_own or (sender == self._ctx.me and seat in self.bots)

    def is_stand_in(self, play: Play) -> bool:
        """Say whether a bot made this move in place of the seat's owner."""
        has_owner = self._signed.terms.seats[play.seat].key is not None
        return play.stand_in and has_owner

    def is_present(self, seat: int) -> bool:
        return self.player_of(seat) not in self._away

    def update(self, away: frozenset[bytes], stood_in: frozenset[int]) -> bool:
        """Take in who is absent, and return whether that changes anything.

        A pause ends when a bot takes the seat of the player who asked for it.
        """
        if (away, stood_in) == (self._away, self._stood_in):
            return False
        self._away, self._stood_in = away, stood_in
        if self._pause_wanted_by in stood_in:
            self._pause_wanted_by = None
        return True

    def ask_pause(self, sender: bytes, pause: bool) -> None:
        """Note a wish to pause or to resume, which any seated player may have."""
        if (seat := self._signed.seat_of.get(sender)) is not None:
            self._pause_wanted_by = seat if pause else None

    def grant_pause(self) -> bool:
        """Begin or end a pause if that was asked for, and return whether it was."""
        if (self._pause_wanted_by is None) == (self.paused_by is None):
            return False
        self.paused_by = self._pause_wanted_by
        return True

    # The turn timer

    @property
    def time_left_s(self) -> float | None:
        """The time left for this turn, or while a move is being committed, for the next."""
        if self.paused_by is not None or not (turn_s := self._signed.options.turn_s):
            return None
        ends_at = self._turn_ends_at
        return turn_s if ends_at is None else max(0.0, ends_at - self._ctx.now)

    def start_turn(self) -> None:
        self._timed_out.clear()
        self.start_timer()

    def note_move(self, seat: int) -> None:
        """Give the seat back after a time-out: a bot makes only the move that took too long."""
        self._timed_out.discard(seat)

    def start_timer(self) -> None:
        self.stop_timer()
        if turn_s := self.time_left_s:
            self._turn_ends_at = self._ctx.now + turn_s
            self._ctx.wake_in(turn_s, self._time_out)

    def stop_timer(self) -> None:
        self._turn_ends_at = None
        self._ctx.cancel(self._time_out)

    def _time_out(self) -> None:
        self._timed_out |= set(self._position.game.waiting_for()) - self.bots
        self._on_time_out()


class GameClock:
    """Counts a game's time limit down, except in a pause, a sleep or a wait for a host.

    The log carries the time played, so a new host goes on from it.
    """

    def __init__(self, ctx: Context, log: GameLog, *, is_paused: bool) -> None:
        self._ctx = ctx
        self._limit_s = 60 * (log.signed.options.minutes or 0)
        stamped = (e.elapsed_ms for e in reversed(log.entries) if isinstance(e, Moved | Halted))
        self._logged_s = (next(stamped, None) or 0) / 1000
        self._running_since = None if is_paused else ctx.now

    @property
    def left_s(self) -> float | None:
        """The time left, or None in a game with no limit."""
        return max(0.0, self._limit_s - self._elapsed_s) if self._limit_s else None

    @property
    def is_up(self) -> bool:
        return self.left_s == 0

    def stamp(self, *, is_paused: bool = False) -> int | None:
        """Return the milliseconds played, for the next entry. The clock then runs on, or stands."""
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
