"""Reads a typed line as one of the scene's actions, and tells a player what to type."""

import re
from collections.abc import Sequence

from p2pcards.base.words import Words
from p2pcards.client.interaction.client import Client
from p2pcards.client.interaction.keys import command_in_ascii
from p2pcards.client.interaction.scene import Action, Dialog, action_for_key, find_action
from p2pcards.client.naming import sentences

OTHER_LINE = "other_line"
"""The id of the action that is given any line that is no command, such as a typed move."""

HELP = Words(
    "Commands: s tells the whole table; h the moves so far; score; league; rules; "
    "p pauses or resumes; v watches or plays; g asks to call the game off; e ends a wait; "
    "z changes the language; q leaves."
)
LOBBY_HELP = Words(
    "Between games: Enter is ready; r takes that back; d deals without those who are not; "
    "b adds a bot, or b easy, b hard, b expert; x NAME removes a player; u NAME lets them back; "
    "give NAME lets them run the table; n NAME changes your name; o lists the options; "
    "o NAME goes to another table; new opens one; back goes back; w invites phones; "
    "evening ends the evening; replay; review; learn."
)
SET_UP_HELP = Words(
    "What to play: c lists the presets and set-ups, and c NAME chooses one; "
    "save NAME keeps the table's set-up; delete NAME drops one."
)

_COMMANDS = {
    "q": ("leave", "end"),
    "quit": ("leave", "end"),
    "?": ("help",),
    "help": ("help",),
    "rules": ("rules",),
    "s": ("survey",),
    "h": ("history",),
    "score": ("scores",),
    "league": ("league",),
    "replay": ("replay",),
    "review": ("review",),
    "learn": ("learn",),
    "p": ("pause", "resume"),
    "g": ("give_up", "call_off", "play_on"),
    "v": ("watch", "take_seat", "resign", "take_seat_back"),
    "e": ("end_wait",),
    "f": ("jump",),
    "z": ("language",),
    "b": ("add_bot",),
    "x": ("remove",),
    "u": ("let_back",),
    "d": ("deal_now",),
    "r": ("ready", "unready"),
    "n": ("rename",),
    "give": ("hand_on",),
    "o": ("options", "go_to", "go_to_named"),
    "c": ("choose_set_up",),
    "save": ("save_set_up",),
    "delete": ("delete_set_up",),
    "w": ("serve", "stop_serving"),
    "network": ("next_network",),
    "new": ("open_table",),
    "evening": ("end_evening",),
    "back": ("go_back",),
}
"""The actions that a line's first word stands for. The rest is their target, or their answer."""
_NEED_A_NAME = ("x", "give", "delete")
_OPTION_STEP = re.compile(r"[+-]\d{1,2}")


def type_line(client: Client, line: str, at: float) -> list[Words]:
    """Act on a line. Return what to tell the player."""
    scene = client.answerable(at)
    if scene.is_typing:
        return client.answer(line.strip(), at)
    line, actions = command_in_ascii(line), scene.on_offer
    if scene.dialog and scene.dialog.kind == "confirm":
        key = "y" if line.strip().lower() in ("y", "yes") else "esc"
        action, answer = action_for_key(actions, key), None
    else:
        action, answer = _meaning(line, actions)
    return client.do(action, at, answer) if action else []


def _meaning(line: str, actions: Sequence[Action]) -> tuple[Action | None, str | None]:
    """Find a line's action, and the answer to its question if the line holds that too."""
    command, _, rest = line.strip().partition(" ")
    ids, rest = _COMMANDS.get(command, ()), rest.strip()
    if _OPTION_STEP.fullmatch(line.strip()):
        action = action_for_key(actions, command)
    elif rest or command in _NEED_A_NAME:
        action = find_action(actions, *ids, target=rest)
    elif line:
        action = next(filter(None, (find_action(actions, one) for one in ids)), None)
    else:
        action = action_for_key(actions, "enter")
    if action:
        return action, None
    if asking := next((one for one in actions if one.id in ids and one.takes_text), None):
        return asking, rest
    return find_action(actions, OTHER_LINE), line


def is_command(line: str, *, in_a_game: bool) -> bool:
    """Say whether a line is a command. In a game, a longer line that starts like one is a move."""
    text = command_in_ascii(line).strip()
    word = text if in_a_game else text.partition(" ")[0]
    return word in _COMMANDS or _OPTION_STEP.fullmatch(text) is not None


def is_leaving(line: str) -> bool:
    return "leave" in _COMMANDS.get(command_in_ascii(line).strip(), ())


def command_for(action: Action) -> str | None:
    """Find the word that does an action, if one does."""
    return next((word for word, ids in _COMMANDS.items() if action.id in ids), None)


def how_to_type(action: Action) -> Words:
    if (command := command_for(action)) is None:
        return Words("Enter: {move}.", move=action.label)
    line = f"{command} {action.target}" if action.id == "go_to" else command
    return Words("Type {line}: {action}.", line=line, action=action.label)


def question_in_words(dialog: Dialog) -> Words:
    """Ask a dialog's question of one who answers with a line."""
    yes = find_action(dialog.actions, "yes")
    how = Words("Type y to {action}.", action=yes.label) if yes else None
    return sentences(dialog.lines[0], how)


def explain_lobby_line(line: str) -> Words:
    """Say why a line did nothing between games."""
    command, _, name = line.strip().partition(" ")
    no_such_player = {
        "x": Words("Nobody here is called {name}.", name=name),
        "u": Words("Nobody called {name} has been removed.", name=name),
        "delete": Words("No saved set-up is called {name}.", name=name),
        "give": Words("Nobody called {name} can take the table over.", name=name),
    }
    return no_such_player.get(command, LOBBY_HELP) if name else LOBBY_HELP
