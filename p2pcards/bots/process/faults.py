"""The one policy for a bot's faults, at a table and in a simulation alike.

A fault is any failure to give a legal answer. `simple` moves instead: for that move, or for the
rest of the game if the program can answer no more. Each different fault is reported once a game.
"""

from collections.abc import Callable
from typing import NamedTuple

from p2pcards.base.words import Joined, Problem, Words, quoted
from p2pcards.bots.core.turn import Turn
from p2pcards.bots.strategies import simple
from p2pcards.games.game import Game, Json
from p2pcards.games.moves import IllegalMove, Move

MAX_TRACEBACK_CHARS = 4000
MOST_REPORTS = 20
"""Of one strategy's different faults."""


class Fault(Problem):
    """A bot failed to give a legal answer."""

    traceback = ""

    @property
    def kind(self) -> str:
        """The same for two faults that one mistake in a bot would explain."""
        return self.words.template


class Gone(Fault):
    """The program can answer no more."""

    @property
    def kind(self) -> str:
        return str(self.words)


class Silent(Gone):
    """A time limit has passed."""

    @property
    def kind(self) -> str:
        return self.words.template


class Illegal(Fault):
    def __init__(self, why: Words) -> None:
        super().__init__(Words("Its answer was illegal. {why}", why=why))
        self._why = why

    @property
    def kind(self) -> str:
        return self._why.template


class Failed(Fault):
    """It answered with an error of its own."""

    def __init__(self, error: object, traceback: object) -> None:
        super().__init__(Words("It failed with {error}.", error=quoted(error, 300)))
        self._error = str(error)
        if isinstance(traceback, str):
            self.traceback = traceback[-MAX_TRACEBACK_CHARS:].rstrip()

    @property
    def kind(self) -> str:
        """An exception's type and line, since its message may name other cards each time."""
        frames = [line for line in self.traceback.splitlines() if line.startswith('  File "')]
        return self._error.partition(":")[0] + frames[-1] if frames else str(self.words)


class BotDecision(NamedTuple):
    move: Move | None
    """None waits."""
    is_own: bool
    """False if the move was made for a bot at fault."""


class Supervisor:
    """Judges one strategy's answers for one game. `report` gets a fault's kind and its words."""

    def __init__(self, strategy: str, report: Callable[[str, Words], None]) -> None:
        self._strategy = strategy
        self._report = report
        self._reported: set[str] = set()
        self.faults = 0
        self.first_fault: tuple[int, Words] | None = None
        """Its `seq`, and what it was."""
        self.is_out = False
        """Whether its program is asked no more in this game."""

    def decide(self, turn: Turn, answer: Json | Fault, game: Game | None = None) -> BotDecision:
        """Decide what the seat does. With no `game` to try it in, a table may yet refuse it."""
        try:
            move = judge_answer(answer, turn, game)
        except Fault as fault:
            self.blame(turn.seq, fault)
            return BotDecision(self.substitute(turn), is_own=False)
        return BotDecision(move, is_own=True)

    def blame(self, seq: int, fault: Fault) -> None:
        """Count the fault, and report it unless one of its kind has been."""
        self.faults += 1
        self.is_out |= isinstance(fault, Gone)
        self.first_fault = self.first_fault or (seq, fault.words)
        if fault.kind not in self._reported and len(self._reported) < MOST_REPORTS:
            self._reported.add(fault.kind)
            report = Words(
                "Strategy {strategy}, at seq {seq}: {why} A built-in bot moves instead.",
                strategy=quoted(self._strategy, 80),
                seq=seq,
                why=fault.words,
            )
            if fault.traceback:
                report = Joined("\n", [report, fault.traceback])
            self._report(fault.kind, report)

    def substitute(self, turn: Turn) -> Move | None:
        """Choose the move that is made for a bot that is at fault, or out."""
        return simple(turn) if turn.moves else None


def judge_answer(answer: Json | Fault, turn: Turn, game: Game | None) -> Move | None:
    """Return the move that was meant, or None for a wait. Raise Fault if it is neither."""
    move = _read_move(answer, turn)
    if game and move:
        _try_move(move, turn, game)
    return move


def _read_move(answer: Json | Fault, turn: Turn) -> Move | None:
    if isinstance(answer, Fault):
        raise answer.with_traceback(None)  # one Gone is the answer to many lines
    if "error" in answer and "do" not in answer:
        raise Failed(answer["error"], answer.get("traceback"))
    if answer.get("do") == "wait":
        if turn.due:
            raise Fault(Words("It chose to wait while the game was waiting for it."))
        return None
    try:
        move = Move.from_json({"player": turn.you} | answer)
    except IllegalMove as illegal:
        raise Illegal(illegal.words) from None
    if all(move.do != listed.do for listed in turn.moves):
        raise Illegal(Words("No legal move is a {do} now.", do=move.do))
    if move.player != turn.you:
        raise Illegal(Words("It moved for another player."))
    return move


def _try_move(move: Move, turn: Turn, game: Game) -> None:
    """Try a move that is not listed, since it may still be legal."""
    if move not in turn.moves:
        try:
            game.copy().apply(move)
        except IllegalMove as illegal:
            raise Illegal(illegal.words) from None
