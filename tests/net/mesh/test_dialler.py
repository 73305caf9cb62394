"""When missing peers are dialled, on a mock clock."""

from itertools import pairwise

import pytest
import trio

from p2pcards.net.link.dialling import MAX_SOCKETS
from p2pcards.net.mesh.dialler import MAX_KNOWN_PEERS, Dialler
from p2pcards_protocol.mesh import Contact

ANN = Contact(b"a" * 32, ("127.0.0.1",), 1)


@pytest.fixture
def calls(monkeypatch):
    """Port 1 refuses, and every other is silent."""
    made = []

    async def connect(endpoint):
        made.append((trio.current_time(), endpoint))
        await trio.sleep(0 if endpoint.port == 1 else 3600)
        raise ConnectionRefusedError

    monkeypatch.setattr("p2pcards.net.link.dialling.connect", connect)
    return made


async def test_a_lost_peer_is_dialled_often_at_first_and_in_the_end_forgotten(
    calls, nursery, autojump_clock
):
    dialler = Dialler(nursery, bytes(32), None, out_of_reach=pytest.fail)
    dialler.linked(ANN)
    await trio.sleep(100)
    assert calls == []
    dialler.unlinked(ANN.key)
    await trio.sleep(120)
    times = [100, *(at for at, _ in calls)]
    assert times[1] <= 100.1
    assert 0.5 < max(later - earlier for earlier, later in pairwise(times)) <= 1.001
    autojump_clock.jump(7 * 3600)
    await trio.sleep(10)
    calls.clear()
    await trio.sleep(60)
    assert calls == []


async def test_a_dead_advert_holds_up_a_start_only_briefly_and_is_reported(
    calls, nursery, autojump_clock
):
    reported = []
    dialler = Dialler(nursery, bytes(32), None, reported.append)
    dialler.hear_of(Contact(ANN.key, ANN.addresses, 2))
    assert dialler.busy
    await trio.sleep(0.31)
    assert not dialler.busy
    assert not reported
    await trio.sleep(6)
    assert reported[0] == [("127.0.0.1", 2)]


async def test_false_adverts_take_few_sockets_and_never_displace_a_real_peer(
    calls, nursery, autojump_clock
):
    dialler = Dialler(nursery, bytes(32), None, lambda _: None)
    dialler.linked(ANN)
    dialler.unlinked(ANN.key)
    addresses = ("127.0.0.2", "127.0.0.3")
    for number in range(3 * MAX_KNOWN_PEERS):
        dialler.hear_of(Contact((number + 1).to_bytes(32), addresses, 2))
    await trio.sleep(1)
    ports = [endpoint.port for _, endpoint in calls]
    assert ports.count(2) == MAX_SOCKETS
    assert ports.count(1) > 5


async def test_news_of_a_peer_brings_a_try_at_once_but_not_a_storm(calls, nursery, autojump_clock):
    dialler = Dialler(nursery, bytes(32), None, lambda _: None)
    dialler.hear_of(ANN)
    await trio.sleep(95)
    calls.clear()
    for _ in range(100):
        dialler.hear_of(ANN)
        await trio.sleep(0.01)
    assert 9 <= len(calls) <= 11
