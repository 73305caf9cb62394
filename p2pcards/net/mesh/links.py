"""A peer's links: one for each other key, made from connections in either direction."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import trio

from p2pcards.base.keys import Identity
from p2pcards.net.addresses import can_dial, is_loopback
from p2pcards.net.link.codes import Tries
from p2pcards.net.link.handshake import Handshake, NoLink
from p2pcards.net.link.link import Deliver, Link
from p2pcards.net.link.refusals import REFUSALS
from p2pcards.net.link.state import LinkState
from p2pcards.net.link.tls import Certificate, Channel
from p2pcards.net.mesh.link_log import ONLY_LOOKED, LinkLog, why_no_link
from p2pcards_protocol import limits
from p2pcards_protocol.frames import Frames, frame
from p2pcards_protocol.handshake import Accept, Hello
from p2pcards_protocol.mesh import Contact


@dataclass(frozen=True)
class LinkCallbacks:
    """What links ask of the mesh, and tell it."""

    hello: Callable[[], Hello]
    joined: Callable[[Link, Handshake], None]
    left: Callable[[Link], None]
    refused: Callable[[NoLink, Handshake], None]
    deliver: Deliver


class Links:
    """Holds each link from its `joined` to its `left`."""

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
        self._log = LinkLog()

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
            link.close(why_no_link(error))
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
            if theirs.key not in self._by_key and self._no_room_for(theirs.key):
                raise NoLink("full", theirs)
        elif why := self._no_room_for(theirs.key):
            raise await handshake.decline(why)

    def _no_room_for(self, key: bytes) -> str | None:
        link = self._by_key.get(key)
        if link is None:
            return "full" if len(self._by_key) >= limits.MAX_PEERS - 1 else None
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
    """The address that works comes first. Another machine's loopback means nothing here."""
    claimed = (
        address
        for address in theirs.addresses
        if can_dial(address) and (is_loopback(remote) or not is_loopback(address))
    )
    addresses = tuple(dict.fromkeys((remote, *claimed)))[: limits.MAX_ADDRESSES]
    return Contact(theirs.key, addresses, theirs.port)
