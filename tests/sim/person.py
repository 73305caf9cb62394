"""A make-believe person at a real client, who can do only what its scenes offer."""

from collections import deque

from p2pcards.client.interaction.scene import Input, action_for_key, find_action
from p2pcards.client.interaction.slips import SEEN_S
from p2pcards.client.interaction.typed_lines import command_for, type_line
from p2pcards.client.language import Language
from p2pcards.client.table_client import TableClient
from p2pcards.table.core import commands, events
from tests.sim.checker import demand
from tests.sim.hands import Hands
from tests.sim.ways_on import check_ways_on

LOOK_AGAIN_S = 0.5
"""How long a person waits before making a move again, if it seems not to have counted."""
_LOOK_UPS = ("help", "menu", "scores", "history", "replay", "learn", "drill")
_TYPED_MOVES = {"move": "", "tap": "t"}


class Screen:
    """A frontend: it draws each scene as it comes, and reports a key, a touch or a line."""

    def __init__(self, machine, way, on_drawn):
        self._machine, self._on_drawn = machine, on_drawn
        self.client = TableClient(self._submit, Language(), way, watching=machine.role == "watcher")
        self._draw_at = float("inf")

    def _submit(self, command):
        machine = self._machine
        if isinstance(command, commands.MakeMove):
            machine.world.checker.pressed(machine, command.turn, command.move)
        machine.later(0, machine.submit, command)

    def hear(self, event):
        self.client.hear(event, self._machine.clock)
        if not isinstance(event, events.MoveMade):  # the turn that follows shows it
            self._draw_in(0)

    def _draw_in(self, seconds):
        if (at := self._machine.world.now + seconds) < self._draw_at:
            self._draw_at = at
            self._machine.later(seconds, self._draw_if_due, at)

    def _draw_if_due(self, at):
        if at == self._draw_at:
            self.draw()

    def draw(self):
        """Draw the scene, and give it."""
        client, now = self.client, self._machine.clock
        scene, self._draw_at = client.scene(now), float("inf")
        check_ways_on(scene, client)
        client.drawn(scene, now)
        if scene.stale_at:
            self._draw_in(max(scene.stale_at - now, 0) + 0.001)
        self._on_drawn(scene)
        return scene

    @property
    def scene(self):
        is_current = self.client.on_screen and self._draw_at > self._machine.world.now
        return self.client.on_screen if is_current else self.draw()

    def use(self, action_id, target=None):
        """Do an action as this kind of player does. Return whether it was on offer."""
        client, now = self.client, self._machine.clock
        action = find_action(self.scene.on_offer, action_id, target=target)
        if client.way.is_typed and action_id in _TYPED_MOVES:
            type_line(client, _TYPED_MOVES[action_id], now)
        elif action is None or action.refusal:
            return False
        elif client.way.is_typed and (command := command_for(action)):
            type_line(client, f"{command} {target or ''}".strip(), now)
        elif client.way is Input.KEYS and action.keys:
            client.press(action.keys[0], now)
        else:  # a key's action that has none just now would first need the pointer
            client.touch(action.id, action.target, now)
        self._draw_in(0)
        return True

    def answer(self, text):
        """Answer the question that is open: with yes, or with this text."""
        client, is_typing = self.client, self.scene.is_typing
        if client.way.is_typed:
            type_line(client, text if is_typing else "y", self._machine.clock)
        elif is_typing:
            client.answer(text, self._machine.clock)
        else:
            self.use("yes")
        self._draw_in(0)


class Person:
    """Plays what the scene offers, looks things up now and then, and does what a storm wishes."""

    def __init__(self, way, think_s=(0.02, 0.3), fouls=0.03):
        self._way, self._think_s, self._fouls = way, think_s, fouls
        self._pause_s = SEEN_S + 0.01 if way is Input.TOUCH else 0.05
        self._built_in_bots = Hands(think_s, fouls)
        self.machine = None

    def sit(self, machine):
        self.machine, self._rng = machine, machine.world.rng
        self.screen = Screen(machine, self._way, self._look)
        self._built_in_bots.sit(machine)
        self._turn = None
        self._wishes, self._answer, self._is_busy = deque(), "", False

    def hear(self, event):
        self.screen.hear(event)
        if getattr(event, "bot", None) or isinstance(event, events.PollAsked):
            self._built_in_bots.hear(event)

    # Moves

    def _look(self, scene):
        """React to a turn that has just been drawn."""
        turn, rng = scene.turn, self._rng
        if turn is None or turn is self._turn:
            return
        self._turn = turn
        may_tap = any(move["do"] == "tap" for move in turn.legal)
        if may_tap and rng.random() < (0.8 if turn.contested else self._fouls):
            self._after_thought(self.screen.use, "tap")
        elif not (turn.due or may_tap) and turn.legal and rng.random() < 0.8:
            self._after_thought(self.screen.use, "jump")
        if turn.due:
            self._after_thought(self._move, turn)
        elif rng.random() < 0.03:
            self.wish(rng.choice(_LOOK_UPS))

    def _after_thought(self, act, *args):
        self.machine.later(self._rng.uniform(*self._think_s), act, *args)

    def _move(self, turn):
        """Make a move, and again for as long as the same turn stays up."""
        scene = self.screen.scene
        if turn is not self._turn or not self.screen.client.evening.playing:
            return
        if scene.awaits_you and not (scene.dialog or self._is_busy):
            if self._rng.random() < 0.3:
                self.screen.use("next")
            self.screen.use("move")
        self.machine.later(LOOK_AGAIN_S, self._move, turn)

    # Everything else

    def wish(self, action_id, target=None, answer=""):
        """Do this action soon, if it is then on offer."""
        is_running = self.machine and self.machine.table
        if is_running and (action_id, target, answer) not in self._wishes:
            self._wishes.append((action_id, target, answer))
            if not self._is_busy:
                self._is_busy = True
                self.machine.later(0, self._pursue_wishes)

    def _pursue_wishes(self):
        """Take one step: answer a question, close what is open, or begin on the next wish."""
        screen, scene = self.screen, self.screen.scene
        if scene.dialog and scene.dialog.kind in ("confirm", "text"):
            screen.answer(self._answer)
        elif screen.client.has_anything_open:
            closing = action_for_key(scene.on_offer, "esc")
            demand(closing and screen.use(closing.id), "whatever is open can be closed")
        elif not self._begin_next_wish():
            self._is_busy = False
            return
        self.machine.later(self._pause_s, self._pursue_wishes)

    def _begin_next_wish(self):
        while self._wishes:
            action_id, target, self._answer = self._wishes.popleft()
            if self.screen.use(action_id, target):
                return True
        return False


def person_at(rng, *, phone=False):
    """Seat somebody at a page, or else at the full screen or in plain mode."""
    return Person(Input.TOUCH if phone else rng.choice([Input.KEYS, Input.KEYS, Input.LINES]))
