"""What a player may put in front of the table: a menu, a page to read, a replay or a lesson."""

from collections.abc import Callable, Iterator, Sequence

from p2pcards.base.words import Problem, Words
from p2pcards.client.evening.browsers import INVITE
from p2pcards.client.interaction.actions import Action
from p2pcards.client.replay import Replay
from p2pcards.client.table_client import TableClient
from p2pcards_cli.screens.chrome import KeyHint
from p2pcards_cli.screens.invitation import InvitationPage
from p2pcards_cli.screens.lesson import LessonPage
from p2pcards_cli.screens.menu import Menu
from p2pcards_cli.screens.replay import ReplayPage
from p2pcards_cli.screens.scores import ScoresPage
from p2pcards_cli.screens.text_page import TextPage, help_page, history_page

_Reading = TextPage | ScoresPage | InvitationPage


class SidePages:
    def __init__(self, client: TableClient, key_help: Callable[[], Sequence[KeyHint]]) -> None:
        self._client = client
        self._key_help = key_help
        self.menu: Menu | None = None
        self.reading: _Reading | None = None
        """Takes the table's place between the bars."""
        self.full: ReplayPage | LessonPage | None = None
        """Takes the whole terminal."""

    def close(self) -> None:
        self.menu = self.reading = self.full = None

    def actions(self, now: float) -> Iterator[Action]:
        """Those that open one. They change nothing but this screen."""
        evening = self._client.evening
        game, finished = evening.playing, evening.finished
        yield self._to_read("help", Words("help"), self._help)
        yield Action("menu", Words("more"), self._open_menu)
        if told := game or finished:
            yield self._to_read("history", Words("the moves so far"), lambda: history_page(told))
        if game or evening.lobby:
            yield self._to_read("scores", Words("the evening's score"), lambda: ScoresPage(evening))
        if evening.invitation:
            yield self._to_read("invitation", INVITE, lambda: InvitationPage(evening))
        if finished and (end := finished.end):
            seat = end.you or 0
            yield Action(
                "replay", Words("replay"), lambda _: self._replay(Replay(end.record), seat)
            )
        if evening.lobby and not game:
            label = Words("learn this game in two minutes")
            yield Action("learn", label, lambda _: self._learn(now))

    def _to_read(self, action_id: str, label: Words, page: Callable[[], _Reading]) -> Action:
        def perform(_: str) -> None:
            self.reading = page()

        return Action(action_id, label, perform)

    def _help(self) -> TextPage:
        return help_page(self._client.evening.rulebook, self._key_help())

    def _open_menu(self, _: str) -> None:
        self.menu = Menu()

    def _replay(self, replay: Replay, seat: int) -> None:
        self.full = ReplayPage(replay, self._client.language, self.close, seat)

    def _learn(self, now: float) -> Words | None:
        client = self._client
        try:
            self.full = LessonPage(client.evening.game_name, client.language, now, self.close)
        except Problem as problem:
            return problem.words
        return None
