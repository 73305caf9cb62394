"""One player at one table. A frontend hands it events, draws it, and triggers its actions."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from p2pcards.base.words import Text, Words
from p2pcards.client.actions import YES, Action, ActionQuestion, find_action
from p2pcards.client.catalog import presentation_of
from p2pcards.client.evening import Evening
from p2pcards.client.game_so_far import GameSoFar, Kind, Line
from p2pcards.client.language import Language
from p2pcards.client.lobby import lobby_actions
from p2pcards.client.naming import Spelling, in_signs
from p2pcards.client.presenter import GamePresenter
from p2pcards.games.game import Json
from p2pcards.peer.controls import Controls
from p2pcards.table.core import events

RESULT_HELD_S = 1.0
"""A hand that is still drumming on Enter has not asked for a rematch."""

_HINT_S, _NEWS_S = 4.0, 15.0
_LEAVE = ActionQuestion(Words("Leave the table?"), (Words("leaves"), Words("stays")))
_GIVE_UP = ActionQuestion(Words("Give this game up?"), (Words("gives it up"), Words("waits on")))


class Note(NamedTuple):
    """A line that shows for a while."""

    kind: Kind
    words: Words
    until: float


class TableClient:
    """It reads no clock: every time is a `perf_counter` reading that the frontend took."""

    def __init__(
        self,
        controls: Controls,
        language: Language,
        *,
        watching: bool = False,
        bell: bool = True,
        spelling: Spelling = in_signs,
        result_held_s: float = RESULT_HELD_S,
    ) -> None:
        self.language = language
        self.watching = watching
        self.evening = Evening(spelling)
        self.presenter: GamePresenter | None = None
        self.on_screen: events.TurnShown | None = None
        """The turn that the player is looking at, which is the one that their moves answer."""
        self.result: GameSoFar | None = None
        """The game whose result is up, until the player closes it or the next begins."""
        self.asking: Action | None = None
        """The action whose question waits for `answer`."""
        self.mismatch: Words | None = None
        """How a game failed its check, until the player dismisses it."""
        self.is_leaving = False
        self._controls = controls
        self._bell_on = bell
        self._bell_due = False
        self._result_held_s = result_held_s
        self._rematch_from = -math.inf
        self._deadline: float | None = None
        self._notes: deque[Note] = deque(maxlen=3)
        self._hint: Note | None = None

    # What happens

    def hear(self, event: events.Event, now: float) -> list[Line]:
        """Take an event in. Returns what it tells the player."""
        was_due = self.is_due
        lines = self.evening.hear(event)
        match event:
            case events.GameStarted() if self.evening.playing:
                self.presenter = presentation_of(event.game).presenter(self.evening.playing)
                self.on_screen = self._deadline = self.result = None
                self._notes.clear()
            case events.TurnShown(bot=None):
                self._bell_due |= event.due and not was_due
                self._deadline = None if event.turn_s is None else now + event.turn_s
            case events.GameEnded():
                self.result, self._rematch_from = self.evening.finished, now + self._result_held_s
                self.mismatch = event.mismatch or self.mismatch
                self._bell_due = event.mismatch is not None
                self._notes.clear()
            case events.RaceJudged():
                self._hint = None
            case events.Listening(is_renewal=False):
                self.result = None
                self._notes.clear()
        for kind, words in lines:
            if kind == "refusal":
                self._hint = Note(kind, words, now + _HINT_S)
            elif kind == "warning" or (kind == "news" and not self.evening.playing):
                self._notes.append(Note(kind, words, now + _NEWS_S))
        return lines

    def drawn(self, turn: events.TurnShown, at: float) -> None:
        """The turn has reached the player's eyes. Only its first drawing is stamped."""
        if turn is not self.on_screen:
            self.on_screen = turn
            self._controls.drawn(turn, at)

    # What to show

    @property
    def is_due(self) -> bool:
        game = self.evening.playing
        return bool(game and game.turn and game.turn.due)

    def take_bell(self) -> bool:
        """Whether to ring now."""
        due, self._bell_due = self._bell_due, False
        return due and self._bell_on

    def title(self) -> Text:
        game = self.evening.playing or self.result
        return game.rulebook.title if game else "p2pcards"

    def status(self, now: float) -> Iterator[Text]:
        """The turn's time left, who you are, the table and its host."""
        evening, game = self.evening, self.evening.playing
        if time_left := self._time_left(now):
            yield time_left
        if game and game.start.you is not None:
            yield game.words.names[game.start.you]
        elif game:
            yield Words("watching") if self.watching else Words("you play the next game")
        if evening.listening:
            yield Words("table {table}", table=evening.listening.table)
        if evening.host:
            yield Words("host {name}", name=evening.host)

    def notes(self, now: float) -> list[Note]:
        """The oldest first."""
        live = [note for note in (*self._notes, self._hint) if note and note.until > now]
        if not live and self.is_due and (time_left := self._time_left(now)):
            return [Note("news", time_left, now)]
        return live

    def next_change(self, now: float) -> float | None:
        """When what is shown goes stale with no event and no action, if it does."""
        changes = [note.until for note in self.notes(now)] + [self._rematch_from]
        if (left_s := self._left_s(now)) > 0:
            changes.append(now + left_s % 1 + 0.01)
        return min((when for when in changes if when > now), default=None)

    def _left_s(self, now: float) -> float:
        game = self.evening.playing
        return self._deadline - now if game and self._deadline and not game.paused else 0

    def _time_left(self, now: float) -> Words | None:
        left_s = self._left_s(now)
        return Words("{seconds} s left", seconds=math.ceil(left_s)) if left_s > 0 else None

    # What to do

    def actions(self, now: float) -> list[Action]:
        """Everything on offer now."""
        if self.is_leaving:
            return []
        game, shown = self.evening.playing, self.evening.lobby
        found = list(self._anywhere())
        if game:
            found += self._in_game(game)
        elif shown:
            found += self._readiness(now)
            found += map(self._back_to_lobby, lobby_actions(self.evening, shown, self._controls))
        return found

    def do(self, action: Action, at: float, answer: str | None = None) -> Words | None:
        """Returns a hint for the player, if there is one. It is also among the `notes`.

        An action with a question and no answer waits in `asking`.
        """
        self.asking, question = None, action.question
        outcome: Json | Words | None = None
        if action.refusal:
            outcome = action.refusal
        elif question and answer is None:
            self.asking = action
        elif question is None or action.takes_text or answer == YES:
            outcome = action.perform(answer or "")
        if isinstance(outcome, dict):
            assert self.on_screen
            self._controls.move(self.on_screen, outcome, at)
            outcome = None
        self._hint = Note("refusal", outcome, at + _HINT_S) if outcome else None
        return outcome

    def answer(self, text: str, at: float) -> Words | None:
        """Answer the question in `asking`. An action that is no longer on offer is dropped."""
        asked, self.asking = self.asking, None
        action = asked and find_action(self.actions(at), asked.id, target=asked.target)
        return self.do(action, at, text) if action else None

    def leave(self) -> None:
        """At once, as when the player can no longer be heard."""
        self.is_leaving = True
        self._controls.leave()

    def _anywhere(self) -> Iterator[Action]:
        question = None if self.evening.finished else _LEAVE
        yield Action("leave", Words("leave"), lambda _: self.leave(), question=question)
        yield Action("bell", Words("the bell for your turn: off or on"), self._switch_bell)
        if self.mismatch:
            yield Action("dismiss", Words("close"), self._dismiss_mismatch)
        if self.result:
            yield Action("close_result", Words("change game or players"), self._close_result)

    def _in_game(self, game: GameSoFar) -> Iterator[Action]:
        controls, turn = self._controls, self.on_screen
        if game.paused:
            yield Action("resume", Words("resume"), lambda _: controls.pause(False))
            if game.paused.stuck:
                yield Action(
                    "give_up", Words("give up"), lambda _: controls.give_up(), "", _GIVE_UP
                )
            return
        yield Action("pause", Words("pause"), lambda _: controls.pause(True))
        if self.presenter and turn and turn.seat is not None:
            yield from self.presenter.actions(turn)
            unknown = Words("That is no command, and no move with the cards that you have.")
            yield Action(
                "type_move",
                Words("type a move"),
                lambda text: game.words.read(text, turn) or unknown,
                question=ActionQuestion(game.rulebook.typing_help),
            )

    def _readiness(self, now: float) -> Iterator[Action]:
        me, controls = self.evening.me, self._controls
        if me is None or me.role != "person" or now < self._rematch_from:
            return
        if me.ready:
            yield Action("unready", Words("not ready"), lambda _: controls.set_ready(False))
        else:
            label = Words("rematch") if self.result else Words("ready")
            yield Action("ready", label, lambda _: controls.set_ready(True))

    def _back_to_lobby(self, action: Action) -> Action:
        """A change to the table closes the result, which would hide it."""

        def perform(answer: str) -> Json | Words | None:
            self.result = None
            return action.perform(answer)

        return replace(action, perform=perform) if self.result else action

    def _switch_bell(self, _: str) -> Words:
        self._bell_on = not self._bell_on
        return Words("The bell is on.") if self._bell_on else Words("The bell is off.")

    def _dismiss_mismatch(self, _: str) -> None:
        self.mismatch = None

    def _close_result(self, _: str) -> None:
        self.result = None
