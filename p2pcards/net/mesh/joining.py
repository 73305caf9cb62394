"""Reaching a table at the addresses that were given with --connect."""

import socket

import trio

from p2pcards.base.words import Words
from p2pcards.net.addresses import Endpoint, resolve
from p2pcards.net.link.attempt import Attempts, Meet, Outcome
from p2pcards.net.link.handshake import NoLink
from p2pcards.net.link.refusals import REFUSALS, why_unreached
from p2pcards.net.network import CONNECT_PATIENCE_S, RETRY_S


class Connecting:
    def __init__(self, endpoints: list[Endpoint], meet: Meet, met: trio.Event) -> None:
        """`met` is set by the first link, whoever dialled it."""
        self._attempts = Attempts(meet, at_once=len(endpoints))
        self._met = met
        self._outcomes: dict[Endpoint, Outcome] = dict.fromkeys(endpoints)

    async def run(self) -> Words | None:
        """Try until each address has answered or the time is up. With no link by then, say why."""
        with trio.move_on_after(CONNECT_PATIENCE_S):
            async with trio.open_nursery() as nursery:
                for endpoint in self._outcomes:
                    nursery.start_soon(self._keep_trying, endpoint)
            # Peers that are all given one list each find themselves on it, and must wait.
            if all(map(_is_self, self._outcomes.values())):
                await self._met.wait()
        if self._met.is_set():
            return None
        endpoint = max(self._outcomes, key=lambda each: _telling(self._outcomes[each]))
        outcome = self._outcomes[endpoint]
        return why_unreached(outcome if isinstance(outcome, Exception) else None, endpoint)

    async def _keep_trying(self, endpoint: Endpoint) -> None:
        """The peer there may be starting at this moment too."""
        while True:
            try:
                found = await self._attempts.dial(await resolve(endpoint))
                outcome = max(found.values(), key=_is_final)
            except socket.gaierror as error:
                outcome = error
            if isinstance(outcome, NoLink) and outcome.why == "linked" and self._met.is_set():
                outcome = outcome.theirs.key  # it dialled us first
            self._outcomes[endpoint] = outcome
            if _is_final(outcome):
                return
            await trio.sleep(RETRY_S)


def _is_final(outcome: Outcome) -> bool:
    refused = isinstance(outcome, NoLink) and outcome.why in {*REFUSALS, "table", "self"}
    return refused or isinstance(outcome, bytes)


def _is_self(outcome: Outcome) -> bool:
    return isinstance(outcome, NoLink) and outcome.why == "self"


def _telling(outcome: Outcome) -> tuple[bool, bool]:
    """A table's refusal says more than silence, and silence more than having called ourselves."""
    return not _is_self(outcome), _is_final(outcome)
