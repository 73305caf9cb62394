"""Keeps a peer linked to the other peers of its table. The rest of this package serves it."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Protocol

import trio

from p2pcards.base import advice
from p2pcards.base.keys import Identity
from p2pcards.base.words import Words, advised
from p2pcards.net.addresses import Endpoint, choose_interface, parse_endpoint
from p2pcards.net.discovery.listings import Listing
from p2pcards.net.errors import BadOption, TableUnreachable
from p2pcards.net.link.handshake import Handshake
from p2pcards.net.link.link import TICK_S, Link
from p2pcards.net.link.sockets import listen
from p2pcards.net.mesh.dialler import Dialler
from p2pcards.net.mesh.finding import Advertising, Introductions
from p2pcards.net.mesh.joining import Joining
from p2pcards.net.mesh.links import LinkCallbacks, Links, answer_all
from p2pcards.net.mesh.own_hello import Description, OwnHello
from p2pcards.net.network import Network
from p2pcards_protocol.frames import frame
from p2pcards_protocol.handshake import Hello
from p2pcards_protocol.mesh import Contacts, Heartbeat
from p2pcards_protocol.messages import Message, TableMessage
from p2pcards_protocol.text import plain_code

FLUSH_AT_MOST_S = 1.0
_SAME_NOTICE_AGAIN_S = 60.0
_MAX_RECENT_NOTICES = 10


class MeshObserver(Protocol):
    """Hears from the mesh, but never from inside one of its methods, nor once it is closing."""

    def linked(self, key: bytes) -> None: ...

    def unlinked(self, key: bytes) -> None: ...

    def received(self, key: bytes, message: TableMessage, at: float) -> None:
        """Take a message that was read when `perf_counter` gave `at`."""

    def notice(self, words: Words, is_warning: bool) -> None: ...


@asynccontextmanager
async def open_mesh(
    identity: Identity, network: Network, description: Description, observer: MeshObserver
) -> AsyncIterator["Mesh"]:
    """Listen, and keep links for as long as the block lasts. Raises BadOption.

    If the table turns this peer away, the block is cancelled and TableUnreachable is raised.
    """
    code = _checked_code(network.code)
    typed = [parse_endpoint(text) for text in network.connect]
    interface = choose_interface(network.interface)
    with listen(interface, network.port) as listener:
        own = OwnHello(identity.key, network, interface, listener.getsockname()[1], description)
        async with trio.open_nursery() as nursery:
            mesh = Mesh(nursery, identity, code, typed, own, observer)
            nursery.start_soon(mesh._run, listener, network.discovery)
            yield mesh
            nursery.cancel_scope.cancel()
    if why := mesh._joining.turned_away:
        raise TableUnreachable(why)


class Mesh:
    """Sends messages to peers by key, and passes each link's events to the parts they concern.

    Get one from `open_mesh`. Between `linked` and `unlinked`, a peer's messages come in order and
    with no gaps.
    """

    def __init__(
        self,
        nursery: trio.Nursery,
        identity: Identity,
        code: bytes | None,
        typed: list[Endpoint],
        own: OwnHello,
        observer: MeshObserver,
    ) -> None:
        self._own = own
        self._observer = observer
        self._notices = Notices(observer.notice)
        self._joining = Joining(nursery, typed, own, self._notices.give)
        callbacks = LinkCallbacks(
            hello=self._hello,
            has_met=lambda key: self._dialler.has_met(key),
            joined=self._joined,
            left=self._left,
            refused=self._joining.refused,
            deliver=self._deliver,
        )
        self._links = Links(nursery, identity, code, callbacks)
        self._dialler = Dialler(nursery, identity.key, self._links.meet, self._joining.out_of_reach)
        self._introductions = Introductions(own.contact, self._links, self._dialler)
        self._advertising = Advertising(own, self._dialler, self._notices.give)
        # A long message for the whole table is then in memory once, not once for each link.
        self._last_sent: tuple[TableMessage | None, bytes] = (None, b"")

    @property
    def port(self) -> int:
        return self._own.contact.port

    @property
    def addresses(self) -> tuple[str, ...]:
        """HOST:PORT, likeliest first."""
        return tuple(str(Endpoint(address, self.port)) for address in self._own.contact.addresses)

    @property
    def address_trouble(self) -> Words | None:
        """Why no other machine can use any of `addresses`, unless that was the player's choice."""
        return self._own.trouble

    @property
    def discovery_trouble(self) -> Words | None:
        return self._advertising.trouble

    @property
    def peers(self) -> tuple[str, ...]:
        """Where each linked machine listens, as HOST:PORT. A browser's seat may not last."""
        machines = (link for link in self._links if not link.contact.browser)
        return tuple(str(Endpoint(one.channel.remote.host, one.contact.port)) for one in machines)

    def send(self, key: bytes, message: TableMessage) -> None:
        """Queue a message without blocking. With no link to `key`, it is dropped."""
        if link := self._links.get(key):
            if message is not self._last_sent[0]:
                try:
                    self._last_sent = (message, frame(message))
                except ValueError:  # too long for a frame: only a lying peer's words can be
                    return
            link.send(self._last_sent[1])

    def describe(self, description: Description) -> None:
        """Change what lists of tables show of ours."""
        self._own.description = description
        self._joining.settle_if_playing()

    async def looked(self) -> None:
        """Wait until the first look for other peers has had a fair chance."""
        await self._joining.looked.wait()

    async def flush(self) -> None:
        """Wait until what was sent is written, but not for long on a peer that does not read."""
        with trio.move_on_after(FLUSH_AT_MOST_S):
            for link in list(self._links):
                await link.flush()

    async def other_tables(self) -> tuple[Listing, ...]:
        """List the other tables that are advertised, and answer now."""
        return await self._advertising.other_tables()

    async def _run(self, listener: trio.socket.SocketType, discover: bool) -> None:
        meet, advertising = self._links.meet, self._advertising if discover else None
        async with trio.open_nursery() as nursery:
            nursery.start_soon(answer_all, listener, self._links.certificate, meet)
            nursery.start_soon(self._own.follow_interfaces)
            nursery.start_soon(self._joining.look, meet, advertising, self._expects_links)
            while True:
                await trio.sleep(TICK_S)
                self._introductions.tick()
                for link in self._links:
                    link.tick()
                self._joining.tick()

    def _expects_links(self) -> bool:
        return self._introductions.awaited or self._dialler.busy or self._links.handshakes > 0

    def _hello(self) -> Hello:
        return self._own.make(self._joining.age_ms, len(self._links))

    def _joined(self, link: Link, handshake: Handshake) -> None:
        self._joining.linked(handshake)
        self._dialler.linked(link.contact)
        self._introductions.joined(link)
        self._observer.linked(link.contact.key)

    def _left(self, link: Link) -> None:
        self._introductions.left(link)
        self._dialler.unlinked(link.contact.key)
        if link.fault:
            address = link.channel.remote.host
            self._notices.give(
                Words("Dropped the link to {address}: {why}.", address=address, why=link.fault)
            )
        self._observer.unlinked(link.contact.key)

    def _deliver(self, link: Link, message: Message, at: float) -> None:
        if isinstance(message, Contacts):
            self._introductions.received(link, message)
        elif not isinstance(message, Heartbeat):
            self._observer.received(link.contact.key, message, at)


def _checked_code(code: str | None) -> bytes | None:
    if code is not None and not plain_code(code):
        raise BadOption(advised(Words("The code is empty."), advice.GIVE_SOME_CODE))
    return None if code is None else plain_code(code)


class Notices:
    """Passes news and warnings on to the player. Strangers cause them, so repeats are dropped."""

    def __init__(self, show: Callable[[Words, bool], None]) -> None:
        self._show = show
        self._recent: dict[Words, float] = {}

    def give(self, words: Words, is_warning: bool = True) -> None:
        now = trio.current_time()
        self._recent = {old: until for old, until in self._recent.items() if until > now}
        if words not in self._recent and len(self._recent) < _MAX_RECENT_NOTICES:
            self._recent[words] = now + _SAME_NOTICE_AGAIN_S
            self._show(words, is_warning)
