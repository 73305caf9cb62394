"""The page that a player sits at. It draws the client, and turns keys into its actions."""

from collections.abc import Sequence

from p2pcards.base.words import Joined, Text, Words
from p2pcards.client.actions import YES, ActionQuestion, find_action
from p2pcards.client.language import Language
from p2pcards.client.lobby import describe_lobby
from p2pcards.client.results import describe_results
from p2pcards.client.table_client import TableClient
from p2pcards.table.core.events import Event, TurnShown
from p2pcards_cli.screens import lobby
from p2pcards_cli.screens.catalog import screen_of
from p2pcards_cli.screens.chrome import ENTER, KeyHint, key_hints, paint_bars, paint_dialog
from p2pcards_cli.screens.game_screen import GameScreen
from p2pcards_cli.screens.results import paint_results
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style
from p2pcards_cli.screens.text_page import TextPage, help_page, history_page

_BINDINGS = {
    "q": ("leave",),
    "m": ("bell",),
    "p": ("pause", "resume"),
    "g": ("give_up",),
    "enter": ("ready",),
    "r": ("ready", "unready"),
    "b": ("add_bot",),
    "c": ("close_result",),
    "tab": ("close_result",),
    "esc": ("close_result",),
}
"""The actions that each key stands for. If none is on offer, the key goes to the screen."""
_RESULT_KEY_NAMES: dict[str, Text] = {"ready": ENTER, "close_result": "c"}
_ALWAYS = (KeyHint("?", Words("help")), KeyHint("q", Words("leave")))
_KEY_HELP = (
    KeyHint("p", Words("pause the game for everyone, or resume it")),
    KeyHint("h", Words("the moves so far")),
    KeyHint("m", Words("the bell for your turn: off or on")),
    KeyHint("q", Words("leave the table")),
)
_ROWS_FOR_NOTES = 12


class TablePage:
    def __init__(self, client: TableClient) -> None:
        self.client = client
        self._evening = client.evening
        self._lobby = lobby.LobbyScreen()
        self._screen: GameScreen | None = None
        self._text_page: TextPage | None = None
        self._painted: TurnShown | None = None
        self._tip: Words | None = None

    @property
    def language(self) -> Language:
        return self.client.language

    @property
    def is_typing(self) -> bool:
        return bool(self.client.asking and self.client.asking.takes_text)

    def hear(self, event: Event, now: float) -> None:
        before = self.client.presenter
        self.client.hear(event, now)
        if (presenter := self.client.presenter) and presenter is not before:
            self._screen = screen_of(presenter.game.start.game)(presenter)
            self._painted = self._text_page = None

    def shown(self, at: float) -> None:
        if self._painted:
            self.client.drawn(self._painted, at)

    def press(self, key: str, at: float) -> None:
        client = self.client
        if client.is_leaving:
            return
        if client.mismatch:
            if key in ("esc", "q") and (dismiss := find_action(client.actions(at), "dismiss")):
                client.do(dismiss, at)
        elif client.asking:
            client.answer(YES if key in ("y", "Y") else "", at)
            if self._tip_for(key):
                self.press(key, at)
        elif self._text_page:
            self._text_page = self._text_page if self._text_page.press(key) else None
        else:
            self._tip = self._tip_for(key.upper())
            self._dispatch(key if self._tip_for(key) else key.lower(), at)

    def _tip_for(self, key: str) -> Words | None:
        """Set if the key is a capital that the game needs now."""
        turn = self.client.on_screen
        if self._evening.playing and self._screen and turn and turn.legal:
            return self._screen.capitals.get(key)
        return None

    def _dispatch(self, key: str, at: float) -> None:
        client, game, shown = self.client, self._evening.playing, self._evening.lobby
        actions = client.actions(at)
        if key in ("?", "f1"):
            own = self._screen.key_help if game and self._screen else lobby.KEY_HELP
            self._text_page = help_page(self._evening.game_name, (*own, *_KEY_HELP))
        elif key == "h" and (told := game or self._evening.finished):
            self._text_page = history_page(told)
        elif action := find_action(actions, *_BINDINGS.get(key, ())):
            client.do(action, at)
        elif game and self._screen:
            if action := self._screen.action_for(key, actions):
                client.do(action, at)
        elif shown and not client.result:
            action, answer = self._lobby.press(key, describe_lobby(self._evening, shown), actions)
            if action:
                client.do(action, at, answer)

    def paint(self, sheet: Sheet, now: float) -> float | None:
        client, game = self.client, self._evening.playing
        self._painted = game.turn if game else None
        status = Joined(" · ", client.status(now))
        body = paint_bars(sheet, client.title(), status, self._keys(now), _ALWAYS)
        note_rows = 0 if body.height < _ROWS_FOR_NOTES else 1
        self._paint_body(body.area(0, 0, height=body.height - note_rows))
        self._paint_notes(body, now, rows=1 if not note_rows else 2 if game else 3)
        self._paint_dialog(sheet)
        return client.next_change(now)

    def _keys(self, now: float) -> Sequence[KeyHint]:
        game, shown = self._evening.playing, self._evening.lobby
        if self._text_page:
            return self._text_page.keys
        if game:
            own = self._screen.keys(game.turn) if self._screen and game.turn else []
            return own or [KeyHint("h", Words("moves so far"))]
        actions = self.client.actions(now)
        if self.client.result:
            return [*key_hints(_RESULT_KEY_NAMES, actions), KeyHint("h", Words("moves"))]
        return self._lobby.keys(describe_lobby(self._evening, shown), actions) if shown else []

    def _paint_body(self, sheet: Sheet) -> None:
        game, shown = self._evening.playing, self._evening.lobby
        if self._text_page:
            self._text_page.paint(sheet)
        elif game and game.turn and self._screen:
            self._screen.paint(sheet, game.turn)
        elif result := self.client.result:
            paint_results(sheet, describe_results(self._evening, result), result)
        elif shown and not game:
            self._lobby.paint(sheet, describe_lobby(self._evening, shown))
        else:
            wait = Words("Dealing…") if game else Words("Looking for the table…")
            sheet.centre(sheet.height // 2, wait)

    def _paint_notes(self, sheet: Sheet, now: float, rows: int) -> None:
        notes: list[tuple[Words, Style]] = [
            (note.words, "warning" if note.kind == "warning" else "accent")
            for note in self.client.notes(now)
        ]
        if self._text_page and self.client.is_due:
            notes = [(Words("The game is waiting for you."), "call")]
        lines = [
            (line, style)
            for words, style in notes
            for line in ([sheet.say(words)] if rows == 1 else sheet.wrap(words))
        ][-rows:]
        for y, (line, style) in enumerate(lines, sheet.height - len(lines)):
            sheet.area(0, y, height=1).fill().centre(0, line, style)

    def _paint_dialog(self, sheet: Sheet) -> None:
        client, game = self.client, self._evening.playing
        if client.is_leaving:
            paint_dialog(sheet, [Words("Leaving the table…")])
        elif client.mismatch:
            heading = Words("WARNING: the record does not match the game that you were shown.")
            paint_dialog(sheet, [heading, client.mismatch, Words("Esc closes this.")], "warning")
        elif client.asking and (question := client.asking.question):
            paragraphs = question.text, self._tip, _how_to_answer(question)
            paint_dialog(sheet, list(filter(None, paragraphs)))
        elif game and game.paused and not self._text_page:
            stuck = Words("It goes on by itself when they are back. g gives the game up.")
            paint_dialog(
                sheet, [game.paused.why, stuck if game.paused.stuck else Words("p resumes.")]
            )


def _how_to_answer(question: ActionQuestion) -> Words | None:
    if question.outcomes is None:
        return None
    yes, no = question.outcomes
    return Words("y {yes}. Any other key {no}.", yes=yes, no=no)
