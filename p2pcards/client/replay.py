"""Shows a record again: as the events that a table would have shown, and move by move."""

from collections.abc import Callable, Iterator
from typing import cast

from msgspec.structs import replace

from p2pcards.arena.results import contest_note_in, places_after_forfeits
from p2pcards.base.words import Words
from p2pcards.client.catalog import presentation_of
from p2pcards.client.evening.evening import Evening
from p2pcards.client.evening.narrator import Narrator
from p2pcards.client.game.reading import help_actions
from p2pcards.client.game.words import GameWords, NamedCards
from p2pcards.client.interaction.pages import OpenPage, Paragraph, Reading
from p2pcards.client.interaction.scene import (
    SPACE,
    Action,
    Close,
    Input,
    KeyHelp,
    Layer,
    Note,
    Scene,
)
from p2pcards.client.review.page import review_actions
from p2pcards.games.game import Game
from p2pcards.games.moves import COLLECT
from p2pcards.games.race_notes import is_too_close, jumps_in, races_in
from p2pcards.games.records import Record
from p2pcards.games.table_notes import is_time_up, stand_in_moves
from p2pcards.table.core import events
from p2pcards.table.core.options import DEFAULTS
from p2pcards_protocol.shuffle import Seat

_MOVES_PER_BOOKMARK = 200
_MOVES_RETOLD = 24
_LEAP = 20
_STEP_S = 0.7
_KEY_HELP = (
    KeyHelp("← →", Words("one move back or on")),
    KeyHelp("PgUp PgDn", Words("twenty moves")),
    KeyHelp("n p", Words("this player's next turn, or their previous one")),
    KeyHelp("Home End", Words("the deal, or the last move")),
    KeyHelp(SPACE, Words("play by itself, or stop")),
    KeyHelp("↑ ↓", Words("see another player's cards")),
    KeyHelp("e", Words("see every card, as it lay at this move")),
    KeyHelp("i", Words("review that player's game")),
    KeyHelp("q", Words("close")),
)


class Replay:
    def __init__(self, record: Record) -> None:
        self.record = record
        self._moves = record.moves
        self.length = len(self._moves)
        self._races = dict(races_in(record))
        self._jumps = jumps_in(record)
        self._stand_in_moves = stand_in_moves(record)
        self._is_time_up = is_time_up(record)
        self._bookmarks = [record.start()]
        contest = contest_note_in(record)
        at_fault = {fault.player for fault in contest.faults} if contest else set()
        self._faults = [int(player in at_fault) for player in range(len(record.players))]
        self.forfeits = [
            Words("{name} was at fault, and so forfeited the game.", name=name)
            for name, faults in zip(record.players, self._faults, strict=True)
            if faults
        ]

    def events(self, first: int, last: int, seat: int | None = None) -> Iterator[events.Event]:
        """Give the start, then the table as `seat` saw it after each move from first to last."""
        record, game = self.record, self.after(first)
        seats = tuple(Seat(name) for name in record.players)
        yield events.GameStarted(b"", record.game, seats, record.rules, None, DEFAULTS)
        for seq in range(first, last + 1):
            if seq > first:
                game.apply(self._moves[seq - 1])
            if seq > 0:
                move, is_stand_in = self._moves[seq - 1].to_json(), seq in self._stand_in_moves
                yield events.MoveMade(seq, move, is_stand_in, self._jumps.get(seq))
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
            yield from map(events.Notice, self.forfeits)
            places = places_after_forfeits(cast(list[int], game.places), self._faults)
            yield events.GameEnded(b"", tuple(places), None, record, mismatch=None)

    def after(self, seq: int) -> Game:
        """Give the game after so many moves, played on from the nearest bookmark."""
        mark = min(seq // _MOVES_PER_BOOKMARK, len(self._bookmarks) - 1)
        game = self._bookmarks[mark].copy()
        for made in range(mark * _MOVES_PER_BOOKMARK + 1, seq + 1):
            game.apply(self._moves[made - 1])
            if made == len(self._bookmarks) * _MOVES_PER_BOOKMARK:
                self._bookmarks.append(game.copy())
        return game

    def turns_of(self, seat: int) -> list[int]:
        """List the number of moves before each of the seat's own. A collect is the table's."""
        moves = enumerate(self._moves)
        return [seq for seq, move in moves if move.player == seat and move.do != COLLECT]

    def lines(self, narrator: Narrator) -> Iterator[Words]:
        for event in self.events(0, self.length):
            yield from narrator.hear(event)
        if (game := narrator.evening.playing) and game.turn:
            yield Words("The record ends here, before the game does.")
            yield from game.words.survey(game.turn.view)
            yield game.words.situation(game.turn.view)


class ReplayViewer(Layer):
    """Steps through a record, on the screens that its players had."""

    def __init__(self, replay: Replay, way: Input, seat: int = 0) -> None:
        self._replay = replay
        self._way = way
        self._seq, self._seat = 0, seat
        self._next_step_at: float | None = None
        """Set while it plays by itself."""

    def catch_up(self, now: float) -> float | None:
        if self._next_step_at is not None and now >= self._next_step_at:
            self._go_to(self._seq + 1)
            self._next_step_at = now + _STEP_S if self._seq < self._replay.length else None
        return self._next_step_at

    def cover(self, below: Scene, now: float) -> Scene:
        evening, replay = Evening(), self._replay
        for event in replay.events(max(0, self._seq - _MOVES_RETOLD), self._seq, self._seat):
            evening.hear(event)
        game = evening.playing or evening.finished
        assert game
        assert game.turn
        presenter = presentation_of(replay.record.game).presenter(game)
        name = game.words.names[self._seat]
        state = replay.after(self._seq).state()
        hidden = [lot for lot in game.words.hidden_cards(state) if lot.cards]
        actions = [*self._actions(now), *self._to_turns(name)]
        if self._way is Input.TOUCH:  # a page can scroll, so it keeps them in sight
            body = presenter.body(replace(game.turn, seat=None), self._way)
            body = replace(body, every_card=hidden)
        else:
            body = presenter.body(game.turn, self._way)
            actions += [_show_every_card(game.words, hidden)] if hidden else []
        news = [below.awaits_you] if below.awaits_you else []
        news += replay.forfeits if self._seq == replay.length else []
        return Scene(
            title=game.rulebook.title,
            body=body,
            actions=[*actions, *help_actions(game.rulebook, self._way, _KEY_HELP)],
            status=[Words("move {seq} of {length}", seq=self._seq, length=replay.length), name],
            notes=[Note("news", words) for words in news],
            awaits_you=below.awaits_you,
        )

    def _to_turns(self, name: str) -> Iterator[Action]:
        """Offer to go to the next or the previous turn of the player whose cards are shown."""
        turns = self._replay.turns_of(self._seat)
        after = next((seq for seq in turns if seq > self._seq), None)
        before = next((seq for seq in reversed(turns) if seq < self._seq), None)
        no_more = Words("{name} had no more turns.", name=name)
        onward = no_more if after is None else self._going_to(after)
        label = Words("{name}'s next turn", name=name)
        yield Action("next_turn", label, onward, ("n",), key_name="n")
        label = Words("{name}'s previous turn", name=name)
        yield Action("previous_turn", label, self._going_to(before or 0), ("p",))

    def _going_to(self, seq: int) -> Callable[[str], None]:
        return lambda _: self._go_to(seq)

    def _actions(self, now: float) -> Iterator[Action]:
        going_to = self._going_to

        def turning(step: int) -> Callable[[str], None]:
            return lambda _: self._turn_seat(step)

        seq, whose = self._seq, Words("whose cards")
        yield Action("step_on", Words("step"), going_to(seq + 1), ("right", "enter"), key_name="←→")
        yield Action("step_back", Words("previous"), going_to(seq - 1), ("left",))
        yield Action("leap_on", Words("twenty moves on"), going_to(seq + _LEAP), ("page down",))
        yield Action("leap_back", Words("twenty moves back"), going_to(seq - _LEAP), ("page up",))
        label = Words("play") if self._next_step_at is None else Words("stop")
        yield Action("autoplay", label, lambda _: self._switch(now), (" ",), key_name=SPACE)
        to_end = going_to(self._replay.length)
        yield Action("to_end", Words("jump"), to_end, ("end",), key_name="Home End")
        yield Action("to_deal", Words("jump"), going_to(0), ("home",))
        yield Action("next_seat", whose, turning(1), ("down", "tab"), key_name="↑↓")
        yield Action("previous_seat", whose, turning(-1), ("up",))
        yield from review_actions(self._replay.record, self._seat, self._way)
        yield Action("end", Words("close"), Close(), ("q", "esc"), key_name="q")

    def _go_to(self, seq: int) -> None:
        self._seq, self._next_step_at = max(0, min(seq, self._replay.length)), None

    def _turn_seat(self, step: int) -> None:
        self._seat = (self._seat + step) % len(self._replay.record.players)

    def _switch(self, now: float) -> None:
        self._next_step_at = now if self._next_step_at is None else None


def _show_every_card(words: GameWords, hidden: list[NamedCards]) -> Action:
    lines = (
        Words("{name}: {value}", name=lot.name, value=words.cards(lot.cards)) for lot in hidden
    )
    reading, label = Reading([Paragraph(line) for line in lines]), Words("every card")
    page = OpenPage("every_card", label, lambda: reading)
    return Action("every_card", label, page, ("e",), key_name="e")
