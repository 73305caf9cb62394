"""Leaving a table in good order: what must be handed over first, and for how long to try."""

import math

from p2pcards.base.words import Words
from p2pcards.table.core.context import Context
from p2pcards.table.core.effects import Discard
from p2pcards.table.core.events import Notice
from p2pcards.table.match import Match
from p2pcards.table.other_games import OtherGames

LEAVING_S = 3.0
RESULT_S = 15.0
"""For this long after a game, its host stays for a peer that may not have heard the end."""


class Departure:
    def __init__(self, ctx: Context, games: OtherGames) -> None:
        self._ctx = ctx
        self._games = games
        self._leave_by: float | None = None
        self._owed: dict[bytes, str] = {}
        self._owed_until = 0.0
        self._game = b""

    @property
    def has_begun(self) -> bool:
        return self._leave_by is not None

    def begin(self) -> None:
        self._leave_by = self._ctx.now + LEAVING_S
        self._ctx.wake_at(self._leave_by, self._say_why_not_gone)

    def note_result(self, match: Match) -> None:
        """Note whom the host of a finished game owes its result: its players and followers."""
        ctx, signed, stood_in = self._ctx, match.signed, match.attendance.stood_in
        owed = {key: p.me.name for key, p in ctx.presences().items() if p.game == match.id}
        owed |= {key: signed.name_of(key) for key, n in signed.seat_of.items() if n not in stood_in}
        owed.pop(ctx.me, None)
        self._owed = owed if match.election.last_host == ctx.me else {}
        self._owed_until = ctx.now + RESULT_S
        self._game = match.id

    def settle(self, match: Match | None) -> None:
        """Leave, if the player has asked to and nothing holds this peer any more."""
        ctx = self._ctx
        self._owed = {key: name for key, name in self._owed.items() if self._may_lack_result(key)}
        if self._leave_by is None:
            return
        is_awaited = not match.is_stuck if match else self._games.is_awaited()
        if match and match.is_last_out:
            match.call_off(Words("Everyone has left."))
            ctx.emit(Discard(over=match.id))
        elif match and match.is_released:
            if match.log.is_stored:
                ctx.emit(Discard(over=None))
        elif (is_awaited and ctx.now < self._leave_by) or (self._owed and not match):
            return
        elif not match and self._games.set_aside:
            ctx.emit(Discard(over=None))
        ctx.leave()

    def _may_lack_result(self, key: bytes) -> bool:
        presence = self._ctx.presence_of(key)
        is_still_in = presence.game == self._game if presence else key not in self._ctx.left
        return is_still_in and self._ctx.now < self._owed_until

    def _say_why_not_gone(self) -> None:
        if self._owed:
            words = Words(
                "Waiting up to {seconds} s for {names} to get the result.",
                seconds=math.ceil(self._owed_until - self._ctx.now),
                names=", ".join(self._owed.values()),
            )
            self._ctx.emit(Notice(words))
            self._ctx.wake_at(self._owed_until, self._stop_waiting)

    def _stop_waiting(self) -> None:
        self._owed = {}
