"""Games on a simulated table, from the lobby to the result, with the scenes that one player saw."""

from dataclasses import dataclass, field
from pathlib import Path

from p2pcards.client.interaction.scene import Input
from p2pcards.games.burn.settings import PRESETS
from p2pcards.table.core import commands, events
from tests.playthroughs.transcript import Transcript
from tests.sim.person import Screen
from tests.sim.stacking import decks_from
from tests.sim.world import World

NAMES = ("Ann", "Bo", "Cy")
_SEEN_S = 0.1
"""A scene that shows for less is left out, so that the order of messages does not matter."""


@dataclass(frozen=True)
class Playthrough:
    """Ann opens the table, and Bo's scenes are kept. A phone's seat is served by her laptop."""

    way: Input
    players: int
    deck: int
    """The seed of one that gives a short game."""
    options: dict = field(default_factory=dict)


_SHITHEAD = PRESETS["shithead"] | {"decks": 2}
PLAYTHROUGHS = {
    "burn-by-keys": Playthrough(Input.KEYS, 2, 398, {"game": "burn"}),
    "burn-by-lines": Playthrough(Input.LINES, 2, 0, {"game": "burn", "max_moves": 14}),
    "burn-with-jumps-by-touch": Playthrough(
        Input.TOUCH, 3, 1, {"game": "burn", "rules": _SHITHEAD, "max_moves": 24}
    ),
    "egyptian-by-keys": Playthrough(Input.KEYS, 2, 24, {"game": "egyptian"}),
    "egyptian-by-lines": Playthrough(Input.LINES, 2, 0, {"game": "egyptian", "max_moves": 14}),
    "egyptian-by-touch": Playthrough(Input.TOUCH, 3, 0, {"game": "egyptian", "max_moves": 30}),
}


class Regular:
    """Makes the move on offer, and takes every chance to tap or jump, always equally fast."""

    def __init__(self, way, slower_s):
        self._way, self._slower_s = way, slower_s
        self.transcript = Transcript()

    def sit(self, machine):
        self._machine, self._turn, self._showing = machine, None, None
        self.screen = Screen(machine, self._way, self._look)

    def hear(self, event):
        self.screen.hear(event)
        if isinstance(event, events.PollAsked):
            answer = commands.AnswerPoll(event.seq, event.best_s)
            self._machine.later(event.best_s, self._machine.submit, answer)

    def _look(self, scene):
        self.keep_scene()
        self._showing = scene, self._machine.world.now
        turn = scene.turn
        if turn is None or turn is self._turn:
            return
        self._turn = turn
        if turn.contested and any(move["do"] == "tap" for move in turn.legal):
            self._answer_in(0.3, "tap")
        elif turn.due:
            self._answer_in(1.0, "move")
        elif turn.legal and turn.contested:
            self._answer_in(0.6, "jump")

    def _answer_in(self, seconds, action_id):
        def answer(turn):
            if turn is self.screen.scene.turn:
                self.use(action_id)

        self._machine.later(seconds + self._slower_s, answer, self._turn)

    def keep_scene(self):
        if self._showing and self._machine.world.now - self._showing[1] >= _SEEN_S:
            self.transcript.add_scene(self._showing[0])

    def use(self, action_id):
        self.keep_scene()
        self.transcript.add_input(action_id)
        assert self.screen.use(action_id), f"{action_id} is not on offer"


def play(playthrough, seed=0):
    """Play it, and give the text. `seed` picks the keys and the clocks, which must not show."""
    world = World(seed)
    for number, name in enumerate(NAMES[: playthrough.players]):
        way = playthrough.way if name == "Bo" else Input.KEYS
        options = playthrough.options if name == "Ann" else {}
        machine = world.add(name, hands=Regular(way, 0.04 * ((number + 2) % 3)), **options)
        machine.via = world.machines[0] if way is Input.TOUCH else None
    ann, bo, *_ = world.machines
    with decks_from(playthrough.deck):
        for machine in world.machines:
            machine.start()
            world.run(2)
        for machine in world.machines:
            machine.hands.use("ready")
            world.run(0.5)
        world.until(lambda: bo.seen(events.GameEnded), within_s=600)
        world.run(8)
    ann.hands.use("ready")
    world.run(1)
    bo.hands.keep_scene()
    return "\n".join(bo.hands.transcript.lines[1:]) + "\n"


def path_of(name):
    return Path(__file__).with_name(f"{name}.txt")
