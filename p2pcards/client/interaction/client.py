"""Keeps what a player has open, gives their scene, and carries out what they do."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.interaction.keys import hint_for_key, in_ascii
from p2pcards.client.interaction.notes import NoteBoard
from p2pcards.client.interaction.pages import Asking
from p2pcards.client.interaction.scene import (
    YES,
    Action,
    Close,
    Input,
    Layer,
    Message,
    Outcome,
    Scene,
    Told,
    action_for_key,
    find_action,
)
from p2pcards.client.interaction.slips import SlipGuard
from p2pcards.client.language import Language
from p2pcards.peer.commands import Command, Submit
from p2pcards.table.core.events import Event, TurnShown

_NOT_NOW = Words("That cannot be done now.")
_TOO_QUICK = Words("That had only just come up, so nothing was done.")


class Client:
    """A player with no table, such as one who takes a lesson. `TableClient` adds the table.

    It reads no clock: every time is a `perf_counter` reading that the frontend took.
    """

    def __init__(
        self,
        language: Language,
        way: Input,
        submit: Submit | None = None,
        on_all_closed: Callable[[], None] = lambda: None,
    ) -> None:
        self.language = language
        self.way = way
        self.on_screen: Scene | None = None
        """The scene that the player is looking at."""
        self._submit = submit
        self._on_all_closed = on_all_closed
        self._layers: list[Layer] = []
        self._notes = NoteBoard()
        self._guard = SlipGuard()

    # What to draw

    @property
    def has_anything_open(self) -> bool:
        return bool(self._layers)

    def scene(self, now: float) -> Scene:
        """Describe all that is to be shown now."""
        top_changes_at = self._layers[-1].catch_up(now) if self._layers else None
        scene = self._compose(now, self._latest_turn())
        changes = scene.stale_at, top_changes_at, self._notes.next_change(now)
        return replace(
            scene,
            notes=[*scene.notes, *self._notes.hints(now)],
            can_go_back=bool(self._layers and action_for_key(scene.on_offer, "esc")),
            stale_at=min((when for when in changes if when is not None), default=None),
        )

    def drawn(self, scene: Scene, at: float) -> None:
        """Note that the scene has reached the player's eyes."""
        self.on_screen = scene
        self._guard.see(scene, at)
        if self._layers:
            self._layers[-1].drawn(scene, at)

    def _compose(self, now: float, turn: TurnShown | None) -> Scene:
        scene = self._beneath(now, turn)
        for layer in self._layers.copy():
            if covered := layer.cover(scene, now):
                scene = covered
            else:
                self._layers.remove(layer)
        return scene

    def _latest_turn(self) -> TurnShown | None:
        return None

    def _beneath(self, now: float, turn: TurnShown | None) -> Scene:
        """Describe what lies under every layer, as of that turn."""
        return Scene("p2pcards", Message(Words("")))

    # What the player does

    def answerable(self, at: float, seen: Scene | None = None) -> Scene:
        """Describe the scene that input acts on: that of now, but with the turn that was seen.

        So each key of a burst builds on the one before, while a move never answers a card that
        the player was not looking at. `seen` is by default the last scene drawn.
        """
        seen = seen or self.on_screen
        return self._compose(at, seen.turn if seen else None)

    def press(self, key: str, at: float, seen: Scene | None = None) -> None:
        """Act on a key, named as a letter or as "enter", "esc", "left" and so on."""
        scene = self.answerable(at, seen)
        key = in_ascii(key)
        if (action := action_for_key(scene.on_offer, key)) is None:
            self._press_stray(key, scene, at)
        elif not self._guard.is_slip(scene, action, at, key):
            self.do(action, at)

    def _press_stray(self, key: str, scene: Scene, at: float) -> None:
        if hint := None if scene.is_typing else hint_for_key(key):
            self.hint(hint, at)

    def touch(self, action_id: str, target: str, at: float, seen: Scene | None = None) -> None:
        """Act on a touch of, or a click on, an action's control."""
        scene = self.answerable(at, seen)
        if (action := find_action(scene.on_offer, action_id, target=target)) is None:
            self.hint(_NOT_NOW, at)
        elif not self._guard.is_slip(scene, action, at):
            self.do(action, at)
        elif action.timing != "out of turn":
            self.hint(_TOO_QUICK, at)

    def answer(self, text: str, at: float) -> list[Words]:
        """Give the text that the open prompt asks for."""
        action = find_action(self.answerable(at).on_offer, "answer")
        return self.do(action, at, text) if action else []

    def do(self, action: Action, at: float, answer: str | None = None) -> list[Words]:
        """Do an action, or ask its question. Return what a line-by-line player is to be told."""
        self._notes.hint(None, at)
        return self._follow(self._outcome(action, answer), at)

    def open(self, layer: Layer) -> Sequence[Words]:
        """Put a layer in front. Return what a line-by-line player is to be told."""
        self._layers.append(layer)
        return layer.opening()

    def tell_layers(self, event: Event, now: float) -> list[Words]:
        """Hand an event to all that is open. Return what a line-by-line player is to be told."""
        outcomes = [layer.hear(event, now) for layer in self._layers]
        return [words for outcome in outcomes for words in self._follow(outcome, now)]

    def hint(self, words: Words, at: float) -> None:
        self._notes.hint(words, at)

    def _outcome(self, action: Action, answer: str | None) -> Outcome:
        question = action.question
        if action.refusal:
            return action.refusal
        if question and question.is_for_people and self.way is Input.SCRIPT:
            answer = YES
        if question and answer is None:
            return Asking(action)
        return action.does(answer or "") if callable(action.does) else action.does

    def _follow(self, outcome: Outcome, at: float) -> list[Words]:
        match outcome:
            case list():
                return [words for step in outcome for words in self._follow(step, at)]
            case Action():
                return self._follow(self._outcome(outcome, None), at)
            case Layer():
                return list(self.open(outcome))
            case Told(lines):
                return list(lines)
            case Words():
                self.hint(outcome, at)
                return [outcome]
            case Close():
                self._layers.pop()
                if not self._layers:
                    self._on_all_closed()
            case _ if outcome is not None:
                self.submit(outcome, at)
        return []

    def submit(self, command: Command, at: float) -> None:
        if self._submit is None:
            raise TypeError(f"there is no table to take {command}")
        self._submit(command)
