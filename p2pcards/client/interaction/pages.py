"""The layers that any scene may open: a menu, a page to read, and a question."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from p2pcards.base.words import Text, Words
from p2pcards.client.interaction.scene import (
    ANY_KEY,
    ENTER,
    YES,
    Action,
    Body,
    Close,
    Dialog,
    Layer,
    Outcome,
    Page,
    Scene,
    find_action,
)

CLOSE = Action("close", Words("close"), Close(), ("esc", ANY_KEY), key_name="Esc", is_button=True)

_TOO_LATE = Words("That came too late, so nothing was done.")


class Paragraph(Struct, frozen=True):
    text: Text
    role: Literal["text", "heading", "point", "summary", "key", "credit"] = "text"
    lead: Text = ""
    """What a summary's line is about, or the name of a key."""


class Reading(Body, tag="reading", frozen=True):
    """Text to scroll through."""

    paragraphs: Sequence[Paragraph]
    from_end: bool = False
    """The last paragraph is the one that matters most."""


class Entry(Struct, frozen=True):
    """One line of a menu."""

    id: str
    target: str
    label: Text
    key: str
    """The key that does it directly, if any."""
    is_pointed: bool


class Choices(Body, tag="menu", frozen=True):
    entries: Sequence[Entry]


class Pointer:
    """Points at one of some rows, and stays on it while others come and go."""

    def __init__(self) -> None:
        self._name: object = None
        self._at = 0

    @property
    def has_moved(self) -> bool:
        return self._name is not None

    def rest_at(self, at: int) -> None:
        """Put it on this row, or with -1 on none, unless the player has moved it."""
        if not self.has_moved:
            self._at = at

    def place_among(self, names: Sequence[object]) -> int:
        """Say which row it is on. If that one has gone, it is on the one that took its place."""
        is_there = self._name in names
        self._at = names.index(self._name) if is_there else min(self._at, len(names) - 1)
        return self._at

    def moving_to(self, names: Sequence[object], at: int) -> Callable[[str], None]:
        """Make what an action does to move it."""

        def move(_: str) -> None:
            self._at = at % len(names)
            self._name = names[self._at]

        return move

    def actions(self, names: Sequence[object]) -> Iterator[Action]:
        at, label = self.place_among(names), Words("point")
        yield Action("point_down", label, self.moving_to(names, at + 1), ("down",), key_name="↑↓")
        yield Action("point_up", label, self.moving_to(names, max(at, 0) - 1), ("up",))


class OpenPage(Layer):
    """A page whose content is described anew each time that it is drawn."""

    def __init__(self, name: str, title: Text, describe: Callable[[], Body]) -> None:
        self._name = name
        self._title = title
        self._describe = describe

    def cover(self, below: Scene, now: float) -> Scene:
        page = Page(self._name, self._title, self._describe(), [CLOSE])
        return replace(below, page=page, dialog=None)


class Menu(Layer):
    """Lists some of the actions beneath it. Their keys go on working, and any other closes it."""

    def __init__(
        self,
        title: Text,
        pick: Callable[[Sequence[Action]], Iterable[Action]],
        *,
        stays_open: bool = False,
        name: str = "menu",
    ) -> None:
        self._name = name
        self._title = title
        self._pick = pick
        self._stays_open = stays_open
        self._pointer = Pointer()

    def cover(self, below: Scene, now: float) -> Scene | None:
        listed = [one for one in self._pick(below.on_offer) if not one.refusal]
        if not listed:
            return None
        names = [(one.id, one.target) for one in listed]
        at = self._pointer.place_among(names)
        entries = [
            Entry(one.id, one.target, one.label, key_of(one), one is listed[at]) for one in listed
        ]
        chosen = [self._choosing(one) for one in listed]
        select = Action("select", Words("select"), chosen[at], ("enter",), key_name=ENTER)
        actions = [*self._pointer.actions(names), select, *chosen]
        if not self._stays_open:
            others = (one for one in below.on_offer if key_of(one) and one not in listed)
            actions += [replace(CLOSE, keys=("o", *CLOSE.keys)), *map(closing_first, others)]
        page = Page(self._name, self._title, Choices(entries), actions)
        return replace(below, page=page, dialog=None)

    def _choosing(self, action: Action) -> Action:
        if self._stays_open:
            return replace(action, key_name=None, is_button=False)
        return closing_first(action)


class Asking(Layer):
    """An action's question. The action is done as it stands when the answer comes."""

    def __init__(self, action: Action) -> None:
        self._action = action

    def cover(self, below: Scene, now: float) -> Scene | None:
        asked = self._action
        assert asked.question
        standing = find_action(below.on_offer, asked.id, target=asked.target)
        action = asked if asked.question.is_follow_up else standing
        if asked.question.outcomes:
            dialog = _confirmation(action, below.on_offer) if action and action.question else None
            return replace(below, dialog=dialog) if dialog else None
        # A prompt for text stays, or the rest of what is being typed would be taken as keys.
        return replace(below, dialog=_prompt(action or replace(asked, refusal=_TOO_LATE)))


def _confirmation(action: Action, beneath: Iterable[Action]) -> Dialog:
    assert action.question
    assert action.question.outcomes
    yes, no = action.question.outcomes
    # A capital that the game needs declines and then acts, for one who first typed it small.
    capitals = [one for one in beneath if any(key.isupper() for key in one.keys)]
    actions = [
        Action("no", Words("cancel"), Close(), ("esc", ANY_KEY), is_button=True),
        Action("yes", action.label, lambda _: _answered(action, YES), ("y",), is_button=True),
        *map(closing_first, capitals),
    ]
    lines = [action.question.text, *filter(None, [action.question.tip])]
    return Dialog("confirm", lines, actions, Words("y {yes}. Any other key {no}.", yes=yes, no=no))


def _prompt(action: Action) -> Dialog:
    assert action.question
    actions = [
        Action("no", Words("cancel"), Close(), ("esc",), is_button=True),
        Action("answer", action.label, lambda text: _answered(action, text), is_button=True),
    ]
    how = Words("Type it, and press Enter. Esc goes back.")
    return Dialog("text", [action.question.text], actions, how)


def _answered(action: Action, answer: str) -> Outcome:
    outcome = action.refusal or (action.does(answer) if callable(action.does) else action.does)
    return [Close(), *outcome] if isinstance(outcome, list) else [Close(), outcome]


def closing_first(action: Action) -> Action:
    """Offer an action from inside a layer, which closes before it is done."""
    return Action(action.id, action.label, [Close(), action], action.keys, action.target)


def key_of(action: Action) -> str:
    """Name the letter or digit that does an action, if one does."""
    return next((key for key in action.keys if len(key) == 1 and key != " "), "")


def menu_action(*groups: Sequence[str]) -> Action:
    """Offer the menu of those of the scene's actions that have these ids, in this order."""
    ids = list(chain(*groups))

    def pick(actions: Sequence[Action]) -> list[Action]:
        return sorted((one for one in actions if one.id in ids), key=lambda one: ids.index(one.id))

    return Action("menu", Words("more"), lambda _: Menu(Words("Menu"), pick), ("o",), key_name="o")
