"""The commands of plain mode, and how they are explained."""

from collections.abc import Iterable, Iterator

from p2pcards.base.words import Words
from p2pcards.client.evening.options import OptionRow
from p2pcards.client.interaction.actions import Action

COMMANDS = {
    "q": ("leave",),
    "quit": ("leave",),
    "p": ("pause", "resume"),
    "g": ("give_up", "call_off", "play_on"),
    "v": ("watch", "take_seat", "resign", "take_seat_back"),
    "e": ("end_wait",),
    "z": ("language",),
    "b": ("add_bot",),
    "x": ("remove",),
    "u": ("let_back",),
    "d": ("deal_now",),
    "r": ("ready", "unready"),
    "n": ("rename",),
    "give": ("hand_on",),
    "o": ("go_to",),
    "w": ("serve", "stop_serving"),
    "new": ("open_table",),
    "back": ("go_back",),
}
"""The actions that a line's first word stands for. The rest is their target, or their answer."""
TOPICS = ("?", "help", "rules", "s", "h", "score", "replay", "learn")
NO_SUCH_PLAYER = {
    "x": Words("Nobody here is called {name}."),
    "u": Words("Nobody called {name} has been removed."),
    "give": Words("Nobody called {name} can take the table over."),
}
"""For each command that takes a name: what to say if it has no action for that one."""

HELP = Words(
    "Commands: s tells the whole table; h the moves so far; score; rules; p pauses or resumes; "
    "v watches or plays; g asks to call the game off; e ends a wait; z changes the language; "
    "q leaves."
)
LOBBY_HELP = Words(
    "Between games: Enter is ready; r takes that back; d deals without those who are not; "
    "b adds a bot, or b easy, b hard; x NAME removes a player; u NAME lets them back; "
    "give NAME lets them run the table; n NAME changes your name; o lists the options; "
    "o NAME goes to another table; new opens one; back goes back; w invites phones; "
    "replay; learn."
)


def how_to(action: Action) -> Words:
    command = next((word for word, ids in COMMANDS.items() if action.id in ids), None)
    if command is None:
        return Words("Enter: {move}.", move=action.label)
    line = f"{command} {action.target}" if action.id == "go_to" else command
    return Words("Type {line}: {action}.", line=line, action=action.label)


def numbered_options(rows: Iterable[OptionRow]) -> Iterator[Words]:
    for number, row in enumerate(rows, 1):
        yield Words(
            "{number}. {name}: {value}. {meaning}",
            number=number,
            name=row.label.name,
            value=row.value,
            meaning=row.label.meaning,
        )
    yield Words("Type +1 or -1 to change option 1, and so on.")
