"""A peer's links: one for each other key, made from connections in either direction."""

import socket
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass

import trio

from p2pcards.base.keys import Identity
from p2pcards.net.addresses import can_dial, is_loopback
from p2pcards.net.link.codes import Tries
from p2pcards.net.link.handshake import Handshake, NoLink
from p2pcards.net.link.link import Deliver, Link
from p2pcards.net.link.outbox import Outbox
from p2pcards.net.link.refusals import REFUSALS
from p2pcards.net.link.tls import Certificate, Channel
from p2pcards_protocol import limits
from p2pcards_protocol.frames import frame
from p2pcards_protocol.handshake import Accept, Hello
from p2pcards_protocol.mesh import Contact


@dataclass(frozen=True)
class Owner:
    """What links ask of the mesh, and tell it."""

    outbox: Outbox
    hello: Callable[[], Hello]
    joined: Callable[[Link, Handshake], None]
    left: Callable[[Link], None]
    refused: Callable[[NoLink, Handshake], None]
    deliver: Deliver


class Links:
    def __init__(
        self, identity: Identity, code: bytes | None, owner: Owner, by_key: dict[bytes, Link]
    ) -> None:
        self._by_key = by_key
        self.handshakes = 0
        self._identity = identity
        self._code = code
        self._owner = owner
        self._certificate = Certificate()
        # Kept apart, or peers that all dial at once could each wait for a place at the next.
        self._tries = {True: Tries(), False: Tries()}

    async def meet(
        self, nursery: trio.Nursery, connection: socket.socket, *, dialled: bool
    ) -> bytes:
        """Make a link of the connection, and give its key. Raises NoLink, PeerErred or OSError."""
        with ExitStack() as on_failure:
            channel = Channel(connection, None if dialled else self._certificate)
            handshake = Handshake(on_failure.enter_context(channel))
            self.handshakes += 1
            try:
                with trio.move_on_after(limits.MAX_HANDSHAKE_S) as in_time:
                    await self._shake_hands(handshake)
            except NoLink as refusal:
                if refusal.why in REFUSALS:
                    self._owner.refused(refusal, handshake)
                raise
            finally:
                self.handshakes -= 1
            if in_time.cancelled_caught:
                raise TimeoutError
            await trio.lowlevel.checkpoint_if_cancelled()
            # No waiting from the last check to here, or two connections could both pass it.
            contact = _contact(handshake.theirs, channel.remote)
            link = Link(channel, handshake.frames, contact, self._owner.outbox)
            if self._identity.key < link.contact.key:
                link.send(frame(Accept()))
            self._drop(link.contact.key)
            self._by_key[link.contact.key] = link
            nursery.start_soon(self._serve, link, on_failure.pop_all())
        self._owner.joined(link, handshake)
        return link.contact.key

    async def _shake_hands(self, handshake: Handshake) -> None:
        if not await handshake.greet(self._owner.hello):
            raise ConnectionAbortedError
        theirs, channel = handshake.theirs, handshake.channel
        if theirs.key == self._identity.key:
            # Only a dialler can tell itself from its twin, by the certificate.
            twin = channel.dialled and channel.certificate != self._certificate.der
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
        if link.lively:
            link.beat()  # if its far end is gone, this brings the reset that ends it
            return "linked"
        return None

    async def _serve(self, link: Link, closing: ExitStack) -> None:
        with closing:
            await link.run(self._owner.deliver)
        await trio.lowlevel.checkpoint_if_cancelled()  # a peer that is stopping is told nothing
        if self._by_key.get(link.contact.key) is link:
            self._drop(link.contact.key)

    def _drop(self, key: bytes) -> None:
        if link := self._by_key.pop(key, None):
            link.close()
            self._owner.left(link)


def _contact(theirs: Hello, remote: str) -> Contact:
    """The address that works comes first. Another machine's loopback means nothing here."""
    claimed = (
        address
        for address in theirs.addresses
        if can_dial(address) and (is_loopback(remote) or not is_loopback(address))
    )
    addresses = tuple(dict.fromkeys((remote, *claimed)))[: limits.MAX_ADDRESSES]
    return Contact(theirs.key, addresses, theirs.port)
