"""The one place where the host decides who sees what, and when."""

from collections.abc import Collection, Iterable

from p2pcards.table.core.context import Context
from p2pcards.table.deal.terms import SignedGame
from p2pcards.table.lobby.seating import STAND_IN_LEVEL
from p2pcards.table.referee.claims import Showing
from p2pcards.table.referee.position import Position
from p2pcards_protocol.frames import pack
from p2pcards_protocol.lobby import Level
from p2pcards_protocol.play import PendingCommit, Show

MOST_LEAD_S = 0.15
_SPARE_LEAD_S = 0.003


class Views:
    """Show only while every move of the position is committed."""

    def __init__(self, ctx: Context, signed: SignedGame, position: Position) -> None:
        self._ctx = ctx
        self._signed = signed
        self._position = position
        self.showing = Showing(ctx.now, ctx.now)
        self.turn_ends_at: float | None = None
        self.previewed: Collection[bytes] = ()
        self._public: tuple[int, bytes] | None = None

    def start_showing(self, *, is_rerun: bool = False) -> None:
        """Name the instant for the top card: just far enough ahead for the slower links."""
        ctx, lead_s = self._ctx, 0.0
        if self._position.game.realtime and self._position.pace_s:
            links = (ctx.links[key] for key in self._signed.seat_of if key in ctx.links)
            ways_s = [(link.slow_trip_s or 0) - (link.trip_s or 0) / 2 for link in links]
            lead_s = min(MOST_LEAD_S, max(0, *ways_s) + _SPARE_LEAD_S) if ways_s else 0.0
        self.showing = Showing(ctx.now, ctx.now + lead_s, is_rerun)

    def preview(self, keys: Collection[bytes], pending_commit: PendingCommit) -> None:
        """Only for a move that turned up no card, since it may yet be lost."""
        self.previewed = keys
        for key in keys:
            self._ctx.send(
                key, self._show(self._signed.seat_of.get(key), pending_commit=pending_commit)
            )

    def show_peers(self, keys: Iterable[bytes], again: Collection[bytes]) -> None:
        for key in keys:
            if key in again or key not in self.previewed:
                self._ctx.send(key, self._show(self._signed.seat_of.get(key), again=key in again))
        self.previewed = ()

    def show_bots(self, seats: Iterable[int], again: Collection[int]) -> None:
        for seat in seats:
            level = self._signed.terms.seats[seat].level or STAND_IN_LEVEL
            self._ctx.send(self._ctx.me, self._show(seat, level, again=seat in again))

    def _show(
        self,
        seat: int | None,
        bot: Level | None = None,
        *,
        again: bool = False,
        pending_commit: PendingCommit | None = None,
    ) -> Show:
        position, now = self._position, self._ctx.now
        game = position.game
        if self._public is None or self._public[0] != position.seq:
            last = game.last() if position.seq else None
            self._public = position.seq, pack({"view": game.public_view(), "last": last})
        is_seated = seat is not None
        return Show(
            self._signed.id,
            position.seq,
            self._public[1],
            sent=now,
            seat=seat,
            bot=bot,
            own=() if seat is None else tuple(map(tuple, game.own_cards(seat))),
            legal=() if seat is None else tuple(move.to_json() for move in game.legal(seat)),
            stands_from=0 if seat is None else position.stands_from(seat),
            due=is_seated and seat in game.waiting_for(),
            contested=game.contested(),
            pace_ms=round(position.pace_s * 1000),
            at=self.showing.shown_at if self.showing.shown_at > now else None,
            turn_s=None if self.turn_ends_at is None else max(0.0, self.turn_ends_at - now),
            again=again,
            pending_commit=pending_commit,
        )
