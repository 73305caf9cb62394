"""The frontend for screen readers and pipes: tells the table in lines, and reports each one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import aclosing, contextmanager
from time import perf_counter

import trio

from p2pcards.base.words import Words
from p2pcards.client.evening.lobby import LobbyBody
from p2pcards.client.evening.narrator import Narrator
from p2pcards.client.evening.scores import Finale, Results, tell_standings
from p2pcards.client.game.presenter import GameBody
from p2pcards.client.interaction.client import Client
from p2pcards.client.interaction.scene import Input, Layer, Scene, find_action
from p2pcards.client.interaction.typed_lines import (
    how_to_type,
    is_command,
    is_leaving,
    question_in_words,
    type_line,
)
from p2pcards.client.language import Language
from p2pcards.client.table_client import TableClient
from p2pcards.client.table_scenes import ways_on
from p2pcards.table.core import events
from p2pcards_cli.standard_input import next_line, typed_lines

_MAY_CHANGE_THE_PROMPT = (
    events.LobbyShown | events.TurnShown | events.MoveRefused | events.Resumed | events.Paused
)
_MAY_CHANGE_THE_ADVICE = events.LobbyShown | events.AttendanceChanged


class PlainMode:
    def __init__(
        self, client: TableClient, write: Callable[[str], None], *, is_newcomer: bool = False
    ) -> None:
        self._client = client
        self._write = write
        self._narrator = Narrator(client.evening)
        self._is_script = client.way is Input.SCRIPT
        self._offers_lesson = is_newcomer and not self._is_script
        self._changed = trio.Event()
        self._unanswered: Sequence[Words] = ()
        """The prompt that was last told, until the player answers it."""
        self._advised: set[str] = set()

    @contextmanager
    def opened(self) -> Iterator[None]:
        self._print([Words("Type ? and Enter for help.")])
        if self._offers_lesson:
            self._print([Words("Never played? Type learn: it takes two minutes.")])
        try:
            yield
        finally:
            self._print(tell_standings(self._client.evening))

    # Telling

    def show(self, heard: Sequence[events.Event]) -> None:
        client = self._client
        for event in heard:
            if getattr(event, "bot", None) is not None:
                continue
            told = self._narrator.tell(event, client.hear(event, perf_counter()))
            scene = None
            if isinstance(event, events.GameStarted):
                self._unanswered = ()
                told += self._on_starting(event)
            elif isinstance(
                event, _MAY_CHANGE_THE_PROMPT | _MAY_CHANGE_THE_ADVICE | events.TurnedAway
            ):
                scene = client.scene(perf_counter())
                told += self._news_in(scene, event)
            self._print(told, bell=client.take_bell())
            if scene:
                client.drawn(scene, perf_counter())
        self._changed.set()

    def _on_starting(self, start: events.GameStarted) -> list[Words]:
        rulebook = self._client.evening.rulebook
        if start.you is None:
            return [Words("You are watching this game.")]
        return [rulebook.gist, rulebook.typing_help]

    def _news_in(self, scene: Scene, event: events.Event) -> Iterator[Words]:
        """Tell what an event has changed in what the player is asked, and in what they may type."""
        if isinstance(event, events.TurnedAway):
            yield from _asked_in(scene) or map(how_to_type, ways_on(scene.actions))
        if isinstance(event, events.Paused) and scene.dialog:
            buttons = (one for one in scene.dialog.actions if one.is_button and one.id != "menu")
            yield from map(how_to_type, buttons)
        if isinstance(event, _MAY_CHANGE_THE_ADVICE):
            yield from self._new_advice(scene)
        if isinstance(event, events.TurnShown) and isinstance(scene.body, GameBody):
            yield from filter(None, [scene.body.practice_call])
        # Another's move that is not waited for leaves the prompt as it was.
        prompt = _asked_in(scene) if isinstance(event, events.LobbyShown) else scene.prompt
        if isinstance(event, _MAY_CHANGE_THE_PROMPT) and prompt != self._unanswered:
            self._unanswered = prompt
            yield from prompt

    def _new_advice(self, scene: Scene) -> Iterator[Words]:
        steps = {note.advice for note in scene.notes}
        if isinstance(scene.body, LobbyBody | Results | Finale) and scene.body.waiting:
            steps.add(scene.body.waiting.advice)
        before, self._advised = self._advised, set(filter(None, steps)) - {"ready"}  # a prompt
        found = (find_action(scene.actions, step) for step in sorted(self._advised - before))
        return map(how_to_type, filter(None, found))

    def _print(self, lines: Iterable[Words], *, bell: bool = False) -> None:
        text = "".join(self._client.language.say(line) + "\n" for line in lines)
        self._write("\a" * bell + text)

    # Listening

    async def take_input(self) -> None:
        async with aclosing(typed_lines()) as lines:
            async for line, at in lines:
                while self._is_script and self._is_too_soon(line):
                    self._changed = trio.Event()
                    await self._changed.wait()
                    at = perf_counter()
                self._take(line, at)
        if self._client.evening.is_watching and self._is_script:
            await trio.sleep_forever()  # a watcher needs no input

    def _take(self, line: str, at: float) -> None:
        client = self._client
        was_open, is_answer = client.has_anything_open, self._answers_prompt(line)
        told = type_line(client, line, at)
        if told or was_open or client.has_anything_open:
            told += _asked_in(client.scene(at)) or self._ways_on(told, at)
        elif is_answer and not self._may_race(line):  # a tap may be let pass with no answer
            self._unanswered = ()
        self._print(told)

    def _ways_on(self, told: Sequence[Words], at: float) -> list[Words]:
        if told or not self._client.evening.turned_away:
            return []
        return [how_to_type(action) for action in ways_on(self._client.scene(at).actions)]

    def _is_too_soon(self, line: str) -> bool:
        """Say whether a script's line must wait. They come all at once, each for its own prompt."""
        evening = self._client.evening
        if self._client.has_anything_open or is_leaving(line):
            return False
        if not self._answers_prompt(line):
            return not (evening.playing or evening.lobby)
        return not (self._unanswered or self._may_race(line))

    def _answers_prompt(self, line: str) -> bool:
        return not is_command(line, in_a_game=self._client.evening.playing is not None)

    def _may_race(self, line: str) -> bool:
        """Say whether the line may be a move that does not wait for a turn."""
        body = self._client.on_screen.body if self._client.on_screen else None
        return bool(line and isinstance(body, GameBody) and body.is_quick)


def _asked_in(scene: Scene) -> list[Words]:
    """Tell what the next line answers: an open question, or else the scene's prompt."""
    if scene.dialog and scene.dialog.kind in ("confirm", "text"):
        return [question_in_words(scene.dialog)]
    return list(scene.prompt)


def tell_alone(lesson: Layer, language: Language) -> None:
    """Give a lesson line by line, with no table, until it is closed or the input ends."""
    client = Client(language, Input.LINES)
    told = list(client.open(lesson))
    while True:
        for words in [*told, *_asked_in(client.scene(0))]:
            print(language.say(words), flush=True)
        if not client.has_anything_open or (line := next_line()) is None:
            return
        told = type_line(client, line, 0)
