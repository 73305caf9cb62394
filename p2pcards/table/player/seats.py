"""The seats at this machine: hands each its views, and keeps a fingerprint of what was shown."""

from collections import deque
from operator import itemgetter

import msgspec

from p2pcards.base.words import Words
from p2pcards.games.cards import fresh_deck
from p2pcards.games.game import Game, Json
from p2pcards.games.moves import IllegalMove, Move
from p2pcards.table.core.clock import HostClock
from p2pcards.table.core.context import Context
from p2pcards.table.core.events import TurnShown
from p2pcards.table.deal.terms import BadProof, SignedGame
from p2pcards.table.player.seat import LocalSeat
from p2pcards.table.raft.election import Election
from p2pcards_protocol.frames import PeerErred, unpack
from p2pcards_protocol.messages import SeatMessage
from p2pcards_protocol.play import Poll, Show

_MOST_EARLY_VIEWS = 64
_canonical = msgspec.msgpack.Encoder(order="sorted").encode


class _Sight(msgspec.Struct, frozen=True):
    """A view that has been read and checked, and waits for its move to be told."""

    show: Show
    turn: TurnShown
    fingerprint: int | None
    """None for a built-in bot's view."""


class LocalSeats:
    def __init__(
        self,
        ctx: Context,
        signed: SignedGame,
        clock: HostClock,
        election: Election,
        *,
        is_person: bool,
    ) -> None:
        self._ctx = ctx
        self._signed = signed
        self._clock = clock
        self._election = election
        self.you = signed.seat_of.get(ctx.me)
        self._own = LocalSeat(ctx, signed.id, clock, election, is_person=is_person)
        self._bots: dict[int | None, LocalSeat] = {}
        self._early: deque[_Sight] = deque(maxlen=_MOST_EARLY_VIEWS)
        self._preview: _Sight | None = None
        self._seq = -1
        self._fingerprints: dict[int, int] = {}
        sample = signed.game(
            len(signed.terms.seats), signed.rules, fresh_deck(signed.rules["decks"])
        )
        self._known_parts = itemgetter(*sample.public_view())

    def close(self) -> None:
        self._own.reveal_until(float("inf"))
        self._ctx.dismiss(self._own, *self._bots.values())

    def of(self, turn: TurnShown) -> LocalSeat | None:
        return self._bots.get(turn.seat) if turn.bot else self._own

    def receive(self, sender: bytes, message: SeatMessage) -> None:
        """Raises BadProof for a view that no game could have."""
        if isinstance(message, Show):
            if sender == self._ctx.me or (message.bot is None and message.seat == self.you):
                self._clock.guess(message.sent)
                sight = self._read(message, is_ours=sender == self._ctx.me)
                if message.pending_commit:
                    self._preview = sight
                else:
                    self._early.append(sight)
                    self.catch_up(self._seq)
            return
        own = self._own if message.seat == self.you else None
        for seat in filter(None, (own, self._bots.get(message.seat))):
            if isinstance(message, Poll):
                seat.poll(message)
            else:
                seat.refused(message)

    def catch_up(self, seq: int) -> None:
        """A view waits until the moves before it have been told."""
        self._seq = seq
        while self._early and self._early[0].show.seq <= seq:
            self._hand_out(self._early.popleft())

    def confirm(self, seq: int, term: int) -> None:
        """A move has been told. A preview from another term was of a move that was lost."""
        sight = self._preview
        if (
            sight
            and (pending_commit := sight.show.pending_commit)
            and (sight.show.seq, pending_commit.term) == (seq, term)
        ):
            self._hand_out(sight)

    def _hand_out(self, sight: _Sight) -> None:
        show = sight.show
        if show.bot and show.seat not in self._bots:
            self._bots[show.seat] = LocalSeat(
                self._ctx, self._signed.id, self._clock, self._election, is_person=False
            )
        if sight.fingerprint is not None:
            self._remember(show.seq, sight.fingerprint)
        (self._bots[show.seat] if show.bot else self._own).show(sight.turn, show)

    def _read(self, show: Show, *, is_ours: bool) -> _Sight:
        signed = self._signed
        try:
            public = unpack(show.public)
            view, last = public["view"], public["last"]
            if show.seat is not None:
                view = signed.game.with_own_cards(view, show.seat, [*map(list, show.own)])
            is_sound = is_ours or (
                all(Move.from_json(move).player == show.seat for move in show.legal)
                and signed.game.is_view(len(signed.terms.seats), signed.rules, view, last)
            )
            # This also refuses a map with a key that is no text.
            fingerprint = self._fingerprint(view, last) if is_sound and not show.bot else None
        except (PeerErred, IllegalMove, KeyError, TypeError):
            is_sound = False
        if not is_sound:
            raise BadProof(Words("The host showed a view that no game could have."))
        turn = TurnShown(
            show.seat,
            show.bot,
            show.seq,
            last,
            view,
            show.legal,
            show.due,
            show.contested,
            show.stands_from,
            show.pace_ms,
            show.turn_s,
        )
        return _Sight(show, turn, fingerprint)

    def _remember(self, seq: int, fingerprint: int) -> None:
        if self._fingerprints.setdefault(seq, fingerprint) != fingerprint:
            self._fingerprints[seq] = 0  # two views of one moment: no game agrees with both

    def agree_with(self, game: Game, seq: int) -> bool:
        """Whether what was shown after that move, if anything was, is this game."""
        shown = self._fingerprints.get(seq)
        last = game.last() if seq else None
        return shown is None or shown == self._fingerprint(game.view(self.you), last)

    def _fingerprint(self, view: Json, last: Json | None) -> int:
        told = last and [*map(last.get, ("player", "do", "cards", "card"))]
        return hash(_canonical([self._known_parts(view), told]))
