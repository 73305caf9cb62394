"""Plays the seats that bots have on this machine: built-in ones, stand-ins and the peer's own."""

from collections.abc import Callable

import trio

from p2pcards.base.words import Words
from p2pcards.bots.core.lines import result_line
from p2pcards.bots.core.turn import BuiltIn
from p2pcards.bots.process.faults import Supervisor
from p2pcards.bots.process.loading import command_for
from p2pcards.bots.strategies import AT_LEVEL, BUILT_IN, searches
from p2pcards.peer.bot_program import Answerer, BotProgram, BotRequest
from p2pcards.peer.bot_seat import USUAL_LEVEL, BotSeat, Reaction, SeatBot
from p2pcards.peer.commands import Submit
from p2pcards.table.core.events import (
    Event,
    GameCalledOff,
    GameEnded,
    GameStarted,
    MoveRefused,
    TurnShown,
)
from p2pcards_protocol.lobby import Level

_BUILT_IN_PATIENCE_S = 20.0
_LEAST_PATIENCE_S = 0.25


class BotSeats:
    """`strategy` plays this peer's own seat; None leaves that to a person."""

    _nursery: trio.Nursery

    def __init__(
        self,
        submit: Submit,
        strategy: str | Answerer | None,
        report: Callable[[Words], None],
        reaction: Reaction | None = None,
    ) -> None:
        self._submit = submit
        self._answerer = strategy if isinstance(strategy, Answerer) else None
        self._strategy = "join" if isinstance(strategy, Answerer) else strategy
        self._report = report
        self._reaction = reaction
        is_program = isinstance(strategy, str) and strategy not in BUILT_IN
        self._own_command = command_for(str(strategy)) if is_program else None
        self._is_running = False
        self._game: GameStarted | None = None
        self._seq = 0
        self._seats: dict[tuple[int, Level | None], BotSeat] = {}
        self._programs: dict[str, BotProgram] = {}  # by strategy or level, whose seats share one
        self._playing: set[Answerer] = set()
        self._supervisors: dict[str, Supervisor] = {}

    async def run(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        """Play until cancelled, and then leave no process behind."""
        async with trio.open_nursery() as self._nursery:
            try:
                self._is_running = True
                if self._strategy and self._own_command:  # it starts up while the table fills
                    self._program(self._strategy, self._own_command)
                task_status.started()
                await trio.sleep_forever()
            finally:
                self._is_running = False
                self._end_seats()
                for program in self._programs.values():
                    program.retire()

    def handle(self, event: Event) -> None:
        """Give it every event of the table. It returns at once."""
        if not self._is_running:
            return
        match event:
            case TurnShown(seat=int(seat)) if self._game and (event.bot or self._strategy):
                self._seq = event.seq
                if (seat, event.bot) not in self._seats:
                    self._seats[seat, event.bot] = self._new_seat(self._game, event.bot)
                self._seats[seat, event.bot].show(seat, event)
            case MoveRefused() if (event.seat, event.bot) in self._seats:
                self._seats[event.seat, event.bot].refused(event)
            case GameStarted() if self._game is None or event.id != self._game.id:
                self._end_game()
                self._game = event
            case GameEnded():
                self._end_game(event)
            case GameCalledOff():
                self._end_game()

    def _new_seat(self, game: GameStarted, level: Level | None) -> BotSeat:
        name = level or self._strategy or ""
        supervisor = self._supervisors.setdefault(
            name, Supervisor(name, lambda kind, report: self._report(report))
        )
        patience_s = _BUILT_IN_PATIENCE_S
        is_built_in = bool(level) or not (self._answerer or self._own_command)
        chooser: BuiltIn | Answerer
        if level:
            chooser = self._built_in(name, AT_LEVEL[level], game)
        elif self._answerer:
            chooser = self._answerer
        elif self._own_command:
            chooser = self._program(name, self._own_command)
            patience_s = max(game.options.stand_in_s or 0, _LEAST_PATIENCE_S)
        else:
            chooser = self._built_in(name, BUILT_IN[name], game)
            level = None if self._reaction else USUAL_LEVEL
        bot = SeatBot(chooser, supervisor, level, patience_s, self._reaction, is_built_in)
        if isinstance(bot.chooser, Answerer):
            self._playing.add(bot.chooser)
        return BotSeat(bot, game, self._submit, self._later)

    def _built_in(self, name: str, strategy: BuiltIn, game: GameStarted) -> BuiltIn | BotProgram:
        """Start a built-in bot. A search gets its own process, so it holds up no link."""
        if not searches(strategy, game.game):
            return strategy
        return self._program(name, command_for(strategy.__name__), quiet=name != self._strategy)

    def _program(self, name: str, command: list[str], quiet: bool = False) -> BotProgram:
        program = self._programs.get(name)
        if program and program not in self._playing and not program.is_sound:
            program.retire()  # each game gives a failed bot a fresh start
            program = None
        if program is None:
            program = self._programs[name] = BotProgram(command, quiet=quiet)
            self._nursery.start_soon(program.run)
        return program

    def _end_game(self, ended: GameEnded | None = None) -> None:
        if self._game is None:
            return
        if ended:
            line = result_line(len(ended.record.moves), ended.places)
        else:
            line = result_line(self._seq, [None] * len(self._game.seats))
        for program in self._playing:
            program.ask(BotRequest(line))
        self._end_seats()
        self._game = None
        self._seats, self._playing, self._supervisors = {}, set(), {}

    def _end_seats(self) -> None:
        for seat in self._seats.values():
            seat.end()

    def _later(self, delay_s: float, action: Callable[[], None]) -> None:
        self._nursery.start_soon(self._after, delay_s, action)

    async def _after(self, delay_s: float, action: Callable[[], None]) -> None:
        if delay_s > 0:
            await trio.sleep(delay_s)
        action()
