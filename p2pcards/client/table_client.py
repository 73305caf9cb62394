"""One player at one table. A frontend hands it events, draws its scene, and reports input."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.evening.browsers import InvitationPage
from p2pcards.client.evening.evening import Evening
from p2pcards.client.evening.opener_questions import open_wishes
from p2pcards.client.game.presenter import NOT_YOUR_TURN
from p2pcards.client.game.so_far import Line
from p2pcards.client.interaction.client import Client
from p2pcards.client.interaction.pages import Menu
from p2pcards.client.interaction.scene import Action, Input, Message, Note, Scene, find_action
from p2pcards.client.language import LANGUAGE_NAMES, LANGUAGES, Language
from p2pcards.client.naming import in_full, in_signs
from p2pcards.client.table_scenes import TableScenes, ways_on
from p2pcards.peer.commands import Command, Submit
from p2pcards.store.drills import PersonalBests
from p2pcards.table.core import commands, events

_MOST_EARLY_KEYS = 16


class TableClient(Client):
    def __init__(
        self,
        submit: Submit,
        language: Language,
        way: Input,
        *,
        watching: bool = False,
        bell: bool = True,
        is_newcomer: bool = False,
        bests: PersonalBests | None = None,
        languages: Sequence[str] = LANGUAGES,
    ) -> None:
        """Seat a player. A newcomer has never played on this machine, and is offered the lesson."""
        super().__init__(language, way)
        self.evening = Evening(in_full if way.is_typed else in_signs, watching=watching)
        self._to_table = submit
        self._scenes = TableScenes(self.evening, way, bests, is_newcomer=is_newcomer)
        self._languages = languages
        self._bell_on, self._bell_due = bell, False
        self._is_learning = False
        self._early_keys: list[str] = []
        """Pressed while there was no lobby to take them."""

    # What happens

    def hear(self, event: events.Event, now: float) -> list[Line]:
        """Take an event in. Return what it tells the player."""
        evening = self.evening
        if isinstance(event, events.ReviewerAnswered | events.ReviewerFailed | events.RetryNotKept):
            return [Line("routine", words) for words in self.tell_layers(event, now)]
        if isinstance(event, events.GameStarted) and self.way is Input.SCRIPT:
            # A script's empty line has always made a move, whatever the table's people chose.
            event = replace(event, options=replace(event.options, hints=True))
        was_due = evening.playing is not None and evening.playing.is_yours_to_move
        if isinstance(event, events.NetworkTrouble):
            self._notes.withdraw(evening.network_trouble)  # it is over
        lines = evening.hear(event)
        self._scenes.hear(event, now)
        self._follow_game(event, now, was_due=was_due)
        self._follow_table(event, now)
        for kind, words in lines:
            if kind == "refusal":
                self.hint(words, now)
            elif kind == "warning" or (kind == "news" and not evening.playing):
                self._notes.post(Note("warning" if kind == "warning" else "news", words), now)
        return lines

    def _follow_game(self, event: events.Event, now: float, *, was_due: bool) -> None:
        game = self.evening.playing
        match event:
            case events.GameStarted():
                self.on_screen = None
                # A prompt for text stays, or the rest of what is typed would be taken as moves.
                self._start_afresh(now, keeps_top=self._compose(now, None).is_typing)
            case events.TurnShown(bot=None) if game and game.is_yours_to_move and not was_due:
                self._bell_due = True
                self._notes.withdraw(NOT_YOUR_TURN)
            case events.GameEnded(mismatch=mismatch):
                self._bell_due = mismatch is not None
                self._notes.clear_news()
                self._notes.hint(None, now)
                if mismatch:
                    self._layers.clear()
            case events.RaceJudged():
                self._notes.hint(None, now)

    def _follow_table(self, event: events.Event, now: float) -> None:
        match event:
            case events.LobbyShown():
                keys, self._early_keys = self._early_keys, []
                for key in keys:
                    self.press(key, now)
                if self.way is Input.SCRIPT:  # its lines are no answers to what it cannot foresee
                    for wish in open_wishes(event):
                        self.submit(commands.AnswerWish(wish.key, granted=False), now)
            case events.Listening(is_renewal=False):
                self._notes.clear_news()
                self._layers = [layer for layer in self._layers if not isinstance(layer, Menu)]
            case events.TurnedAway():
                self._start_afresh(now)
                self._offer_ways_on(now)
            case events.ServingChanged(events.Invitation()) if self.way is Input.KEYS:
                if not (self.evening.playing or self._layers):
                    self.open(InvitationPage(self.evening))

    def _start_afresh(self, now: float, *, keeps_top: bool = False) -> None:
        self._layers = self._layers[-1:] if keeps_top else []
        self._notes.clear_news()
        self._tell_of_lesson(now)
        if self._early_keys:
            self._early_keys = []
            self.hint(Words("Your keys were for a lobby, so they did nothing."), now)

    def _offer_ways_on(self, now: float) -> None:
        if not self.way.is_typed:
            self.open(Menu(Words("Menu"), ways_on, stays_open=True))
        retry = find_action(self._beneath(now, None).actions, "try_again")
        if retry and retry.takes_text:
            self.do(retry, now)

    def take_bell(self) -> bool:
        """Say whether to ring now."""
        due, self._bell_due = self._bell_due, False
        return due and self._bell_on

    # What to draw

    def drawn(self, scene: Scene, at: float) -> None:
        """Note that the scene has reached the player's eyes, and stamp its turn if that is new."""
        if scene.turn and scene.turn is not (self.on_screen and self.on_screen.turn):
            self._to_table(commands.Drawn(scene.turn, at))
        super().drawn(scene, at)

    def _latest_turn(self) -> events.TurnShown | None:
        return self.evening.playing.turn if self.evening.playing else None

    def _beneath(self, now: float, turn: events.TurnShown | None) -> Scene:
        scene = self._scenes.describe(turn, self._notes.news(now), self._switches(), now)
        if self._early_keys and isinstance(scene.body, Message):
            body = replace(scene.body, aside=Words("Your keys will count there."))
            return replace(scene, body=body)
        return scene

    def _switches(self) -> list[Action]:
        """Offer this player's own settings. A browser has switches of its own for its sounds."""
        found = []
        if other := next((code for code in self._languages if code != self.language.code), None):
            label = Words("language: {name}", name=LANGUAGE_NAMES[other])
            found.append(Action("language", label, lambda _: self._speak(other), ("z",)))
        if self.way is Input.KEYS:
            label = Words("the bell for your turn: off or on")
            found.append(Action("bell", label, self._switch_bell, ("m",)))
        return found

    def _speak(self, code: str) -> Words | None:
        self.language = dataclasses.replace(self.language, code=code)
        return Words("Type ? and Enter for help.") if self.way.is_typed else None

    def _switch_bell(self, _: str) -> Words:
        self._bell_on = not self._bell_on
        return Words("The bell is on.") if self._bell_on else Words("The bell is off.")

    # What the player does

    def do(self, action: Action, at: float, answer: str | None = None) -> list[Words]:
        told = super().do(action, at, answer)
        self._tell_of_lesson(at)
        return told

    def leave(self, at: float) -> None:
        """Leave at once, with no question."""
        self.submit(commands.LeaveTable(), at)

    def _press_stray(self, key: str, scene: Scene, at: float) -> None:
        evening = self.evening
        if evening.lobby or evening.playing or evening.finished or self._layers:
            super()._press_stray(key, scene, at)
        elif len(self._early_keys) < _MOST_EARLY_KEYS:
            self._early_keys.append(key)

    def submit(self, command: Command, at: float) -> None:
        if isinstance(command, commands.LeaveTable):
            self._layers.clear()
        self._scenes.see_submitted(command, at)
        self._to_table(command)

    def _tell_of_lesson(self, now: float) -> None:
        """Let the table know when this player begins or ends a lesson or a drill."""
        is_learning = any(layer.is_practice for layer in self._layers)
        if is_learning != self._is_learning:
            self._is_learning = is_learning
            self.submit(commands.SetLearning(is_learning), now)
