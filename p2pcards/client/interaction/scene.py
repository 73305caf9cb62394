"""The scene: all that a player is shown at one moment, and all that they may do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import Enum, auto
from typing import Literal, NamedTuple, Union

from msgspec import Struct

from p2pcards.base.words import Text, Words
from p2pcards.peer.commands import Command
from p2pcards.table.core.events import Event, TurnShown

ENTER, SPACE = Words("Enter"), Words("Space")

ANY_KEY = "any other key"
"""Among an action's keys, it takes every key that no other action has."""
YES = "yes"
"""The answer that confirms a question."""


class Input(Enum):
    """How a player tells the client what they want."""

    KEYS = auto()
    """Single keys, on a terminal's full screen."""
    TOUCH = auto()
    """A finger or a mouse in a browser, which may have keys too."""
    LINES = auto()
    """Lines that a person types."""
    SCRIPT = auto()
    """Lines from a pipe."""

    @property
    def is_typed(self) -> bool:
        return self in (Input.LINES, Input.SCRIPT)


class Close(NamedTuple):
    """The outcome that closes the top layer."""


class Told(NamedTuple):
    """The outcome that tells a line-by-line player what a screen would have shown."""

    lines: Sequence[Words]


Step = Union[Command, "Action", "Layer", Close, Told, Words, None]
"""A command is submitted, an action done, and a layer opened. Words are shown as a hint."""
Outcome = Step | list[Step]


class Question(Struct, frozen=True):
    """What a player is asked before an action is done."""

    text: Words
    outcomes: tuple[Words, Words] | None = None
    """What yes does and what no does. Without them, the answer is free text."""
    tip: Words | None = None
    is_for_people: bool = False
    """A script is not asked, since its lines are no slips."""
    is_follow_up: bool = False
    """Another action's answer leads to it, so no scene lists its action."""


class Action(Struct, frozen=True):
    """Something that a player may do, by a key, a touch or a typed line alike."""

    id: str
    label: Text
    """Empty for one that needs no words, such as a rank's key or a card to touch."""
    does: Outcome | Callable[[str], Outcome]
    """What comes of it, or a function that is given the question's answer and returns that."""
    keys: tuple[str, ...] = ()
    target: str = ""
    """Sets apart actions with one id: which player, option or card."""
    question: Question | None = None
    refusal: Words | None = None
    """Why this player may not do it now. Whoever tries is told so."""
    key_name: Text | None = None
    """Set if a terminal's bottom row is to list it, under this name."""
    is_button: bool = False
    """A page gives it a button at the foot of whatever is open."""
    occasion: Hashable = None
    """Set for a move. It changes when the move answers something new."""
    timing: Literal["at leisure", "may race", "out of turn", "instant"] = "at leisure"
    """All but the first count as the finger lands. An instant one, such as a tap, counts however
    often it is pressed. One out of turn, such as a jump, never counts when pressed over and over.
    """

    @property
    def takes_text(self) -> bool:
        return self.question is not None and self.question.outcomes is None


class KeyHelp(Struct, frozen=True):
    name: Text
    does: Text


class Note(Struct, frozen=True):
    """A line that shows for a while, beside whatever else is on the screen."""

    kind: Literal["news", "warning", "hint"]
    words: Words
    advice: str | None = None
    """The id of an action that answers it."""


class Body(Struct, frozen=True, tag_field="kind"):
    """What fills the screen. Each kind is defined beside the code that describes it."""


class Message(Body, tag="message", frozen=True):
    """A body that only says what is being waited for, or what went wrong."""

    words: Words
    aside: Words | None = None


class Page(Struct, frozen=True):
    """What is open in front of the body. Its actions take the place of the scene's own."""

    name: str
    title: Text
    content: Body
    actions: Sequence[Action]


class Dialog(Struct, frozen=True):
    """A question or a notice, in front of all else. Its actions are the only ones on offer."""

    kind: Literal["confirm", "text", "notice", "warning"]
    lines: Sequence[Words]
    actions: Sequence[Action]
    how: Words | None = None
    """Which keys to press."""


class Scene(Struct, frozen=True):
    title: Text
    body: Body
    actions: Sequence[Action] = ()
    """Those of the body. See `on_offer`."""
    status: Sequence[Text] = ()
    guide: Words | None = None
    """A lesson's tip."""
    notes: Sequence[Note] = ()
    """The most pressing last."""
    page: Page | None = None
    dialog: Dialog | None = None
    prompt: Sequence[Words] = ()
    """What a line-by-line player is asked. It is empty unless the table waits for them."""
    sidebar: Sequence[Body] | None = None
    """Set for a watcher in a browser: what a wide screen shows the room beside the body."""
    turn: TurnShown | None = None
    """The table's turn. A move answers the one that the player was looking at."""
    awaits_you: Words | None = None
    """Set while the table waits for this player, to be said if the body is hidden."""
    can_go_back: bool = False
    """Something is open that Esc closes."""
    stale_at: float | None = None
    """When the scene changes with no event and no action, if it does."""

    @property
    def on_offer(self) -> Sequence[Action]:
        """List the actions of whatever is in front."""
        front = self.dialog or self.page
        return front.actions if front else self.actions

    @property
    def is_typing(self) -> bool:
        """Say whether a prompt for text is open."""
        return self.dialog is not None and self.dialog.kind == "text"


class Layer(ABC):
    """Something that a player has opened over the table."""

    is_practice = False
    """The others are told that this player is in a lesson."""

    @abstractmethod
    def cover(self, below: Scene, now: float) -> Scene | None:
        """Make the scene from the one beneath. Return None to close the layer."""

    def opening(self) -> Sequence[Words]:
        """List what a line-by-line player is told as it opens."""
        return ()

    def drawn(self, scene: Scene, at: float) -> None:
        """Note that a scene has reached the player's eyes. Only the top layer is told."""
        return

    def hear(self, event: Event, now: float) -> Outcome:
        """Take in the answer to a command that the layer gave."""
        return None

    def catch_up(self, now: float) -> float | None:
        """Do what is due by now, and return when more will be. Only the top layer is asked."""
        return None


def find_action(actions: Iterable[Action], *ids: str, target: str | None = None) -> Action | None:
    """Find the first action that has any of these ids, and this target if one is given."""
    return next((one for one in actions if one.id in ids and target in (None, one.target)), None)


def action_for_key(actions: Sequence[Action], key: str) -> Action | None:
    """Find what a key does. A capital that means nothing acts as its small letter."""
    for wanted in (key, key.lower(), ANY_KEY):
        if action := next((one for one in actions if wanted in one.keys), None):
            return action
    return None
