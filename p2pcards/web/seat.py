"""One browser's seat: an ordinary peer and its client, worked by what the page reports."""

import math
from itertools import count
from time import perf_counter

import trio

from p2pcards.base.words import Problem, Words
from p2pcards.client.game.presenter import GameBody
from p2pcards.client.interaction.scene import Input, Scene
from p2pcards.client.language import Language
from p2pcards.client.table_client import TableClient
from p2pcards.peer.peer import Peer, PeerSetup
from p2pcards.store.drills import PersonalBests
from p2pcards.table.core import commands, events
from p2pcards.web import messages
from p2pcards.web.scene import SceneParts, scene_as_json

_SCENES_KEPT = 64
_KEPT_BEFORE_DRAWN = 4
"""A touch may have landed on a scene that has been drawn over since."""
_OLDEST_STAMP_S = 60.0
_NEWEST_STAMP_S = 0.5


class BrowserSeat:
    def __init__(self, setup: PeerSetup) -> None:
        self._peer = Peer(setup, self.hear)
        is_watching = setup.player.role == "watcher"
        self.client = TableClient(
            self._peer.submit, Language(), Input.TOUCH, watching=is_watching, bests=PersonalBests()
        )
        self.changed = trio.Event()
        """Set, and replaced, whenever the scene may have changed."""
        self.has_left = trio.Event()
        self.farewell: Words | None = None
        """Set if it left by choice, or was sent away. Its page must then not come back unasked."""
        self.latest_turn: events.TurnShown | None = None
        """The table's turn in the last scene that was described."""
        self.stale_at = math.inf
        """When that scene changes with no event and no message."""
        self._is_away = False
        self._numbers = count(1)
        self._scenes: dict[int, Scene] = {}
        """Those that the page may be showing, by the numbers that it knows them by."""
        self._poll: events.PollAsked | None = None
        self._bells = 0

    async def run(self) -> None:
        """Stay at the table until it has left."""
        try:
            await self._peer.run()
            self.farewell = self.farewell or Words("You left the table.")
        except Problem as problem:
            self.farewell = problem.words
        finally:
            self.has_left.set()
            self.note_change()

    def leave(self, farewell: Words | None = None) -> None:
        """Leave unasked by its player, who is told why if there is a `farewell`."""
        self.farewell = farewell
        self.client.leave(perf_counter())

    def choose(self, name: str, *, watching: bool) -> None:
        """Follow what somebody chose on the first screen, though this browser had a seat."""
        now, client = perf_counter(), self.client
        if client.evening.me is None or client.evening.me.name != name:
            self._peer.submit(commands.Rename(name))
        if watching != client.evening.is_watching:
            client.submit(commands.SetWatching(watching), now)
        if self.has_cards:
            self._peer.submit(commands.Resign(watching))

    def note_change(self) -> None:
        self.changed.set()
        self.changed = trio.Event()

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Listening():
                self._peer.submit(commands.SetAway(self._is_away))
            case events.GameStarted():
                self._scenes, self._poll = {}, None
            case events.PollAsked():
                self._poll = event
                self._pass_if_away()
        self.client.hear(event, perf_counter())
        self._bells += self.client.take_bell()
        if isinstance(event, events.GameStarted) and self.client.evening.is_watching:
            self._give_any_cards_to_a_bot()
        if not isinstance(event, events.MoveMade):  # the turn that follows shows it
            self.note_change()

    def _give_any_cards_to_a_bot(self) -> None:
        """One who left a game and came back to watch it still has a seat in it."""
        if self.has_cards:
            self._peer.submit(commands.Resign(True))

    def set_away(self, away: bool) -> None:
        if away != self._is_away:
            self._is_away = away
            self._peer.submit(commands.SetAway(away))
            self._pass_if_away()

    def _pass_if_away(self) -> None:
        """Answer the poll for a page that has gone, so that no race need wait."""
        if self._is_away and self._poll:
            self._peer.submit(commands.AnswerPoll(self._poll.seq, self._poll.best_s))

    @property
    def has_cards(self) -> bool:
        game = self.client.evening.playing
        return game is not None and game.start.you is not None

    def is_holding_an_ending(self, now: float) -> bool:
        is_over = self.client.evening.finished is not None
        return is_over and isinstance(self.client.scene(now).body, GameBody)

    def scene(self, now: float) -> SceneParts:
        """Describe all that the page is to show."""
        client, number = self.client, next(self._numbers)
        scene = self._scenes[number] = client.scene(now)
        self._scenes.pop(number - _SCENES_KEPT, None)
        self.latest_turn, self.stale_at = scene.turn, scene.stale_at or math.inf
        me = client.evening.me
        return scene_as_json(
            scene,
            client.language,
            number=number,
            you={"name": me and me.name, "is_watching": client.evening.is_watching},
            poll=self._poll and {"seq": self._poll.seq, "best_s": self._poll.best_s},
            bells=self._bells,
        )

    def obey(self, message: messages.PageMessage) -> None:
        """Act on a page's message. Input for a scene that is long gone is dropped."""
        match message:
            case messages.PageDrew(number, at):
                self._note_drawn(number, at)
                return
            case messages.PagePassed(seq, elapsed_s):
                self._peer.submit(commands.AnswerPoll(seq, elapsed_s))
                return
            case messages.PageTouched(name, target, number, at) if number in self._scenes:
                self.client.touch(name, target, _plausible(at), self._scenes[number])
            case messages.PagePressed(key, number, at) if number in self._scenes:
                self.client.press(key, _plausible(at), self._scenes[number])
            case messages.PageAnswered(text):
                self.client.answer(text, perf_counter())
        self.note_change()

    def _note_drawn(self, number: int, at: float) -> None:
        if scene := self._scenes.get(number):
            self.client.drawn(scene, _plausible(at))
            for older in [one for one in self._scenes if one < number][:-_KEPT_BEFORE_DRAWN]:
                del self._scenes[older]


def _plausible(at: float) -> float:
    """Keep a wild stamp out of our own timers. It is the host that bounds a claimed reaction."""
    now = perf_counter()
    return min(max(at, now - _OLDEST_STAMP_S), now + _NEWEST_STAMP_S)
