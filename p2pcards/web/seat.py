"""One browser's seat: an ordinary peer and its client, worked by what the page says."""

import math
from itertools import count
from time import perf_counter

import trio

from p2pcards.base.words import Problem, Words
from p2pcards.client.evening.announcements import member_with
from p2pcards.client.interaction.actions import Action, find_action
from p2pcards.client.language import Language
from p2pcards.client.table_client import TableClient
from p2pcards.games.game import Json
from p2pcards.peer.peer import Peer, PeerSetup
from p2pcards.table.core import commands, events
from p2pcards.web import messages
from p2pcards.web.pastimes import Pastime, pastime_actions
from p2pcards.web.scene import describe_scene

_TURNS_KEPT = 64
_OLDEST_STAMP_S = 60.0
_NEWEST_STAMP_S = 0.5
_NOT_FOR_BROWSERS = frozenset(
    {"bell", "type_move", "go_to", "go_back", "open_table", "serve", "stop_serving"}
)
"""A page has its own switches and needs no typing, and its seat stays with its server's table."""


class BrowserSeat:
    def __init__(self, setup: PeerSetup) -> None:
        self._peer = Peer(setup, self.hear)
        self.client = TableClient(
            self._peer.submit, Language(), watching=setup.player.role == "watcher"
        )
        self.changed = trio.Event()
        """Set, and replaced, whenever the scene may have changed."""
        self.has_left = trio.Event()
        self.farewell: Words | None = None
        """Set if it left by choice, or was sent away. Its page must then not come back unasked."""
        self._server_key = setup.player.via or b""
        self._is_away = False
        self._numbers = count(1)
        self._turns: dict[int, events.TurnShown] = {}
        self._poll: events.PollAsked | None = None
        self._bells = 0
        self._pastime: Pastime | None = None
        self._sheet: messages.SheetName | None = None

    async def run(self) -> None:
        """Until it has left the table."""
        try:
            await self._peer.run()
            self.farewell = self.farewell or Words("You left the table.")
        except Problem as problem:
            self.farewell = problem.words
        finally:
            self.has_left.set()
            self.note_change()

    def leave(self, farewell: Words) -> None:
        """Unasked by its player, who is told why."""
        self.farewell = farewell
        self.client.leave()

    def note_change(self) -> None:
        self.changed.set()
        self.changed = trio.Event()

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Listening():
                self._peer.submit(commands.SetAway(self._is_away))
            case events.GameStarted():
                self._turns = {}
                self._poll = self._sheet = self._pastime = None
            case events.TurnShown(bot=None):
                self._turns[number := next(self._numbers)] = event
                self._turns.pop(number - _TURNS_KEPT, None)
            case events.PollAsked():
                self._poll = event
                self._pass_if_away()
        self.client.hear(event, perf_counter())
        self._bells += self.client.take_bell()
        if not isinstance(event, events.MoveMade):  # the turn that follows shows it
            self.note_change()

    def set_away(self, away: bool) -> None:
        if away != self._is_away:
            self._is_away = away
            self._peer.submit(commands.SetAway(away))
            self._pass_if_away()

    def _pass_if_away(self) -> None:
        """Nobody is looking, so no race need wait."""
        if self._is_away and self._poll:
            self._peer.submit(commands.AnswerPoll(self._poll.seq, self._poll.best_s))

    @property
    def has_cards(self) -> bool:
        game = self.client.evening.playing
        return game is not None and game.start.you is not None

    @property
    def latest_turn(self) -> events.TurnShown | None:
        """The turn that the scene shows, during a game."""
        return next(reversed(self._turns.values()), None) if self.client.evening.playing else None

    def scene(self, now: float) -> Json:
        """All that the page is to show."""
        if self._pastime:
            self._pastime.catch_up(now)
        number = next(reversed(self._turns), None)
        actions = self._actions(number, now)
        scene = describe_scene(self.client, actions, number, self._sheet, self._pastime, now)
        poll = self._poll and {"seq": self._poll.seq, "best_s": self._poll.best_s}
        return scene | {"poll": poll, "bells": self._bells}

    def next_change(self, now: float) -> float:
        """When the scene goes stale with no event and no message."""
        changes = (
            self.client.next_change(now),
            self._pastime.next_change() if self._pastime else None,
        )
        return min(filter(None, changes), default=math.inf)

    def obey(self, message: messages.PageMessage) -> None:
        match message:
            case messages.PageDrew(number, at):
                if turn := self._turns.get(number):
                    self._peer.submit(commands.Drawn(turn, _plausible(at)))
                return
            case messages.PagePassed(seq, elapsed_s):
                self._peer.submit(commands.AnswerPoll(seq, elapsed_s))
                return
            case messages.PageActed(name, target, number, at):
                at = _plausible(at)
                if action := find_action(self._actions(number, at), name, target=target):
                    self.client.do(action, at)
            case messages.PageAnswered(text):
                self.client.answer(text, perf_counter())
            case messages.PageClosed() if self.client.asking:
                self.client.drop_question()
            case messages.PageClosed():
                self._sheet = None
            case messages.PageOpened(sheet):
                self._sheet = sheet
        self.note_change()

    def _actions(self, turn_number: int | None, now: float) -> list[Action]:
        """What is on offer to a page that shows this turn, which need not be the latest."""
        self.client.on_screen = self._turns.get(turn_number or 0)
        if self._pastime:
            close = Action("end_pastime", Words("close"), lambda _: self._pass_time(None))
            return [*self._pastime.actions(now), close]
        own = [one for one in self.client.actions(now) if self._suits_a_page(one)]
        return [*own, *pastime_actions(self.client.evening, now, self._pass_time)]

    def _suits_a_page(self, action: Action) -> bool:
        if action.id == "remove" and (shown := self.client.evening.lobby):
            server = member_with(shown, self._server_key)
            return server is None or server.name != action.target  # every page would go with it
        return action.id not in _NOT_FOR_BROWSERS

    def _pass_time(self, pastime: Pastime | None) -> None:
        self._pastime = pastime


def _plausible(at: float) -> float:
    """The host bounds a claimed reaction. This only keeps a wild stamp out of our own timers."""
    now = perf_counter()
    return min(max(at, now - _OLDEST_STAMP_S), now + _NEWEST_STAMP_S)
