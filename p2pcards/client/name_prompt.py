"""Asks a person their name, the first time that they play on a machine."""

from collections.abc import Callable

from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.interaction.scene import Action, Close, Dialog, Layer, Outcome, Scene


class NamePrompt(Layer):
    def __init__(self, offered: str, on_answer: Callable[[str], None]) -> None:
        """An empty answer takes the `offered` name. Esc closes the prompt with no answer."""
        self._offered = offered
        self._on_answer = on_answer

    def cover(self, below: Scene, now: float) -> Scene:
        lines = [
            Words("What is your name?"),
            Words("Type it, or just press Enter to be {name}.", name=self._offered),
        ]
        actions = [
            Action("no", Words("ask next time"), Close(), ("esc",), key_name="Esc"),
            Action("answer", Words("sit down"), self._answer),
        ]
        how = Words("This machine will remember it. To change it, press n in any lobby.")
        return replace(below, dialog=Dialog("text", lines, actions, how))

    def _answer(self, typed: str) -> Outcome:
        self._on_answer(typed.strip() or self._offered)
        return Close()
