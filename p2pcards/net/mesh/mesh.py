"""A peer's links to every other peer of its table: found, made, watched and made again."""

import secrets
from functools import partial
from typing import Protocol

import trio

from p2pcards.base.keys import Identity
from p2pcards.base.words import Words
from p2pcards.net.addresses import (
    Endpoint,
    choose_interface,
    interfaces,
    is_loopback,
    own_addresses,
    parse_endpoint,
)
from p2pcards.net.discovery.adverts import Discovery
from p2pcards.net.discovery.listings import Listing, list_tables, live_tables, table_at
from p2pcards.net.errors import BadOption, TableUnreachable
from p2pcards.net.link import refusals
from p2pcards.net.link.handshake import Handshake, NoLink
from p2pcards.net.link.link import TICK_S, Link
from p2pcards.net.link.outbox import Outbox
from p2pcards.net.link.sockets import listen
from p2pcards.net.mesh.answering import answer_all
from p2pcards.net.mesh.arrival import Arrival
from p2pcards.net.mesh.connecting import Connecting
from p2pcards.net.mesh.dialler import Dialler
from p2pcards.net.mesh.links import Links, Owner
from p2pcards.net.network import Network
from p2pcards_protocol.discovery import Advert
from p2pcards_protocol.frames import frame
from p2pcards_protocol.handshake import OLDEST_VERSION, RELEASE, VERSION, Hello
from p2pcards_protocol.mesh import Contact, Contacts, Heartbeat
from p2pcards_protocol.messages import Message, TableMessage
from p2pcards_protocol.text import clean_table, plain_code, table_id

__all__ = ["Listener", "Listing", "Mesh", "Network", "list_tables", "table_at"]

MDNS_WAIT_S = 0.25
LOOK_AT_MOST_S = 2.0
FLUSH_AT_MOST_S = 1.0
_SPARE_ADDRESS_S = 0.5
_LOOK_AGAIN_S = 0.01
_INTERFACES_EVERY_S = 3.0
_SAME_NOTICE_AGAIN_S = 60.0
_MAX_RECENT_NOTICES = 10


class Listener(Protocol):
    """Never called from inside a method of the mesh, nor once `run` has been cancelled."""

    def linked(self, key: bytes) -> None: ...

    def unlinked(self, key: bytes) -> None: ...

    def received(self, key: bytes, message: TableMessage, at: float) -> None:
        """`at` is `perf_counter` at the socket read."""

    def notice(self, words: Words) -> None: ...


class Mesh:
    """Between `linked` and `unlinked`, a peer's messages come in order and with no gaps."""

    def __init__(self, identity: Identity, network: Network, listener: Listener) -> None:
        self.port = 0
        self._identity = identity
        self._network = network
        self._listener = listener
        self._table = clean_table(network.table)
        self._description = ("burn", "lobby", 1)
        self._addresses: tuple[str, ...] = ()
        self._links: dict[bytes, Link] = {}
        self._outbox = Outbox()
        self._last_sent: tuple[TableMessage | None, bytes] = (None, b"")
        self._discovery: Discovery | None = None
        self._met = trio.Event()
        self._looked = trio.Event()
        self._introduced = False
        self._to_introduce: dict[bytes, Contact] = {}
        self._noticed: dict[Words, float] = {}
        self._turned_away: Words | None = None
        self._scope = trio.CancelScope()

    @property
    def addresses(self) -> tuple[str, ...]:
        """HOST:PORT, likeliest first."""
        return tuple(str(Endpoint(address, self.port)) for address in self._addresses)

    @property
    def peers(self) -> tuple[str, ...]:
        """Where each linked peer listens, as HOST:PORT."""
        return tuple(str(Endpoint(link.remote, link.contact.port)) for link in self._links.values())

    def send(self, key: bytes, message: TableMessage) -> None:
        """Never blocks. With no link to `key`, the message is dropped."""
        if link := self._links.get(key):
            if message is not self._last_sent[0]:
                try:
                    self._last_sent = (message, frame(message))
                except ValueError:  # too long for a frame: only a lying peer's words can be
                    return
            link.send(self._last_sent[1])

    def push(self) -> None:
        """Write now what `send` has queued, not on the next tick. Never blocks."""
        self._outbox.push()

    def describe(self, game: str, phase: str, players: int) -> None:
        """What `p2pcards tables` shows."""
        self._description = (game, phase, players)
        if phase == "playing" and self._looked.is_set():
            self._arrival.settle()

    async def looked(self) -> None:
        """Wait until the first look for other peers has had a fair chance."""
        await self._looked.wait()

    async def flush(self) -> None:
        """Wait until what was sent is written, but not for long on a peer that does not read."""
        with trio.move_on_after(FLUSH_AT_MOST_S):
            for link in list(self._links.values()):
                await link.flush()

    async def other_tables(self) -> tuple[str, ...]:
        """The names of the other tables that are advertised, and answer now."""
        adverts = self._discovery.adverts.values() if self._discovery else ()
        return await live_tables([each for each in adverts if not self._is_ours(each)])

    async def run(self, task_status: trio.TaskStatus[None] = trio.TASK_STATUS_IGNORED) -> None:
        """Until cancelled; started once it listens. Raises TableUnreachable or BadOption."""
        code = _checked_code(self._network.code)
        endpoints = [parse_endpoint(text) for text in self._network.connect]
        self._interface = choose_interface(self._network.interface)
        self._arrival = Arrival(trio.current_time())
        self._addresses = own_addresses(interfaces(self._interface))
        owner = Owner(
            self._outbox, self._hello, self._joined, self._left, self._refused, self._deliver
        )
        maker = Links(self._identity, code, owner, self._links)
        with listen(self._interface, self._network.port) as door, self._scope:
            self.port = door.getsockname()[1]
            async with trio.open_nursery() as nursery:
                meet = partial(maker.meet, nursery, dialled=True)
                self._dialler = Dialler(nursery, self._identity.key, meet, self._out_of_reach)
                task_status.started()
                nursery.start_soon(answer_all, door, partial(meet, dialled=False))
                nursery.start_soon(self._outbox.run)
                nursery.start_soon(self._keep_time)
                nursery.start_soon(self._follow_interfaces)
                if endpoints:
                    await self._connect(nursery, Connecting(endpoints, meet, self._met))
                if self._network.discovery:
                    await self._discover(nursery, wait=not endpoints)
                await self._finish_looking(maker)
        assert self._turned_away is not None
        raise TableUnreachable(self._turned_away)

    async def _connect(self, nursery: trio.Nursery, connecting: Connecting) -> None:
        answered = trio.Event()

        async def insist() -> None:
            if why := await connecting.run():
                self._give_up(why)
            answered.set()

        self._arrival.settle()  # only the addresses given can turn us away
        nursery.start_soon(insist)
        await self._met.wait()
        with trio.move_on_after(_SPARE_ADDRESS_S):
            await answered.wait()

    async def _discover(self, nursery: trio.Nursery, wait: bool) -> None:
        own = Advert(self._table, Contact(self._identity.key, self._addresses, self.port))
        self._discovery = Discovery(self._interface, own, self._found, self._notice)
        nursery.start_soon(self._discovery.run)
        if wait:
            with trio.move_on_after(LOOK_AT_MOST_S):
                await self._discovery.asked.wait()
            with trio.move_on_after(MDNS_WAIT_S):
                await self._met.wait()

    async def _finish_looking(self, maker: Links) -> None:
        def expecting() -> bool:
            unintroduced = bool(self._links) and not self._introduced
            return unintroduced or self._dialler.busy or maker.handshakes > 0

        deadline = trio.current_time() + LOOK_AT_MOST_S
        # A peer that may be about to be turned away must not deal a game of its own meanwhile.
        while self._arrival.in_doubt or (expecting() and trio.current_time() < deadline):  # noqa: ASYNC110
            await trio.sleep(_LOOK_AGAIN_S)
        self._looked.set()
        self.describe(*self._description)  # a game taken up from a journal is under way already

    async def _keep_time(self) -> None:
        while True:
            await trio.sleep(TICK_S)
            self._introduce()
            for link in self._links.values():
                link.tick()
            if why := self._arrival.verdict(trio.current_time()):
                self._give_up(why)

    async def _follow_interfaces(self) -> None:
        while True:
            await trio.sleep(_INTERFACES_EVERY_S)
            found = await trio.to_thread.run_sync(interfaces, self._interface)  # slow on Windows
            self._addresses = own_addresses(found) or self._addresses

    def _give_up(self, why: Words) -> None:
        self._turned_away = why
        self._scope.cancel()

    def _hello(self) -> Hello:
        game, phase, players = self._description
        return Hello(
            version=VERSION,
            oldest=OLDEST_VERSION,
            release=RELEASE,
            table=self._table,
            locked=self._network.code is not None,
            key=self._identity.key,
            nonce=secrets.token_bytes(16),
            port=self.port,
            addresses=self._addresses,
            advertised=self._network.discovery,
            age_ms=self._arrival.age_ms(trio.current_time()),
            links=len(self._links),
            game=game,
            phase=phase,
            players=players,
        )

    def _joined(self, link: Link, handshake: Handshake) -> None:
        self._arrival.linked(handshake.theirs, handshake.heard_at)
        self._dialler.linked(link.contact)
        others = tuple(other.contact for other in self._links.values() if other is not link)
        link.send(frame(Contacts(others)))
        self._to_introduce[link.contact.key] = link.contact
        self._met.set()
        self._listener.linked(link.contact.key)

    def _introduce(self) -> None:
        """A newcomer dials the others, but one behind a firewall must be told to dial it."""
        if self._to_introduce:
            news = frame(Contacts(tuple(self._to_introduce.values())))
            self._to_introduce.clear()
            for link in self._links.values():
                link.send(news)

    def _left(self, link: Link) -> None:
        self._to_introduce.pop(link.contact.key, None)
        self._dialler.unlinked(link.contact.key)
        if link.fault:
            self._notice(
                Words("Dropped the link to {address}: {why}.", address=link.remote, why=link.fault)
            )
        self._listener.unlinked(link.contact.key)

    def _deliver(self, link: Link, message: Message, at: float) -> None:
        if isinstance(message, Contacts):
            self._introduced = True
            for contact in message.peers:
                if contact.key != self._identity.key and contact.key not in self._links:
                    self._dialler.hear_of(_as_seen_from_here(contact, link.remote))
        elif not isinstance(message, Heartbeat):
            self._listener.received(link.contact.key, message, at)

    def _found(self, advert: Advert) -> None:
        contact = advert.contact
        here = contact.port == self.port and set(contact.addresses) <= set(self._addresses)
        if self._is_ours(advert) and not (here and contact.key == self._identity.key):
            self._dialler.hear_of(contact)

    def _is_ours(self, advert: Advert) -> bool:
        return table_id(advert.table) == table_id(self._table)

    def _refused(self, refusal: NoLink, handshake: Handshake) -> None:
        address = handshake.channel.remote
        why = refusals.why_refused(refusal, Endpoint(address, refusal.theirs.port))
        newcomer = self._arrival.refused(refusal.theirs, handshake.heard_at, why)
        connecting = self._network.connect and not self._met.is_set()
        if not newcomer and not connecting:
            self._notice(refusals.who_was_refused(refusal, address))

    def _out_of_reach(self, endpoints: list[Endpoint]) -> None:
        if not self._met.is_set():
            self._notice(refusals.advertised_out_of_reach(self._table, endpoints))

    def _notice(self, words: Words) -> None:
        """Strangers cause these, so they are few and do not repeat."""
        now = trio.current_time()
        self._noticed = {old: until for old, until in self._noticed.items() if until > now}
        if words not in self._noticed and len(self._noticed) < _MAX_RECENT_NOTICES:
            self._noticed[words] = now + _SAME_NOTICE_AGAIN_S
            self._listener.notice(words)


def _checked_code(code: str | None) -> bytes | None:
    if code is not None and not plain_code(code):
        raise BadOption(Words("The code is empty. Give --code some words, or leave it out."))
    return None if code is None else plain_code(code)


def _as_seen_from_here(contact: Contact, teller: str) -> Contact:
    """What is loopback to the peer that tells us is that peer's machine."""
    if is_loopback(teller):
        return contact
    addresses = (teller if is_loopback(address) else address for address in contact.addresses)
    return Contact(contact.key, tuple(dict.fromkeys(addresses)), contact.port)
