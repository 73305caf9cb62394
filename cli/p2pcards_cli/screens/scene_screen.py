"""Paints a client's scene on the whole terminal, and reports the keys that are pressed."""

import wcwidth

from p2pcards.base.words import Joined, Text, Words
from p2pcards.client.evening.browsers import InvitationBody
from p2pcards.client.evening.league import LeagueTable
from p2pcards.client.evening.lobby import LobbyBody
from p2pcards.client.evening.scores import Finale, Results, Scores
from p2pcards.client.game.presenter import GameBody
from p2pcards.client.game.report import Report
from p2pcards.client.interaction.client import Client
from p2pcards.client.interaction.pages import Choices, Reading, key_of
from p2pcards.client.interaction.scene import Dialog, KeyHelp, Message, Note, Scene, find_action
from p2pcards.client.naming import sentences
from p2pcards.client.set_up.settings_page import SettingsBody
from p2pcards_cli.screens.catalog import painter_of
from p2pcards_cli.screens.finale import paint_finale
from p2pcards_cli.screens.lobby import paint_lobby
from p2pcards_cli.screens.moments import next_frame_at, paint_held_moment
from p2pcards_cli.screens.pages import ScrollingPage, paint_invitation, paint_menu
from p2pcards_cli.screens.parts import paint_bars, paint_dialog
from p2pcards_cli.screens.scores import paint_results
from p2pcards_cli.screens.settings import paint_settings
from p2pcards_cli.screens.sheet import Sheet
from p2pcards_cli.screens.styles import Style

_AT_THE_RIGHT = ("menu", "help", "leave", "end")
"""The actions whose keys keep their place in the bottom row, however many others there are."""
_ROWS_FOR_NOTES = 12
_GUIDE_ROWS = 3
_LONGEST_TYPED_CHARS, _SHOWN_TYPED_CHARS = 200, 40


class SceneScreen:
    """Keeps only what is a matter of drawing: how far a page is scrolled, and text being typed."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self._painted: Scene | None = None
        self._scrolling = ScrollingPage()
        self._typed = ""

    # Keys

    def is_typing(self, at: float) -> bool:
        """Say whether a prompt for text is open. It is given each character, typed or pasted."""
        return self.client.has_anything_open and self.client.answerable(at).is_typing

    def press(self, key: str, at: float) -> None:
        scene = self.client.answerable(at) if self.client.has_anything_open else None
        if scene and scene.is_typing:
            self._type(key, at)
        elif not (scene and _scrolls(scene) and self._scrolling.scroll(key)):
            self._scrolling, self._typed = ScrollingPage(), ""
            self.client.press(key, at)

    def _type(self, key: str, at: float) -> None:
        if key == "enter":
            typed, self._typed = self._typed, ""
            self.client.answer(typed, at)
        elif key == "esc":
            self._typed = ""
            self.client.press(key, at)
        elif key == "backspace":
            self._typed = "".join(list(wcwidth.iter_graphemes(self._typed))[:-1])
        elif key == "ctrl u":
            self._typed = ""
        elif len(key) == 1 and len(self._typed) < _LONGEST_TYPED_CHARS:
            self._typed += key

    # Painting

    def paint(self, sheet: Sheet, now: float) -> float | None:
        """Paint the scene. Return when it goes stale by itself, if it does."""
        scene = self._painted = self.client.scene(now)
        menu = (
            scene.page.content if scene.page and isinstance(scene.page.content, Choices) else None
        )
        has_cards = isinstance(scene.body, GameBody) and bool(menu or not scene.page)
        status = Joined(" · ", scene.status)
        room = paint_bars(sheet, scene.title, status, *_key_hints(scene), for_cards=has_cards)
        note_rows = _rows_for_notes(room, scene)
        self._paint_body(room.area(0, 0, height=room.height - note_rows), scene, now)
        _paint_notes(room, scene, rows=max(note_rows, 2) if note_rows else 1)
        if menu and scene.page:
            paint_menu(sheet, scene.page.title, menu)
        if scene.dialog:
            self._paint_dialog(sheet, scene.dialog)
        moment = scene.body.moment if isinstance(scene.body, GameBody) else None
        return next_frame_at(moment, now) or scene.stale_at

    def shown(self, at: float) -> None:
        """Report that what was last painted has been sent to the terminal."""
        if self._painted:
            self.client.drawn(self._painted, at)

    def _paint_body(self, sheet: Sheet, scene: Scene, now: float) -> None:
        page = scene.page
        match scene.body if page is None or isinstance(page.content, Choices) else page.content:
            case GameBody() as game:
                rows = min(_GUIDE_ROWS, sheet.height // 3) if scene.guide else 0
                _paint_guide(sheet.area(0, 0, height=rows), scene.guide or "")
                painter_of(game.game)(sheet.area(0, rows), game)
                paint_held_moment(sheet, game.moment, now)
            case LobbyBody() as lobby:
                paint_lobby(sheet, lobby)
            case SettingsBody() as settings:
                paint_settings(sheet, settings)
            case Results() as results:
                paint_results(sheet, results)
            case Finale() as finale:
                paint_finale(sheet, finale)
            case LeagueTable() as league:
                self._scrolling.paint_league(sheet, league)
            case Reading() as reading if page:
                self._scrolling.paint_reading(sheet, page.title, reading)
            case Scores() as scores:
                self._scrolling.paint_scores(sheet, scores)
            case Report() as report if page:
                self._scrolling.paint_report(sheet, page.title, report)
            case InvitationBody() as invitation:
                paint_invitation(sheet, invitation)
            case Message() as message:
                _paint_message(sheet, message, is_above_menu=page is not None)

    def _paint_dialog(self, sheet: Sheet, dialog: Dialog) -> None:
        lines: list[Text] = [*dialog.lines]
        if dialog.kind == "text":
            cut = "…" * (len(self._typed) > _SHOWN_TYPED_CHARS)
            lines.append(f"► {cut}{self._typed[-_SHOWN_TYPED_CHARS:]}_")
        if dialog.how:
            lines.append(dialog.how)
        paint_dialog(sheet, lines, "warning" if dialog.kind == "warning" else "bar")


def _scrolls(scene: Scene) -> bool:
    content = scene.page.content if scene.page and not scene.dialog else None
    return isinstance(content, Report | Reading | Scores | LeagueTable)


def _key_hints(scene: Scene) -> tuple[list[KeyHelp], list[KeyHelp]]:
    """List the keys for the left of the bottom row, and those for its right."""
    left = list(ScrollingPage.keys) if _scrolls(scene) else []
    right: list[KeyHelp] = []
    for action in scene.on_offer:
        if action.key_name and not action.refusal:
            side = right if action.id in _AT_THE_RIGHT else left
            side.append(KeyHelp(action.key_name, action.label))
    return left, right


def _rows_for_notes(room: Sheet, scene: Scene) -> int:
    """Keep rows free for the notes. A long warning between games gets more."""
    if room.height < _ROWS_FOR_NOTES or scene.guide:
        return 0
    if isinstance(scene.body, GameBody):
        return 1
    warning = next((note.words for note in scene.notes if note.kind == "warning"), None)
    return min(2 + len(room.wrap(warning)), max(2, room.height // 4)) if warning else 2


def _paint_notes(sheet: Sheet, scene: Scene, rows: int) -> None:
    notes: list[tuple[Words, Style]] = [
        (_with_key(note, scene), "warning" if note.kind == "warning" else "accent")
        for note in scene.notes
    ]
    if scene.page and scene.awaits_you:
        notes = [(scene.awaits_you, "call")]
    lines = [
        (line, style)
        for words, style in notes
        for line in ([sheet.say(words)] if rows == 1 else sheet.wrap(words))
    ][-rows:]
    for y, (line, style) in enumerate(lines, sheet.height - len(lines)):
        sheet.area(0, y, height=1).fill().centre(0, line, style)


def _with_key(note: Note, scene: Scene) -> Words:
    action = find_action(scene.actions, note.advice) if note.advice else None
    if action is None or action.refusal:
        return note.words
    return sentences(note.words, Words("{key}: {action}.", key=key_of(action), action=action.label))


def _paint_guide(sheet: Sheet, guide: Text) -> None:
    lines = sheet.fill("chosen").wrap(guide, max(sheet.width - 2, 1))
    for y, line in enumerate(lines, max(0, (sheet.height - len(lines)) // 2)):
        sheet.centre(y, line, "chosen")


def _paint_message(sheet: Sheet, message: Message, *, is_above_menu: bool) -> None:
    lines, top = sheet.wrap(message.words), sheet.height // (8 if is_above_menu else 2)
    for y, line in enumerate(lines, top):
        sheet.centre(y, line, "accent" if is_above_menu else "plain")
    sheet.centre(top + len(lines), message.aside or "", "faint")
