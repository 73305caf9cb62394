"""What a player may do. A key, a typed line and a button all trigger the same action."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from p2pcards.base.words import Words
from p2pcards.games.game import Json

YES = "yes"
"""The answer that confirms. Any other declines."""


class ActionQuestion(NamedTuple):
    text: Words
    outcomes: tuple[Words, Words] | None = None
    """What yes does and what no does. Without them, the answer is free text."""


@dataclass(frozen=True, slots=True)
class Action:
    id: str
    """Stable: frontends bind their keys to it."""
    label: Words
    perform: Callable[[str], "Json | Words | Action | None"]
    """Takes the answer, if any. Returns a move to make, a hint, or the action that follows."""
    target: str = ""
    """Sets apart actions with one id: which player, option or card."""
    question: ActionQuestion | None = None
    refusal: Words | None = None
    """Why this player may not do it now. Whoever tries is told so."""

    @property
    def takes_text(self) -> bool:
        return self.question is not None and self.question.outcomes is None


def find_action(actions: Iterable[Action], *ids: str, target: str = "") -> Action | None:
    """The first action that has this target and any of these ids."""
    return next((one for one in actions if one.id in ids and one.target == target), None)


def first_action(actions: Iterable[Action], *ids: str) -> Action | None:
    """The first action that has any of these ids, whatever its target."""
    return next((one for one in actions if one.id in ids), None)
