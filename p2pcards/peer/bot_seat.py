"""One seat that a bot plays, in one game: which of its answers go to the table, and when."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from time import perf_counter
from typing import Literal

from p2pcards.bots.catalog import habits_for
from p2pcards.bots.core.lines import SEED_BITS, turn_line
from p2pcards.bots.core.turn import BuiltIn, Turn
from p2pcards.bots.memory import Memory
from p2pcards.bots.process.faults import Fault, Illegal, Supervisor
from p2pcards.games.game import Json
from p2pcards.games.moves import TAP, Move
from p2pcards.peer.bot_program import Answerer, BotRequest
from p2pcards.peer.commands import Submit
from p2pcards.table.core import commands
from p2pcards.table.core.events import GameStarted, MoveRefused, TurnShown
from p2pcards_protocol.lobby import Level

RETRY_S = 0.25
USUAL_LEVEL: Level = "medium"
"""Times the moves that a built-in strategy makes in this peer's own seat."""

Reaction = Level | Literal["none"]
"""The least time that this peer's own strategy takes over a move."""


@dataclass(frozen=True, slots=True)
class SeatBot:
    """Who chooses a seat's moves, and how fast."""

    chooser: BuiltIn | Answerer
    supervisor: Supervisor
    level: Level | None
    """That of a person whom it acts, slips and all. None makes just the moves that it chooses."""
    patience_s: float
    """How long a program may take to answer."""
    reaction: Reaction | None = None
    """For a bot with no level. None leaves it to who is seated."""
    is_built_in: bool = False
    """A built-in strategy minds its manners among people. A user's own does as it likes."""


@dataclass(slots=True)
class _BotTurn:
    shown: TurnShown
    line: Json
    drawn_at: float | None = None
    answer: Json | None = None
    was_illegal: bool = False
    is_substituted: bool = False
    """The bot was at fault, so the answer is a built-in one's."""


class BotSeat:
    def __init__(
        self,
        bot: SeatBot,
        game: GameStarted,
        submit: Submit,
        later: Callable[[float, Callable[[], None]], None],
    ) -> None:
        """Take the seat. `later` calls back after so many seconds, from a task of its own."""
        self._bot = bot
        self._game = game
        self._habits = habits_for(game.game)
        self._submit = submit
        self._later = later
        self._seed = secrets.randbits(SEED_BITS)
        self._rng = Random(self._seed)
        # Whatever remembers runs as a program, with a memory of its own.
        self._no_memory = Memory(game.game, game.rules)
        self._history: list[Json] = []
        self._latest: _BotTurn | None = None
        self._over = False

    def end(self) -> None:
        """Send nothing more, whatever is still on its way."""
        self._over = True

    def show(self, seat: int, shown: TurnShown) -> None:
        """Ask the bot, unless it has been shown this turn or a later one."""
        before = self._latest
        if before and shown.seq <= before.shown.seq:
            if shown.seq == before.shown.seq:
                before.shown = shown
                self._submit(commands.Drawn(shown, perf_counter()))
            return
        game, last, view, legal = self._game, shown.last, shown.view, shown.legal
        line = turn_line(
            shown.seq, game.game, game.rules, self._seed, seat, last, view, legal, shown.due
        )
        if last:
            self._history.append(last)
        self._latest = asked = _BotTurn(shown, line)
        chooser, supervisor = self._bot.chooser, self._bot.supervisor
        if isinstance(chooser, Answerer) and not supervisor.is_out:
            drawn, answered = partial(self._drawn, asked), partial(self._answered, asked)
            chooser.ask(BotRequest(line, self._bot.patience_s, drawn, answered))
        elif shown.legal:
            # Not at once, or bots with no pace would keep the links from being read.
            self._later(0.0, partial(self._choose, asked))
        else:
            self._drawn(asked, perf_counter())

    def _choose(self, asked: _BotTurn) -> None:
        """Stamp and choose in one go, so that no other bot's thinking counts as this reaction."""
        self._drawn(asked, perf_counter())
        chooser, turn = self._bot.chooser, self._turn(asked)
        if isinstance(chooser, Answerer):
            self._substitute(asked, self._bot.supervisor.substitute(turn))
        else:
            self._make_own(asked, chooser(turn))

    def refused(self, refusal: MoveRefused) -> None:
        """Try a move again if it came at a bad moment. Blame the bot for an illegal one."""
        latest = self._latest
        if latest is None:
            return
        if refusal.late or refusal.seq != latest.shown.seq or refusal.move in latest.shown.legal:
            self._later(RETRY_S, partial(self._retry, latest))
        elif latest.answer and not latest.was_illegal:
            latest.answer, latest.was_illegal = None, True
            self._bot.supervisor.blame(refusal.seq, Illegal(refusal.why))
            self._substitute(latest, self._bot.supervisor.substitute(self._turn(latest)))

    def _turn(self, asked: _BotTurn) -> Turn:
        return Turn(asked.line, self._rng, self._no_memory, self._history)

    def _retry(self, asked: _BotTurn) -> None:
        """Send the answer again: after a void move, as in a pause, no new turn may come."""
        if asked is self._latest and asked.shown.due and asked.answer:
            self._send(asked, asked.answer)

    def _drawn(self, asked: _BotTurn, at: float) -> None:
        if asked.drawn_at is None and not self._over:
            asked.drawn_at = at
            self._submit(commands.Drawn(asked.shown, at))

    def _answered(self, asked: _BotTurn, answer: Json | Fault, at: float) -> None:
        self._drawn(asked, at)  # the line may never have been written
        move, is_own = self._bot.supervisor.decide(self._turn(asked), answer)
        if is_own:
            self._make_own(asked, move, at)
        else:
            self._substitute(asked, move)

    def _substitute(self, asked: _BotTurn, move: Move | None) -> None:
        """Make the move as a stand-in's, for a bot that is at fault."""
        asked.is_substituted = True
        self._perform(asked, move)

    def _make_own(self, asked: _BotTurn, move: Move | None, at: float | None = None) -> None:
        if self._bot.is_built_in and self._game.people:
            move = self._habits.with_manners(self._turn(asked), move)
        if self._bot.level:
            self._perform(asked, move)
        else:
            is_against_people = self._game.people and asked.shown.pace_ms
            reaction = self._bot.reaction or (USUAL_LEVEL if is_against_people else "none")
            self._send_in_time(asked, move, reaction, at)

    def _perform(self, asked: _BotTurn, move: Move | None) -> None:
        """Make a built-in bot's move as a person would, unless the table wants no waits."""
        if asked.shown.pace_ms:
            level = self._bot.level or USUAL_LEVEL
            self._send_in_time(asked, self._habits.slip(self._turn(asked), move, level), level)
        else:
            self._send_in_time(asked, move, "none")

    def _send_in_time(
        self, asked: _BotTurn, move: Move | None, reaction: Reaction, at: float | None = None
    ) -> None:
        """Send no sooner than a person of that level would. It was chosen `at`, or else now."""
        if move is None:
            return
        if reaction != "none":
            pace_s = asked.shown.pace_ms / 1000
            least_s = self._habits.delay_s(self._turn(asked), move, reaction, pace_s)
            due_at = (asked.drawn_at or 0.0) + least_s
            if (delay_s := due_at - perf_counter()) > 0:
                self._later(delay_s, partial(self._send, asked, move.to_json()))
                return
            at = at and max(at, due_at)
        self._send(asked, move.to_json(), at)

    def _send(self, asked: _BotTurn, move: Json, at: float | None = None) -> None:
        asked.answer = move
        # A foul or a laying out overtakes no answer, so one choice may be sent for two turns.
        # The table makes it once: a seat's own move overtakes the seat's other answers.
        stands = self._latest and asked.shown.seq >= self._latest.shown.stands_from
        races = asked.shown.contested and move["do"] == TAP  # a loser's time joins the verdict
        if (stands or races) and not self._over:
            command = commands.MakeStandInMove if asked.is_substituted else commands.MakeMove
            self._submit(command(asked.shown, move, at or perf_counter()))
