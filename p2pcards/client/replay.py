"""A record as the events that a table would have shown."""

from collections.abc import Iterator

from p2pcards.base.words import Words
from p2pcards.client.evening.narrator import Narrator
from p2pcards.games.game import Game
from p2pcards.games.race_notes import is_too_close, races_in
from p2pcards.games.records import Record
from p2pcards.games.table_notes import is_time_up, stand_in_moves
from p2pcards.table.core import events
from p2pcards.table.core.options import DEFAULTS
from p2pcards_protocol.shuffle import Seat

_MOVES_PER_BOOKMARK = 200


class Replay:
    def __init__(self, record: Record) -> None:
        self.record = record
        self._moves = record.moves
        self.length = len(self._moves)
        self._races = dict(races_in(record))
        self._stand_in_moves = stand_in_moves(record)
        self._is_time_up = is_time_up(record)
        self._bookmarks = [record.start()]

    def events(self, first: int, last: int, seat: int | None = None) -> Iterator[events.Event]:
        """The start, then the table as `seat` saw it after each of the moves `first` to `last`."""
        record, game = self.record, self.after(first)
        seats = tuple(Seat(name) for name in record.players)
        yield events.GameStarted(b"", record.game, seats, record.rules, None, DEFAULTS)
        for seq in range(first, last + 1):
            if seq > first:
                game.apply(self._moves[seq - 1])
            if seq in self._stand_in_moves and seq > 0:
                yield events.MoveMade(seq, self._moves[seq - 1].to_json(), stand_in=True)
            yield events.TurnShown(
                seat=seat,
                bot=None,
                seq=seq,
                last=game.last(),
                view=game.view(seat),
                legal=(),
                due=False,
                contested=game.contested(),
                stands_from=seq,
                pace_ms=0,
                turn_s=None,
                game_s=0.0 if self._is_time_up and game.over else None,
            )
            if taps := self._races.get(seq):
                yield events.RaceJudged(seq, taps, is_too_close(taps))
        if game.over:
            yield events.GameEnded(b"", tuple(game.places), None, record, mismatch=None)

    def after(self, seq: int) -> Game:
        """The game after so many moves, played on from the nearest bookmark."""
        mark = min(seq // _MOVES_PER_BOOKMARK, len(self._bookmarks) - 1)
        game = self._bookmarks[mark].copy()
        for made in range(mark * _MOVES_PER_BOOKMARK + 1, seq + 1):
            game.apply(self._moves[made - 1])
            if made == len(self._bookmarks) * _MOVES_PER_BOOKMARK:
                self._bookmarks.append(game.copy())
        return game

    def lines(self, narrator: Narrator) -> Iterator[Words]:
        for event in self.events(0, self.length):
            yield from narrator.hear(event)
        if (game := narrator.evening.playing) and game.turn:
            yield Words("The record ends here, before the game does.")
            yield from game.words.survey(game.turn.view)
            yield game.words.situation(game.turn.view)
