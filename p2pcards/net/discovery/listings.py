"""Lists the tables on this LAN. An advert outlives its peer, so each is confirmed by a call."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import trio

from p2pcards.base.words import Words
from p2pcards.net.addresses import (
    Endpoint,
    can_dial,
    choose_interface,
    endpoints_of,
    parse_endpoint,
)
from p2pcards.net.discovery.adverts import Discovery
from p2pcards.net.errors import TableUnreachable
from p2pcards.net.link.dialling import Attempts
from p2pcards.net.link.handshake import Handshake
from p2pcards.net.link.refusals import advertised_out_of_reach, why_unreached
from p2pcards.net.link.tls import Channel
from p2pcards.net.network import CONNECT_PATIENCE_S, Network
from p2pcards_protocol.discovery import Advert
from p2pcards_protocol.handshake import Hello
from p2pcards_protocol.text import table_id

LOOK_S = 1.5
_LAST_LOOK_S = 0.5
_MAX_LOOKS_AT_ONCE = 32


@dataclass(frozen=True, slots=True)
class Listing:
    table: str
    game: str
    phase: str
    players: int
    address: str
    locked: bool


@dataclass(frozen=True, slots=True)
class Sighting:
    """A peer that answered."""

    endpoint: Endpoint
    hello: Hello
    on_this_machine: bool


@dataclass
class Survey:
    """All that a look around turned up."""

    peers: dict[bytes, Sighting] = field(default_factory=dict)
    adverts: list[Advert] = field(default_factory=list)
    troubles: list[Words] = field(default_factory=list)

    @property
    def out_of_reach(self) -> list[Advert]:
        return [advert for advert in self.adverts if advert.contact.key not in self.peers]

    def tables_out_of_reach(self) -> list[Words]:
        """Give a sentence for each advertised table at which nobody answered."""
        answered = {table_id(peer.hello.table) for peer in self.peers.values()}
        silent = {table_id(advert.table): advert for advert in self.adverts}
        return [
            advertised_out_of_reach(advert.table, endpoints_of(advert.contact))
            for table, advert in sorted(silent.items())
            if table not in answered
        ]

    def listings(self) -> list[Listing]:
        """List each table as a peer in its game tells it, or else as the one that sees most."""

        def standing(peer: Sighting) -> tuple[bool, int, int]:
            return peer.hello.phase == "playing", peer.hello.players, peer.hello.age_ms

        best = {
            (table_id(peer.hello.table), peer.hello.locked): peer
            for peer in sorted(self.peers.values(), key=standing)
        }
        return [_listing(best[table]) for table in sorted(best)]


def _listing(peer: Sighting) -> Listing:
    hello = peer.hello
    address = str(peer.endpoint)
    return Listing(hello.table, hello.game, hello.phase, hello.players, address, hello.locked)


async def _read_hello(channel: Channel) -> Sighting:
    async with channel:
        with trio.move_on_after(2 * LOOK_S):
            hello = await Handshake(channel).look()
            return Sighting(channel.remote, hello, channel.is_within_this_machine)
    raise TimeoutError


async def look(endpoints: Iterable[Endpoint], key: bytes | None = None) -> Sighting | None:
    """Find the first peer to answer within LOOK_S. Given a key, no other peer will do."""
    found = None

    async def ask(channel: Channel) -> None:
        nonlocal found
        peer = await _read_hello(channel)
        if key in (None, peer.hello.key):
            found = found or peer
            search.cancel()

    with trio.move_on_after(LOOK_S) as search:
        await Attempts(ask).dial(endpoints)
    return found


async def confirm(advert: Advert) -> Sighting | None:
    """Reach the advertised peer itself, at whichever of its addresses answers first."""
    peer = await look(endpoints_of(advert.contact), advert.contact.key)
    return peer and _as_others_reach_it(peer)


def _as_others_reach_it(peer: Sighting) -> Sighting:
    """Give a peer on this machine its likeliest address, since it answers at all of them."""
    likeliest = next(filter(can_dial, peer.hello.addresses), None)
    if peer.on_this_machine and likeliest:
        return replace(peer, endpoint=Endpoint(likeliest, peer.endpoint.port))
    return peer


async def live_tables(adverts: Iterable[Advert]) -> tuple[Listing, ...]:
    """List the advertised tables at which some peer answers, each as that peer tells it."""
    found: dict[str, Listing] = {}
    searches: dict[str, list[Advert]] = {}
    for advert in adverts:
        searches.setdefault(table_id(advert.table), []).insert(0, advert)
    room = trio.CapacityLimiter(_MAX_LOOKS_AT_ONCE)

    async def ask(table: str, advert: Advert, search: trio.CancelScope) -> None:
        async with room:
            peer = await confirm(advert)
        if peer and table_id(peer.hello.table) == table:
            found[table] = _listing(peer)
            search.cancel()

    async def search(table: str) -> None:
        # One answer is enough, so the next peer is troubled only if the last is slow.
        async with trio.open_nursery() as nursery:
            for advert in searches[table]:
                nursery.start_soon(ask, table, advert, nursery.cancel_scope)
                await trio.sleep(0.05)

    with trio.move_on_after(2 * LOOK_S):
        async with trio.open_nursery() as nursery:
            for table in searches:
                nursery.start_soon(search, table)
    return tuple(found[table] for table in sorted(found))


async def _look_at_all(
    endpoints: list[Endpoint], wait_s: float, survey: Survey, first_will_do: bool
) -> None:
    outcomes = await Attempts(_read_hello).dial_typed(
        endpoints, lambda outcome: isinstance(outcome, Sighting), wait_s, first_will_do
    )
    for endpoint, outcome in outcomes.items():
        if isinstance(outcome, Sighting):
            survey.peers[outcome.hello.key] = outcome
        else:
            survey.troubles.append(why_unreached(outcome, endpoint))


async def table_at(network: Network) -> str:
    """Ask the --connect addresses for their table's name. Raises TableUnreachable or BadOption."""
    endpoints = [parse_endpoint(text) for text in network.connect]
    choose_interface(network.interface)
    survey = Survey()
    await _look_at_all(endpoints, CONNECT_PATIENCE_S, survey, first_will_do=True)
    if not survey.peers:
        raise TableUnreachable(survey.troubles[0])
    return next(iter(survey.peers.values())).hello.table


async def look_around(network: Network, wait_s: float) -> Survey:
    """Listen for `wait_s` and visit each peer heard of, and those at the --connect addresses."""
    endpoints = [parse_endpoint(text) for text in network.connect]
    interface = choose_interface(network.interface)
    survey = Survey()
    async with trio.open_nursery() as nursery:
        if network.discovery:
            nursery.start_soon(_browse, interface, wait_s, survey)
        await _look_at_all(endpoints, max(wait_s, _LAST_LOOK_S), survey, first_will_do=False)
    return survey


async def _browse(interface: str | None, wait_s: float, survey: Survey) -> None:
    room = trio.CapacityLimiter(_MAX_LOOKS_AT_ONCE)

    async def visit(advert: Advert) -> None:
        async with room:
            if peer := await confirm(advert):
                survey.peers[advert.contact.key] = peer

    async with trio.open_nursery() as visits:
        discovery = Discovery(
            interface, None, lambda advert: visits.start_soon(visit, advert), survey.troubles.append
        )
        async with trio.open_nursery() as listening:
            listening.start_soon(discovery.run)
            with trio.move_on_after(CONNECT_PATIENCE_S):
                await discovery.asked.wait()
            await trio.sleep(wait_s)
            survey.adverts = list(discovery.adverts.values())
            listening.cancel_scope.cancel()
        visits.cancel_scope.relative_deadline = _LAST_LOOK_S
