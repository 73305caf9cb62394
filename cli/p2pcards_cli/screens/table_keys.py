"""The keys of the page that a player sits at, and how they are shown."""

from collections.abc import Iterator, Sequence

from p2pcards.base.words import Text, Words
from p2pcards.client.interaction.actions import Action, find_action, first_action
from p2pcards_cli.screens.chrome import ENTER, KeyHint

_BINDINGS = {
    "q": ("leave",),
    "?": ("help",),
    "f1": ("help",),
    "o": ("menu",),
    "h": ("history",),
    "s": ("scores",),
    "a": ("replay",),
    "l": ("learn",),
    "m": ("bell",),
    "z": ("language",),
    "p": ("pause", "resume"),
    "g": ("give_up", "call_off", "play_on"),
    "v": ("watch", "take_seat", "resign", "take_seat_back"),
    "enter": ("ready",),
    "r": ("ready", "unready"),
    "d": ("deal_now",),
    "b": ("add_bot",),
    "n": ("rename",),
    "w": ("serve", "invitation"),
    "t": ("open_table",),
    "0": ("go_back",),
    "c": ("close_result",),
    "tab": ("close_result",),
    "esc": ("close_result",),
}
"""The actions that each key stands for. If none is on offer, the key goes to the screen."""
_FIRST_OF = {"e": "end_wait", "u": "let_back"}
"""Keys for the first action with an id, whatever its target."""
_MENU = (
    *("try_again", "end_wait", "deal_now", "let_back"),
    *("watch", "take_seat", "resign", "take_seat_back", "call_off", "play_on", "pause", "resume"),
    *("scores", "history", "replay", "learn", "rename", "serve", "invitation"),
    *("go_back", "go_to", "open_table", "hand_on", "language", "bell", "stop_serving"),
)

RESULT_KEY_NAMES: dict[str, Text] = {"ready": ENTER, "close_result": "c", "replay": "a"}
MORE = KeyHint("o", Words("more"))
ALWAYS = (KeyHint("?", Words("help")), KeyHint("q", Words("leave")))
IN_GAME_KEY_HELP = (
    KeyHint("p", Words("pause the game for everyone, or resume it")),
    KeyHint("v", Words("give your seat to a bot, or take it back")),
    KeyHint("g", Words("ask to call the game off, or stop asking")),
    KeyHint("e", Words("stop waiting for an absent player, so that a bot steps in")),
)
KEY_HELP = (
    KeyHint("o", Words("a menu of everything else that you can do now")),
    KeyHint("s", Words("the evening's score")),
    KeyHint("h", Words("the moves so far")),
    KeyHint("z", Words("English or Chinese")),
    KeyHint("m", Words("the bell for your turn: off or on")),
    KeyHint("q", Words("leave the table")),
)


def action_for(key: str, actions: Sequence[Action]) -> Action | None:
    if key in _FIRST_OF:
        return first_action(actions, _FIRST_OF[key])
    return _numbered_tables(actions).get(key) or find_action(actions, *_BINDINGS.get(key, ()))


def key_for(action: Action, actions: Sequence[Action]) -> str:
    """Empty if only the menu has it."""
    keys = (*_BINDINGS, *_FIRST_OF, *_numbered_tables(actions))
    return next((key for key in keys if action_for(key, actions) is action), "")


def menu_of(actions: Sequence[Action]) -> Iterator[tuple[str, Action]]:
    """Each with its key. One that is refused is left out, as is a table that has to be typed."""
    for action_id in _MENU:
        for action in actions:
            is_typed_table = action.id == "go_to" and not action.target
            if action.id == action_id and not (action.refusal or is_typed_table):
                yield key_for(action, actions), action


def _numbered_tables(actions: Sequence[Action]) -> dict[str, Action]:
    tables = (action for action in actions if action.id == "go_to" and action.target)
    return dict(zip("123456789", tables, strict=False))
