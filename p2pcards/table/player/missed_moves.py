"""Asks the host what the moves did that this player was not shown, so that they can be told."""

from p2pcards.games.game import Json
from p2pcards.table.core.context import Context
from p2pcards.table.core.events import MovesMissed, TurnShown
from p2pcards.table.player.view_check import ViewCheck
from p2pcards.table.raft.election import Election
from p2pcards_protocol.play import PastMoves, RequestMoves


class MissedMoves:
    def __init__(self, ctx: Context, game: bytes, election: Election, check: ViewCheck) -> None:
        self._ctx = ctx
        self._game = game
        self._election = election
        self._check = check
        self._seq = 0
        self._view: Json = {}
        self._gaps: list[RequestMoves] = []

    def see(self, turn: TurnShown, *, again: bool) -> None:
        """`again` marks a new host or link, which may have lost an earlier request."""
        is_gap = turn.seq > self._seq + 1
        if is_gap:
            self._gaps.append(RequestMoves(self._game, self._seq, turn.seq - 1))
        self._seq, self._view = max(self._seq, turn.seq), turn.view
        if is_gap or again:
            self._ask()

    def receive(self, past: PastMoves) -> None:
        """Raises BadProof for a move that no game could have."""
        if not self._gaps or past.after != self._gaps[0].after or not past.moves:
            return
        gap = self._gaps[0]
        wanted = past.moves[: gap.up_to - gap.after]
        moves = tuple(self._check.read_past(packed, self._view) for packed in wanted)
        self._ctx.emit(MovesMissed(gap.after + 1, moves))
        after = gap.after + len(moves)
        self._gaps[:1] = [RequestMoves(self._game, after, gap.up_to)] if after < gap.up_to else []
        self._ask()

    def _ask(self) -> None:
        if self._gaps:
            self._ctx.send(self._election.last_host, self._gaps[0])
