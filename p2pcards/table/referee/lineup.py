"""Who plays each seat at this moment, how long they have, and who has paused the game."""

from collections.abc import Callable

from p2pcards.table.core.context import Context
from p2pcards.table.raft.log import GameLog
from p2pcards.table.referee.position import Position
from p2pcards_protocol.log import Halted
from p2pcards_protocol.play import Play


class Lineup:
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
        """The machine that plays the seat now."""
        owner = self._signed.terms.seats[seat].key
        return self._ctx.me if owner is None or seat in self.bots else owner

    def may_play(self, sender: bytes, seat: int) -> bool:
        """A seat's owner always may, even while a bot plays it too."""
        is_own = seat == self._signed.seat_of.get(sender)
        return is_own or (sender == self._ctx.me and seat in self.bots)

    def is_stand_in(self, sender: bytes, play: Play) -> bool:
        """Say whether a bot made this move in place of the seat's owner."""
        has_owner = self._signed.terms.seats[play.seat].key is not None
        return play.stand_in and has_owner and sender == self._ctx.me

    def is_present(self, seat: int) -> bool:
        return self.player_of(seat) not in self._away

    def update(self, away: frozenset[bytes], stood_in: frozenset[int]) -> bool:
        """Whether that changes anything. A pause ends when a bot takes its player's seat."""
        if (away, stood_in) == (self._away, self._stood_in):
            return False
        self._away, self._stood_in = away, stood_in
        if self._pause_wanted_by in stood_in:
            self._pause_wanted_by = None
        return True

    def ask_pause(self, sender: bytes, pause: bool) -> None:
        """Any seated player may pause or resume."""
        if (seat := self._signed.seat_of.get(sender)) is not None:
            self._pause_wanted_by = seat if pause else None

    def grant_pause(self) -> bool:
        """Whether a pause begins or ends now."""
        if (self._pause_wanted_by is None) == (self.paused_by is None):
            return False
        self.paused_by = self._pause_wanted_by
        return True

    # The turn timer

    @property
    def time_left_s(self) -> float | None:
        """For whoever is due. While a move is being committed, what the next will have."""
        if self.paused_by is not None or not (turn_s := self._signed.options.turn_s):
            return None
        ends_at = self._turn_ends_at
        return turn_s if ends_at is None else max(0.0, ends_at - self._ctx.now)

    def start_turn(self) -> None:
        self._timed_out.clear()
        self.start_timer()

    def note_move(self, seat: int) -> None:
        """A bot makes only the one move that took too long."""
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
