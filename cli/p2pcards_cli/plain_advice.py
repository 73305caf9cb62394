"""What to type, said when a table first waits for it."""

from p2pcards.base.words import Words
from p2pcards.client.interaction.actions import first_action
from p2pcards.client.naming import sentences
from p2pcards.client.table_client import TableClient
from p2pcards.table.core.events import AttendanceChanged, Event, LobbyShown, TurnedAway
from p2pcards_cli.plain_commands import how_to

_WAYS_ON = ("try_again", "go_back", "open_table", "leave")


class PlainAdvice:
    def __init__(self, client: TableClient) -> None:
        self._client = client
        self._given: set[str] = set()

    def after(self, event: Event, now: float) -> list[Words]:
        client = self._client
        if isinstance(event, TurnedAway):
            return self.question() or self.ways_on(now)
        if not isinstance(event, AttendanceChanged | LobbyShown):
            return []
        lobby = client.describe_lobby(now)
        steps = [lobby.waiting.advice] if lobby else [note.advice for note in client.notes(now)]
        before, self._given = self._given, set(filter(None, steps)) - {"ready"}  # that is a prompt
        found = (first_action(client.actions(now), step) for step in sorted(self._given - before))
        return [*map(how_to, filter(None, found))]

    def question(self) -> list[Words]:
        """The one that the next line answers, if any."""
        action = self._client.asking
        if action is None or action.question is None:
            return []
        confirm = Words("Type y to {action}.", action=action.label)
        return [sentences(action.question.text, None if action.takes_text else confirm)]

    def ways_on(self, now: float) -> list[Words]:
        """For one who has been turned away."""
        actions = self._client.actions(now)
        ways = [one for one in actions if one.id in _WAYS_ON or (one.id == "go_to" and one.target)]
        return [how_to(action) for action in sorted(ways, key=lambda one: one.id == "leave")]
