"""Demands of every scene that it is no dead end."""

from collections import Counter

from p2pcards.client.game.presenter import GameBody
from p2pcards.client.interaction.scene import Input, Message, action_for_key, find_action
from tests.sim.checker import demand


def check_ways_on(scene, client):
    offered = {action.id for action in scene.on_offer if not action.refusal}
    if scene.dialog and not scene.dialog.actions:
        demand("Leaving" in str(scene.dialog.lines[0]), "only one who is leaving has nothing to do")
    elif client.has_anything_open or (scene.dialog and scene.dialog.kind != "notice"):
        _check_layer(scene, client.way)
    else:
        demand("leave" in offered, "a player can always leave")
        _check_table(scene, client.evening, offered)
        if not client.way.is_typed:
            _check_keys(scene)


def _check_layer(scene, way):
    closing = action_for_key(scene.on_offer, "esc")
    demand(closing and not closing.refusal, "Esc closes whatever is open")
    if way is Input.TOUCH and (scene.dialog or scene.page):
        demand(any(one.is_button for one in scene.on_offer), "a finger can close whatever is open")


def _check_keys(scene):
    keys = Counter(key for action in scene.on_offer for key in action.keys)
    ((key, count),) = keys.most_common(1)
    demand(count == 1, f"a key does one thing: {key}")


def _check_table(scene, evening, offered):
    waiting = getattr(scene.body, "waiting", None)
    for advice in filter(None, [waiting and waiting.advice, *(n.advice for n in scene.notes)]):
        is_coming = scene.stale_at or scene.dialog
        demand(find_action(scene.actions, advice) or is_coming, f"advice can be taken: {advice}")
    if isinstance(scene.body, Message):
        demand(str(scene.body.words), "a screen that waits says for what")
    game = evening.playing
    if game and game.paused and game.paused.stuck:
        demand("give_up" in offered, "a game that is stuck can be given up")
    elif game and game.paused:
        demand("resume" in offered or game.start.you is None, "a player can end a pause")
    elif isinstance(scene.body, GameBody) and scene.turn is None:
        demand(scene.stale_at, "a moment that is held passes by itself")
    elif game and game.has_resigned:
        demand("take_seat_back" in offered, "one who resigned can take the seat back")
    elif game and game.is_yours_to_move:
        demand("move" in offered, "a player who is due can move")
    elif evening.may_get_ready:
        demand("ready" in offered or scene.stale_at, "a player can get ready")
