"""Makes links out of connections in either direction, and keeps one for each other peer."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass

import trio

from p2pcards.base.keys import Identity
from p2pcards.net.addresses import can_dial, is_loopback
from p2pcards.net.diagnostics import ThrottledLog, fingerprint
from p2pcards.net.link.dialling import Meet
from p2pcards.net.link.handshake import Handshake, NoLink, Tries
from p2pcards.net.link.link import Deliver, Link, LinkState, reason_of
from p2pcards.net.link.refusals import REFUSALS
from p2pcards.net.link.sockets import accept
from p2pcards.net.link.tls import Certificate, Channel
from p2pcards.net.open_files import has_room_for_newcomer
from p2pcards_protocol import limits
from p2pcards_protocol.frames import Frames, PeerErred, frame
from p2pcards_protocol.handshake import Accept, Hello
from p2pcards_protocol.mesh import Contact

_log = logging.getLogger(__name__)

ONLY_LOOKED = "it only looked"
LINK_LINES_PER_MINUTE = 200
HANDSHAKE_LINES_PER_MINUTE = 30


@dataclass(frozen=True)
class LinkCallbacks:
    """What links ask of the mesh, and tell it."""

    hello: Callable[[], Hello]
    has_met: Callable[[bytes], bool]
    joined: Callable[[Link, Handshake], None]
    left: Callable[[Link], None]
    refused: Callable[[NoLink, Handshake], None]
    deliver: Deliver


class Links:
    """Shakes hands on each new connection, and holds each link from `joined` to `left`."""

    def __init__(
        self, nursery: trio.Nursery, identity: Identity, code: bytes | None, mesh: LinkCallbacks
    ) -> None:
        self.handshakes = 0
        self.certificate = Certificate()
        self._nursery = nursery
        self._identity = identity
        self._code = code
        self._mesh = mesh
        self._by_key: dict[bytes, Link] = {}
        # Kept apart, or peers that all dial at once could each wait for a place at the next.
        self._tries = {True: Tries(), False: Tries()}
        self._log = _LinkLog()

    def __iter__(self) -> Iterator[Link]:
        return iter(self._by_key.values())

    def __len__(self) -> int:
        return len(self._by_key)

    def get(self, key: bytes) -> Link | None:
        return self._by_key.get(key)

    async def meet(self, channel: Channel) -> bytes:
        """Make a link of the connection, and give its key. Raises NoLink, PeerErred or OSError."""
        link, handshake = Link(channel, self._log.changed), Handshake(channel)
        try:
            await self._shake_hands_in_time(handshake)
        except BaseException as error:
            link.close(_why_no_link(error))
            await channel.aclose()
            raise
        # No waiting from the last check to here, or two connections could both pass it.
        key = handshake.theirs.key
        self._drop(key)
        link.open(_contact(handshake.theirs, channel.remote.host))
        if self._identity.key < key:
            link.send(frame(Accept()))
        self._by_key[key] = link
        self._nursery.start_soon(self._serve, link, handshake.frames)
        self._mesh.joined(link, handshake)
        return key

    async def _shake_hands_in_time(self, handshake: Handshake) -> None:
        self.handshakes += 1
        try:
            with trio.move_on_after(limits.MAX_HANDSHAKE_S) as in_time:
                await self._shake_hands(handshake)
        except NoLink as refusal:
            await trio.lowlevel.checkpoint_if_cancelled()  # a peer that is stopping is told nothing
            if refusal.why in REFUSALS:
                self._mesh.refused(refusal, handshake)
            raise
        finally:
            self.handshakes -= 1
        if in_time.cancelled_caught:
            raise TimeoutError
        await trio.lowlevel.checkpoint_if_cancelled()

    async def _shake_hands(self, handshake: Handshake) -> None:
        if not await handshake.greet(self._mesh.hello):
            raise ConnectionAbortedError(ONLY_LOOKED)
        theirs, channel = handshake.theirs, handshake.channel
        if theirs.key == self._identity.key:
            # Only a dialler can tell itself from its twin, by the certificate.
            twin = channel.dialled and channel.certificate != self.certificate.der
            raise NoLink("twin" if twin else "self", theirs)
        if why := self._no_room_for(theirs.key):
            raise await handshake.decline(why)
        await handshake.prove_key(self._identity)
        if self._code is not None:
            await handshake.prove_code(self._code, self._tries[channel.dialled])
        if self._identity.key > theirs.key:
            await handshake.expect(Accept)
            if theirs.key not in self._by_key and (why := self._no_room_for(theirs.key)):
                raise NoLink(why, theirs)
        elif why := self._no_room_for(theirs.key):
            raise await handshake.decline(why)

    def _no_room_for(self, key: bytes) -> str | None:
        link = self._by_key.get(key)
        if link is None:
            if len(self._by_key) >= limits.MAX_PEERS - 1:
                return "full"
            return None if self._mesh.has_met(key) or has_room_for_newcomer() else "files"
        if link.state is LinkState.UP:
            link.beat()  # if its far end is gone, this brings the reset that ends it
            return "linked"
        return None

    async def _serve(self, link: Link, frames: Frames) -> None:
        async with link.channel:
            await link.run(frames, self._mesh.deliver)
        await trio.lowlevel.checkpoint_if_cancelled()  # a peer that is stopping is told nothing
        if self._by_key.get(link.contact.key) is link:
            self._drop(link.contact.key)

    def _drop(self, key: bytes) -> None:
        if link := self._by_key.pop(key, None):
            link.close("a new link takes its place")
            self._mesh.left(link)


def _contact(theirs: Hello, remote: str) -> Contact:
    """Say where a peer listens: first the address that worked, and never a far loopback."""
    claimed = (
        address
        for address in theirs.addresses
        if can_dial(address) and (is_loopback(remote) or not is_loopback(address))
    )
    addresses = tuple(dict.fromkeys((remote, *claimed)))[: limits.MAX_ADDRESSES]
    return Contact(theirs.key, addresses, theirs.port, theirs.browser)


async def answer_all(
    listener: trio.socket.SocketType, ours: Certificate, meet: Meet[bytes]
) -> None:
    """Accept connections, and keep those that have proved nothing yet within a limit."""
    waiting: dict[trio.CancelScope, str] = {}

    async def answer(channel: Channel, scope: trio.CancelScope) -> None:
        with scope, suppress(NoLink, PeerErred, OSError):
            await meet(channel)
        waiting.pop(scope, None)

    async with trio.open_nursery() as nursery:
        while True:
            channel = Channel(*await accept(listener), ours)
            if len(waiting) >= limits.MAX_HANDSHAKES:
                # To refuse the newest would let one machine shut everybody else out.
                [(busiest, _)] = Counter(waiting.values()).most_common(1)
                oldest = next(scope for scope, source in waiting.items() if source == busiest)
                del waiting[oldest]
                oldest.cancel()
            scope = trio.CancelScope()
            waiting[scope] = channel.remote.host
            nursery.start_soon(answer, channel, scope)


class _LinkLog:
    """Writes each change of a link's state as a line of the log."""

    def __init__(self) -> None:
        # Apart, so that strangers who prove nothing cannot crowd out the table's own links.
        self._of_links = ThrottledLog(_log, LINK_LINES_PER_MINUTE)
        self._of_handshakes = ThrottledLog(_log, HANDSHAKE_LINES_PER_MINUTE)

    def changed(self, link: Link, before: LinkState, why: str) -> None:
        change = f"{before.value} -> {link.state.value}"
        if (before, link.state) != (LinkState.HANDSHAKE, LinkState.CLOSED):
            peer = fingerprint(link.contact.key)
            self._of_links.info("%s, peer %s: %s (%s)", link.channel.remote, peer, change, why)
        elif why != ONLY_LOOKED:  # every other lobby looks, every few seconds
            self._of_handshakes.info("%s: %s (%s)", link.channel.remote, change, why)


def _why_no_link(error: BaseException) -> str:
    """Say for the log what ended a handshake."""
    if isinstance(error, NoLink):
        theirs = error.theirs
        return f"refused: {error.why}; says it is peer {fingerprint(theirs.key)}, {theirs.release}"
    return reason_of(error) if isinstance(error, Exception) else "called off by this peer"
