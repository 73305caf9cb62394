"""The page that a player sits at. It picks the screen for the moment, and hands out the keys."""

import math
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from p2pcards.base.words import Words
from p2pcards.client.evening import Evening, Round
from p2pcards.client.naming import said
from p2pcards.peer.controls import Controls
from p2pcards.table.core.events import (
    Event,
    GameEnded,
    GameStarted,
    Listening,
    RaceJudged,
    TurnShown,
)
from p2pcards_cli.screens import lobby
from p2pcards_cli.screens.catalog import SCREENS
from p2pcards_cli.screens.chrome import ENTER, Key, paint_bars, paint_dialog
from p2pcards_cli.screens.game_screen import GameScreen
from p2pcards_cli.screens.reader import Reader, help_page, history_page
from p2pcards_cli.screens.results import paint_results
from p2pcards_cli.screens.sheet import Sheet, Text
from p2pcards_cli.screens.styles import Style
from p2pcards_cli.wrapping import wrap

_ALWAYS = (Key("?", Words("help")), Key("q", Words("leave")))
_KEY_HELP = (
    Key("p", Words("pause the game for everyone, or resume it")),
    Key("h", Words("the moves so far")),
    Key("m", Words("the bell for your turn: off or on")),
    Key("q", Words("leave the table")),
)
_HINT_S, _NEWS_S = 4.0, 15.0
_RESULT_HELD_S = 1.0  # a hand that is still drumming on Enter has not asked for a rematch
_ROWS_FOR_NOTES = 12


class _Note(NamedTuple):
    words: Words
    style: Style
    until: float


class _Question(NamedTuple):
    """Covers the screen until a key is pressed. Only y says yes."""

    paragraphs: tuple[Words, ...]
    yes: Callable[[], None]


def _time_left(left_s: float) -> Words:
    return Words("{seconds} s left", seconds=math.ceil(left_s))


class TablePage:
    def __init__(self, controls: Controls, *, watching: bool, bell: bool) -> None:
        self.evening = Evening()
        self._controls = controls
        self._watching = watching
        self._bell_on = bell
        self._bell_due = False
        self._lobby = lobby.LobbyScreen(self.evening, controls)
        self._screen: GameScreen | None = None
        self._painted: TurnShown | None = None
        self._on_screen: TurnShown | None = None
        self._deadline: float | None = None
        self._ended_at = -math.inf
        self._showing_result = False
        self._leaving = False
        self._reader: Reader | None = None
        self._question: _Question | None = None
        self._alarm: Words | None = None
        self._notes: deque[_Note] = deque(maxlen=3)
        self._hint: _Note | None = None

    def hear(self, event: Event, now: float) -> None:
        was_due = self._is_due
        lines = self.evening.hear(event)
        match event:
            case GameStarted() if self.evening.playing:
                self._screen = SCREENS[event.game](self.evening.playing)
                self._painted = self._on_screen = self._deadline = self._reader = None
                self._notes.clear()
            case TurnShown(bot=None):
                self._bell_due |= event.due and not was_due
                self._deadline = None if event.turn_s is None else now + event.turn_s
            case GameEnded():
                self._showing_result, self._ended_at = True, now
                self._alarm = event.mismatch or self._alarm
                self._bell_due = event.mismatch is not None
                self._notes.clear()
            case RaceJudged():
                self._hint = None
            case Listening():
                self._notes.clear()
        for kind, words in lines:
            if kind == "refusal":
                self._hint = _Note(words, "accent", now + _HINT_S)
            elif kind == "warning" or (kind == "news" and not self.evening.playing):
                style: Style = "warning" if kind == "warning" else "accent"
                self._notes.append(_Note(words, style, now + _NEWS_S))

    def take_bell(self) -> bool:
        due, self._bell_due = self._bell_due, False
        return due and self._bell_on

    @property
    def _is_due(self) -> bool:
        game = self.evening.playing
        return bool(game and game.turn and game.turn.due)

    @property
    def _result(self) -> Round | None:
        return self.evening.finished if self._showing_result else None

    def shown(self, at: float) -> None:
        if self._painted is not None and self._painted is not self._on_screen:
            self._on_screen = self._painted
            self._controls.drawn(self._painted, at)

    def press(self, key: str, at: float) -> None:
        if self._leaving:
            return
        if self._alarm:
            self._alarm = None if key in ("esc", "q") else self._alarm
        elif self._question:
            self._answer(key, at)
        elif self._reader:
            self._reader = self._reader if self._reader.press(key) else None
        else:
            hint = self._dispatch(key, at)
            self._hint = _Note(hint, "accent", at + _HINT_S) if hint else None

    def _answer(self, key: str, at: float) -> None:
        assert self._question
        yes, self._question = self._question.yes, None
        if key in ("y", "Y"):
            yes()
        elif key == "Q" and self._is_queen(key):
            self.press(key, at)

    def _is_queen(self, key: str) -> bool:
        turn = self._on_screen
        return bool(
            self.evening.playing and self._screen and turn and self._screen.wants(key, turn)
        )

    def _leave(self) -> None:
        self._leaving = True
        self._controls.leave()

    def _dispatch(self, key: str, at: float) -> Words | None:
        game = self.evening.playing
        key = key if self._is_queen(key) else key.lower()
        if key == "q":
            self._ask_to_leave()
        elif key in ("?", "f1"):
            self._reader = self._help()
        elif key == "h" and (told := game or self.evening.finished):
            self._reader = history_page(told)
        elif key == "m":
            self._bell_on = not self._bell_on
            return Words("The bell is on.") if self._bell_on else Words("The bell is off.")
        elif game:
            return self._press_in_game(game, key, at)
        else:
            return self._press_between_games(key, at)
        return None

    def _ask_to_leave(self) -> None:
        if self.evening.finished:
            self._leave()
            return
        paragraphs = [Words("Leave the table?"), Words("y leaves. Any other key stays.")]
        if self._is_queen("Q"):
            paragraphs.insert(1, Words("To choose a queen, press Shift+q."))
        self._question = _Question(tuple(paragraphs), self._leave)

    def _help(self) -> Reader:
        game, shown = self.evening.playing, self.evening.lobby
        name = game.start.game if game else shown.game if shown else "burn"
        own = SCREENS[name].key_help if game else lobby.KEY_HELP
        return help_page(name, (*own, *_KEY_HELP))

    def _press_in_game(self, game: Round, key: str, at: float) -> Words | None:
        if key == "p":
            self._controls.pause(game.paused is None)
        elif game.paused and game.paused.stuck and key == "g":
            ask = Words("Give this game up?"), Words("y gives it up. Any other key waits on.")
            self._question = _Question(ask, self._controls.give_up)
        elif self._screen and self._on_screen and not game.paused:
            answer = self._screen.press(key, self._on_screen)
            if not isinstance(answer, dict):
                return answer
            self._controls.move(self._on_screen, answer, at)
        return None

    def _press_between_games(self, key: str, at: float) -> Words | None:
        shown, me = self.evening.lobby, self.evening.me
        if shown is None or me is None:
            return None
        if key in ("enter", "r") and not self._watching:
            if at >= self._ended_at + _RESULT_HELD_S:
                self._controls.set_ready(key == "enter" or not me.ready)
        elif key == "b" and not self._watching:
            self._showing_result = False
            self._controls.add_bot("medium")
        elif not self._result:
            return self._lobby.press(key, shown)
        elif key in ("c", "tab", "esc"):
            self._showing_result = False
        return None

    def paint(self, sheet: Sheet, now: float) -> float | None:
        live = [note for note in (*self._notes, self._hint) if note and note.until > now]
        game = self.evening.playing
        self._painted = game.turn if game else None
        left_s = self._deadline - now if game and self._deadline and not game.paused else 0
        body = paint_bars(sheet, self._title(), self._aside(left_s), self._keys(now), _ALWAYS)
        note_rows = 0 if body.height < _ROWS_FOR_NOTES else 1
        self._paint_body(body.area(0, 0, height=body.height - note_rows))
        hurry = [_Note(_time_left(left_s), "accent", 0)] * (
            left_s > 0 and self._is_due and not live
        )
        self._paint_notes(body, live + hurry, rows=1 if not note_rows else 2 if game else 3)
        self._paint_dialog(sheet)
        changes = [note.until for note in live] + [self._ended_at + _RESULT_HELD_S]
        changes += [now + left_s % 1 + 0.01] * (left_s > 0)
        return min((when for when in changes if when > now), default=None)

    def _title(self) -> Text:
        game = self.evening.playing or self._result
        return game.story.title if game else "p2pcards"

    def _aside(self, left_s: float) -> Text:
        evening, game = self.evening, self.evening.playing
        parts: list[Text] = [_time_left(left_s)] * (left_s > 0)
        if game and game.start.you is None:
            parts.append(Words("watching") if self._watching else Words("you play the next game"))
        elif game and game.start.you is not None:
            parts.append(game.story.names[game.start.you])
        if evening.listening:
            parts.append(Words("table {table}", table=evening.listening.table))
        if evening.host:
            parts.append(Words("host {name}", name=evening.host))
        return " · ".join(map(said, parts))

    def _keys(self, now: float) -> list[Key]:
        game, shown = self.evening.playing, self.evening.lobby
        if self._reader:
            return list(self._reader.keys)
        if game:
            own = self._screen.keys(game.turn) if self._screen and game.turn else []
            return own or [Key("h", Words("moves so far"))]
        if not self._result:
            return self._lobby.keys(shown) if shown else []
        again = self.evening.may_get_ready and now >= self._ended_at + _RESULT_HELD_S
        rest = [Key("c", Words("change game or players")), Key("h", Words("moves"))]
        return [Key(ENTER, Words("rematch"))] * again + rest

    def _paint_body(self, sheet: Sheet) -> None:
        game, shown = self.evening.playing, self.evening.lobby
        if self._reader:
            self._reader.paint(sheet)
        elif game and game.turn and self._screen:
            self._screen.paint(sheet, game.turn)
        elif self._result:
            paint_results(sheet, self.evening, self._result)
        elif shown and not game:
            self._lobby.paint(sheet, shown)
        else:
            wait = Words("Dealing…") if game else Words("Looking for the table…")
            sheet.centre(sheet.height // 2, wait)

    def _paint_notes(self, sheet: Sheet, notes: list[_Note], rows: int) -> None:
        if self._reader and self._is_due:
            notes = [_Note(Words("The game is waiting for you."), "call", 0)]
        if rows == 1:
            lines = [(said(note.words), note.style) for note in notes]
        else:
            lines = [(line, note.style) for note in notes for line in wrap(note.words, sheet.width)]
        for y, (line, style) in enumerate(lines[-rows:], sheet.height - len(lines[-rows:])):
            sheet.area(0, y, height=1).fill().centre(0, line, style)

    def _paint_dialog(self, sheet: Sheet) -> None:
        game = self.evening.playing
        if self._leaving:
            paint_dialog(sheet, [Words("Leaving the table…")])
        elif self._alarm:
            heading = Words("WARNING: the record does not match the game that you were shown.")
            paint_dialog(sheet, [heading, self._alarm, Words("Esc closes this.")], "warning")
        elif self._question:
            paint_dialog(sheet, self._question.paragraphs)
        elif game and game.paused and not self._reader:
            stuck = Words("It goes on by itself when they are back. g gives the game up.")
            paint_dialog(
                sheet, [game.paused.why, stuck if game.paused.stuck else Words("p resumes.")]
            )
