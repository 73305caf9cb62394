"""Playing line by line, for screen readers and pipes."""

import os
import re
import sys
from collections.abc import AsyncGenerator, Iterable, Iterator, Sequence
from contextlib import aclosing, contextmanager
from time import perf_counter

import trio

from p2pcards.base.words import Words
from p2pcards.client.catalog import STORIES
from p2pcards.client.evening import Round
from p2pcards.client.naming import said
from p2pcards.client.narrator import Narrator, describe_lobby
from p2pcards.client.options import LEVELS, dials
from p2pcards.client.rules import rules_page
from p2pcards.games.catalog import find_game
from p2pcards.peer.controls import Controls
from p2pcards.table.core.events import Event, GameStarted, MoveRefused, Paused, Resumed, TurnShown

_LONGEST_LINE_BYTES = 1024
_COMMAND = re.compile(r"\?|help|rules|quit|[bogpqsx]|[bo] .+|x .+|[+-]\d{1,2}")

_HELP = Words("Commands: s tells the whole table; rules; p pauses or resumes; q leaves.")
_LOBBY_HELP = Words(
    "Between games: Enter is ready; b adds a bot, or b easy, b hard; x NAME removes one; "
    "o lists the options; o NAME goes to another table."
)


class PlainFace:
    def __init__(self, controls: Controls, *, watching: bool, ascii_only: bool, bell: bool) -> None:
        self._controls = controls
        self._watching = watching
        self._bell = bell and sys.stdout.isatty()
        self._from_script = not (sys.stdin and sys.stdin.isatty())
        self._narrator = Narrator(ascii_only, spoken=True)
        self._evening = self._narrator.evening
        self._changed = trio.Event()
        self._asked = False
        """The table waits for this player, who has not answered yet."""
        self._prompt: list[str] = []
        self._leaving = False

    @contextmanager
    def opened(self) -> Iterator[None]:
        self._print([Words("Type ? and Enter for help.")])
        yield

    def show(self, events: Sequence[Event]) -> None:
        for event in events:
            if getattr(event, "bot", None) is None:
                self._print([*self._narrator.lines(event), *self._ask(event)])
                if isinstance(event, TurnShown):
                    self._controls.drawn(event, perf_counter())
        self._changed.set()

    def _ask(self, event: Event) -> list[Words | str]:
        game = self._evening.playing
        if isinstance(event, GameStarted) and game:
            self._asked, self._prompt = False, []
            watch = Words("You are watching this game.")
            return [watch] if event.you is None else [game.story.gist, game.story.typing_help]
        if isinstance(event, Paused):
            self._asked, self._prompt = False, []
            return [Words("Type g to give this game up.") if event.stuck else Words("p resumes.")]
        if game and (game.paused or not isinstance(event, TurnShown | MoveRefused | Resumed)):
            return []
        before, self._prompt = self._prompt, [said(words) for words in self._question(game)]
        self._asked = bool(self._prompt)
        if self._asked and not before and game and self._bell:
            print(end="\a")
        # Another's laying out, or a foul, leaves the question as it was.
        lines: list[Words | str] = [] if before == self._prompt else [*self._prompt]
        call = game.practice_call() if game and isinstance(event, TurnShown) else None
        return [call, *lines] if call else lines

    def _question(self, game: Round | None) -> Iterator[Words]:
        if game is None:
            if self._evening.may_get_ready:
                yield Words("Press Enter when you are ready.")
        elif (turn := game.turn) and (move := game.story.suggestion(turn.view, turn.legal)):
            yield from game.story.holding(turn.view)
            yield game.story.situation(turn.view)
            yield Words("Enter: {move}.", move=game.story.offer(move, turn.view))

    async def take_input(self) -> None:
        async with aclosing(_typed_lines()) as lines:
            async for line, at in lines:
                while self._from_script and self._too_soon(line):
                    self._changed = trio.Event()
                    await self._changed.wait()
                    at = perf_counter()
                self._obey(line, at)
        if self._watching and self._from_script:
            await trio.sleep_forever()  # a watcher needs no input

    def _too_soon(self, line: str) -> bool:
        """A script's lines come all at once, so each waits for the question that it answers."""
        game = self._evening.playing
        if self._leaving or line.strip() in ("q", "quit"):
            return False
        if _COMMAND.fullmatch(line.strip()):
            return not (game or self._evening.lobby)
        return not (self._asked or self._is_race(line))

    def _is_race(self, line: str) -> bool:
        """Whether the line may be a move that does not wait for a turn."""
        game = self._evening.playing
        return bool(line and game and find_game(game.start.game).realtime)

    def _obey(self, line: str, at: float) -> None:
        text, game = line.strip(), self._evening.playing
        confirming, self._leaving = self._leaving, False
        if confirming and text.lower() in ("y", "yes"):
            self._controls.leave()
        elif confirming:
            self._print([Words("You stay."), *self._prompt])
        elif text in ("q", "quit") and self._evening.finished:
            self._controls.leave()
        elif text in ("q", "quit"):
            self._leaving = True
            self._print([Words("Leave the table? Type y to leave.")])
        elif text in ("?", "help", "rules", "s"):
            self._print([*self._explain(text), *self._prompt])
        elif game:
            self._play(game, line, at)
        elif self._evening.lobby:
            self._arrange_table(text)

    def _explain(self, topic: str) -> Iterator[Words]:
        game, lobby = self._evening.playing, self._evening.lobby
        name = game.start.game if game else lobby.game if lobby else "burn"
        if topic == "rules":
            for section in rules_page(name):
                yield from (section.title, *section.points)
        elif topic != "s":
            yield from (_HELP, _LOBBY_HELP, STORIES[name].typing_help)
        elif game and game.turn:
            yield from game.story.survey(game.turn.view)
            if not self._prompt:
                yield game.story.situation(game.turn.view)
        elif lobby:
            yield from describe_lobby(lobby)

    def _play(self, game: Round, line: str, at: float) -> None:
        text, turn = line.strip(), game.turn
        if text == "p":
            self._controls.pause(game.paused is None)
        elif text == "g" and game.paused and game.paused.stuck:
            self._controls.give_up()
        elif turn is None or turn.seat is None:
            self._print([Words("You are watching this game.")])
        elif move := (
            game.story.read(text, turn.view)
            if line
            else game.story.suggestion(turn.view, turn.legal)
        ):
            if not self._is_race(line):  # a tap may be let pass with no answer
                self._asked, self._prompt = False, []
            self._controls.move(turn, move, at)
        elif line:
            unknown = Words("That is no command, and no move with the cards that you have.")
            self._print([unknown, game.story.typing_help, *self._prompt])
        else:
            self._print([game.story.situation(turn.view)])

    def _arrange_table(self, text: str) -> None:
        command, _, rest = text.partition(" ")
        levels = [level for level in LEVELS if level == (rest or "medium")]
        if not text:
            self._asked = False
            self._controls.set_ready(True)
        elif command == "b" and levels:
            self._controls.add_bot(levels[0])
        elif command == "o" and rest:
            self._controls.switch_table(rest)
        elif command == "x" and rest and (refusal := self._evening.why_not_remove(rest)):
            self._print([refusal])
        elif command == "x" and rest:
            self._controls.remove(rest)
        elif re.fullmatch(r"o|[+-]\d{1,2}", text):
            self._print(self._turn_dial(0 if text == "o" else int(text)))
        else:
            self._print([_LOBBY_HELP])

    def _turn_dial(self, number: int) -> Iterable[Words]:
        """Turn the option with this number up, or down if it is negative; else list them."""
        found = dials(self._evening.lobby) if self._evening.lobby else []
        if not 1 <= abs(number) <= len(found):
            options = [
                Words(
                    "{number}. {name}: {value}. {meaning}",
                    number=number,
                    name=dial.label.name,
                    value=dial.value,
                    meaning=dial.label.meaning,
                )
                for number, dial in enumerate(found, 1)
            ]
            return [*options, Words("Type +1 or -1 to change option 1, and so on.")]
        if refusal := self._evening.opener_only:
            return [refusal]
        dial = found[abs(number) - 1]
        if turned := dial.up if number > 0 else dial.down:
            self._controls.change(turned)
        return []

    def _print(self, lines: Iterable[Words | str]) -> None:
        try:
            print("".join(said(line) + "\n" for line in lines), end="", flush=True)
        except OSError:  # nobody reads any more
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            self._controls.leave()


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
