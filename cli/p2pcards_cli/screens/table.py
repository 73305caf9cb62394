"""The page that a player sits at. It draws the client, and turns keys into its actions."""

from collections.abc import Sequence

from p2pcards.base.words import Joined, Words
from p2pcards.client.evening.other_tables import why_turned_away
from p2pcards.client.interaction.actions import YES, Action, find_action
from p2pcards.client.interaction.keys import is_stray, unknown_key
from p2pcards.client.language import Language
from p2pcards.client.table_client import TableClient
from p2pcards.table.core.events import (
    Event,
    Listening,
    LobbyShown,
    ServingChanged,
    TurnedAway,
    TurnShown,
)
from p2pcards_cli.screens import lobby, table_keys
from p2pcards_cli.screens.catalog import screen_of
from p2pcards_cli.screens.chrome import KeyHint, key_hints, paint_bars, paint_dialog
from p2pcards_cli.screens.game_screen import GameScreen
from p2pcards_cli.screens.invitation import InvitationPage
from p2pcards_cli.screens.lesson import LessonPage
from p2pcards_cli.screens.menu import Menu
from p2pcards_cli.screens.notes import paint_notes
from p2pcards_cli.screens.question import TextBox, paint_confirmation
from p2pcards_cli.screens.results import paint_results
from p2pcards_cli.screens.scores import ScoresPage
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.side_pages import SidePages
from p2pcards_cli.screens.text_page import TextPage

_ROWS_FOR_NOTES = 12
_MOST_EARLY_KEYS = 16


class TablePage:
    def __init__(self, client: TableClient, *, is_newcomer: bool = False) -> None:
        self.client = client
        self._evening = client.evening
        self._lobby = lobby.LobbyScreen(offers_lesson=is_newcomer)
        self._screen: GameScreen | None = None
        self._side = SidePages(client, self._key_help)
        self._text_box = TextBox()
        self._early_keys: list[str] = []
        """Pressed while there was no lobby to take them."""
        self._painted: TurnShown | None = None
        self._tip: Words | None = None
        """For one whose last key, which may have asked a question, was meant as a capital."""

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
            self._painted = None
            self._side.close()
            self._lobby.offers_lesson &= presenter.game.start.you is None
            self._drop_early_keys(now)
        elif isinstance(event, TurnedAway):
            self._side.close()
            self._side.menu, self._text_box = Menu(), TextBox()
            self._drop_early_keys(now)
        elif isinstance(event, Listening) and not event.is_renewal:
            self._side.menu = None
        elif isinstance(event, ServingChanged) and not self._evening.playing:
            self._side.reading = InvitationPage(self._evening) if event.invitation else None
        elif isinstance(event, LobbyShown):
            keys, self._early_keys = self._early_keys, []
            for key in keys:
                self.press(key, now)

    def _drop_early_keys(self, now: float) -> None:
        if self._early_keys:
            self._early_keys = []
            self.client.hint(Words("Your keys were for a lobby, so they did nothing."), now)

    def shown(self, at: float) -> None:
        if self._painted:
            self.client.drawn(self._painted, at)

    # Keys

    def press(self, key: str, at: float) -> None:
        client = self.client
        if client.is_leaving:
            return
        if client.mismatch:
            if key in ("esc", "q") and (dismiss := find_action(client.actions(at), "dismiss")):
                client.do(dismiss, at)
        elif self._side.full:
            self._side.full.press(key, at)
        elif client.asking:
            self._answer(key, at)
        elif isinstance(self._side.reading, InvitationPage) and key not in ("esc", "w"):
            self._side.reading = None  # it came up by itself, so the key was meant for the lobby
            self.press(key, at)
        elif self._side.reading:
            self._side.reading = self._side.reading if self._side.reading.press(key) else None
        elif self._side.menu:
            self._press_in_menu(self._side.menu, key.lower(), at)
        else:
            self._tip = self._capital_tip(key.upper())
            self._dispatch(key if self._capital_tip(key) else key.lower(), at)

    def _answer(self, key: str, at: float) -> None:
        if not self.is_typing:
            self.client.answer(YES if key in ("y", "Y") else "", at)
            if self._capital_tip(key):
                self.press(key, at)
        elif key == "enter":
            self.client.answer(self._text_box.take(), at)
        elif key == "esc":
            self._text_box.take()
            self.client.drop_question()
        else:
            self._text_box.edit(key)

    def _press_in_menu(self, menu: Menu, key: str, at: float) -> None:
        """Any key that does not point closes it, unless it is all that there is."""
        actions = self._actions(at)
        entries = list(table_keys.menu_of(actions))
        if key in ("up", "down"):
            menu.move(key, entries)
            return
        action = menu.chosen(entries) if key == "enter" else table_keys.action_for(key, actions)
        if action and key not in ("o", "esc"):
            self._tip = None
            self.client.do(action, at)
        if not self._evening.turned_away:
            self._side.menu = None

    def _capital_tip(self, key: str) -> Words | None:
        """Set if the key is a capital that the game needs now."""
        turn = self.client.on_screen
        if self._evening.playing and self._screen and turn and turn.legal:
            return self._screen.capitals.get(key)
        return None

    def _dispatch(self, key: str, at: float) -> None:
        client, actions = self.client, self._actions(at)
        action = table_keys.action_for(key, actions)
        if action is None and self._evening.playing:
            action = self._screen.action_for(key, actions) if self._screen else None
        elif action is None and (described := client.describe_lobby(at)):
            action = None if client.result else self._lobby.press(key, described, actions)
        elif action is None and not client.result and len(self._early_keys) < _MOST_EARLY_KEYS:
            self._early_keys.append(key)
        if action:
            client.do(action, at)
        elif is_stray(key) and not self._early_keys:
            client.hint(unknown_key(key), at)

    def _actions(self, now: float) -> list[Action]:
        return [*self.client.actions(now), *self._side.actions(now)]

    def _key_help(self) -> Sequence[KeyHint]:
        if self._evening.playing and self._screen:
            return (*self._screen.key_help, *table_keys.IN_GAME_KEY_HELP, *table_keys.KEY_HELP)
        return (*lobby.KEY_HELP, *table_keys.KEY_HELP)

    # Painting

    def paint(self, sheet: Sheet, now: float) -> float | None:
        client, game = self.client, self._evening.playing
        if self._side.full:
            self._lobby.offers_lesson &= not isinstance(self._side.full, LessonPage)
            return self._side.full.paint(sheet, now)
        self._painted = game.turn if game else None
        status = Joined(" · ", client.status(now))
        has_cards = bool(game and not self._side.reading)
        body = paint_bars(
            sheet, client.title(), status, self._keys(now), self._fixed_keys(), for_cards=has_cards
        )
        note_rows = 0 if body.height < _ROWS_FOR_NOTES else 1 if game else 2
        if note_rows and not game and (trouble := self._evening.network_trouble):
            note_rows = min(note_rows + len(body.wrap(trouble)), body.height // 4)
        self._paint_body(body.area(0, 0, height=body.height - note_rows), now)
        is_hidden = bool(self._side.reading or self._side.menu)
        paint_notes(
            body, client, now, rows=max(note_rows, 2) if note_rows else 1, is_table_hidden=is_hidden
        )
        self._paint_dialog(sheet, now)
        return client.next_change(now)

    def _fixed_keys(self) -> Sequence[KeyHint]:
        """None while a question or a page takes every key. The invitation passes them on."""
        if self.client.asking or isinstance(self._side.reading, TextPage | ScoresPage):
            return ()
        is_in_lobby = self._evening.lobby and not self._evening.playing
        return (table_keys.MORE, *table_keys.ALWAYS) if is_in_lobby else table_keys.ALWAYS

    def _keys(self, now: float) -> Sequence[KeyHint]:
        game = self._evening.playing
        if self.client.asking:
            return []
        if shown := self._side.reading or self._side.menu:
            return shown.keys
        if game:
            own = self._screen.keys(game.turn) if self._screen and game.turn else []
            own = [] if game.has_resigned else own
            return [*(own or [KeyHint("h", Words("moves so far"))]), table_keys.MORE]
        if self.client.result:
            return key_hints(table_keys.RESULT_KEY_NAMES, self._actions(now))
        described = self.client.describe_lobby(now)
        return self._lobby.keys(described, self.client.actions(now)) if described else []

    def _paint_body(self, sheet: Sheet, now: float) -> None:
        client, game = self.client, self._evening.playing
        if self._side.reading:
            self._side.reading.paint(sheet)
        elif game and game.turn and self._screen:
            self._screen.paint(sheet, game.turn)
        elif client.result and (results := client.describe_results(now)):
            paint_results(sheet, results, client.result)
        elif described := client.describe_lobby(now):
            self._lobby.paint(sheet, described)
        elif refusal := self._evening.turned_away:
            for y, line in enumerate(sheet.wrap(why_turned_away(refusal)), sheet.height // 8):
                sheet.centre(y, line, "accent")
        else:
            wait = Words("Dealing…") if game else Words("Looking for the table…")
            sheet.centre(sheet.height // 2, wait)
            if self._early_keys:
                sheet.centre(sheet.height // 2 + 1, Words("Your keys will count there."), "faint")

    def _paint_dialog(self, sheet: Sheet, now: float) -> None:
        client, game = self.client, self._evening.playing
        if client.is_leaving:
            paint_dialog(sheet, [Words("Leaving the table…")])
        elif client.mismatch:
            heading = Words("WARNING: the record does not match the game that you were shown.")
            paint_dialog(sheet, [heading, client.mismatch, Words("Esc closes this.")], "warning")
        elif client.asking and (question := client.asking.question):
            if self.is_typing:
                self._text_box.paint(sheet, question)
            else:
                paint_confirmation(sheet, question, self._tip)
        elif self._side.reading:
            return
        elif self._side.menu:
            self._side.menu.paint(sheet, list(table_keys.menu_of(self._actions(now))))
        elif game and game.paused:
            stuck = Words("It goes on by itself when they are back. g gives the game up.")
            paint_dialog(
                sheet, [game.paused.why, stuck if game.paused.stuck else Words("p resumes.")]
            )
