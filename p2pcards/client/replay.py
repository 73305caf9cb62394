"""A record as the events that a table would have shown."""

from collections.abc import Iterator

import msgspec

from p2pcards.base.words import Words
from p2pcards.client.language import say
from p2pcards.client.narrator import Narrator
from p2pcards.games.game import Game
from p2pcards.games.moves import Move
from p2pcards.games.records import Record
from p2pcards.table.core import events
from p2pcards.table.core.options import DEFAULTS
from p2pcards_protocol.log import Tap
from p2pcards_protocol.shuffle import Seat

_MOVES_PER_BOOKMARK = 200


class Replay:
    def __init__(self, record: Record) -> None:
        self.record = record
        self._moves = record.moves
        self.length = len(self._moves)
        self._races = dict(_races(record))
        self._bookmarks = [record.start()]

    def events(self, first: int, last: int, seat: int | None = None) -> Iterator[events.Event]:
        """The start, then the table as `seat` saw it after each of the moves `first` to `last`."""
        record, game = self.record, self.after(first)
        seats = tuple(Seat(name) for name in record.players)
        yield events.GameStarted(b"", record.game, seats, record.rules, None, DEFAULTS)
        for seq in range(first, last + 1):
            if seq > first:
                game.apply(self._moves[seq - 1])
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
            )
            if seq in self._races:
                yield events.RaceJudged(seq, self._races[seq], too_close=False)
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

    def lines(self, narrator: Narrator) -> Iterator[str]:
        for event in self.events(0, self.length):
            yield from narrator.lines(event)
        if (game := narrator.evening.playing) and game.turn:
            yield say(Words("The record ends here, before the game does."))
            yield from map(say, game.story.survey(game.turn.view))
            yield say(game.story.situation(game.turn.view))


def _races(record: Record) -> Iterator[tuple[int, tuple[Tap, ...]]]:
    """Notes are anybody's to write, so those that make no sense are passed over."""
    for line in record.lines:
        if isinstance(line, Move) or line["note"] != "race":
            continue
        try:
            seq, taps = msgspec.convert((line.get("seq"), line.get("taps")), tuple[int, list[Tap]])
        except msgspec.ValidationError:
            continue
        if taps and all(tap.player < len(record.players) for tap in taps):
            yield seq, tuple(taps)
