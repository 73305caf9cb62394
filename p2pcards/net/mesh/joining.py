"""Makes this peer's first look for the others, and decides whether they have turned it away.

When two peers name one table and cannot link, the newcomer must go. A stranger can claim any age,
so our own clock decides whether we may be sent away at all.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass

import trio

from p2pcards.base.words import Words
from p2pcards.net.addresses import Endpoint
from p2pcards.net.link import refusals
from p2pcards.net.link.dialling import Attempts, Meet, Outcome, failures_in
from p2pcards.net.link.handshake import Handshake, NoLink
from p2pcards.net.mesh.finding import Advertising
from p2pcards.net.mesh.own_hello import OwnHello
from p2pcards.net.network import CONNECT_PATIENCE_S
from p2pcards_protocol.handshake import Hello

_log = logging.getLogger(__name__)

MDNS_WAIT_S = 0.25
LOOK_AT_MOST_S = 2.0
_SPARE_ADDRESS_S = 0.5
_LOOK_AGAIN_S = 0.01

NEW_FOR_S = 5.0
GRACE_S = 1.5
# Among peers that start together, those who agree outweigh one who is alone. The first figure
# is less than a program takes to start, so nobody who saw a table open can oust its opener.
THEIR_LINKS_COUNT_S = 0.2
OUR_LINKS_COUNT_S = 2.0


class Joining:
    """Looks for the table. If refused, it cancels the nursery, and `turned_away` says why."""

    def __init__(
        self,
        nursery: trio.Nursery,
        typed: list[Endpoint],
        own: OwnHello,
        notice: Callable[[Words, bool], None],
    ) -> None:
        self.looked = trio.Event()
        self.turned_away: Words | None = None
        self._nursery = nursery
        self._typed = typed
        self._own = own
        self._notice = notice
        self._arrival = Arrival(trio.current_time())
        self._met = trio.Event()

    @property
    def age_ms(self) -> int:
        """For how long our side of the table has been open."""
        return self._arrival.age_ms(trio.current_time())

    async def look(
        self, meet: Meet[bytes], advertising: Advertising | None, expecting: Callable[[], bool]
    ) -> None:
        """Try the typed addresses, then mDNS, and then wait while more links are expected."""
        if self._typed:
            await self._reach_typed(meet)
        if advertising:
            asked = advertising.start(self._nursery)
            if not self._typed:
                with trio.move_on_after(LOOK_AT_MOST_S):
                    await asked.wait()
                with trio.move_on_after(MDNS_WAIT_S):
                    await self._met.wait()
        deadline = trio.current_time() + LOOK_AT_MOST_S
        # A peer that may be about to be turned away must not deal a game of its own meanwhile.
        while self._arrival.in_doubt or (expecting() and trio.current_time() < deadline):  # noqa: ASYNC110
            await trio.sleep(_LOOK_AGAIN_S)
        self.looked.set()
        self.settle_if_playing()  # a game taken up from a journal is under way already

    async def _reach_typed(self, meet: Meet[bytes]) -> None:
        answered = trio.Event()

        async def reach() -> None:
            if why := await reach_table(self._typed, meet, self._met):
                self._give_up(why)
            answered.set()

        self._arrival.settle()  # only the addresses given can turn us away
        self._nursery.start_soon(reach)
        await self._met.wait()
        with trio.move_on_after(_SPARE_ADDRESS_S):
            await answered.wait()

    def settle_if_playing(self) -> None:
        """Stop heeding refusals, if this peer has looked around and is in a game."""
        if self._own.description.phase == "playing" and self.looked.is_set():
            self._arrival.settle()

    def linked(self, handshake: Handshake) -> None:
        self._arrival.linked(handshake.theirs, handshake.heard_at)
        self._met.set()

    def refused(self, refusal: NoLink, handshake: Handshake) -> None:
        """Note that we may have to go, if we are the newcomer. If not, tell the player who was."""
        address = handshake.channel.remote.host
        why = refusals.why_refused(refusal, Endpoint(address, refusal.theirs.port))
        newcomer = self._arrival.refused(refusal.theirs, handshake.heard_at, why)
        connecting = self._typed and not self._met.is_set()
        if not newcomer and not connecting:
            is_warning = refusal.why not in refusals.ABOUT_CODES  # that is the lock doing its job
            self._notice(refusals.who_was_refused(refusal, address), is_warning)

    def out_of_reach(self, endpoints: list[Endpoint]) -> None:
        """Warn that an advertised peer does not answer, unless we have met somebody."""
        if not self._met.is_set():
            self._notice(refusals.advertised_out_of_reach(self._own.table, endpoints), True)

    def tick(self) -> None:
        """Give up if a refusal has stood for long enough."""
        if why := self._arrival.verdict(trio.current_time()):
            self._give_up(why)

    def _give_up(self, why: Words) -> None:
        _log.info("giving up: the table refused this peer, or could not be reached")
        self.turned_away = why
        self._nursery.cancel_scope.cancel()


@dataclass(frozen=True, slots=True)
class _Refusal:
    at: float
    opened: float
    words: Words


class Arrival:
    """Works out which side of a refusal came later. Times are seconds on this peer's clock."""

    def __init__(self, now: float) -> None:
        self._opened = now
        self._has_linked = False
        self._settled = False
        self._refusals: list[_Refusal] = []

    def age_ms(self, now: float) -> int:
        """Return for how long our side of the table has been open."""
        return min(int((now - self._opened) * 1000), 2**53)

    def linked(self, theirs: Hello, now: float) -> None:
        self._has_linked = True
        self._opened = min(self._opened, _opened(theirs, now))

    def settle(self) -> None:
        """Ignore every refusal from now on."""
        self._settled = True

    def refused(self, theirs: Hello, now: float, words: Words) -> bool:
        """Note a refusal, and return whether we are the newcomer so far."""
        refusal = _Refusal(
            now, _opened(theirs, now) - THEIR_LINKS_COUNT_S * bool(theirs.links), words
        )
        if self._counts(refusal) and not self.in_doubt:
            self._refusals = [refusal]
        return self._counts(refusal)

    @property
    def in_doubt(self) -> bool:
        return any(map(self._counts, self._refusals))

    def verdict(self, now: float) -> Words | None:
        """Say why we must go, once peers that agree with us have had time to show up."""
        due = (each for each in self._refusals if now >= each.at + GRACE_S)
        return next((each.words for each in due if self._counts(each)), None)

    def _counts(self, refusal: _Refusal) -> bool:
        new = not self._settled and refusal.at < self._opened + NEW_FOR_S
        return new and refusal.opened < self._opened - OUR_LINKS_COUNT_S * self._has_linked


def _opened(theirs: Hello, now: float) -> float:
    """Estimate when their table opened. It errs late, so two peers cannot both be the later."""
    return now - theirs.age_ms / 1000


async def reach_table(typed: list[Endpoint], meet: Meet[bytes], met: trio.Event) -> Words | None:
    """Try until each address has answered or the time is up. With no link by then, say why.

    `met` is set by the first link, whoever dialled it.
    """

    def is_final(outcome: Outcome[bytes]) -> bool:
        dialled_us_first = _why(outcome) == "linked" and met.is_set()
        return isinstance(outcome, bytes) or dialled_us_first or _is_refusal(outcome)

    def says_most(endpoint: Endpoint) -> tuple[bool, bool]:
        """Rank a failure: a refusal says most, then silence, then having called ourselves."""
        return _why(outcomes[endpoint]) != "self", _is_refusal(outcomes[endpoint])

    deadline = trio.current_time() + CONNECT_PATIENCE_S
    attempts = Attempts(meet, at_once=len(typed))
    outcomes = await attempts.dial_typed(typed, is_final, CONNECT_PATIENCE_S)
    # Peers that are all given one list each find themselves on it, and must wait.
    if all(_why(outcome) == "self" for outcome in outcomes.values()):
        with trio.move_on_at(deadline):
            await met.wait()
    if met.is_set():
        return None
    _log.info("no link at the addresses given: %a", failures_in(outcomes))
    endpoint = max(outcomes, key=says_most)
    outcome = outcomes[endpoint]
    return refusals.why_unreached(outcome if isinstance(outcome, Exception) else None, endpoint)


def _why(outcome: Outcome[bytes]) -> str | None:
    return outcome.why if isinstance(outcome, NoLink) else None


def _is_refusal(outcome: Outcome[bytes]) -> bool:
    return _why(outcome) in {*refusals.REFUSALS, "table", "self"}
