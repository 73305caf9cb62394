"""Dials every peer that we have heard of and have no link to, for as long as that makes sense."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field

import trio

from p2pcards.net.addresses import Endpoint, endpoints_of
from p2pcards.net.diagnostics import ThrottledLog, fingerprint
from p2pcards.net.link.dialling import Attempts, Meet, failures_in
from p2pcards.net.link.handshake import NoLink
from p2pcards.net.link.refusals import REFUSALS
from p2pcards_protocol import limits
from p2pcards_protocol.mesh import Contact

_log = logging.getLogger(__name__)

MAX_KNOWN_PEERS = 2 * limits.MAX_PEERS
FAIR_CHANCE_S = 0.3
OUT_OF_REACH_S = 4.0
_STEADY_LINK_S = 2.0
_LEAST_PAUSE_S = 0.1
_GIVE_WAY_PER_PEER_S = 0.02
# (for how long a peer has been missing, seconds between tries). After the last, it is forgotten.
_PACE_IF_MET = ((1, 0.1), (60, 0.5), (900, 1.0), (6 * 3600, 5.0))
_PACE_IF_HEARD_OF = ((1, 0.25), (60, 1.0), (3600, 10.0))
_PAUSE_IF_REFUSED_S = (1.0, 60.0)
_LINES_PER_MINUTE = 30


@dataclass
class _KnownPeer:
    missing_since: float
    first_try_at: float
    proved: list[Endpoint] = field(default_factory=list)
    reported: list[Endpoint] = field(default_factory=list)
    linked_at: float | None = None
    tried: bool = False
    last_failure: str = ""
    refusals: int = 0
    # Cancelled by any news of the peer, which ends the wait before the next try.
    wait: trio.CancelScope = field(default_factory=trio.CancelScope)
    dialling: trio.CancelScope = field(default_factory=trio.CancelScope)

    @property
    def endpoints(self) -> list[Endpoint]:
        return list(dict.fromkeys(self.proved + self.reported))

    def pause_s(self, now: float) -> float | None:
        for missing_s, pause_s in _PACE_IF_MET if self.proved else _PACE_IF_HEARD_OF:
            if now - self.missing_since < missing_s:
                return _PAUSE_IF_REFUSED_S[self.refusals > 1] if self.refusals else pause_s
        return None


class Dialler:
    def __init__(
        self,
        nursery: trio.Nursery,
        own_key: bytes,
        meet: Meet[bytes],
        out_of_reach: Callable[[list[Endpoint]], None],
    ) -> None:
        self._nursery = nursery
        self._own_key = own_key
        # Apart, so that false adverts cannot keep a table from mending its links.
        self._to_proved = Attempts(meet, at_once=4)
        self._to_reported = Attempts(meet, at_once=2)
        self._out_of_reach = out_of_reach
        self._peers: dict[bytes, _KnownPeer] = {}
        self._log = ThrottledLog(_log, _LINES_PER_MINUTE)

    @property
    def busy(self) -> bool:
        """Whether a first try may be about to connect. A dead address counts only briefly."""
        recent = trio.current_time() - FAIR_CHANCE_S
        return any(
            not peer.tried and peer.linked_at is None and peer.first_try_at > recent
            for peer in self._peers.values()
        )

    def has_met(self, key: bytes) -> bool:
        return key in self._peers and bool(self._peers[key].proved)

    def hear_of(self, contact: Contact) -> None:
        """Dial a peer where it is said to be. Anyone may say so, so proved addresses stay first."""
        peer = self._peers.get(contact.key) or self._add(contact.key)
        reported = dict.fromkeys(endpoints_of(contact) + peer.reported)
        peer.reported = list(reported)[: limits.MAX_ADDRESSES]
        peer.missing_since, peer.refusals = trio.current_time(), 0
        peer.wait.cancel()

    def linked(self, contact: Contact) -> None:
        """Stop dialling that peer, and remember where it proved to be."""
        peer = self._peers.get(contact.key) or self._add(contact.key)
        peer.proved = endpoints_of(contact)
        peer.linked_at, peer.refusals = trio.current_time(), 0

    def unlinked(self, key: bytes) -> None:
        """Start dialling that peer again."""
        peer, now = self._peers[key], trio.current_time()
        # A link that breaks as soon as it is made is tried less and less often.
        if peer.linked_at is not None and now - peer.linked_at > _STEADY_LINK_S:
            peer.missing_since = now
        peer.linked_at = None
        peer.wait.cancel()

    def _add(self, key: bytes) -> _KnownPeer:
        if len(self._peers) >= MAX_KNOWN_PEERS:
            unlinked = (item for item in self._peers.items() if item[1].linked_at is None)
            least, _ = min(unlinked, key=lambda item: (bool(item[1].proved), item[1].missing_since))
            self._peers.pop(least).dialling.cancel()
        # The lower key goes first, so that a crowd does not make every handshake twice.
        wait_s = _GIVE_WAY_PER_PEER_S * len(self._peers) if self._own_key > key else 0
        now = trio.current_time()
        peer = self._peers[key] = _KnownPeer(missing_since=now, first_try_at=now + wait_s)
        self._nursery.start_soon(self._keep_dialling, key, peer)
        return peer

    async def _keep_dialling(self, key: bytes, peer: _KnownPeer) -> None:
        with peer.dialling:
            await trio.sleep_until(peer.first_try_at)
            while True:
                peer.wait = trio.CancelScope()
                began = trio.current_time()
                pause_s = peer.pause_s(began)
                if peer.linked_at is not None:
                    with peer.wait:
                        await trio.sleep_forever()
                    await trio.sleep((peer.pause_s(trio.current_time()) or 0) / 2)
                elif peer.endpoints and pause_s is not None:
                    await self._try(key, peer)
                    with peer.wait:
                        await trio.sleep_until(began + pause_s)
                    await trio.sleep_until(began + _LEAST_PAUSE_S)
                else:
                    del self._peers[key]
                    return

    async def _try(self, key: bytes, peer: _KnownPeer) -> None:
        attempts = self._to_proved if peer.proved else self._to_reported
        outcomes = await attempts.dial(peer.endpoints, lambda _: peer.linked_at is not None)
        peer.tried = True
        failure = failures_in(outcomes) if peer.linked_at is None else ""
        if failure and failure != peer.last_failure:
            self._log.info("no link to peer %s: %s", fingerprint(key), failure)
        peer.last_failure = failure
        answered = False
        for endpoint, outcome in outcomes.items():
            there = outcome.theirs.key if isinstance(outcome, NoLink) else outcome
            why = outcome.why if isinstance(outcome, NoLink) else None
            if why in ("table", "self") or (isinstance(there, bytes) and there != key):
                peer.proved = [each for each in peer.proved if each != endpoint]
                peer.reported = [each for each in peer.reported if each != endpoint]
            elif there == key:
                answered = True
                peer.refusals += why in REFUSALS
        overdue = trio.current_time() - peer.missing_since > OUT_OF_REACH_S
        if overdue and peer.reported and not (answered or peer.proved):
            self._out_of_reach(peer.reported)
