"""One seat that a bot plays, in one game: which of its answers go to the table, and when."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from time import perf_counter

from p2pcards.bots.memory import Memory
from p2pcards.bots.process.lines import SEED_BITS, Fault, illegal_answer, read_answer, turn_line
from p2pcards.bots.reactions import REFLEXES, Reflexes
from p2pcards.bots.simple import simple
from p2pcards.bots.turn import BuiltIn, Turn
from p2pcards.games.game import Json
from p2pcards.games.moves import Move
from p2pcards.peer.bot_program import BotProgram, Question
from p2pcards.peer.controls import SeatControls
from p2pcards.table.core.events import GameStarted, MoveRefused, TurnShown

RETRY_S = 0.25


@dataclass(frozen=True, slots=True)
class Player:
    """Who chooses a seat's moves."""

    habit: BuiltIn
    """Chooses if there is no program, or if the program fails."""
    reflexes: Reflexes | None
    """None for a user's strategy, which races on its real time."""
    program: BotProgram | None = None
    patience_s: float = 0.0


@dataclass(frozen=True, slots=True)
class Surroundings:
    game: GameStarted
    controls: SeatControls
    later: Callable[[float, Callable[[], None]], None]
    """Call back after so many seconds, from a task of its own."""
    blame: Callable[[int, Fault], None]


@dataclass(slots=True)
class _Asked:
    shown: TurnShown
    line: Json
    drawn_at: float | None = None
    answer: Json | None = None
    was_illegal: bool = False


class BotSeat:
    def __init__(self, player: Player, around: Surroundings) -> None:
        self._player = player
        self._around = around
        self._seed = secrets.randbits(SEED_BITS)
        self._rng = Random(self._seed)
        # Habits remember nothing; a program has a memory of its own.
        self._no_memory = Memory(around.game.game, around.game.rules)
        self._latest: _Asked | None = None
        self._over = False

    def end(self) -> None:
        self._over = True

    def show(self, seat: int, shown: TurnShown) -> None:
        before = self._latest
        if before and shown.seq <= before.shown.seq:
            if shown.seq == before.shown.seq:
                before.shown = shown
                self._around.controls.drawn(shown, perf_counter())
            return
        game = self._around.game
        line = turn_line(
            *(shown.seq, game.game, game.rules, self._seed, seat),
            *(shown.last, shown.view, shown.legal, shown.due),
        )
        self._latest = asked = _Asked(shown, line)
        if program := self._player.program:
            answered = partial(self._answered, asked)
            program.ask(
                Question(line, self._player.patience_s, partial(self._drawn, asked), answered)
            )
        elif shown.legal:
            # Not at once, or bots with no pace would keep the links from being read.
            self._around.later(0.0, partial(self._choose, asked))
        else:
            self._drawn(asked, perf_counter())

    def _choose(self, asked: _Asked) -> None:
        """In one go, so that no other bot's thinking counts as this one's reaction."""
        self._drawn(asked, perf_counter())
        self._perform(asked, self._player.habit(self._turn(asked)))

    def refused(self, refusal: MoveRefused) -> None:
        latest = self._latest
        if latest is None:
            return
        if refusal.late or refusal.seq != latest.shown.seq or refusal.move in latest.shown.legal:
            self._around.later(RETRY_S, partial(self._retry, latest))
        elif latest.answer and not latest.was_illegal:
            latest.answer, latest.was_illegal = None, True
            self._around.blame(refusal.seq, illegal_answer(refusal.why))
            self._perform(latest, simple(self._turn(latest)))

    def _turn(self, asked: _Asked) -> Turn:
        return Turn(asked.line, self._rng, self._no_memory)

    def _retry(self, asked: _Asked) -> None:
        """After a void move, as in a pause, no new turn may come, and the game would wait."""
        if asked is self._latest and asked.shown.due and asked.answer:
            self._send(asked, asked.answer)

    def _drawn(self, asked: _Asked, at: float) -> None:
        if asked.drawn_at is None and not self._over:
            asked.drawn_at = at
            self._around.controls.drawn(asked.shown, at)

    def _answered(self, asked: _Asked, answer: Json | Fault, at: float) -> None:
        self._drawn(asked, at)  # the line may never have been written
        try:
            if isinstance(answer, Fault):
                raise answer.with_traceback(None)
            move = read_answer(answer, asked.line)
        except Fault as fault:
            self._around.blame(asked.shown.seq, fault)
            self._perform(asked, self._player.habit(self._turn(asked)))
            return
        if self._player.reflexes:
            self._perform(asked, move)
        elif move:
            self._send(asked, move.to_json(), at)

    def _perform(self, asked: _Asked, move: Move | None) -> None:
        """Make a built-in bot's move as a person would, unless the table wants no waits."""
        delay_s = 0.0
        if asked.shown.pace_ms:
            reflexes = self._player.reflexes or REFLEXES["medium"]
            move, delay_s = reflexes.perform(self._turn(asked), move, asked.shown.pace_ms / 1000)
            delay_s -= perf_counter() - (asked.drawn_at or 0.0)
        if move and delay_s > 0:
            self._around.later(delay_s, partial(self._send, asked, move.to_json()))
        elif move:
            self._send(asked, move.to_json())

    def _send(self, asked: _Asked, move: Json, at: float | None = None) -> None:
        asked.answer = move
        # A foul or a laying out overtakes no answer, so one choice may be sent for two turns.
        # The table makes it once: a seat's own move overtakes the seat's other answers.
        stands = self._latest and asked.shown.seq >= self._latest.shown.stands_from
        races = asked.shown.contested and move["do"] == "tap"  # a loser's time joins the verdict
        if (stands or races) and not self._over:
            self._around.controls.move(asked.shown, move, at or perf_counter())
