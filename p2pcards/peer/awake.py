"""Keeps this machine from idling to sleep while it hosts the table or serves browsers."""

import logging
import threading

import trio

from p2pcards.table.core import events

_log = logging.getLogger(__name__)

CHECK_EVERY_S = 5.0
"""Far less than any machine takes to idle, and so late that a change of host is not slowed."""


class StayAwake:
    """Follows a peer's events. The screen may still turn off, and a closed lid still sleeps."""

    def __init__(self) -> None:
        self._is_host = self._is_serving = False

    def hear(self, event: events.Event) -> None:
        match event:
            case events.Listening(is_renewal=False) | events.TurnedAway():
                self._is_host = False
            case events.HostSettled(is_you=is_you):
                self._is_host = is_you
            case events.ServingChanged(invitation):
                self._is_serving = invitation is not None

    async def run(self) -> None:
        """Hold off sleep whenever that is needed, until cancelled."""
        while True:
            await self._wait_until(is_needed=True)
            released = threading.Event()
            try:
                # Not a trio thread: the system may be slow to answer, and nothing waits for this.
                threading.Thread(target=_hold_until, args=(released,), daemon=True).start()
            except RuntimeError:  # no thread can be had just now
                continue
            try:
                await self._wait_until(is_needed=False)
            finally:
                released.set()

    async def _wait_until(self, *, is_needed: bool) -> None:
        while True:
            await trio.sleep(CHECK_EVERY_S)
            if (self._is_host or self._is_serving) == is_needed:
                return


def _hold_until(released: threading.Event) -> None:
    try:
        from wakepy import keep

        with keep.running(on_fail="error"):
            _log.info("keeping this machine awake")
            released.wait()
    except Exception as error:  # such as a system with no desktop, which seldom sleeps
        _log.info("cannot keep this machine awake: %s", type(error).__name__)
