"""Reaching a table at the addresses that its player gave."""

import logging

import trio

from p2pcards.base.words import Words
from p2pcards.net.addresses import Endpoint
from p2pcards.net.link.dialling import Attempts, Meet, Outcome, failures_in
from p2pcards.net.link.handshake import NoLink
from p2pcards.net.link.refusals import REFUSALS, why_unreached
from p2pcards.net.network import CONNECT_PATIENCE_S

_log = logging.getLogger(__name__)


async def reach_table(typed: list[Endpoint], meet: Meet[bytes], met: trio.Event) -> Words | None:
    """Try until each address has answered or the time is up. With no link by then, say why.

    `met` is set by the first link, whoever dialled it.
    """

    def is_final(outcome: Outcome[bytes]) -> bool:
        dialled_us_first = _why(outcome) == "linked" and met.is_set()
        return isinstance(outcome, bytes) or dialled_us_first or _is_refusal(outcome)

    def says_most(endpoint: Endpoint) -> tuple[bool, bool]:
        """A refusal says more than silence, and silence more than having called ourselves."""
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
    return why_unreached(outcome if isinstance(outcome, Exception) else None, endpoint)


def _why(outcome: Outcome[bytes]) -> str | None:
    return outcome.why if isinstance(outcome, NoLink) else None


def _is_refusal(outcome: Outcome[bytes]) -> bool:
    return _why(outcome) in {*REFUSALS, "table", "self"}
