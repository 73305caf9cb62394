"""Presents one game to every frontend: its table as plain data, and its moves as actions."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar, Literal

from msgspec import Struct

from p2pcards.base.words import Text, Words
from p2pcards.client.game.moments import Moment
from p2pcards.client.game.so_far import GameSoFar, Line
from p2pcards.client.game.words import NamedCards
from p2pcards.client.interaction.keys import in_ascii
from p2pcards.client.interaction.scene import (
    ENTER,
    SPACE,
    Action,
    Body,
    Input,
    KeyHelp,
    Outcome,
    Told,
)
from p2pcards.client.interaction.typed_lines import OTHER_LINE
from p2pcards.client.naming import sentences
from p2pcards.games.game import Json
from p2pcards.games.moves import TAP
from p2pcards.table.core.events import TurnShown

MakeMove = Callable[[Json], Outcome]
"""Turns a chosen move into an action's outcome: a command at a table, or a step of a lesson."""

NOT_YOUR_TURN = Words("It is not your turn.")

_TYPE_ONE = Words("This table plays with no hints, so type your move.")
_LOG_LINES = 24
_MOVES_WITH_VERDICT = 3
"""A race's times stay up for so many moves after it, unless another pile is taken."""


class Motion(Struct, frozen=True):
    """Where the last move sent cards."""

    player: int
    cards: Sequence[str] = ()
    """Those that went to the pile."""
    pile: Literal["taken", "burned"] | None = None
    count: int = 0
    """How many cards were taken."""
    is_raced: bool = False
    """Somebody may race on the cards, so they must be in sight at once."""


class TapTime(Struct, frozen=True):
    name: Text
    ms: float
    time: Words


class Race(Struct, frozen=True):
    taps: Sequence[TapTime]
    """The winner first."""
    verdict: Words


class GameBody(Body, tag="game", frozen=True):
    """A game that is being played, taught or replayed."""

    game: str
    """Its name, by which each frontend's catalog finds how to draw `table`."""
    table: Struct
    seq: int
    seat: int | None
    is_due: bool
    log: Sequence[Line]
    """The latest last."""
    motion: Motion | None
    race: Race | None
    practice_call: Words | None
    spoken: Words | None
    """For a browser's screen reader: the last move, and what the table waits for."""
    is_quick: bool
    moment: Moment | None = None
    every_card: Sequence[NamedCards] = ()
    """In a replay: those that were hidden at the time."""


class GamePresenter(ABC):
    key_help: tuple[KeyHelp, ...]
    is_quick: ClassVar[bool] = False
    """Turns come round so fast that a page sounds no cue for each."""

    def __init__(self, game: GameSoFar) -> None:
        self.game = game

    @abstractmethod
    def describe(self, turn: TurnShown) -> Struct:
        """Describe the table as the game's own screens draw it."""

    @abstractmethod
    def actions(self, turn: TurnShown, make: MakeMove) -> Iterator[Action]:
        """List what the turn's seat may do. "move" makes the move on offer, whatever the game."""

    def motion(self, last: Json) -> Motion | None:
        """Say where a move sent cards, if it touched the pile."""
        return None

    def tip_on_leaving(self, turn: TurnShown) -> Words | None:
        """Help one who may have pressed q for a move's sake."""
        return None

    def body(self, turn: TurnShown, way: Input) -> GameBody:
        game = self.game
        return GameBody(
            game=game.start.game,
            table=self.describe(turn),
            seq=turn.seq,
            seat=turn.seat,
            is_due=turn.due,
            log=game.log_up_to(turn.seq, _LOG_LINES),
            motion=self.motion(turn.last) if turn.last else None,
            race=self._race(turn),
            practice_call=game.practice_call(),
            spoken=self._spoken(turn) if way is Input.TOUCH else None,
            is_quick=self.is_quick,
        )

    def prompt(self, turn: TurnShown) -> list[Words]:
        """Ask a line-by-line player for their move, if there is one to offer."""
        words, has_hints = self.game.words, self.game.has_hints
        if (move := words.suggestion(turn.view, turn.legal)) is None:
            return []
        situation, offer = words.situation(turn.view), words.enter_would(move, turn.view)
        if not has_hints:
            offer = Words("Enter makes your only move.") if words.forced_move(turn) else _TYPE_ONE
        return [*words.choices(turn), situation, offer]

    def typed_actions(self, turn: TurnShown, make: MakeMove) -> Iterator[Action]:
        """List what a line may do: an empty one makes the move on offer, and another names one."""
        words = self.game.words

        def take_offer(_: str) -> Outcome:
            move = words.suggestion(turn.view, turn.legal)
            if move and not (self.game.has_hints or words.forced_move(turn)):
                return _TYPE_ONE
            return make(move) if move else words.situation(turn.view)

        def read(line: str) -> Outcome:
            move = words.read(in_ascii(line).strip(), turn)
            unknown = Words("That is no command, and no move with the cards that you have.")
            return make(move) if move else Told([unknown, self.game.rulebook.typing_help])

        yield Action("move", Words("the move on offer"), take_offer, ("enter",))
        yield Action(OTHER_LINE, Words("type a move"), read)

    def _spoken(self, turn: TurnShown) -> Words:
        # A flip is not in the log, since the picture says it all, but a screen reader must tell it.
        last, game = turn.last, self.game
        told = game.words.tell(last, turn.view, None) if last and last["do"] != "stop" else ()
        return sentences(*told, game.situation(turn))

    def _race(self, turn: TurnShown) -> Race | None:
        game, race = self.game, self.game.race
        taken_at = game.last_take[0] if game.last_take else 0
        if race is None or race.seq < max(taken_at, turn.seq - _MOVES_WITH_VERDICT):
            return None
        taps = [
            TapTime(game.words.tapper(tap), tap.ms, Words("{ms} ms", ms=round(tap.ms)))
            for tap in race.taps
        ]
        return Race(taps, game.verdict(race))


class ListedTable(Struct, frozen=True):
    facts: list[Words]
    prompt: Words
    moves: list[Words]
    chosen: int | None
    """Which of `moves` is on offer."""


class ListingPresenter(GamePresenter):
    """For a game that brings only rules: its view is read out, and its legal moves are listed."""

    key_help = (
        KeyHelp(ENTER, Words("make the move that is pointed at")),
        KeyHelp("↑ ↓", Words("point at another legal move")),
    )

    def __init__(self, game: GameSoFar) -> None:
        super().__init__(game)
        self._picked: Json | None = None

    def describe(self, turn: TurnShown) -> ListedTable:
        words = self.game.words
        return ListedTable(
            facts=list(words.survey(turn.view)),
            prompt=self.game.situation(turn),
            moves=[words.offer(move, turn.view) for move in turn.legal],
            chosen=self._chosen(turn),
        )

    def actions(self, turn: TurnShown, make: MakeMove) -> Iterator[Action]:
        legal, chosen = turn.legal, self._chosen(turn)

        def make_chosen(_: str) -> Outcome:
            self._picked = None
            return make(legal[chosen or 0])

        if chosen is not None:
            label = self.game.words.offer(legal[chosen], turn.view)
            yield Action("move", label, make_chosen, ("enter",), key_name=ENTER, occasion=turn.seq)
        if chosen is not None and len(legal) > 1:
            before, after = legal[chosen - 1], legal[(chosen + 1) % len(legal)]
            label = Words("choose")
            yield Action("previous", label, lambda _: self._pick(before), ("up", "left"))
            keys = "down", "right"
            yield Action("next", label, lambda _: self._pick(after), keys, key_name="↑↓")
        if tap := next((move for move in legal if move["do"] == TAP), None):
            yield tap_action(Words("tap"), lambda _: make(tap))

    def _chosen(self, turn: TurnShown) -> int | None:
        move = self._picked
        if move not in turn.legal:
            move = self.game.words.suggestion(turn.view, turn.legal)
        return turn.legal.index(move) if move else None

    def _pick(self, move: Json) -> None:
        self._picked = move


def tap_action(label: Words, does: Callable[[str], Outcome]) -> Action:
    return Action("tap", label, does, (" ",), key_name=SPACE, timing="instant")
