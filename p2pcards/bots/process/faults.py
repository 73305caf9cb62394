"""The one policy for a bot's faults, at a table and in a simulation alike.

A fault is any failure to give a legal answer. `simple` moves instead: for that move, or for the
rest of the game if the program can answer no more. Each kind of fault is reported once a game.
"""

from collections.abc import Callable
from typing import NamedTuple

from p2pcards.base.words import Problem, Words, quoted
from p2pcards.bots.core.turn import Turn
from p2pcards.bots.strategies import simple
from p2pcards.games.game import Game, Json
from p2pcards.games.moves import IllegalMove, Move


class Fault(Problem):
    """A bot failed to give a legal answer."""


class Gone(Fault):
    """The program can answer no more."""


class Silent(Gone):
    def __init__(self, seconds: float) -> None:
        super().__init__(
            Words(
                "It gave no answer in {seconds} s. Check that it flushes each line "
                "and does not loop, or raise --stand-in.",
                seconds=f"{seconds:.3g}",
            )
        )


class Illegal(Fault):
    def __init__(self, why: Words) -> None:
        super().__init__(Words("Its answer was illegal. {why}", why=why))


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
        self.is_out = False
        """Whether its program is asked no more in this game."""

    def decide(self, turn: Turn, answer: Json | Fault, game: Game | None = None) -> BotDecision:
        """What the seat does. With no `game` to try it in, a table may yet refuse the move."""
        try:
            move = _read_move(answer, turn)
            if game and move:
                _try_move(move, turn, game)
        except Fault as fault:
            self.blame(turn.seq, fault)
            return BotDecision(self.substitute(turn), is_own=False)
        return BotDecision(move, is_own=True)

    def blame(self, seq: int, fault: Fault) -> None:
        """Count the fault, and report it unless one of its kind has been."""
        self.faults += 1
        self.is_out |= isinstance(fault, Gone)
        if (kind := fault.words.template) not in self._reported:
            self._reported.add(kind)
            report = Words(
                "Strategy {strategy}, at seq {seq}: {why} A built-in bot moves instead.",
                strategy=quoted(self._strategy, 80),
                seq=seq,
                why=fault.words,
            )
            self._report(kind, report)

    def substitute(self, turn: Turn) -> Move | None:
        """The move that is made for a bot that is at fault, or out."""
        return simple(turn) if turn.moves else None


def _read_move(answer: Json | Fault, turn: Turn) -> Move | None:
    if isinstance(answer, Fault):
        raise answer.with_traceback(None)  # one Gone is the answer to many lines
    if "error" in answer and "do" not in answer:
        raise Fault(Words("It failed with {error}.", error=quoted(answer["error"], 300)))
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
    """A move that is not listed may still be legal."""
    if move not in turn.moves:
        try:
            game.copy().apply(move)
        except IllegalMove as illegal:
            raise Illegal(illegal.words) from None
