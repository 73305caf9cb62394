"""Brings the adverts on this LAN from zeroconf's thread into trio."""

import errno
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

import trio
from msgspec.structs import replace

from p2pcards.base import advice
from p2pcards.base.words import Words, advised
from p2pcards.net.addresses import can_dial, interfaces
from p2pcards_protocol.discovery import Advert

_log = logging.getLogger(__name__)

MAX_ADVERTS = 512
_GOODBYE_S = 0.3


class Discovery:
    """Browses, and advertises `own` (at the addresses of the moment) if it is given."""

    def __init__(
        self,
        interface: str | None,
        own: Advert | None,
        found: Callable[[Advert], None],
        failed: Callable[[Words], None],
        in_lobby: Callable[[], bool] = lambda: True,
    ) -> None:
        self.adverts: dict[str, Advert] = {}
        self.asked = trio.Event()
        self.trouble: Words | None = None
        self._interface = interface
        self._only = interfaces(interface) if interface else []
        self._own = own
        self._found = found
        self._failed = failed
        self._in_lobby = in_lobby

    async def run(self) -> None:
        """Run zeroconf in a thread, and take in what it hears, until cancelled."""
        token = trio.lowlevel.current_trio_token()
        post, news = trio.open_memory_channel[Callable[[], None]](4 * MAX_ADVERTS)
        stop: Future[None] = Future()
        stopped = trio.Event()

        def offer(call: Callable[[], None]) -> None:
            with suppress(trio.WouldBlock):  # a flood of adverts is dropped
                post.send_nowait(call)

        def in_trio(call: Callable[..., None], *args: object) -> None:
            with suppress(trio.RunFinishedError):
                token.run_sync_soon(call, *args)

        def work() -> None:
            try:
                self._work(stop, lambda call: in_trio(offer, call))
            except OSError as error:  # even an import or a new event loop needs files
                in_trio(self._cannot_look, error)
            finally:
                in_trio(stopped.set)

        try:
            threading.Thread(target=work, name="discovery", daemon=True).start()
        except RuntimeError as refusal:
            self._cannot_look(OSError(errno.EAGAIN, str(refusal)))
            return
        try:
            async for call in news:
                call()
        finally:
            stop.set_result(None)
            with trio.move_on_after(_GOODBYE_S, shield=True):
                await stopped.wait()

    def _work(self, stop: Future[None], post: Callable[[Callable[[], None]], None]) -> None:
        # Imported here, so that the table does not wait for them.
        import asyncio

        from p2pcards.net.discovery.mdns import Responder

        responder = Responder(
            self._interface,
            self._own,
            heard=lambda name, advert: post(lambda: self._heard(name, advert)),
            asked=lambda trouble: post(lambda: self._asked(trouble)),
            failed=lambda error: post(lambda: self._cannot_look(error)),
            in_lobby=self._in_lobby,
        )

        async def serve() -> None:
            loop = asyncio.get_running_loop()
            # asyncio would print what a stranger's packet raises in zeroconf, over the screen.
            loop.set_exception_handler(lambda *_: None)
            serving = asyncio.create_task(responder.run())
            stop.add_done_callback(
                lambda _: loop.is_closed() or loop.call_soon_threadsafe(serving.cancel)
            )
            with suppress(asyncio.CancelledError):
                await serving

        # Windows' default loop stops reading a UDP socket for good after one error on it.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(serve())

    def _cannot_look(self, error: Exception) -> None:
        why = getattr(error, "strerror", None) or type(error).__name__
        cause = Words("Cannot look for tables on this network ({why}).", why=why)
        self._asked(advised(cause, advice.CONNECT_BY_ADDRESS))

    def _asked(self, trouble: Words | None) -> None:
        if trouble != self.trouble:
            _log.info("discovery %s", f"failed: {str(trouble)!a}" if trouble else "works again")
            self.trouble = trouble
            if trouble:
                self._failed(trouble)
        self.asked.set()

    def _heard(self, name: str, advert: Advert | None) -> None:
        if advert is None:
            self.adverts.pop(name, None)
            return
        addresses = tuple(sorted(filter(self._in_reach, advert.contact.addresses)))
        advert = replace(advert, contact=replace(advert.contact, addresses=addresses))
        if addresses and self.adverts.get(name) != advert:
            self.adverts[name] = advert
            if len(self.adverts) > MAX_ADVERTS:
                del self.adverts[next(iter(self.adverts))]
            self._found(advert)

    def _in_reach(self, address: str) -> bool:
        # zeroconf hears every interface on which any program has joined the mDNS group.
        return can_dial(address) and (
            not self._interface or any(each.covers(address) for each in self._only)
        )
