"""Races: which of the moves made on one card was the quickest, whichever arrived first.

A move carries two stamps from its player's own machine: when the card was drawn, and when the key
was pressed. `judge` takes their difference as the reaction, within what the host's clock allows.
Once there is a move, the host polls the other seats, and each passes when its player has had as
long. When all have passed or moved, or the wait is over, the quickest move is made.

In a secret race, hidden cards decide who may move out of turn, or jump. Nobody may learn of a jump
that loses, so one changes nothing that others can see until it wins: it sets off no poll, spares
its seat no answer, and leaves no mark on the verdict. The polls wait for the move of the player who
is due. If that does not come, the jump wins once a quicker move could no longer arrive.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from p2pcards.base.keys import digest
from p2pcards.base.words import Words
from p2pcards.games.moves import TAP, IllegalMove, Move
from p2pcards.table.core.context import Alarm, Context
from p2pcards.table.referee.lineup import Lineup
from p2pcards.table.referee.position import MoveQueue, Position, WaitingMove
from p2pcards_protocol.log import Doubt, Tap, TappedLate, Verdict
from p2pcards_protocol.play import Pass, Play, Poll

MOST_LATE_DRAW_S = 0.25
"""How late a card may be drawn before the delay counts against its player."""
MOST_UPLINK_S = 0.25
"""How long a move may take to arrive before the delay counts against its player."""
MOST_WAIT_S = MOST_LATE_DRAW_S + MOST_UPLINK_S
"""A move that arrives this long after another cannot count as the quicker."""
CLOSE_SECOND_S = 0.025
"""A tap this close behind is waited for, so that the verdict names both."""
LATE_TAP_S = 2.0
"""A slower tap is still added to the verdict for this long."""
_MOST_CLOCK_ERROR_S = 0.25
_STAMP_SLACK_S = 0.002
_LONGEST_S = 86_400.0
_MOST_DOUBTS = 256


@dataclass(frozen=True, slots=True)
class Showing:
    """When the host sent a card, and when it was to show."""

    sent_at: float
    shown_at: float
    is_rerun: bool = False
    """Some players saw the card under another host, at a time that this one cannot check."""


@dataclass(frozen=True, slots=True)
class Reaction:
    seconds: float
    """From the card to the key. This is the time that players are shown."""
    delay_s: float = 0.0
    """By how much more than is forgiven the card or the move was held up on its way."""
    doubts: tuple[str, ...] = ()

    @property
    def counted_s(self) -> float:
        """The time by which the move is ranked."""
        return self.seconds + self.delay_s

    @property
    def ms(self) -> float:
        return round(self.seconds * 1000, 1)


def judge(play: Play, showing: Showing, arrived_at: float) -> Reaction | None:
    """Bound the claimed reaction by the host's own times. Return None for one that is void."""
    claimed_s = play.pressed - play.drawn
    if claimed_s < 0:
        return None
    if showing.is_rerun:
        return Reaction(min(claimed_s, _LONGEST_S))

    doubts = []
    if play.error_s is not None:
        slack_s = min(max(0.0, play.error_s), _MOST_CLOCK_ERROR_S) + _STAMP_SLACK_S
        if play.drawn < showing.sent_at - slack_s:
            doubts.append("drawn_before_sent")
        if play.pressed > arrived_at + slack_s:
            doubts.append("pressed_after_arrival")

    # A wrong clock moves both stamps alike, so slide them into the possible span, not squeeze.
    seconds = min(claimed_s, arrived_at - showing.sent_at)
    drawn_at = min(max(play.drawn, showing.sent_at), arrived_at - seconds)
    unforgiven_draw_s = max(0.0, drawn_at - showing.shown_at - MOST_LATE_DRAW_S)
    unforgiven_uplink_s = max(0.0, arrived_at - drawn_at - seconds - MOST_UPLINK_S)
    if unforgiven_draw_s:
        doubts.append("drawn_too_late")
    if unforgiven_uplink_s:
        doubts.append("sent_too_late")
    return Reaction(seconds, unforgiven_draw_s + unforgiven_uplink_s, tuple(doubts))


@dataclass(frozen=True, slots=True)
class Entrant:
    """A move in a race."""

    seat: int
    move: Move
    reaction: Reaction
    counted_s: float
    """The reaction that counts, or the pace or the pause if that is longer."""
    earliest_at: float
    """It cannot be made before this: its arrival, or the end of the pace or the pause."""
    stand_in: bool = False
    is_jump: bool = False

    @property
    def is_tap(self) -> bool:
        return self.move.do == TAP


class Race:
    """One race: who has moved, who could still have been quicker, and the verdict."""

    def __init__(
        self, seq: int, showing: Showing, rivals: Iterable[int], lot: bytes, margin_s: float
    ) -> None:
        self.seq = seq
        self.showing = showing
        self._lot = lot
        self._margin_s = margin_s
        self._passed_s = dict.fromkeys(rivals, 0.0)  # of the seats that might yet be quicker
        self._public_bar_s = self._asked_s = math.inf  # the lowest bar that is no jump's
        self._taps: list[Entrant] = []
        self._doubts: list[Doubt] = []
        self.best: Entrant | None = None

    @property
    def has_polled(self) -> bool:
        return self._asked_s < math.inf

    def enter(self, entrant: Entrant) -> None:
        """Add a move. Only a seat's first tap counts."""
        if entrant.is_tap:
            if any(tap.seat == entrant.seat for tap in self._taps):
                return
            self._taps.append(entrant)
            self.excuse(entrant.seat)
        if not entrant.is_jump:
            self._public_bar_s = min(self._public_bar_s, self._bar_s(entrant))
        self.best = min(entrant, self.best or entrant, key=self._rank)

    def doubt(self, seat: int, reasons: Iterable[str]) -> None:
        """Note in the verdict what the clocks did not allow of this seat's claim."""
        self._doubts += [
            doubt for why in reasons if (doubt := Doubt(seat, why)) not in self._doubts
        ]

    def hear_pass(self, seat: int, elapsed_s: float) -> None:
        """Note that the seat has looked for that long, and made no move but those entered."""
        if seat in self._passed_s:
            self._passed_s[seat] = max(self._passed_s[seat], elapsed_s)

    def excuse(self, seat: int) -> None:
        """Wait no longer for this seat."""
        self._passed_s.pop(seat, None)

    def take_polls(self) -> list[tuple[int, float]]:
        """Return each seat to ask and the time to beat, if that is less than when last asked."""
        if self._public_bar_s >= self._asked_s:
            return []
        bar_s = self._asked_s = self._public_bar_s
        return [(seat, bar_s) for seat, passed_s in self._passed_s.items() if passed_s < bar_s]

    def settles_at(self) -> float | None:
        """Return when the best move wins, unless a better one comes. None with no move yet."""
        if self.best is None:
            return None
        bar_s = self._bar_s(self.best)
        is_open = any(passed_s < bar_s for passed_s in self._passed_s.values())
        return self.best.earliest_at + (MOST_WAIT_S if is_open else 0.0)

    def verdict(self, *, is_secret: bool) -> Verdict | None:
        """Give the verdict, or None if no tap or jump won and no claim was doubted."""
        best = self.best
        assert best
        told = [doubt for doubt in self._doubts if not is_secret or doubt.player == best.seat]
        doubts = tuple(told[:_MOST_DOUBTS])
        if best.is_jump:
            return Verdict(doubts=doubts, jump_ms=best.reaction.ms)
        if not best.is_tap:
            return Verdict(doubts=doubts) if doubts else None
        ranked = sorted(self._taps, key=self._rank)
        taps = tuple(tap_of(e.seat, e.reaction, stand_in=e.stand_in) for e in ranked)
        return Verdict(taps, first_to_arrive=self._taps[0].seat, doubts=doubts)

    def _bar_s(self, entrant: Entrant) -> float:
        """Return for how long a seat must look without moving, to have lost to this move."""
        return entrant.counted_s + (self._margin_s if entrant.is_tap else 0.0)

    def _rank(self, entrant: Entrant) -> tuple[float, bool, bytes]:
        """Put the quickest first. A tap wins a tie with another move, and other ties go by lot."""
        lot = digest("lot", self._lot, bytes([entrant.seat]))
        return round(entrant.counted_s, 6), not entrant.is_tap, lot


def tap_of(seat: int, reaction: Reaction, *, stand_in: bool, best_s: float = 0.0) -> Tap:
    """Note a tap for a verdict. It is late if it was held up, or beats a `best_s` that has won."""
    is_late = reaction.delay_s > 0 or reaction.seconds < best_s
    return Tap(seat, reaction.ms, stand_in, is_late)


@dataclass(slots=True)
class _WonRace:
    seq: int
    showing: Showing
    best_s: float
    tappers: set[int]


class RaceJudge:
    """Runs each race: enters the moves that come, polls the other seats, and settles it."""

    def __init__(
        self,
        ctx: Context,
        game_id: bytes,
        seeds: tuple[bytes, ...],
        position: Position,
        lineup: Lineup,
        queue: MoveQueue,
    ) -> None:
        self._ctx = ctx
        self._game_id = game_id
        self._seeds = seeds
        self._position = position
        self._lineup = lineup
        self._queue = queue
        self._is_secret = position.game.secret_races
        self._race: Race | None = None
        self._won: _WonRace | None = None

    @property
    def is_open(self) -> bool:
        return self._race is not None

    @property
    def holds_play(self) -> bool:
        """Whether a pause or the time limit must wait for the race.

        A secret one fills every turn, so it holds nothing up until the player who is due moves.
        """
        return self._race is not None and (self._race.has_polled or not self._is_secret)

    def start_turn(self, showing: Showing) -> None:
        """Open a race if the turn is one. A race that a pause interrupted goes on as it stood."""
        position, game = self._position, self._position.game
        if self._race and self._race.seq == position.seq:
            return
        self._race = None
        if not game.contested():
            return
        rivals = [seat for seat in range(game.players) if self._is_rival(seat)]
        lot = digest("race", position.seq.to_bytes(8), *self._seeds)
        margin_s = CLOSE_SECOND_S if position.pace_s else 0.0
        self._race = Race(position.seq, showing, rivals, lot, margin_s)
        if (move := game.table_move()) and move.player is not None:
            pause_s = position.collect_pause_s
            due_at = showing.shown_at + pause_s
            self._race.enter(Entrant(move.player, move, Reaction(pause_s), pause_s, due_at))

    def excuse_absent(self) -> None:
        """Wait no longer for seats that nobody plays."""
        for seat in range(self._position.game.players):
            if self._race and not self._lineup.is_present(seat):
                self._race.excuse(seat)

    def hear_pass(self, message: Pass) -> None:
        if self._race and message.seq == self._position.seq:
            self._race.hear_pass(message.seat, message.elapsed_s)

    def run(self, wake: Alarm) -> tuple[Entrant, Verdict | None] | None:
        """Return the winner, once there is one. Until then, set `wake` for when it may be due."""
        ctx, race, seq = self._ctx, self._race, self._position.seq
        assert race
        for waiting in self._queue:
            if not waiting.is_racing:
                self._enter(race, waiting)
        for seat, bar_s in race.take_polls():
            ctx.send(self._lineup.player_of(seat), Poll(self._game_id, seat, seq, bar_s))
        settles_at, best = race.settles_at(), race.best
        if settles_at is None or best is None:
            return None
        if ctx.now < settles_at:
            ctx.wake_at(settles_at, wake)
            return None
        verdict, self._race = race.verdict(is_secret=self._is_secret), None
        if verdict and verdict.taps:
            tappers = {tap.player for tap in verdict.taps}
            self._won = _WonRace(seq, race.showing, best.counted_s, tappers)
        return best, verdict

    def add_late_tap(self, late: WaitingMove, term: int) -> TappedLate | None:
        """Make the entry that adds a refused move to the last verdict, if it was a tap in it."""
        won, play = self._won, late.play
        if not won or won.seq != play.seq or late.move.do != TAP or play.seat in won.tappers:
            return None
        won.tappers.add(play.seat)
        reaction = judge(play, won.showing, late.arrived_at)
        if reaction is None or reaction.counted_s >= won.best_s + LATE_TAP_S:
            return None
        tap = tap_of(play.seat, reaction, stand_in=late.stand_in, best_s=won.best_s)
        return TappedLate(term, won.seq + 1, tap)

    def _is_rival(self, seat: int) -> bool:
        """Say whether to wait for the seat. In a secret race, its cards must not decide that."""
        game = self._position.game
        may_move = game.places[seat] is None if self._is_secret else bool(game.legal(seat))
        return may_move and self._lineup.is_present(seat)

    def _enter(self, race: Race, waiting: WaitingMove) -> None:
        game, play, move = self._position.game, waiting.play, waiting.move
        reaction = judge(play, race.showing, waiting.arrived_at)
        race.doubt(play.seat, reaction.doubts if reaction else ["pressed_before_drawn"])
        try:
            if move not in game.legal(play.seat):
                game.copy().apply(move)
            if reaction is None:
                raise IllegalMove(Words("You moved before the card was shown."))
        except IllegalMove as illegal:
            self._queue.refuse(waiting, illegal.words, late=False)
            return
        waiting.is_racing = True
        least_s = self._position.least_s(move)
        earliest_at = max(waiting.arrived_at, race.showing.shown_at + least_s)
        is_jump = self._is_secret and play.seat not in game.waiting_for()
        if not is_jump:
            race.hear_pass(play.seat, reaction.counted_s)
        counted_s = max(reaction.counted_s, least_s)
        race.enter(
            Entrant(play.seat, move, reaction, counted_s, earliest_at, waiting.stand_in, is_jump)
        )
