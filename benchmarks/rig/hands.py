"""Two people at the keys of Egyptian World, who flip a double and tap it after planned times.

They read raw output, since drawing it as a terminal would takes longer than the gaps to be told.
"""

import os
import re
import select
from collections.abc import Sequence
from time import perf_counter, sleep

from benchmarks.rig.chromium import ChromiumPage
from benchmarks.rig.report import check
from p2pcards.client.naming import card_sign
from p2pcards.games.cards import card_text
from p2pcards.table.player.tap_filter import REPEAT_S
from tests.cli.terminal import ENTER, PseudoTerminal

_PATIENCE_S = 30
_DRAWING = re.compile(r"(\x1b\[[\d;?]*\w|[\s─-▟])+")


class Hands:
    def __init__(self, terminals: Sequence[PseudoTerminal | ChromiumPage]) -> None:
        self._terminals = terminals
        self._output = [b"", b""]
        self._drawn_at = [0.0, 0.0]
        self._leaders_cue = "Your turn"
        self._tapped_at = float("-inf")

    def race(self, cards: Sequence[int], planned_s: Sequence[float]) -> tuple[float, float]:
        """`cards` are the two seats' top cards. Returns the real reactions."""
        signs = [card_sign(card_text(card)) for card in cards]
        leader = self._wait_for(self._leaders_cue, (0, 1))
        follower = 1 - leader
        # The table takes a tap that soon after the last for a held key's, and drops it.
        sleep(max(0.0, self._tapped_at + REPEAT_S - perf_counter()))
        self._output = [b"", b""]
        self._terminals[leader].press(ENTER)
        self._wait_for(signs[leader], [follower])
        self._terminals[follower].press(ENTER)
        self._leaders_cue = f"You tapped the double {signs[leader]} {signs[follower]}"
        return self._tap(signs[follower].encode(), planned_s)

    def _tap(self, sign: bytes, planned_s: Sequence[float]) -> tuple[float, float]:
        seen_at: dict[int, float] = {}
        real_s: dict[int, float] = {}
        while len(real_s) < len(self._terminals):
            due = {seat: at + planned_s[seat] for seat, at in seen_at.items() if seat not in real_s}
            self._read(min(due.values(), default=None))
            for seat, output in enumerate(self._output):
                if sign in output:
                    seen_at.setdefault(seat, self._drawn_at[seat])
            for seat in sorted(due, key=due.__getitem__):
                if due[seat] <= perf_counter():
                    real_s[seat] = self._terminals[seat].press(" ") - seen_at[seat]
        self._tapped_at = perf_counter()
        return real_s[0], real_s[1]

    def _wait_for(self, text: str, seats: Sequence[int]) -> int:
        """Returns the seat that was shown it."""
        while not (shown := [seat for seat in seats if text in self._words(seat)]):
            self._read(None)
        return shown[0]

    def _words(self, seat: int) -> str:
        return _DRAWING.sub(" ", self._output[seat].decode(errors="ignore"))

    def _read(self, until_at: float | None) -> None:
        wait_s = _PATIENCE_S if until_at is None else max(0.0, until_at - perf_counter())
        ready = select.select(self._terminals, [], [], wait_s)[0]
        at = perf_counter()
        if not ready and until_at is None:
            check(ready, f"the screens stood still after:\n{self._words(0)}\n{self._words(1)}")
        for terminal in ready:
            seat = self._terminals.index(terminal)
            if isinstance(terminal, ChromiumPage):
                output, drawn_at = terminal.take_output()
            else:
                output, drawn_at = os.read(terminal.fileno(), 1 << 16), at
            self._output[seat] += output
            self._drawn_at[seat] = drawn_at or at
