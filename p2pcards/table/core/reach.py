"""Notices when another peer has links that the host lacks, and so would make a better host."""

from collections.abc import Iterable, Set

from p2pcards.table.core.context import Context

# Longer than two peers can differ in noticing that a third has gone.
PATIENCE_S = 3.0


class ReachWatch:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._since: dict[bytes, float] = {}

    def better_host(self, candidates: Iterable[bytes], wanted: Set[bytes] | None) -> bytes | None:
        """Find a candidate that has long reached all the `wanted` peers that I do, and more."""
        ctx = self._ctx
        mine = {ctx.me, *ctx.links}
        if wanted is not None:
            mine &= wanted
            if mine == wanted:
                candidates = ()
        self._since = {
            key: self._since.get(key, ctx.now)
            for key in candidates
            if key in ctx.links and self._reach(key, wanted) > mine
        }
        return next((key for key, at in self._since.items() if ctx.now - at >= PATIENCE_S), None)

    def start_again(self) -> None:
        """Count no peer as having been better placed before now."""
        self._since = {}

    def _reach(self, key: bytes, wanted: Set[bytes] | None) -> frozenset[bytes]:
        reach = self._ctx.links[key].reach | {key}
        return reach if wanted is None else reach & frozenset(wanted)
