"""News and warnings for the player. Strangers cause them, so they are few and do not repeat."""

from collections.abc import Callable

import trio

from p2pcards.base.words import Words

_SAME_AGAIN_S = 60.0
_MAX_RECENT = 10


class Notices:
    def __init__(self, show: Callable[[Words, bool], None]) -> None:
        self._show = show
        self._recent: dict[Words, float] = {}

    def give(self, words: Words, *, is_warning: bool = True) -> None:
        now = trio.current_time()
        self._recent = {old: until for old, until in self._recent.items() if until > now}
        if words not in self._recent and len(self._recent) < _MAX_RECENT:
            self._recent[words] = now + _SAME_AGAIN_S
            self._show(words, is_warning)
