"""A lesson line by line. Nothing in it is timed: the bot waits for each answer."""

from collections.abc import Iterator

from p2pcards.base.words import Words
from p2pcards.client.game.so_far import Line
from p2pcards.client.interaction.actions import find_action
from p2pcards.client.interaction.keys import in_ascii
from p2pcards.client.lesson import Lesson
from p2pcards.client.naming import in_full, sentences

_HOW = {"next": Words("To choose, type a rank."), "tap": Words("Type t and Enter!")}
_HELP = Words("Commands: s tells the whole table; rules; q ends the lesson.")


class PlainLesson:
    """Say `opening`, and then the `answer` to each typed line, until `is_closed`."""

    def __init__(self, game: str) -> None:
        self._lesson = Lesson(game, 0, in_full)
        self._told: Words | None = None
        self._is_quit = False

    @property
    def is_closed(self) -> bool:
        return self._is_quit or self._lesson.is_over

    def opening(self) -> list[Words]:
        return [_HELP, self._lesson.game.rulebook.typing_help, *self._tip(), *self._prompt()]

    def answer(self, line: str) -> list[Words]:
        lesson, text = self._lesson, in_ascii(line).strip()
        game = lesson.game
        if text in ("q", "quit"):
            self._is_quit = True
            return []
        if text in ("?", "help"):
            return [*game.rulebook.in_brief(), _HELP, game.rulebook.typing_help, *self._prompt()]
        if text == "rules":
            points = (point for section in game.rulebook.sections for point in section.points)
            return [*points, *self._prompt()]
        if text == "s":
            return [*game.words.survey(lesson.turn.view), *self._prompt()]
        lines = self._move(text if line else None)
        if not lines:
            return [lesson.hint or game.rulebook.typing_help, *self._prompt()]
        told = [*(line.words for line in lines), *self._tip()]
        while lesson.moves_on_at is not None and not lesson.turn.contested:
            told += [*(line.words for line in lesson.move_on(0)), *self._tip()]
        return [*told, *self._prompt()]

    def _move(self, text: str | None) -> list[Line]:
        """With no text, the move on offer; if that is none, the bot is let have the pattern."""
        lesson = self._lesson
        if text is not None:
            move = lesson.game.words.read(text, lesson.turn)
            lesson.hint = None
            return lesson.play(move, 0) if move else []
        action = find_action(lesson.actions(), "move")
        return lesson.do(action, 0) if action and lesson.turn.due else lesson.move_on(0)

    def _tip(self) -> Iterator[Words]:
        tip = self._lesson.tip
        if tip.words != self._told:
            self._told = tip.words
            yield Words("Tip: {tip}", tip=sentences(tip.words, _HOW.get(tip.action or "")))

    def _prompt(self) -> Iterator[Words]:
        game, turn = self._lesson.game, self._lesson.turn
        if call := game.practice_call():
            yield call
        elif move := game.words.suggestion(turn.view, turn.legal):
            yield from game.words.choices(turn)
            yield game.words.situation(turn.view)
            yield game.words.enter_would(move, turn.view)
