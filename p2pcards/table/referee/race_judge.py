"""Runs each race for a pile: enters the moves that come, polls the other seats, and settles it."""

from dataclasses import dataclass

from p2pcards.base.keys import digest
from p2pcards.base.words import Words
from p2pcards.games.moves import TAP, IllegalMove
from p2pcards.table.core.context import Alarm, Context
from p2pcards.table.referee import claims
from p2pcards.table.referee.lineup import Lineup
from p2pcards.table.referee.move_queue import MoveQueue, WaitingMove
from p2pcards.table.referee.position import Position
from p2pcards.table.referee.race import CLOSE_SECOND_S, Entrant, Race, tap_of
from p2pcards_protocol.log import TappedLate, Verdict
from p2pcards_protocol.play import Pass, Poll

LATE_TAP_S = 2.0
"""A slower tap is still added to the verdict for this long."""


@dataclass(slots=True)
class _WonRace:
    seq: int
    showing: claims.Showing
    best_s: float
    tappers: set[int]


class RaceJudge:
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
        self._race: Race | None = None
        self._won: _WonRace | None = None

    @property
    def is_open(self) -> bool:
        return self._race is not None

    def start_turn(self, showing: claims.Showing) -> None:
        """Open a race, if a tap would take the pile."""
        position, game = self._position, self._position.game
        self._race = None
        if not game.contested():
            return
        rivals = [n for n in range(game.players) if game.legal(n) and self._lineup.is_present(n)]
        lot = digest("race", position.seq.to_bytes(8), *self._seeds)
        self._race = Race(showing, rivals, lot, CLOSE_SECOND_S if position.pace_s else 0.0)
        if (move := game.table_move()) and move.player is not None:
            pause_s = position.collect_pause_s
            self._race.enter(Entrant(move.player, move, pause_s, showing.shown_at + pause_s))

    def excuse_absent(self) -> None:
        """Wait no longer for seats that nobody plays."""
        for seat in range(self._position.game.players):
            if self._race and not self._lineup.is_present(seat):
                self._race.excuse(seat)

    def hear_pass(self, message: Pass) -> None:
        if self._race and message.seq == self._position.seq:
            self._race.hear_pass(message.seat, message.elapsed_s)

    def run(self, wake: Alarm) -> tuple[Entrant, Verdict | None] | None:
        """The winner, once there is one. Until then, `wake` is set for when it may be due."""
        ctx, race, seq = self._ctx, self._race, self._position.seq
        assert race
        for waiting in self._queue:
            if not waiting.is_racing:
                self._enter(race, waiting)
        for seat in race.take_polls():
            ctx.send(self._lineup.player_of(seat), Poll(self._game_id, seat, seq, race.bar_s))
        settles_at, best = race.settles_at(), race.best
        if settles_at is None or best is None:
            return None
        if ctx.now < settles_at:
            ctx.wake_at(settles_at, wake)
            return None
        verdict, self._race = race.verdict(), None
        if verdict and verdict.taps:
            tappers = {tap.player for tap in verdict.taps}
            self._won = _WonRace(seq, race.showing, best.reaction_s, tappers)
        return best, verdict

    def add_late_tap(self, late: WaitingMove, term: int) -> TappedLate | None:
        """The entry that adds it to the last verdict, if it was a tap in that race."""
        won, play = self._won, late.play
        if not won or won.seq != play.seq or late.move.do != TAP or play.seat in won.tappers:
            return None
        won.tappers.add(play.seat)
        reaction_s = claims.judge(play, won.showing, late.arrived_at).seconds
        if reaction_s is None or reaction_s >= won.best_s + LATE_TAP_S:
            return None
        tap = tap_of(play.seat, max(reaction_s, won.best_s), late.stand_in)
        return TappedLate(term, won.seq + 1, tap)

    def _enter(self, race: Race, waiting: WaitingMove) -> None:
        game, play, move = self._position.game, waiting.play, waiting.move
        reaction = claims.judge(play, race.showing, waiting.arrived_at)
        race.doubt(play.seat, reaction.doubts)
        try:
            if move not in game.legal(play.seat):
                game.copy().apply(move)
            if reaction.seconds is None:
                raise IllegalMove(Words("You moved before the card was shown."))
        except IllegalMove as illegal:
            self._queue.refuse(waiting, illegal.words, late=False)
            return
        waiting.is_racing = True
        least_s = self._position.least_s(move)
        earliest_at = max(waiting.arrived_at, race.showing.shown_at + least_s)
        race.hear_pass(play.seat, reaction.seconds)
        reaction_s = max(reaction.seconds, least_s)
        race.enter(Entrant(play.seat, move, reaction_s, earliest_at, waiting.stand_in))
