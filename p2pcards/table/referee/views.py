"""The one place where the host decides who sees what, and when."""

from collections.abc import Iterable

from msgspec.structs import replace

from p2pcards.table.core.context import Context
from p2pcards.table.lobby.seating import STAND_IN_LEVEL
from p2pcards.table.raft.early_view import EarlyViewSender
from p2pcards.table.raft.log import GameLog
from p2pcards.table.raft.replication import LogSender
from p2pcards.table.referee.lineup import GameClock, Lineup
from p2pcards.table.referee.position import Position
from p2pcards.table.referee.race import Showing
from p2pcards_protocol.frames import pack
from p2pcards_protocol.limits import MAX_ENTRIES_PER_MESSAGE
from p2pcards_protocol.lobby import Level
from p2pcards_protocol.play import PastMoves, PendingCommit, RequestMoves, Show

MOST_LEAD_S = 0.15
_SPARE_LEAD_S = 0.003
_BYTES_PER_CARD, _MOST_CARDS = 256, 128
_LEAST_PADDING = 256  # below this, msgpack writes a shorter head, and that would show


def padded(show: Show) -> Show:
    """Pad a view to a length that follows from how many cards the seat holds.

    Encryption does not hide a length, and that of `legal` would tell what the hand can play.
    """
    room = _BYTES_PER_CARD * min(sum(map(len, show.own)), _MOST_CARDS)
    if not room:
        return show
    used = len(pack(show)) - len(pack(replace(show, legal=())))
    return replace(show, padding=bytes(_LEAST_PADDING + room - used % room))


class Views:
    """Sends the views. All but `show_early` need every move of the position to be committed."""

    def __init__(
        self,
        ctx: Context,
        log: GameLog,
        sender: LogSender,
        position: Position,
        lineup: Lineup,
        clock: GameClock,
    ) -> None:
        self._ctx = ctx
        self._signed = log.signed
        self._sender = sender
        self._position = position
        self._lineup = lineup
        self._clock = clock
        self.early = EarlyViewSender(ctx, log, sender)
        self.showing = Showing(ctx.now, ctx.now)
        self._shown_seq = position.seq
        self._new_peers = {ctx.me, *sender.followers}
        self._shown_bots: frozenset[int] = frozenset()
        self._public: tuple[int, bytes] | None = None

    def last_seq_sent_to(self, key: bytes) -> int:
        return self._position.seq if key in self.early.shown_to else self._shown_seq

    def start_showing(self, *, is_rerun: bool = False) -> None:
        """Name the instant for the top card: just far enough ahead for the slower links."""
        ctx, game, lead_s = self._ctx, self._position.game, 0.0
        if game.has_races(game.rules) and self._position.pace_s:
            links = (ctx.links[key] for key in self._signed.seat_of if key in ctx.links)
            ways_s = [(link.slow_trip_s or 0) - (link.trip_s or 0) / 2 for link in links]
            lead_s = min(MOST_LEAD_S, max(0, *ways_s) + _SPARE_LEAD_S) if ways_s else 0.0
        self.showing = Showing(ctx.now, ctx.now + lead_s, is_rerun)

    def show_again(self, key: bytes) -> None:
        """Count this peer as a newcomer, since what it was sent before may never have come."""
        self._new_peers.add(key)

    def show_early(self, index: int) -> None:
        """Send the view of this entry's move to the guests whose own copies will commit it."""
        self.early.send(index, self._show_peer)

    def show_all(self) -> None:
        have_it = set(self.early.finish()) - self._new_peers
        self._shown_seq = self._position.seq
        everyone = (*self._sender.followers, self._ctx.me)
        self._show((key for key in everyone if key not in have_it), self._lineup.bots)

    def show_newcomers(self) -> None:
        """Show the game to the peers and the bots that have come since the last view."""
        self._show(sorted(self._new_peers), self._lineup.bots - self._shown_bots)

    def show_past(self, key: bytes, request: RequestMoves) -> None:
        """Send the next of the moves that a peer missed, as everyone else saw them."""
        end = min(request.up_to, self._shown_seq, request.after + MAX_ENTRIES_PER_MESSAGE)
        if moves := tuple(self._position.lasts[request.after : end]):
            self._ctx.send(key, PastMoves(self._signed.id, request.after, moves))

    def _show(self, peers: Iterable[bytes], bots: Iterable[int]) -> None:
        for key in peers:
            self._show_peer(key)
        for seat in sorted(bots):
            level = self._signed.terms.seats[seat].level or STAND_IN_LEVEL
            self._ctx.send(self._ctx.me, self._view(seat, level, seat not in self._shown_bots))
        self._new_peers, self._shown_bots = set(), self._lineup.bots

    def _show_peer(self, key: bytes, pending: PendingCommit | None = None) -> None:
        again = pending is None and key in self._new_peers
        show = self._view(self._signed.seat_of.get(key), None, again, pending)
        game = self._position.game
        may_have_moves = show.due or game.has_races(game.rules)
        self._ctx.send(key, padded(show) if may_have_moves else show)

    def _view(
        self, seat: int | None, bot: Level | None, again: bool, pending: PendingCommit | None = None
    ) -> Show:
        position, now = self._position, self._ctx.now
        game = position.game
        if self._public is None or self._public[0] != position.seq:
            last = game.last() if position.seq else None
            self._public = position.seq, pack({"view": game.public_view(), "last": last})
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
            due=seat in game.waiting_for(),
            contested=game.contested(),
            pace_ms=round(position.pace_s * 1000),
            at=self.showing.shown_at if self.showing.shown_at > now else None,
            turn_s=self._lineup.time_left_s,
            again=again,
            pending_commit=pending,
            game_s=self._clock.left_s,
        )
