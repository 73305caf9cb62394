"""Connects to a peer at all of its addresses, once or until it answers."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Generic, TypeAlias, TypeVar

import trio

from p2pcards.net.addresses import Endpoint, resolve
from p2pcards.net.link.handshake import NoLink
from p2pcards.net.link.link import reason_of
from p2pcards.net.link.sockets import connect
from p2pcards.net.link.tls import Channel
from p2pcards_protocol.frames import PeerErred

CONNECT_S = 1.9  # room for TCP's first resend, after 1 s; a fresh try beats its second
RETRY_S = 0.25
MAX_SOCKETS = 64
_TURN_S = 5.0
_FRESH_S = 4.0

T = TypeVar("T")
Meet: TypeAlias = Callable[[Channel], Awaitable[T]]
"""Takes a connection over, and gives what came of it or raises NoLink, PeerErred or OSError."""
Outcome: TypeAlias = T | Exception | None
"""What `Meet` gave, or the failure. None: the try was not needed, or not finished."""


def _any_success(outcomes: Iterable[object]) -> bool:
    return any(each is not None and not isinstance(each, Exception) for each in outcomes)


class Attempts(Generic[T]):
    """Dials peers, within limits that all of its tries share.

    With `at_once`, only so many shake hands at a time, and one for each peer. If a whole crowd
    did, on a busy machine all of its handshakes would be late together, and none would finish.
    """

    def __init__(self, meet: Meet[T], at_once: int | None = None) -> None:
        self._meet = meet
        self._sockets = trio.Semaphore(MAX_SOCKETS)
        self._handshakes = None if at_once is None else trio.Semaphore(at_once)

    async def dial(
        self,
        endpoints: Iterable[Endpoint],
        done: Callable[[Iterable[Outcome[T]]], bool] = _any_success,
    ) -> dict[Endpoint, Outcome[T]]:
        """Connect to all of one peer's endpoints at once. Meet those that answer, until `done`."""
        outcomes: dict[Endpoint, Outcome[T]] = dict.fromkeys(endpoints)
        unanswered = {endpoint: trio.CancelScope() for endpoint in outcomes}
        this_peer = trio.Lock()

        async def connect_and_meet(endpoint: Endpoint) -> None:
            async with self._sockets, AsyncExitStack() as unmet:
                try:
                    channel = await unmet.enter_async_context(await _connect(endpoint))
                except OSError as error:
                    outcomes[endpoint] = error
                    return
                del unanswered[endpoint]  # the other side may yet choose this as the link
                stale_at = trio.current_time() + _FRESH_S
                async with self._turn(this_peer):
                    if not done(outcomes.values()):
                        unmet.pop_all()
                        outcomes[endpoint] = await self._try(channel, stale_at)

        async def try_one(endpoint: Endpoint) -> None:
            with unanswered[endpoint]:
                await connect_and_meet(endpoint)
            for scope in unanswered.values() if done(outcomes.values()) else ():
                scope.cancel()

        async with trio.open_nursery() as nursery:
            for endpoint in outcomes:
                nursery.start_soon(try_one, endpoint)
        return outcomes

    async def dial_typed(
        self,
        typed: Iterable[Endpoint],
        is_final: Callable[[Outcome[T]], bool],
        patience_s: float,
        first_will_do: bool = False,
    ) -> dict[Endpoint, Outcome[T]]:
        """Dial addresses that somebody typed, each until its outcome is final. Gives the last.

        They may be machines' names, and the peers there may be starting at this moment too.
        """
        outcomes: dict[Endpoint, Outcome[T]] = dict.fromkeys(typed)

        async def keep_trying(endpoint: Endpoint) -> None:
            while True:
                try:
                    found = await self.dial(await resolve(endpoint))
                    outcomes[endpoint] = max(found.values(), key=is_final)
                except OSError as error:
                    outcomes[endpoint] = error
                if is_final(outcomes[endpoint]):
                    break
                await trio.sleep(RETRY_S)
            if first_will_do:
                patience.cancel()

        with trio.move_on_after(patience_s) as patience:
            async with trio.open_nursery() as nursery:
                for endpoint in outcomes:
                    nursery.start_soon(keep_trying, endpoint)
        return outcomes

    @asynccontextmanager
    async def _turn(self, this_peer: trio.Lock) -> AsyncIterator[None]:
        """Wait for a turn to shake hands. It passes on in time, as the other may never reply."""

        async def hold(handshakes: trio.Semaphore, task_status: trio.TaskStatus[None]) -> None:
            async with this_peer, handshakes:
                task_status.started()
                await trio.sleep(_TURN_S)

        async with trio.open_nursery() as nursery:
            if self._handshakes:
                await nursery.start(hold, self._handshakes)
            yield
            nursery.cancel_scope.cancel()

    async def _try(self, channel: Channel, stale_at: float) -> Outcome[T]:
        try:
            if trio.current_time() > stale_at:
                # The other side's time limit has been running while this one waited its turn.
                await channel.aclose()
                channel = await _connect(channel.remote)
            return await self._meet(channel)
        except (NoLink, PeerErred, OSError) as error:
            return error


async def _connect(endpoint: Endpoint) -> Channel:
    with trio.move_on_after(CONNECT_S):
        return await connect(endpoint)
    raise TimeoutError


def failures_in(outcomes: Mapping[Endpoint, object]) -> str:
    """List each address that failed with its reason, for the log."""
    failed = ((at, error) for at, error in outcomes.items() if isinstance(error, Exception))
    return "; ".join(f"{at}: {reason_of(error)}" for at, error in failed)
