"""Holding off sleep, with wakepy's own imitation of a system that agrees."""

import threading

import pytest
import trio
import wakepy

from p2pcards.peer import awake
from p2pcards.table.core import events
from tests.net.meshes import until
from tests.peer.test_network_report import LOOPBACK, seated

INVITATION = events.Invitation("http://127.0.0.1:1/", LOOPBACK, 1, None)


@pytest.fixture(autouse=True)
def _checked_often(monkeypatch):
    monkeypatch.setattr(awake, "CHECK_EVERY_S", 0.01)


def is_held():
    return any(mode.active for mode in wakepy.global_modes())


async def test_a_machine_is_kept_awake_only_while_it_hosts_or_serves(nursery):
    stay = awake.StayAwake()
    nursery.start_soon(stay.run)
    for event, should_hold in [
        (events.HostSettled("Ann", is_you=True), True),
        (events.HostSettled("Bo", is_you=False), False),
        (events.ServingChanged(INVITATION), True),
        (events.ServingChanged(None), False),
    ]:
        stay.hear(event)
        await until(lambda wanted=should_hold: is_held() == wanted)


async def test_a_peer_that_hosts_holds_off_sleep_until_it_leaves():
    async with seated(LOOPBACK):
        await until(is_held)
    await until(lambda: not is_held())


async def test_a_system_that_refuses_is_only_logged(monkeypatch, caplog):
    caplog.set_level("INFO", awake.__name__)
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    async with seated(LOOPBACK):
        await until(lambda: "cannot keep this machine awake" in caplog.text)
        await trio.sleep(0.05)
    assert caplog.text.count("cannot keep") == 1


async def test_a_system_that_never_answers_holds_up_nothing(monkeypatch):
    def stall(**_):
        asked.set()
        answered.wait()

    asked, answered = threading.Event(), threading.Event()
    monkeypatch.setattr(wakepy.keep, "running", stall)
    async with seated(LOOPBACK):
        await until(asked.is_set)
    answered.set()
