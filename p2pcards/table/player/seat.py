"""One player's end of a game: shows each card on time, stamps each move, and answers polls.

People, bots and stand-ins each have one, on the host as on a guest.
"""

from collections import deque

from msgspec import Struct

from p2pcards.base.words import Words
from p2pcards.games.game import Json
from p2pcards.games.moves import TAP
from p2pcards.table.core.clock import HostClock
from p2pcards.table.core.commands import MakeMove, MakeStandInMove
from p2pcards.table.core.context import Context
from p2pcards.table.core.events import MoveRefused, PollAsked, TurnShown
from p2pcards.table.player.tap_filter import REPEAT_S, TapFilter
from p2pcards.table.raft.election import Election
from p2pcards.table.referee.race import MOST_LATE_DRAW_S
from p2pcards.table.referee.views import MOST_LEAD_S
from p2pcards_protocol.play import Pass, Play, Poll, Refuse, Show
from p2pcards_protocol.text import clean

_DRAWS_KEPT = 64


class _Pressed(Struct, frozen=True):
    turn: TurnShown
    move: Json
    drawn_at: float
    at: float
    stand_in: bool


class _Draw(Struct):
    at: float
    is_stamped: bool = False


class LocalSeat:
    def __init__(
        self,
        ctx: Context,
        game: bytes,
        clock: HostClock,
        election: Election,
        *,
        is_person: bool,
        is_remote: bool = False,
    ) -> None:
        """Seat a player. One who `is_remote`, in a browser, must answer polls themselves."""
        self._is_remote = is_remote
        self._ctx = ctx
        self._game = game
        self._clock = clock
        self._election = election
        self._tap_filter = TapFilter() if is_person else None
        self._coming: deque[tuple[float, TurnShown]] = deque()
        self._draws: dict[int, _Draw] = {}
        self._unanswered: list[_Pressed] = []
        self._sent: deque[_Pressed] = deque(maxlen=_DRAWS_KEPT)
        self._held: _Pressed | None = None
        self._poll: Poll | None = None

    def show(self, turn: TurnShown, show: Show) -> None:
        """Show the turn at the instant that the host named."""
        if show.again:  # a new host, or a new link: what was sent before may never have come
            for pressed in self._unanswered:
                self._send(pressed)
        self._unanswered = [p for p in self._unanswered if p.turn.seq >= turn.stands_from]
        now = self._ctx.now
        at = now if show.at is None else min(show.at - self._clock.offset_s, now + MOST_LEAD_S)
        self._coming.append((at, turn))
        self._reveal()

    def _reveal(self) -> None:
        self.reveal_until(self._ctx.now)
        if self._coming:
            self._ctx.wake_at(self._coming[0][0], self._reveal)

    def reveal_until(self, time: float) -> None:
        """Show every turn whose instant is no later than this."""
        while self._coming and self._coming[0][0] <= time:
            turn = self._coming.popleft()[1]
            self._draws.setdefault(turn.seq, _Draw(self._ctx.now))
            if len(self._draws) > _DRAWS_KEPT:
                del self._draws[next(iter(self._draws))]
            self._ctx.emit(turn)
        self._answer_poll()

    def drawn(self, turn: TurnShown, at: float) -> None:
        """Stamp the turn's drawing. If it is shown again, the first stamp stands."""
        draw = self._draws.get(turn.seq)
        if draw and not draw.is_stamped:
            draw.at, draw.is_stamped = at, True
            if self._tap_filter:
                self._tap_filter.see(turn, at)
            self._answer_poll()

    def move(self, made: MakeMove) -> None:
        """Send the player's answer to a turn, with its stamps."""
        turn, move, at = made.turn, made.move, made.at
        is_filtered = bool(turn.pace_ms) and move.get("do") == TAP
        if self._tap_filter and is_filtered:
            if self._tap_filter.is_repeat(at):
                self._held = None
                return
            turn = self._tap_filter.aimed_at(turn, at)
        draw = self._draws.get(turn.seq)
        stand_in = bool(turn.bot) or isinstance(made, MakeStandInMove)
        pressed = _Pressed(turn, move, min(at, draw.at) if draw else at, at, stand_in)
        self._release()
        if self._tap_filter and is_filtered and not turn.contested:
            # This tap costs a card. If another follows at once, both came from a held key.
            self._held = pressed
            self._ctx.wake_at(at + REPEAT_S, self._release)
        else:
            self._submit(pressed)

    def _release(self) -> None:
        held, self._held = self._held, None
        if held:
            self._submit(held)

    def _submit(self, pressed: _Pressed) -> None:
        if all((p.turn.seq, p.move) != (pressed.turn.seq, pressed.move) for p in self._unanswered):
            self._unanswered.append(pressed)
            self._sent.appendleft(pressed)
            self._send(pressed)

    def _send(self, pressed: _Pressed) -> None:
        turn, offset_s = pressed.turn, self._clock.offset_s
        if turn.seat is not None:
            play = Play(
                self._game,
                turn.seat,
                turn.seq,
                pressed.move,
                drawn=pressed.drawn_at + offset_s,
                pressed=pressed.at + offset_s,
                error_s=self._clock.error_s,
                stand_in=pressed.stand_in,
            )
            self._ctx.send(self._election.last_host, play)

    def refused(self, refusal: Refuse) -> None:
        """Tell the player of the refusal, if it is of a move that they made."""
        answered = refusal.seq, refusal.move
        sent = next((p for p in self._sent if (p.turn.seq, p.move) == answered), None)
        if sent is None:
            return
        self._unanswered = [p for p in self._unanswered if (p.turn.seq, p.move) != answered]
        values = {key: clean(value, 200) for key, value in refusal.values.items()}
        why = Words(clean(refusal.why, 300), **values)
        self._ctx.emit(
            MoveRefused(refusal.seat, sent.turn.bot, refusal.seq, sent.move, refusal.late, why)
        )

    def poll(self, poll: Poll) -> None:
        """Tell the host, when it is sure, that this player was not quicker."""
        self._poll = poll
        if self._is_remote:
            self._ctx.emit(PollAsked(poll.seq, poll.best_s))
        self._answer_poll()

    def passed(self, seq: int, elapsed_s: float) -> None:
        """Tell the host that the player has seen the turn for so long, and sent every move."""
        if (poll := self._poll) and poll.seq == seq:
            self._ctx.send(self._election.last_host, Pass(self._game, poll.seat, seq, elapsed_s))

    def _answer_poll(self) -> None:
        """Pass once this player has had as long as the best so far."""
        ctx, poll = self._ctx, self._poll
        if poll is None or self._is_remote or (draw := self._draws.get(poll.seq)) is None:
            return
        due_at = draw.at + poll.best_s + (0.0 if draw.is_stamped else MOST_LATE_DRAW_S)
        if ctx.now < due_at:
            ctx.wake_at(due_at, self._answer_poll)
        else:
            self.passed(poll.seq, max(poll.best_s, ctx.now - draw.at))
            self._poll = None
