"""Playing on from one move of a finished game, with the same cards, against the expert."""

from collections import deque
from collections.abc import Iterator

from p2pcards.base.words import Words
from p2pcards.client.game.reading import help_actions, history_action
from p2pcards.client.interaction.pages import menu_action
from p2pcards.client.interaction.scene import (
    ENTER,
    Action,
    Close,
    Input,
    Layer,
    Note,
    Outcome,
    Scene,
    Step,
    Told,
)
from p2pcards.client.local_game import LocalGame
from p2pcards.client.naming import place_named, sentences
from p2pcards.client.review.asking import ask
from p2pcards.games.game import Json
from p2pcards.games.moves import IllegalMove, Move
from p2pcards.games.records import Record
from p2pcards.peer.commands import KeepRetry
from p2pcards.table.core import events

_MOVES_RETOLD = 12
_REPLY_S = 1.0
_TYPED_HELP = Words("Commands: s tells the whole table; rules; q goes back to the review.")


class Retry(Layer):
    """The expert's replies are asked for at once, and shown at a person's pace."""

    is_practice = True

    def __init__(self, record: Record, seq: int, way: Input, now: float) -> None:
        """Go back to just before the move that has this `seq`."""
        moves, first = record.moves, max(0, seq - 1 - _MOVES_RETOLD)
        self._way, self._you = way, moves[seq - 1].player or 0
        engine = record.first_moves(first).replay()
        self._local = local = LocalGame(engine, record.players, self._you, way, seq=first)
        for move in moves[first : seq - 1]:
            local.apply(move)
        self._record = record.first_moves(seq - 1)
        self._seq = seq
        self._made = local.game.words.offer(moves[seq - 1].to_json(), local.turn.view)
        self._replies: deque[Move] = deque()
        self._asked: int | None = None
        self._moved_at = now
        self._has_failed = False
        self._attempt = f"{record.deck} {seq} {now}"
        self._warnings: list[Note] = []

    # The scene

    def opening(self) -> list[Words]:
        local = self._local
        return [_TYPED_HELP, self._guide(), *local.game.words.survey(local.turn.view)]

    def cover(self, below: Scene, now: float) -> Scene:
        local, way = self._local, self._way
        news = [Note("news", below.awaits_you)] if below.awaits_you else []
        return Scene(
            title=local.game.rulebook.title,
            body=local.presenter.body(local.turn, way),
            actions=list(self._actions(now)),
            status=[Words("trying move {seq} again", seq=self._seq)],
            guide=self._guide(),
            notes=[*self._warnings, *news],
            prompt=self._prompt() if way.is_typed else (),
            awaits_you=below.awaits_you,
        )

    @property
    def _place(self) -> int | None:
        return self._local.engine.places[self._you]

    def _guide(self) -> Words:
        if self._has_failed:
            return Words("The expert has stopped. Close this, and try it again.")
        if self._place:
            return Words("This time you came {place}.", place=place_named(self._place))
        rivals = Words("The cards lie as they did, and the expert plays for the others.")
        if self._local.turn.seq >= self._seq:
            return rivals
        return sentences(Words("Last time you chose to {move}.", move=self._made), rivals)

    def _prompt(self) -> list[Words]:
        local = self._local
        return local.presenter.prompt(local.turn) if self._asked is None else []

    def _actions(self, now: float) -> Iterator[Action]:
        local, way = self._local, self._way
        game, turn = local.game, local.turn

        def make(move: Json) -> Outcome:
            return self._play(move, now)

        if self._place:
            label = Words("back to the review")
            yield Action("finish", label, Close(), ("enter",), key_name=ENTER, is_button=True)
        elif way.is_typed:
            yield from local.presenter.typed_actions(turn, make)
            yield Action("survey", "", lambda _: Told(list(game.words.survey(turn.view))))
        else:
            yield from local.presenter.actions(turn, make)
        yield from help_actions(game.rulebook, way, local.presenter.key_help, [_TYPED_HELP])
        yield history_action(game, way)
        if way is Input.TOUCH:
            yield menu_action(("history", "help", "end"))
        yield Action("end", Words("close"), Close(), ("q", "esc"), key_name="q")

    # The game

    def _play(self, chosen: Json, now: float) -> Outcome:
        try:
            told = self._apply(Move.from_json(chosen), now)
        except IllegalMove as illegal:
            return illegal.words
        self._replies.clear()  # a jump has overtaken them
        return [Told(told), self._ask()]

    def _ask(self) -> Step:
        """Ask for the next reply, or keep the game if those in hand give the player a place."""
        ahead = self._record.with_moves(self._replies)
        self._asked = None
        if ahead.replay().places[self._you]:
            return KeepRetry(self._attempt, ahead, self._you)
        command = ask("move", ahead, self._you)
        self._asked = command.request.number
        return command

    def hear(self, event: events.Event, now: float) -> Outcome:
        match event:
            case events.ReviewerFailed() if self._asked:
                self._has_failed = True
                return Told([self._guide()])
            case events.RetryNotKept(why):
                self._warnings = [Note("warning", why)]
                return Told([why])
            case events.ReviewerAnswered(number, None) if number == self._asked:
                self._asked = None
                return Told(self._prompt())
            case events.ReviewerAnswered(number, found) if number == self._asked:
                self._replies.append(Move.from_json(found))
                told = self._apply(self._replies.popleft(), now) if self._way.is_typed else []
                return [Told(told), self._ask()]
        return None

    def catch_up(self, now: float) -> float | None:
        if self._replies and now >= self._moved_at + _REPLY_S:
            self._apply(self._replies.popleft(), now)
        return self._moved_at + _REPLY_S if self._replies else None

    def _apply(self, move: Move, now: float) -> list[Words]:
        told = self._local.apply(move)
        self._record, self._moved_at = self._record.with_moves([move]), now
        return [*told, self._guide()] if self._place else told
