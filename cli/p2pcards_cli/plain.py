"""Playing line by line, for screen readers and pipes. It maps typed lines onto the client."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import aclosing, contextmanager
from time import perf_counter

import trio

from p2pcards.base.words import Problem, Words
from p2pcards.client.evening.narrator import Narrator
from p2pcards.client.evening.options import option_rows
from p2pcards.client.evening.scores import tell_standings
from p2pcards.client.game.so_far import GameSoFar
from p2pcards.client.interaction.actions import YES, Action, find_action, first_action
from p2pcards.client.interaction.keys import command_in_ascii, in_ascii
from p2pcards.client.language import Language
from p2pcards.client.naming import in_full
from p2pcards.client.table_client import TableClient
from p2pcards.games.catalog import find_game
from p2pcards.peer.commands import Submit
from p2pcards.table.core.events import (
    Event,
    GameStarted,
    MoveRefused,
    Paused,
    Resumed,
    TurnShown,
)
from p2pcards_cli.console import is_person_typing, printable_languages
from p2pcards_cli.plain_advice import PlainAdvice
from p2pcards_cli.plain_commands import (
    COMMANDS,
    LOBBY_HELP,
    NO_SUCH_PLAYER,
    TOPICS,
    numbered_options,
)
from p2pcards_cli.plain_lesson import PlainLesson
from p2pcards_cli.plain_topics import explain
from p2pcards_cli.typed_lines import typed_lines

_OPTION = re.compile(r"o|[+-]\d{1,2}")
_NEED_NO_CONFIRMING = ("give_up", "resign", "call_off")
"""Only a slip of one key needs confirming, and a command with Enter is none."""


class PlainMode:
    def __init__(
        self,
        submit: Submit,
        language: Language,
        write: Callable[[str], None],
        *,
        watching: bool,
        bell: bool,
        is_newcomer: bool = False,
    ) -> None:
        self._write = write
        self._client = TableClient(
            submit,
            language,
            watching=watching,
            bell=bell and sys.stdout.isatty(),
            spelling=in_full,
            result_held_s=0,  # a script's next line comes at once
            languages=printable_languages(),
        )
        self._evening = self._client.evening
        self._narrator = Narrator(self._evening)
        self._from_script = not is_person_typing()
        self._offers_lesson = is_newcomer and not self._from_script
        self._lesson: PlainLesson | None = None
        self._advice = PlainAdvice(self._client)
        self._changed = trio.Event()
        self._prompt: list[Words] = []
        self._is_asked = False
        """The table waits for this player, who has not answered the prompt yet."""

    @contextmanager
    def opened(self) -> Iterator[None]:
        self._print([Words("Type ? and Enter for help.")])
        if self._offers_lesson:
            self._print([Words("Never played? Type learn: it takes two minutes.")])
        try:
            yield
        finally:
            self._print(tell_standings(self._evening))

    def show(self, events: Sequence[Event]) -> None:
        for event in events:
            if getattr(event, "bot", None) is None:
                told = self._narrator.tell(event, self._client.hear(event, perf_counter()))
                self._print(
                    [*told, *self._advice.after(event, perf_counter()), *self._prompt_after(event)],
                    bell=self._client.take_bell(),
                )
                if isinstance(event, TurnShown):
                    self._client.drawn(event, perf_counter())
        self._changed.set()

    def _prompt_after(self, event: Event) -> list[Words]:
        game = self._evening.playing
        if isinstance(event, GameStarted) and game:
            self._is_asked, self._prompt, rulebook = False, [], game.rulebook
            self._lesson = None
            watch = Words("You are watching this game.")
            return [watch] if event.you is None else [rulebook.gist, rulebook.typing_help]
        if isinstance(event, Paused):
            self._is_asked, self._prompt = False, []
            return [Words("Type g to give this game up.") if event.stuck else Words("p resumes.")]
        if game and (game.paused or not isinstance(event, TurnShown | MoveRefused | Resumed)):
            return []
        before, self._prompt = self._prompt, list(self._prompt_for(game))
        self._is_asked = bool(self._prompt)
        # Another's move that is not waited for leaves the prompt as it was.
        lines = [] if before == self._prompt else self._prompt
        call = game.practice_call() if game and isinstance(event, TurnShown) else None
        return [call, *lines] if call else lines

    def _prompt_for(self, game: GameSoFar | None) -> Iterator[Words]:
        if game is None:
            if self._evening.may_get_ready:
                yield Words("Press Enter when you are ready.")
        elif game.has_resigned:
            return
        elif (turn := game.turn) and (move := game.words.suggestion(turn.view, turn.legal)):
            yield from game.words.choices(turn)
            yield game.words.situation(turn.view)
            yield game.words.enter_would(move, turn.view)

    async def take_input(self) -> None:
        async with aclosing(typed_lines()) as lines:
            async for line, at in lines:
                is_text = self._client.asking and self._client.asking.takes_text
                line = line if is_text else command_in_ascii(line)
                while self._from_script and self._too_soon(line):
                    self._changed = trio.Event()
                    await self._changed.wait()
                    at = perf_counter()
                self._print(self._obey(line, at))
        if self._evening.is_watching and self._from_script:
            await trio.sleep_forever()  # a watcher needs no input

    def _too_soon(self, line: str) -> bool:
        """A script's lines come all at once, so each waits for the prompt that it answers."""
        text = line.strip()
        if self._client.asking or self._lesson or text in ("q", "quit"):
            return False
        # In a game, a longer line that starts like a command is a move.
        command = text if self._evening.playing else text.partition(" ")[0]
        if text in TOPICS or command in COMMANDS or _OPTION.fullmatch(text):
            return not (self._evening.playing or self._evening.lobby)
        return not (self._is_asked or self._is_race(line))

    def _is_race(self, line: str) -> bool:
        """Whether the line may be a move that does not wait for a turn."""
        game = self._evening.playing
        return bool(line and game and find_game(game.start.game).realtime)

    def _obey(self, line: str, at: float) -> list[Words]:
        """Returns what to say to it."""
        text, game = line.strip(), self._evening.playing
        command, _, rest = text.partition(" ")
        if self._lesson:
            return self._go_on_learning(self._lesson, line)
        if self._client.asking:
            return self._answer(self._client.asking, text, at)
        if text in TOPICS:
            return self._explain(text, at)
        actions = self._client.actions(at)
        if not game and _OPTION.fullmatch(text):
            return self._change_option(0 if text == "o" else int(text), actions, at)
        if (said := self._command(command, rest.strip(), actions, at)) is not None:
            return said
        if game:
            return self._play(game, line, actions, at)
        if retry := find_action(actions, "try_again"):
            return self._advice.ways_on(at) if text else self._do(retry, at)
        if self._evening.lobby:
            return self._between_games(command, rest, actions, at)
        return [Words("Still looking for the table. Type that again once it is found.")]

    def _command(
        self, command: str, rest: str, actions: list[Action], at: float
    ) -> list[Words] | None:
        """None if it is no command that can be obeyed now."""
        ids = COMMANDS.get(command, ())
        action = find_action(actions, *ids, target=rest)
        if action is None and not rest and command in ("e", "u"):
            action = first_action(actions, *ids)
        if action:
            is_sure = action.id in _NEED_NO_CONFIRMING
            is_sure |= action.id == "remove" and self._from_script
            return self._do(action, at, YES if is_sure else None)
        action = find_action(actions, *ids)
        return self._do(action, at, rest) if action and action.takes_text else None

    def _do(self, action: Action, at: float, answer: str | None = None) -> list[Words]:
        hint = self._client.do(action, at, answer)
        if action.id == "language":
            return [Words("Type ? and Enter for help."), *self._prompt]
        return [hint] if hint else self._advice.question()

    def _answer(self, asked: Action, text: str, at: float) -> list[Words]:
        is_yes = not asked.takes_text and text.lower() in ("y", "yes")
        if hint := self._client.answer(YES if is_yes else text, at):
            return [hint]
        if self._client.asking or is_yes or (asked.takes_text and text):
            return self._advice.question()
        if self._evening.turned_away and asked.id != "lock_table":
            return self._advice.ways_on(at)
        return [Words("You stay."), *self._prompt] if asked.id == "leave" else self._prompt

    def _explain(self, topic: str, at: float) -> list[Words]:
        game = self._evening.playing
        if topic == "learn" and not game:
            try:
                self._lesson = PlainLesson(self._evening.game_name)
            except Problem as problem:
                return [problem.words]
            return self._lesson.opening()
        told = explain(topic, self._client, at)
        if topic == "s" and game and game.turn and not self._prompt:
            told.append(game.words.situation(game.turn.view))
        return [*told, *self._prompt]

    def _go_on_learning(self, lesson: PlainLesson, line: str) -> list[Words]:
        told = lesson.answer(line)
        if lesson.is_closed:
            self._lesson = None
            return [*told, Words("You are back in the lobby."), *self._prompt]
        return told

    def _play(self, game: GameSoFar, line: str, actions: list[Action], at: float) -> list[Words]:
        if game.paused:
            return [game.paused.why]
        if game.turn is None or game.turn.seat is None or game.has_resigned:
            return [Words("You are watching this game.")]
        action = find_action(actions, "type_move" if line else "move")
        if action is None or not (line or game.words.suggestion(game.turn.view, game.turn.legal)):
            return [game.words.situation(game.turn.view)]
        if hint := self._client.do(action, at, in_ascii(line).strip()):
            return [hint, game.rulebook.typing_help, *self._prompt]
        if not self._is_race(line):  # a tap may be let pass with no answer
            self._is_asked, self._prompt = False, []
        return []

    def _between_games(
        self, command: str, rest: str, actions: list[Action], at: float
    ) -> list[Words]:
        if command in NO_SUCH_PLAYER and rest:
            return [NO_SUCH_PLAYER[command].filled(name=rest)]
        if command:
            return [LOBBY_HELP]
        ready = find_action(actions, "ready")
        self._is_asked = False
        return self._do(ready, at) if ready else []

    def _change_option(self, number: int, actions: list[Action], at: float) -> list[Words]:
        """Give the option with this number its next value, or if negative its previous one."""
        rows = option_rows(self._evening.lobby) if self._evening.lobby else []
        if not 1 <= abs(number) <= len(rows):
            return list(numbered_options(rows)) if rows else []
        which = "next_value" if number > 0 else "previous_value"
        action = find_action(actions, which, target=rows[abs(number) - 1].key)
        return self._do(action, at) if action else []

    def _print(self, lines: Iterable[Words], *, bell: bool = False) -> None:
        text = "".join(self._client.language.say(line) + "\n" for line in lines)
        self._write("\a" * bell + text)
