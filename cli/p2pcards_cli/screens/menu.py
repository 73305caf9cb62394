"""A list of actions to choose from, each beside the key that does it directly."""

from collections.abc import Sequence

from p2pcards.base.words import Words
from p2pcards.client.interaction.actions import Action
from p2pcards_cli.screens.chrome import ENTER, KeyHint, window
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

Entries = Sequence[tuple[str, Action]]

_WIDTH = 70


class Menu:
    keys = (KeyHint("↑↓", Words("point")), KeyHint(ENTER, Words("select")))

    def __init__(self) -> None:
        self._pointed: tuple[str, str] | None = None
        """An id and a target, so that the pointer stays on its action as others come and go."""

    def move(self, key: str, entries: Entries) -> None:
        if entries:
            step = 1 if key == "down" else -1
            _, action = entries[(self._cursor(entries) + step) % len(entries)]
            self._pointed = action.id, action.target

    def chosen(self, entries: Entries) -> Action | None:
        return entries[self._cursor(entries)][1] if entries else None

    def paint(self, sheet: Sheet, entries: Entries) -> None:
        box = sheet.middle(_WIDTH, len(entries) + 2).frame("bar") if sheet.height > 4 else sheet
        cursor = self._cursor(entries)
        for y, at in enumerate(window(len(entries), box.height, cursor)):
            key, action = entries[at]
            style: Style = "key" if at == cursor else "bar"
            box.area(0, y, height=1).fill("bar").put(0, 0, "►" if at == cursor else "", style)
            box.put(2, y, key, "key")
            box.put(5, y, action.label, style)

    def _cursor(self, entries: Entries) -> int:
        names = [(action.id, action.target) for _, action in entries]
        return names.index(self._pointed) if self._pointed in names else 0
