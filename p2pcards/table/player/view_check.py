"""Checks what the host shows: each view's shape as it comes, and its cards once the deal is out."""

from contextlib import suppress
from operator import itemgetter

import msgspec

from p2pcards.base.words import Words
from p2pcards.games.cards import fresh_deck
from p2pcards.games.game import Game, Json
from p2pcards.games.moves import IllegalMove, Move
from p2pcards.table.core.events import TurnShown
from p2pcards.table.deal.terms import BadProof, SignedGame
from p2pcards_protocol.frames import PeerErred, unpack
from p2pcards_protocol.play import Show

_UNSOUND = Words("The host showed a view that no game could have.")
_canonical = msgspec.msgpack.Encoder(order="sorted").encode
_Fingerprint = tuple[int, bytes]
"""A hash of a view, and the move before it."""


class ViewCheck:
    def __init__(self, signed: SignedGame, you: int | None) -> None:
        self._signed = signed
        self._you = you
        self._players = len(signed.terms.seats)
        sample = signed.game(self._players, signed.rules, fresh_deck(signed.rules["decks"]))
        self._known_parts = itemgetter(*sample.view(you))
        self._shown: dict[int, _Fingerprint] = {}
        self._shown_two_ways: set[int] = set()

    def read(self, show: Show) -> TurnShown:
        """Raises BadProof for a view that no game could have."""
        game = self._signed.game
        try:
            public = unpack(show.public)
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
        )

    def read_past(self, packed: bytes, view: Json) -> Json:
        """A missed move, with what it did. `view` is any of this game's. Raises BadProof."""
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
