"""A frontend that has a button for each action, and never slips."""

from p2pcards.client.interaction.scene import Input, find_action
from p2pcards.client.language import Language
from p2pcards.client.table_client import TableClient
from tests.cli.tables import Calls, start_of, turn_of


class Buttons:
    def __init__(self, *heard, way=Input.KEYS, **details):
        self.calls, self.now = Calls(), 100.0
        self.client = TableClient(self.calls, Language(), way, **details)
        self.hear(*heard)

    @property
    def scene(self):
        """Draw the scene, and give it."""
        self.client.drawn(scene := self.client.scene(self.now), self.now)
        return scene

    def hear(self, *heard):
        for event in heard:
            self.client.hear(event, self.now)
        return self.scene

    def offered(self):
        return {action.id for action in self.scene.on_offer if not action.refusal}

    def press(self, action_id, target="", answer=None):
        """Do an action. Return what the player is told."""
        action = find_action(self.scene.on_offer, action_id, target=target)
        return " ".join(map(str, self.client.do(action, self.now, answer)))

    def touch(self, action_id, target="", after_s=1.0):
        """Draw the scene, and touch a control so long after."""
        seen = self.scene
        self.now += after_s
        self.client.touch(action_id, target, self.now, seen)


def playing(game, **details):
    return Buttons(start_of(game), turn_of(game), **details)
