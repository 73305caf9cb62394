"""Playing line by line, for screen readers and pipes. It maps typed lines onto the client."""

import os
import re
import sys
from collections.abc import AsyncGenerator, Callable, Iterable, Iterator, Sequence
from contextlib import aclosing, contextmanager
from time import perf_counter

import trio

from p2pcards.base.words import Words
from p2pcards.client.actions import YES, Action, find_action
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.game_so_far import GameSoFar
from p2pcards.client.language import Language
from p2pcards.client.naming import in_full, sentences
from p2pcards.client.narrator import Narrator, tell_lobby
from p2pcards.client.options import OptionRow, option_rows
from p2pcards.client.table_client import TableClient
from p2pcards.games.catalog import find_game
from p2pcards.peer.controls import Controls
from p2pcards.table.core.events import Event, GameStarted, MoveRefused, Paused, Resumed, TurnShown

_LONGEST_LINE_BYTES = 1024
_COMMANDS = {
    "q": ("leave",),
    "quit": ("leave",),
    "p": ("pause", "resume"),
    "g": ("give_up",),
    "b": ("add_bot",),
    "x": ("remove",),
    "o": ("go_to",),
}
"""The actions that a line's first word stands for. The rest is their target, or their answer."""
_TOPICS = ("?", "help", "rules", "s")
_OPTION = re.compile(r"o|[+-]\d{1,2}")

_HELP = Words("Commands: s tells the whole table; rules; p pauses or resumes; q leaves.")
_LOBBY_HELP = Words(
    "Between games: Enter is ready; b adds a bot, or b easy, b hard; x NAME removes one; "
    "o lists the options; o NAME goes to another table."
)


class PlainMode:
    def __init__(
        self,
        controls: Controls,
        language: Language,
        write: Callable[[str], None],
        *,
        watching: bool,
        bell: bool,
    ) -> None:
        self._write = write
        self._client = TableClient(
            controls,
            language,
            watching=watching,
            bell=bell and sys.stdout.isatty(),
            spelling=in_full,
            result_held_s=0,  # a script's next line comes at once
        )
        self._evening = self._client.evening
        self._narrator = Narrator(self._evening)
        self._from_script = not (sys.stdin and sys.stdin.isatty())
        self._changed = trio.Event()
        self._prompt: list[Words] = []
        self._is_asked = False
        """The table waits for this player, who has not answered the prompt yet."""

    @contextmanager
    def opened(self) -> Iterator[None]:
        self._print([Words("Type ? and Enter for help.")])
        yield

    def show(self, events: Sequence[Event]) -> None:
        for event in events:
            if getattr(event, "bot", None) is None:
                told = self._narrator.tell(event, self._client.hear(event, perf_counter()))
                self._print([*told, *self._prompt_after(event)], bell=self._client.take_bell())
                if isinstance(event, TurnShown):
                    self._client.drawn(event, perf_counter())
        self._changed.set()

    def _prompt_after(self, event: Event) -> list[Words]:
        game = self._evening.playing
        if isinstance(event, GameStarted) and game:
            self._is_asked, self._prompt, rulebook = False, [], game.rulebook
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
        elif (turn := game.turn) and (move := game.words.suggestion(turn.view, turn.legal)):
            yield from game.words.choices(turn)
            yield game.words.situation(turn.view)
            yield Words("Enter: {move}.", move=game.words.offer(move, turn.view))

    async def take_input(self) -> None:
        async with aclosing(_typed_lines()) as lines:
            async for line, at in lines:
                while self._from_script and self._too_soon(line):
                    self._changed = trio.Event()
                    await self._changed.wait()
                    at = perf_counter()
                self._print(self._obey(line, at))
        if self._client.watching and self._from_script:
            await trio.sleep_forever()  # a watcher needs no input

    def _too_soon(self, line: str) -> bool:
        """A script's lines come all at once, so each waits for the prompt that it answers."""
        text = line.strip()
        if self._client.asking or text in ("q", "quit"):
            return False
        # In a game, a longer line that starts like a command is a move.
        command = text if self._evening.playing else text.partition(" ")[0]
        if text in _TOPICS or command in _COMMANDS or _OPTION.fullmatch(text):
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
        actions = self._client.actions(at)
        if self._client.asking:
            is_yes = text.lower() in ("y", "yes")
            self._client.answer(YES if is_yes else text, at)
            return [] if is_yes else [Words("You stay."), *self._prompt]
        if text in _TOPICS:
            return [*self._explain(text), *self._prompt]
        if not game and _OPTION.fullmatch(text):
            return self._change_option(0 if text == "o" else int(text), actions, at)
        ids = _COMMANDS.get(command, ())
        if action := find_action(actions, *ids, target=rest):
            # Only a slip of one key needs confirming, and g with Enter is none.
            return self._do(action, at, YES if action.id == "give_up" else None)
        if (action := find_action(actions, *ids)) and action.takes_text:
            return self._do(action, at, rest)
        if game:
            return self._play(game, line, actions, at)
        return self._between_games(command, rest, actions, at) if self._evening.lobby else []

    def _do(self, action: Action, at: float, answer: str | None = None) -> list[Words]:
        hint = self._client.do(action, at, answer)
        if self._client.asking and action.question:
            confirm = Words("Type y to {action}.", action=action.label)
            return [sentences(action.question.text, confirm)]
        return [hint] if hint else []

    def _explain(self, topic: str) -> Iterator[Words]:
        game, lobby = self._evening.playing, self._evening.lobby
        rulebook = rulebook_of(self._evening.game_name)
        if topic == "rules":
            for section in rulebook.page():
                yield from (section.title, *section.points)
        elif topic != "s":
            yield from (_HELP, _LOBBY_HELP, rulebook.typing_help)
        elif game and game.turn:
            yield from game.words.survey(game.turn.view)
            if not self._prompt:
                yield game.words.situation(game.turn.view)
        elif lobby:
            yield from tell_lobby(lobby)

    def _play(self, game: GameSoFar, line: str, actions: list[Action], at: float) -> list[Words]:
        if game.paused:
            return [game.paused.why]
        if game.turn is None or game.turn.seat is None:
            return [Words("You are watching this game.")]
        action = find_action(actions, "type_move" if line else "move")
        if action is None or not (line or game.words.suggestion(game.turn.view, game.turn.legal)):
            return [game.words.situation(game.turn.view)]
        if hint := self._client.do(action, at, line.strip()):
            return [hint, game.rulebook.typing_help, *self._prompt]
        if not self._is_race(line):  # a tap may be let pass with no answer
            self._is_asked, self._prompt = False, []
        return []

    def _between_games(
        self, command: str, rest: str, actions: list[Action], at: float
    ) -> list[Words]:
        if command == "x" and rest:
            return [Words("Nobody here is called {name}.", name=rest)]
        if command:
            return [_LOBBY_HELP]
        ready = find_action(actions, "ready")
        self._is_asked = False
        return self._do(ready, at) if ready else []

    def _change_option(self, number: int, actions: list[Action], at: float) -> list[Words]:
        """Give the option with this number its next value, or if negative its previous one."""
        rows = option_rows(self._evening.lobby) if self._evening.lobby else []
        if not 1 <= abs(number) <= len(rows):
            how = Words("Type +1 or -1 to change option 1, and so on.")
            return [*(_numbered(*row) for row in enumerate(rows, 1)), how] if rows else []
        which = "next_value" if number > 0 else "previous_value"
        action = find_action(actions, which, target=rows[abs(number) - 1].key)
        return self._do(action, at) if action else []

    def _print(self, lines: Iterable[Words], *, bell: bool = False) -> None:
        text = "".join(self._client.language.say(line) + "\n" for line in lines)
        self._write("\a" * bell + text)


def _numbered(number: int, row: OptionRow) -> Words:
    return Words(
        "{number}. {name}: {value}. {meaning}",
        number=number,
        name=row.label.name,
        value=row.value,
        meaning=row.label.meaning,
    )


async def _typed_lines() -> AsyncGenerator[tuple[str, float]]:
    """Each line of standard input, and when it was read."""
    rest = b""
    while True:
        data, at = await trio.to_thread.run_sync(_read, abandon_on_cancel=True)
        *lines, rest = (rest + (data or b"\n" * bool(rest))).split(b"\n")
        rest = rest[:_LONGEST_LINE_BYTES]
        for line in lines:
            # A Windows console gives its own code page here, whatever sys.stdin says.
            encoding = os.device_encoding(sys.stdin.fileno()) or sys.stdin.encoding
            yield line.decode(encoding, "replace").strip("\r\ufeff"), at
            await trio.lowlevel.checkpoint()
        if not data:
            return


def _read() -> tuple[bytes, float]:
    # Not through sys.stdin: a thread that holds its lock would hang the program's exit.
    try:
        data = os.read(sys.stdin.fileno(), _LONGEST_LINE_BYTES) if sys.stdin else b""
    except OSError:
        data = b""
    return data, perf_counter()
