"""The client's notes, on the lowest rows of a screen."""

from p2pcards.base.words import Words
from p2pcards.client.evening.notes import Note
from p2pcards.client.interaction.actions import first_action
from p2pcards.client.naming import sentences
from p2pcards.client.table_client import TableClient
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style
from p2pcards_cli.screens.table_keys import key_for


def paint_notes(
    sheet: Sheet, client: TableClient, now: float, *, rows: int, is_table_hidden: bool
) -> None:
    notes: list[tuple[Words, Style]] = [
        (_with_key(note, client, now), "warning" if note.kind == "warning" else "accent")
        for note in client.notes(now)
    ]
    if is_table_hidden and client.is_due:
        notes = [(Words("The game is waiting for you."), "call")]
    lines = [
        (line, style)
        for words, style in notes
        for line in ([sheet.say(words)] if rows == 1 else sheet.wrap(words))
    ][-rows:]
    for y, (line, style) in enumerate(lines, sheet.height - len(lines)):
        sheet.area(0, y, height=1).fill().centre(0, line, style)


def _with_key(note: Note, client: TableClient, now: float) -> Words:
    actions = client.actions(now) if note.advice else []
    action = first_action(actions, note.advice or "")
    if action is None or action.refusal:
        return note.words
    key = key_for(action, actions)
    return sentences(note.words, Words("{key}: {action}.", key=key, action=action.label))
