"""Plays the seats that bots have on this machine: built-in ones, stand-ins and the peer's own."""

from collections.abc import Callable

import trio

from p2pcards.base.words import Words
from p2pcards.bots.loading import BUILT_IN, QUICK, command_for
from p2pcards.bots.process.lines import Fault, fault_report, result_line
from p2pcards.bots.reactions import HABITS, REFLEXES
from p2pcards.bots.simple import simple
from p2pcards.peer.bot_program import BotProgram, Question
from p2pcards.peer.bot_seat import BotSeat, Player, Surroundings
from p2pcards.peer.controls import SeatControls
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
        self, controls: SeatControls, strategy: str | None, report: Callable[[Words], None]
    ) -> None:
        self._controls = controls
        self._strategy = strategy
        self._report = report
        self._own_command = command_for(strategy) if strategy and strategy not in QUICK else None
        self._is_running = False
        self._game: GameStarted | None = None
        self._seq = 0
        self._seats: dict[tuple[int, Level | None], BotSeat] = {}
        self._programs: dict[str, BotProgram] = {}  # "own", and one for all "hard" seats
        self._playing: set[BotProgram] = set()
        self._reported: set[tuple[str, str]] = set()

    async def run(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        """Play until cancelled, and then leave no process behind."""
        async with trio.open_nursery() as self._nursery:
            try:
                self._is_running = True
                self._own_program()  # it starts up while the table fills
                task_status.started()
                await trio.sleep_forever()
            finally:
                self._is_running = False
                self._silence_seats()
                for program in self._programs.values():
                    program.retire()

    def handle(self, event: Event) -> None:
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
        name, reported = level or self._strategy or "", self._reported

        def blame(seq: int, fault: Fault) -> None:
            if (name, fault.words.template) not in reported:  # each cause once a game
                reported.add((name, fault.words.template))
                self._report(fault_report(name, seq, fault))

        player = self._built_in_player(level) if level else self._own_player(game)
        if player.program:
            self._playing.add(player.program)
        return BotSeat(player, Surroundings(game, self._controls, self._later, blame))

    def _built_in_player(self, level: Level) -> Player:
        program = None
        if level == "hard":
            program = self._program("hard", command_for("strong"), quiet=True)
        return Player(HABITS[level], REFLEXES[level], program, _BUILT_IN_PATIENCE_S)

    def _own_player(self, game: GameStarted) -> Player:
        program = self._own_program()
        if self._strategy not in BUILT_IN:
            return Player(
                simple, None, program, max(game.options.stand_in_s or 0, _LEAST_PATIENCE_S)
            )
        habit = simple if program else BUILT_IN[self._strategy]
        return Player(habit, REFLEXES["medium"], program, _BUILT_IN_PATIENCE_S)

    def _own_program(self) -> BotProgram | None:
        return self._program("own", self._own_command, quiet=False) if self._own_command else None

    def _program(self, role: str, command: list[str], quiet: bool) -> BotProgram:
        program = self._programs.get(role)
        if program and program not in self._playing and not program.sound:
            program.retire()  # each game gives a failed bot a fresh start
            program = None
        if program is None:
            program = self._programs[role] = BotProgram(command, quiet=quiet)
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
            program.ask(Question(line))
        self._silence_seats()
        self._game = None
        self._seats, self._playing, self._reported = {}, set(), set()

    def _silence_seats(self) -> None:
        for seat in self._seats.values():
            seat.end()

    def _later(self, delay_s: float, action: Callable[[], None]) -> None:
        self._nursery.start_soon(self._after, delay_s, action)

    async def _after(self, delay_s: float, action: Callable[[], None]) -> None:
        if delay_s > 0:
            await trio.sleep(delay_s)
        action()
