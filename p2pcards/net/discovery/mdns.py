"""Advertises and browses with zeroconf, on asyncio, in the thread that `Discovery` starts."""

import asyncio
import secrets
import socket
import time
from collections.abc import Callable
from contextlib import AsyncExitStack

from zeroconf import (
    DNSOutgoing,
    DNSQuestion,
    DNSQuestionType,
    Error,
    IPVersion,
    ServiceStateChange,
    Zeroconf,
    current_time_millis,
)
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from p2pcards.base import advice
from p2pcards.base.words import Words
from p2pcards.net.addresses import Interface, interfaces, own_addresses
from p2pcards_protocol.discovery import SERVICE, Advert, advert_text, read_advert

_QUERY, _PTR, _IN = 0, 12, 1
_GROUP = ("224.0.0.251", 5353)
_NO_QUESTION = bytes(12)  # a DNS header alone
_CHECK_NETWORK_S = 2.0
_RESOLVE_MS = 3000
_MAX_RESOLVING = 64

# The seconds between two questions to the LAN.
FIRST_S = 2.0
MOST_IN_LOBBY_S = 7.0
"""With an answer and a handshake, two lobbies that come within reach then merge in 10 s."""
MOST_S = 3600.0


class Backoff:
    """Spaces questions further and further apart, as RFC 6762 section 5.2 wants."""

    def __init__(self, now: float) -> None:
        self._asked_at = now
        self._wait_s = FIRST_S

    def due_at(self, *, in_lobby: bool) -> float:
        return self._asked_at + min(self._wait_s, MOST_IN_LOBBY_S if in_lobby else MOST_S)

    def asked(self, now: float) -> None:
        self._wait_s = min(2 * max(FIRST_S, min(self._wait_s, now - self._asked_at)), MOST_S)
        self._asked_at = now


class Responder:
    """Advertises and browses for as long as `run` is awaited.

    `heard` is given each service's name with its advert, or with None when it is withdrawn.
    `asked` is called as each question goes out, with whatever is wrong, and `failed` if none can.
    """

    def __init__(
        self,
        interface: str | None,
        advert: Advert | None,
        heard: Callable[[str, Advert | None], None],
        asked: Callable[[Words | None], None],
        failed: Callable[[Exception], None],
        in_lobby: Callable[[], bool],
    ) -> None:
        self._interface = interface
        self._advert = advert
        self._heard = heard
        self._asked = asked
        self._failed = failed
        self._in_lobby = in_lobby
        self._resolving: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        """Serve until cancelled, afresh whenever the interfaces change: zeroconf binds to them."""
        while True:
            try:
                await self._serve(interfaces(self._interface))
            except (OSError, Error) as error:
                self._failed(error)
                await asyncio.sleep(_CHECK_NETWORK_S)

    async def _serve(self, among: list[Interface]) -> None:
        async with AsyncExitStack() as stack:
            # Answers to port 5353 are held back for up to 1.2 s, or reach just one of the
            # programs that share it. A question from a port of our own is answered at once.
            direct = await self._browse(stack, among, unicast=True)
            shared = await self._share_port(stack, among)
            _ask(direct)  # now; the browsers ask too, for their first 14 s
            backoff = Backoff(time.monotonic())
            while True:
                self._asked(_why_unsent(among) or (shared if isinstance(shared, Words) else None))
                if not await self._wait_for_turn(backoff, among):
                    return
                if isinstance(shared, Words):
                    shared = await self._share_port(stack, among)
                _ask(direct if isinstance(shared, Words) else shared)
                backoff.asked(time.monotonic())

    async def _wait_for_turn(self, backoff: Backoff, among: list[Interface]) -> bool:
        """Wait until the next question is due. Return False if the network changes first."""
        while interfaces(self._interface) == among:
            wait_s = backoff.due_at(in_lobby=self._in_lobby()) - time.monotonic()
            if wait_s <= 0:
                return True
            await asyncio.sleep(min(wait_s, _CHECK_NETWORK_S))
        return False

    async def _share_port(self, stack: AsyncExitStack, among: list[Interface]) -> Zeroconf | Words:
        """Listen on port 5353 and advertise there, or say why that cannot be done."""
        try:
            shared = await self._browse(stack, among, unicast=False)
        except OSError as error:
            return cannot_be_found(error)
        if self._advert and among:
            await self._advertise(stack, shared, self._advert, among)
        return shared

    async def _browse(
        self, stack: AsyncExitStack, among: list[Interface], unicast: bool
    ) -> Zeroconf:
        addresses = list(dict.fromkeys(each.address for each in among))
        opened = AsyncZeroconf(addresses, unicast=unicast, ip_version=IPVersion.V4Only)
        stack.push_async_callback(opened.async_close)
        await opened.zeroconf.async_wait_for_start()
        browser = AsyncServiceBrowser(
            opened.zeroconf, SERVICE, handlers=[self._changed], question_type=DNSQuestionType.QM
        )
        stack.push_async_callback(browser.async_cancel)
        return opened.zeroconf

    async def _advertise(
        self, stack: AsyncExitStack, zeroconf: Zeroconf, advert: Advert, among: list[Interface]
    ) -> None:
        # Nobody else has a random name, so the second that probing takes can be saved.
        name = secrets.token_hex(8)
        service = AsyncServiceInfo(
            SERVICE,
            f"{name}.{SERVICE}",
            port=advert.contact.port,
            properties=advert_text(advert),
            server=f"p2pcards-{name}.local.",
            parsed_addresses=list(own_addresses(among)),
        )
        announcing = await zeroconf.async_register_service(service, cooperating_responders=True)
        stack.callback(_withdraw, zeroconf)
        stack.callback(asyncio.ensure_future(announcing).cancel)

    def _changed(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        if state_change is ServiceStateChange.Removed:
            if not zeroconf.unicast:  # that one hears no answers to others, so its records lapse
                self._heard(name, None)
            return
        try:
            service = AsyncServiceInfo(SERVICE, name)
        except Error:
            return
        if service.load_from_cache(zeroconf):
            self._read(service)
        elif name not in self._resolving and len(self._resolving) < _MAX_RESOLVING:
            self._resolving[name] = asyncio.create_task(self._resolve(zeroconf, service))
            self._resolving[name].add_done_callback(lambda _: self._resolving.pop(name))

    async def _resolve(self, zeroconf: Zeroconf, service: AsyncServiceInfo) -> None:
        if await service.async_request(zeroconf, _RESOLVE_MS):
            self._read(service)

    def _read(self, service: AsyncServiceInfo) -> None:
        addresses = service.parsed_addresses(IPVersion.V4Only)
        if advert := read_advert(service.properties, addresses, service.port):
            self._heard(service.name, advert)


def _why_unsent(among: list[Interface]) -> Words | None:
    """Send a packet that asks nothing, and say why if that fails. zeroconf hides such errors."""
    # A VPN or a bridge may well refuse, and that matters only if there is nothing better.
    for each in [each for each in among if each.is_lan] or among[:1]:
        try:
            with socket.socket(type=socket.SOCK_DGRAM) as probe:
                probe.bind((each.address, 0))
                address = socket.inet_aton(each.address)
                probe.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, address)
                probe.sendto(_NO_QUESTION, _GROUP)
        except OSError as error:
            return cannot_send(each.name, error)
    return None


def _ask(zeroconf: Zeroconf) -> None:
    """Ask who is there, naming those that we know, which then need not answer."""
    # zeroconf ignores a packet that is the same as the last, even from another machine.
    question = DNSOutgoing(_QUERY, multicast=not zeroconf.unicast, id_=secrets.randbits(16))
    question.add_question(DNSQuestion(SERVICE, _PTR, _IN))
    for known in zeroconf.cache.get_all_by_details(SERVICE, _PTR, _IN):
        question.add_answer_at_time(known, current_time_millis())
    zeroconf.async_send(question)


def _withdraw(zeroconf: Zeroconf) -> None:
    """Say goodbye once, not three times: nobody trusts an advert without connecting anyway."""
    if goodbye := zeroconf.generate_unregister_all_services():
        zeroconf.async_send(goodbye)


def cannot_be_found(error: OSError) -> Words:
    return Words(
        "This machine can find tables but cannot be found, since it cannot share UDP port 5353 "
        "({why}). Close the program that holds that port, or have the others {step}.",
        why=error.strerror or error,
        step=advice.USE_CONNECT,
    )


def cannot_send(interface: str, error: OSError) -> Words:
    return Words(
        "Multicast cannot be sent on {name}: {why}. Turn off any VPN, and allow this "
        "terminal to use the local network; or {step}.",
        name=interface,
        why=error.strerror or error,
        step=advice.USE_CONNECT,
    )
