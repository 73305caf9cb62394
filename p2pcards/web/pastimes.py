"""What a page may show in place of the lobby: a lesson, or the last game again."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Protocol

from p2pcards.base.words import Words
from p2pcards.client.catalog import coach_of, presentation_of
from p2pcards.client.evening.evening import Evening
from p2pcards.client.interaction.actions import Action
from p2pcards.client.lesson import Lesson
from p2pcards.client.naming import sentences
from p2pcards.client.replay import Replay
from p2pcards.games.game import Json
from p2pcards.table.core.events import GameEnded
from p2pcards.web.game_scene import describe_game

_HOW = {"next": Words("Touch a card to choose it."), "tap": Words("Touch the pile!")}
_MOVES_TOLD = 3
_LEAP = 20


class Pastime(Protocol):
    def catch_up(self, now: float) -> None:
        """Do what is due by now."""

    def describe(self) -> Json:
        """The parts of the scene that it takes over."""

    def actions(self, now: float) -> Iterator[Action]: ...

    def next_change(self) -> float | None: ...


def pastime_actions(
    evening: Evening, now: float, start: Callable[[Pastime], None]
) -> Iterator[Action]:
    if evening.playing or not evening.lobby:
        return
    if coach_of(game := evening.game_name):
        label = Words("learn this game in two minutes")
        yield Action("learn", label, lambda _: start(PageLesson(game, now)))
    if evening.finished and (end := evening.finished.end):
        yield Action("replay", Words("replay"), lambda _: start(PageReplay(end)))


class PageLesson:
    def __init__(self, game: str, now: float) -> None:
        self._lesson = Lesson(game, now)

    def catch_up(self, now: float) -> None:
        if self._lesson.moves_on_at and now >= self._lesson.moves_on_at:
            self._lesson.move_on(now)

    def describe(self) -> Json:
        lesson = self._lesson
        return describe_game(lesson.presenter, lesson.turn, None) | {
            "bar": {"title": lesson.game.rulebook.title, "status": [Words("a lesson")]},
            "guide": sentences(lesson.tip.words, _HOW.get(lesson.tip.action or "")),
        }

    def actions(self, now: float) -> Iterator[Action]:
        def do(action: Action, _: str) -> Words | None:
            if not (action.id == "tap" and self._lesson.is_slip(now)):
                self._lesson.do(action, now)
            return self._lesson.hint

        return (replace(one, perform=partial(do, one)) for one in self._lesson.actions())

    def next_change(self) -> float | None:
        return self._lesson.moves_on_at


class PageReplay:
    """As its player saw it."""

    def __init__(self, end: GameEnded) -> None:
        self._replay = Replay(end.record)
        self._seat = end.you
        self._seq = 0

    def catch_up(self, now: float) -> None:
        pass

    def describe(self) -> Json:
        evening, replay = Evening(), self._replay
        for event in replay.events(max(0, self._seq - _MOVES_TOLD), self._seq, self._seat):
            evening.hear(event)
        game = evening.playing or evening.finished
        assert game
        assert game.turn
        presenter = presentation_of(replay.record.game).presenter(game)
        return describe_game(presenter, game.turn, None) | {
            "bar": {"title": game.rulebook.title, "status": []},
            "guide": Words("move {seq} of {length}", seq=self._seq, length=replay.length),
        }

    def actions(self, now: float) -> Iterator[Action]:
        def step(moves: int, _: str) -> None:
            self._seq = min(max(self._seq + moves, 0), self._replay.length)

        yield Action("leap_back", Words("twenty moves back"), partial(step, -_LEAP))
        yield Action("step_back", Words("previous"), partial(step, -1))
        yield Action("step_on", Words("next"), partial(step, 1))
        yield Action("leap_on", Words("twenty moves on"), partial(step, _LEAP))

    def next_change(self) -> float | None:
        return None
