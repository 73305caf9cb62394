"""Real meshes on loopback, each with a listener that keeps what it is told."""

import secrets
import socket
from contextlib import asynccontextmanager, contextmanager

import trio

from p2pcards.base.keys import Identity
from p2pcards.base.words import Problem
from p2pcards.net.addresses import Endpoint
from p2pcards.net.link.handshake import Handshake
from p2pcards.net.link.sockets import connect
from p2pcards.net.mesh.mesh import open_mesh
from p2pcards.net.mesh.own_hello import Description
from p2pcards.net.network import Network
from p2pcards_cli.console import language_for
from p2pcards_protocol.handshake import VERSION, Accept, Hello

LOOPBACK = "127.0.0.1"


async def until(condition, seconds=30):
    with trio.fail_after(seconds):
        while not condition():  # noqa: ASYNC110
            await trio.sleep(0.005)


def identities(count):
    """Lowest key first."""
    made = [Identity(secrets.token_bytes(32)) for _ in range(count)]
    return sorted(made, key=lambda identity: identity.key)


class Member:
    def __init__(self, identity, network):
        self.identity = identity
        self.key = identity.key
        self.network = network
        self.mesh = None
        self.links = set()
        self.changes = []
        self.messages = []
        self.notices = []
        self.warnings = []
        self.problem = None
        self._scope = trio.CancelScope()
        self._stopped = trio.Event()

    @property
    def address(self):
        return self.mesh.addresses[0]

    def linked(self, key):
        assert key not in self.links
        self.links.add(key)
        self.changes.append(("linked", key))

    def unlinked(self, key):
        self.links.remove(key)
        self.changes.append(("unlinked", key))

    def received(self, key, message, at):
        assert key in self.links
        self.messages.append((key, message))

    def notice(self, words, is_warning):
        self.notices.append(language_for("en").say(words))
        self.warnings += self.notices[-1:] * is_warning

    async def run(self, task_status):
        description = Description("burn", "lobby", 1)
        with self._scope:
            try:
                async with open_mesh(self.identity, self.network, description, self) as self.mesh:
                    task_status.started()
                    await trio.sleep_forever()
            except Problem as problem:
                if self.mesh is None:
                    raise
                self.problem = problem
        self._stopped.set()

    async def stop(self):
        self._scope.cancel()
        await self._stopped.wait()


class Room:
    """Starts members of a table whose name no other test has."""

    def __init__(self, nursery):
        self.nursery = nursery
        self.table = f"test {secrets.token_hex(4)}"

    def network(self, *connect, **options):
        usual = {"table": self.table, "port": 0, "discovery": False, "interface": LOOPBACK}
        addresses = tuple(getattr(each, "address", each) for each in connect)
        return Network(connect=addresses, **usual | options)

    async def start(self, *connect, identity=None, **options):
        member = Member(identity or identities(1)[0], self.network(*connect, **options))
        await self.nursery.start(member.run)
        return member


@asynccontextmanager
async def open_room():
    async with trio.open_nursery() as nursery:
        yield Room(nursery)
        nursery.cancel_scope.cancel()


async def all_linked(*members):
    keys = {member.key for member in members}
    await until(lambda: all(member.links >= keys - {member.key} for member in members))


def hello_of(identity, table, **changes):
    usual = {
        "version": VERSION,
        "oldest": VERSION,
        "release": "0.1.0",
        "table": table,
        "locked": False,
        "key": identity.key,
        "nonce": secrets.token_bytes(16),
        "port": 9,
        "addresses": (),
        "advertised": False,
        "age_ms": 0,
        "links": 0,
        "game": "burn",
        "phase": "lobby",
        "players": 1,
    }
    return Hello(**usual | changes)


@asynccontextmanager
async def calling(member):
    """A handshake with the member that the test steps through."""
    async with await connect(Endpoint(LOOPBACK, member.mesh.port)) as channel:
        yield Handshake(channel)


@asynccontextmanager
async def raw_link(room, member, identity, port):
    """A link to the member on which the test writes what it likes, and reads nothing."""
    async with calling(member) as handshake:
        await handshake.greet(lambda: hello_of(identity, room.table, port=port))
        await handshake.prove_key(identity)
        if identity.key < member.key:
            await handshake.send(Accept())
        await until(lambda: identity.key in member.links)
        yield handshake.channel


@contextmanager
def closed_port():
    """A port of our own at which nothing listens."""
    with socket.socket() as held:
        held.bind((LOOPBACK, 0))
        yield held.getsockname()[1]


def black_holes(monkeypatch):
    """A set of ports and hosts to which a connection gets no answer, as through a firewall."""
    holes = set()

    async def filtered(endpoint):
        if endpoint.host in holes or endpoint.port in holes:
            await trio.sleep_forever()
        return await connect(endpoint)

    monkeypatch.setattr("p2pcards.net.link.dialling.connect", filtered)
    return holes


def accept_once_with_no_address(monkeypatch):
    """Imitate macOS after a reset: the next connection is accepted with no address."""
    real = socket.socket._accept

    def accept(listener):
        descriptor, _ = real(listener)
        monkeypatch.setattr(socket.socket, "_accept", real)
        return descriptor, None

    monkeypatch.setattr(socket.socket, "_accept", accept)
