"""Checks on the host: each view's shape as it comes, and the whole game once the deal is out."""

from contextlib import suppress
from functools import lru_cache
from operator import itemgetter

import msgspec

from p2pcards.base.words import Words
from p2pcards.games.cards import fresh_deck
from p2pcards.games.game import Game, Json
from p2pcards.games.moves import STOP, IllegalMove, Move
from p2pcards.games.records import Record
from p2pcards.games.table_notes import is_time_up
from p2pcards.table.core.events import TurnShown
from p2pcards.table.deal import proof
from p2pcards.table.deal.terms import BadProof, SignedGame
from p2pcards_protocol.frames import PeerErred, unpack
from p2pcards_protocol.play import Show

_UNSOUND = Words("The host showed a view that no game could have.")
_canonical = msgspec.msgpack.Encoder(order="sorted").encode
_Fingerprint = tuple[int, bytes]
"""A hash of a view, and the move before it."""
_unpack_public = lru_cache(maxsize=1)(unpack)
"""All the phones and bots of one laptop are sent the same public part, and none changes it."""


class ViewCheck:
    """Reads the views that the host sends, and remembers them for the check at the end."""

    def __init__(self, signed: SignedGame, you: int | None) -> None:
        self._signed = signed
        self._you = you
        self._players = len(signed.terms.seats)
        sample = signed.game(self._players, signed.rules, fresh_deck(signed.rules["decks"]))
        self._known_parts = itemgetter(*sample.view(you))
        self._shown: dict[int, _Fingerprint] = {}
        self._shown_two_ways: set[int] = set()

    def read(self, show: Show) -> TurnShown:
        """Unpack the view. Raises BadProof for one that no game could have."""
        game = self._signed.game
        try:
            public = _unpack_public(show.public)
            view, last = public["view"], public["last"]
            if show.seat is not None:
                view = game.with_own_cards(view, show.seat, [*map(list, show.own)])
            is_sound = all(
                Move.from_json(move).player == show.seat for move in show.legal
            ) and game.is_view(self._players, self._signed.rules, view, last)
            if is_sound and not show.bot:
                self._fingerprint(view, last)  # refuses a missing key, and one that is no text
        except (PeerErred, IllegalMove, KeyError, TypeError):
            is_sound = False
        if not is_sound:
            raise BadProof(_UNSOUND)
        return TurnShown(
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
            show.game_s,
            sum(map(len, show.own)),
        )

    def read_past(self, packed: bytes, view: Json) -> Json:
        """Unpack a missed move, given any view of this game. Raises BadProof."""
        with suppress(PeerErred):
            last: Json = unpack(packed)
            if last and self._signed.game.is_view(self._players, self._signed.rules, view, last):
                return last
        raise BadProof(_UNSOUND)

    def remember(self, turn: TurnShown) -> None:
        """Note what this peer's own player is shown, to check it when the game ends."""
        fingerprint = self._fingerprint(turn.view, turn.last)
        if self._shown.setdefault(turn.seq, fingerprint) != fingerprint:
            self._shown_two_ways.add(turn.seq)

    def agrees_with(self, game: Game, seq: int) -> bool:
        """Say whether all that was shown after that move, if anything was, is this game."""
        shown = self._shown.get(seq)
        return shown is None or (seq not in self._shown_two_ways and self._is_of(game, seq, *shown))

    def _is_of(self, game: Game, seq: int, view_hash: int, packed_last: bytes) -> bool:
        true_hash, _ = self._fingerprint(game.view(self._you), None)
        shown_last, last = unpack(packed_last) or {}, (game.last() if seq else None) or {}
        return view_hash == true_hash and all(shown_last.get(key) == last[key] for key in last)

    def _fingerprint(self, view: Json, last: Json | None) -> _Fingerprint:
        return hash(_canonical(self._known_parts(view))), _canonical(last)


def check_record(
    record: Record, signed: SignedGame, views: ViewCheck
) -> tuple[tuple[int | None, ...], Words | None]:
    """Replay the record. Return the places, and any way in which it is not the game shown."""
    game = record.start()
    mismatch: Words | None = None
    try:
        if not signed.saved:
            proof.check_deal(record)
    except BadProof as bad:
        mismatch = bad.words
    for seq, move in enumerate((None, *record.moves)):
        try:
            if move:
                game.apply(move)
        except IllegalMove as illegal:
            why = Words("Move {seq} was illegal. {why}", seq=seq, why=illegal.words)
            return tuple(game.places), mismatch or why
        if not mismatch and not views.agrees_with(game, seq):
            mismatch = Words(
                "The cards that you were shown after move {seq} are not those of the deal.", seq=seq
            )
    if not mismatch and (not game.over or _is_stopped_early(record, signed)):
        mismatch = Words("The host ended the game before its time.")
    return tuple(game.places), mismatch


def is_record_of(record: Record, signed: SignedGame) -> bool:
    """Check that a record from another peer is of this deal, played to its end."""
    if signed.saved:
        deal = signed.terms.game, signed.rules, signed.saved.deck
        is_this_deal = (record.game, record.rules, record.deck) == deal
        is_this_deal &= proof.has_players_of(record, signed)
    else:
        try:
            is_this_deal = proof.check_deal(record).text == signed.text
        except BadProof:
            return False
    return is_this_deal and record.replay().over


def _is_stopped_early(record: Record, signed: SignedGame) -> bool:
    moves, options = record.moves, signed.options
    is_by_clock = bool(options.minutes) and is_time_up(record)
    return moves[-1:] == (STOP,) and len(moves) <= (options.max_moves or 0) and not is_by_clock
