"""All that the parts of a table know of the world, and the only way in which they act on it."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from p2pcards.base.keys import Identity
from p2pcards.base.words import Words
from p2pcards.table.core.effects import Diagnostic, Effect, JournalPage, Leave, Send, Store
from p2pcards.table.core.events import HostSettled
from p2pcards_protocol.limits import MAX_PEERS
from p2pcards_protocol.lobby import Presence
from p2pcards_protocol.messages import TableMessage

Entropy = Callable[[int], bytes]
"""Gives that many unpredictable bytes."""
Alarm = Callable[[], None]
DISK_STALL_S = 3.0


@dataclass(slots=True)
class LinkedPeer:
    """What is known of a peer since its link came up."""

    heard_at: float
    presence: Presence | None = None
    reach: frozenset[bytes] = frozenset()
    trip_s: float | None = None
    slow_trip_s: float | None = None
    wants_record_of: bytes | None = None
    """A game whose record it asked for, when this peer had none."""
    looked_up_at: float = -math.inf
    """When the data folder was last searched for it."""


class Context:
    def __init__(self, identity: Identity, entropy: Entropy, now: float) -> None:
        self.identity = identity
        self.me = identity.key
        self.entropy = entropy
        self.now = now
        self.awake_since = now
        """Silence from before this time may have been this machine's own sleep."""
        self.links: dict[bytes, LinkedPeer] = {}
        self.own_presence: Presence | None = None
        self.left: deque[bytes] = deque(maxlen=2 * MAX_PEERS)
        """The peers whose last word was that they were leaving."""
        self.effects: list[Effect] = []
        self.to_self: deque[TableMessage] = deque()
        self.alarms: dict[Alarm, float] = {}
        self.named_host: bytes | None = None
        self.has_left = False
        self._stores = self._synced = 0
        self._disk_heard_at = now
        self._awaiting_sync: deque[tuple[int, Alarm]] = deque()

    def send(self, to: bytes, message: TableMessage) -> None:
        """Send a message. One to this peer itself is handled after the one in hand."""
        if to == self.me:
            self.to_self.append(message)
        elif to in self.links:
            self.effects.append(Send(to, message))

    def emit(self, effect: Effect) -> None:
        self.effects.append(effect)

    def trace(self, text: str) -> None:
        """Add a line to the diagnostic log. It must hold no hidden card, seed, key or code."""
        self.effects.append(Diagnostic(text))

    def name_host(self, key: bytes, name: str) -> None:
        """Tell the player who hosts, if that has changed."""
        if key != self.named_host:
            self.named_host = key
            self.effects.append(HostSettled(name, is_you=key == self.me))

    def leave(self, refused: Words | None = None) -> None:
        """Stop for good: no alarm rings, and no message is read, after this."""
        self.has_left = True
        self.effects.append(Leave(refused))

    def presences(self) -> dict[bytes, Presence]:
        """Give what each linked peer last said of itself, if it has said anything."""
        return {key: link.presence for key, link in self.links.items() if link.presence}

    def presence_of(self, key: bytes) -> Presence | None:
        """Give what that peer last said of itself. It may be this one."""
        link = self.links.get(key)
        return link.presence if link else self.own_presence if key == self.me else None

    def note_leaving(self, key: bytes, is_leaving: bool) -> None:
        """Keep `left` up to date with what that peer has just said."""
        if key in self.left:
            self.left.remove(key)
        if is_leaving:
            self.left.append(key)

    def chance(self) -> float:
        """Draw a random number from 0 to 1."""
        return int.from_bytes(self.entropy(2)) / 0x10000

    def wake_at(self, at: float, alarm: Alarm) -> None:
        """Set an alarm. Each method is one alarm, so setting it again moves it."""
        self.alarms[alarm] = at

    def wake_in(self, seconds: float, alarm: Alarm) -> None:
        self.alarms[alarm] = self.now + seconds

    def wake_on_beat(self, period_s: float, alarm: Alarm) -> None:
        """Set an alarm about one period on. Those of a period ring together, to wake less often."""
        self.alarms[alarm] = (round(self.now / period_s) + 1) * period_s

    def next_alarm_at(self) -> float:
        return min(self.alarms.values()) if self.alarms and not self.has_left else math.inf

    def cancel(self, alarm: Alarm) -> None:
        self.alarms.pop(alarm, None)

    def dismiss(self, *owners: object) -> None:
        """Cancel every alarm that is a method of one of these."""
        for alarm in list(self.alarms):
            if any(getattr(alarm, "__self__", alarm) is owner for owner in owners):
                del self.alarms[alarm]

    def store(self, page: JournalPage) -> None:
        """Have the page written to the journal. `after_sync` tells when it is there."""
        if self._synced == self._stores:
            self._disk_heard_at = self.now
        self._stores += 1
        self.effects.append(Store(page, self._stores))

    @property
    def is_disk_stalled(self) -> bool:
        """Whether pages wait, and none has been synced for too long."""
        return (
            self._synced < self._stores
            and self.now - max(self._disk_heard_at, self.awake_since) > DISK_STALL_S
        )

    def after_sync(self, then: Alarm) -> None:
        """Call `then` once everything stored so far is on disk."""
        if self._synced == self._stores:
            then()
        else:
            self._awaiting_sync.append((self._stores, then))

    def synced(self, number: int) -> None:
        """Note that the pages up to this number are on disk."""
        self._synced, self._disk_heard_at = max(self._synced, number), self.now
        while self._awaiting_sync and self._awaiting_sync[0][0] <= number:
            self._awaiting_sync.popleft()[1]()

    def forget_stores(self) -> None:
        """Wait for no page that is not yet synced, since its game is over."""
        self._synced = self._stores
        self._awaiting_sync.clear()
