"""One player at one table. A frontend hands it events, draws it, and triggers its actions."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from p2pcards.base.words import Text, Words
from p2pcards.client.catalog import presentation_of
from p2pcards.client.evening.attendance import attendance_actions, attendance_notes
from p2pcards.client.evening.browsers import serving_actions
from p2pcards.client.evening.countdowns import Countdowns
from p2pcards.client.evening.evening import Evening
from p2pcards.client.evening.lobby import LobbyDescription, describe_lobby
from p2pcards.client.evening.lobby_actions import (
    AskedOptions,
    opener_actions,
    option_actions,
    own_actions,
    seat_choice,
    seating_actions,
)
from p2pcards.client.evening.notes import Note, NoteBoard
from p2pcards.client.evening.other_tables import table_actions
from p2pcards.client.evening.results import ResultsDescription, describe_results
from p2pcards.client.evening.status import status_of, turn_time_left
from p2pcards.client.game.presenter import GamePresenter
from p2pcards.client.game.so_far import GameSoFar, Line
from p2pcards.client.interaction.actions import YES, Action, ActionQuestion, find_action
from p2pcards.client.language import LANGUAGE_NAMES, LANGUAGES, Language
from p2pcards.client.naming import Spelling, in_signs
from p2pcards.games.game import Json
from p2pcards.peer.commands import Submit
from p2pcards.table.core import commands, events

RESULT_HELD_S = 1.0
"""A hand that is still drumming on Enter has not asked for a rematch."""

_LEAVE = ActionQuestion(Words("Leave the table?"), (Words("leaves"), Words("stays")))
_GIVE_UP = ActionQuestion(Words("Give this game up?"), (Words("gives it up"), Words("waits on")))
_TOO_LATE = Words("That came too late, so nothing was done.")


class TableClient:
    """It reads no clock: every time is a `perf_counter` reading that the frontend took."""

    def __init__(
        self,
        submit: Submit,
        language: Language,
        *,
        watching: bool = False,
        bell: bool = True,
        spelling: Spelling = in_signs,
        result_held_s: float = RESULT_HELD_S,
        languages: Sequence[str] = LANGUAGES,
    ) -> None:
        self.language = language
        self.evening = Evening(spelling, watching=watching)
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
        self._submit = submit
        self._bell_on = bell
        self._bell_due = False
        self._result_held_s = result_held_s
        self._rematch_from = -math.inf
        self._languages = languages
        self._countdowns = Countdowns()
        self._notes = NoteBoard()
        self._asked_options = AskedOptions()
        self._follow_up: Action | None = None

    # What happens

    def hear(self, event: events.Event, now: float) -> list[Line]:
        """Take an event in. Returns what it tells the player."""
        was_due = self.is_due
        if isinstance(event, events.NetworkTrouble):
            self._notes.withdraw(self.evening.network_trouble)  # it is over
        lines = self.evening.hear(event)
        self._countdowns.hear(event, now)
        self._follow_game(event, now, was_due=was_due)
        self._follow_table(event, now)
        # A prompt for text stays, or the rest of what is being typed would be taken as keys.
        if self.asking and not self.asking.takes_text and not self._still_offered(self.asking, now):
            self.asking = None
        for kind, words in lines:
            if kind == "refusal":
                self._notes.hint(words, now)
            elif kind == "warning" or (kind == "news" and not self.evening.playing):
                self._notes.post(kind, words, now)
        return lines

    def _follow_game(self, event: events.Event, now: float, *, was_due: bool) -> None:
        match event:
            case events.GameStarted() if self.evening.playing:
                self.presenter = presentation_of(event.game).presenter(self.evening.playing)
                self.on_screen = self.result = None
                self._notes.clear_news()
            case events.TurnShown(bot=None):
                self._bell_due |= self.is_due and not was_due
            case events.GameEnded():
                self.result, self._rematch_from = self.evening.finished, now + self._result_held_s
                self.mismatch = event.mismatch or self.mismatch
                self._bell_due = event.mismatch is not None
                self._notes.clear_news()
            case events.RaceJudged():
                self._notes.hint(None, now)

    def _follow_table(self, event: events.Event, now: float) -> None:
        match event:
            case events.LobbyShown() if self.result and event.game != self.result.start.game:
                self.result = None  # it is no rematch, so the lobby must show what it is
            case events.Listening(is_renewal=False):
                self.result = None
                self._notes.clear_news()
            case events.TurnedAway():
                retry = find_action(self.actions(now), "try_again")
                self.asking = retry if retry and retry.takes_text else None
                self.result = None
                self._notes.clear_news()

    def drawn(self, turn: events.TurnShown, at: float) -> None:
        """The turn has reached the player's eyes. Only its first drawing is stamped."""
        if turn is not self.on_screen:
            self.on_screen = turn
            self._submit(commands.Drawn(turn, at))

    # What to show

    @property
    def is_due(self) -> bool:
        game = self.evening.playing
        return bool(game and game.turn and game.turn.due and not game.has_resigned)

    def take_bell(self) -> bool:
        """Whether to ring now."""
        due, self._bell_due = self._bell_due, False
        return due and self._bell_on

    def title(self) -> Text:
        game = self.evening.playing or self.result
        return game.rulebook.title if game else "p2pcards"

    def status(self, now: float) -> Iterator[Text]:
        return status_of(self.evening, self._countdowns, now)

    def describe_lobby(self, now: float) -> LobbyDescription | None:
        """None during a game, and until a table has let this player in."""
        shown, deal_in_s = self.evening.lobby, self._countdowns.deal.seconds(now)
        if shown is None or self.evening.playing:
            return None
        return describe_lobby(self.evening, shown, deal_in_s)

    def describe_results(self, now: float) -> ResultsDescription | None:
        deal_in_s = self._countdowns.deal.seconds(now)
        return describe_results(self.evening, self.result, deal_in_s) if self.result else None

    def notes(self, now: float) -> list[Note]:
        """The most pressing last."""
        game = self.evening.playing
        live = self._notes.showing(
            now, attendance_notes(game, self._countdowns, now) if game else ()
        )
        if (trouble := self.evening.network_trouble) and not game:
            live = [Note("warning", trouble, now), *(n for n in live if n.words != trouble)]
        time_left = turn_time_left(self.evening, self._countdowns, now)
        return [Note("news", time_left, now)] if time_left and self.is_due and not live else live

    def next_change(self, now: float) -> float | None:
        """When what is shown goes stale with no event and no action, if it does."""
        changes = [note.until for note in self.notes(now)]
        changes += [self._rematch_from, self._countdowns.next_tick(now) or now]
        return min((when for when in changes if when > now), default=None)

    # What to do

    def actions(self, now: float) -> list[Action]:
        """Everything on offer now."""
        if self.is_leaving:
            return []
        game, shown = self.evening.playing, self.evening.lobby
        found = list(self._anywhere())
        if game:
            found += self._in_game(game)
            found += self._attendance(game, now)
        elif shown:
            found += self._readiness(now)
            found += self._in_lobby(shown, now)
        if self.evening.turned_away or (shown and not game):
            found += table_actions(self.evening, self._submit)
        found += serving_actions(self.evening, self._submit)
        return found

    def do(self, action: Action, at: float, answer: str | None = None) -> Words | None:
        """Returns a hint for the player, if there is one. It is also among the `notes`.

        An action with a question and no answer waits in `asking`, as may the one that follows it.
        """
        self.asking, question = None, action.question
        outcome: Json | Words | Action | None = None
        if action.refusal:
            outcome = action.refusal
        elif question and answer is None:
            self.asking = action
        elif question is None or action.takes_text or answer == YES:
            outcome = action.perform(answer or "")
        if isinstance(outcome, Action):
            self._follow_up = outcome
            return self.do(outcome, at)
        if isinstance(outcome, dict):
            assert self.on_screen
            self._submit(commands.MakeMove(self.on_screen, outcome, at))
            outcome = None
        self._notes.hint(outcome, at)
        return outcome

    def answer(self, text: str, at: float) -> Words | None:
        """Answer the question in `asking`. An action that is no longer on offer is refused."""
        if (asked := self.asking) is None:
            return None
        action = self._still_offered(asked, at) or replace(asked, refusal=_TOO_LATE)
        return self.do(action, at, text)

    def _still_offered(self, action: Action, now: float) -> Action | None:
        """The same action as it stands now."""
        if action is self._follow_up:
            return action
        return find_action(self.actions(now), action.id, target=action.target)

    def drop_question(self) -> None:
        self.asking = None

    def hint(self, words: Words, at: float) -> None:
        """Show a frontend's own hint among the `notes`."""
        self._notes.hint(words, at)

    def leave(self) -> None:
        """At once, as when the player can no longer be heard."""
        self.is_leaving = True
        self._submit(commands.LeaveTable())

    def _anywhere(self) -> Iterator[Action]:
        question = None if self.evening.finished or self.evening.turned_away else _LEAVE
        yield Action("leave", Words("leave"), lambda _: self.leave(), question=question)
        yield Action("bell", Words("the bell for your turn: off or on"), self._switch_bell)
        if other := next((code for code in self._languages if code != self.language.code), None):
            label = Words("language: {name}", name=LANGUAGE_NAMES[other])
            yield Action("language", label, lambda _: self._switch_language(other))
        if self.mismatch:
            yield Action("dismiss", Words("close"), self._dismiss_mismatch)
        if self.result:
            yield Action("close_result", Words("change game or players"), self._close_result)

    def _in_game(self, game: GameSoFar) -> Iterator[Action]:
        submit, turn = self._submit, self.on_screen
        if game.paused:
            yield Action("resume", Words("resume"), lambda _: submit(commands.Pause(False)))
            if game.paused.stuck:
                yield Action(
                    "give_up",
                    Words("give up"),
                    lambda _: submit(commands.GiveUpGame()),
                    "",
                    _GIVE_UP,
                )
            return
        yield Action("pause", Words("pause"), lambda _: submit(commands.Pause(True)))
        if self.presenter and turn and turn.seat is not None and not game.has_resigned:
            yield from self.presenter.actions(turn)
            unknown = Words("That is no command, and no move with the cards that you have.")
            yield Action(
                "type_move",
                Words("type a move"),
                lambda text: game.words.read(text, turn) or unknown,
                question=ActionQuestion(game.rulebook.typing_help),
            )

    def _attendance(self, game: GameSoFar, now: float) -> Iterator[Action]:
        if game.start.you is None:
            yield seat_choice(self.evening, self._submit)
        if not (game.paused and game.paused.stuck):
            yield from attendance_actions(game, self._countdowns, self._submit, now)

    def _in_lobby(self, shown: events.LobbyShown, now: float) -> Iterator[Action]:
        def change(command: commands.OptionChange) -> None:
            self._asked_options.add(command, now)
            self._submit(command)

        yield seat_choice(self.evening, self._submit)
        yield from own_actions(shown, self._submit)
        yield from opener_actions(shown, self._submit)
        yield from map(self._back_to_lobby, seating_actions(self.evening, shown, self._submit))
        expected = self._asked_options.applied_to(shown, now)
        yield from map(self._back_to_lobby, option_actions(expected, change))

    def _readiness(self, now: float) -> Iterator[Action]:
        me, submit = self.evening.me, self._submit
        if me is None or self.evening.is_watching or now < self._rematch_from:
            return
        if me.ready:
            yield Action(
                "unready", Words("cancel ready"), lambda _: submit(commands.SetReady(False))
            )
        else:
            label = Words("rematch") if self.result else Words("ready")
            yield Action("ready", label, lambda _: submit(commands.SetReady(True)))

    def _back_to_lobby(self, action: Action) -> Action:
        """A change to the table closes the result, which would hide it."""

        def perform(answer: str) -> Json | Words | Action | None:
            self.result = None
            return action.perform(answer)

        return replace(action, perform=perform) if self.result else action

    def _switch_bell(self, _: str) -> Words:
        self._bell_on = not self._bell_on
        return Words("The bell is on.") if self._bell_on else Words("The bell is off.")

    def _switch_language(self, code: str) -> None:
        self.language = replace(self.language, code=code)

    def _dismiss_mismatch(self, _: str) -> None:
        self.mismatch = None

    def _close_result(self, _: str) -> None:
        self.result = None
