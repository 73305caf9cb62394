"""Tells a touch or a key that was meant from one that was meant for whatever was there before."""

import math
from collections.abc import Hashable

from p2pcards.client.interaction.scene import Action, Scene

SEEN_S = 0.4
"""Longer than a double touch takes, and shorter than it takes to read a button and touch it."""


class SlipGuard:
    """Notes when each action first reached the player's eyes."""

    def __init__(self) -> None:
        self._shown_since: dict[Hashable, float] = {}
        self._last_press: tuple[str | None, float] = None, -math.inf
        self._last_out_of_turn_at = -math.inf

    def see(self, scene: Scene, at: float) -> None:
        """Note that the scene was drawn at that time."""
        showing = (_as_seen(scene, action) for action in scene.on_offer)
        self._shown_since = {seen: self._shown_since.get(seen, at) for seen in showing}

    def is_slip(self, scene: Scene, action: Action, at: float, key: str | None = None) -> bool:
        """Note a press of that key, or else a touch, and say whether to drop it."""
        (last_key, last_at), self._last_press = self._last_press, (key, at)
        if action.timing == "out of turn":
            # It costs nothing to try, so a held key would otherwise win every race.
            last_at, self._last_out_of_turn_at = self._last_out_of_turn_at, at
            return at - last_at < SEEN_S
        shown_at = self._shown_since.get(_as_seen(scene, action), at)
        if action.timing == "instant" or at - shown_at >= SEEN_S:
            return False
        is_repeat = key == last_key and at - last_at < SEEN_S
        if key is None:
            return action.timing == "at leisure" or (is_repeat and last_at <= shown_at)
        # A key does not move under the finger. It slips only by answering the next turn too.
        is_paced = scene.turn is None or scene.turn.pace_ms > 0
        return is_paced and action.occasion is not None and is_repeat and last_at <= shown_at


def _as_seen(scene: Scene, action: Action) -> Hashable:
    """Sum up what an action is and where it stands. If any of it changes, it is a new one."""
    front = scene.dialog.kind if scene.dialog else scene.page and scene.page.name
    return front, action.id, action.target, action.is_button, action.occasion
