"""One link's beats and limits, with its ticks given by hand."""

from contextlib import asynccontextmanager

import pytest
import trio
from trio.testing import wait_all_tasks_blocked

from p2pcards.net.link import link as link_module
from p2pcards.net.link.link import BEAT_TICKS, DOUBT_TICKS, DROP_TICKS, TRANSITIONS, Link, LinkState
from p2pcards_protocol import limits
from p2pcards_protocol.frames import Frames, frame
from p2pcards_protocol.mesh import Contact, Heartbeat
from p2pcards_protocol.play import Ping


class Wire:
    dialled = True

    def __init__(self):
        self.incoming, self._unread = trio.open_memory_channel(1000)
        self.writes = []
        self.changes = []
        self.broken = False
        self.has_room = trio.Event()
        self.has_room.set()

    async def receive(self):
        return await self._unread.receive()

    async def send(self, data):
        await self.has_room.wait()
        if self.broken:
            raise BrokenPipeError
        self.writes.append(data)


@asynccontextmanager
async def running():
    wire, delivered = Wire(), []
    link = Link(wire, lambda link, before, why: wire.changes.append((before, link.state)))
    link.open(Contact(bytes(32), (), 1))
    async with trio.open_nursery() as nursery:
        nursery.start_soon(link.run, Frames(), lambda _, message, at: delivered.append(message))
        await wait_all_tasks_blocked()
        yield link, wire, delivered
        nursery.cancel_scope.cancel()


async def test_a_link_can_make_every_transition_in_its_table_and_no_other():
    async with running() as (silent, wire, _), running() as (healthy, other, _):
        for _ in range(DOUBT_TICKS - 1):
            silent.tick()
        assert silent.state is LinkState.UP
        silent.tick()
        assert silent.state is LinkState.DOUBTED
        wire.incoming.send_nowait(frame(Heartbeat()))
        await wait_all_tasks_blocked()
        for _ in range(2 * DROP_TICKS):
            silent.tick()
        healthy.close("enough")
        with pytest.raises(AssertionError):
            healthy.open(healthy.contact)
    made = {*wire.changes, *other.changes}
    Link(wire, lambda link, before, why: made.add((before, link.state))).close("refused")
    assert made == {(before, after) for before in LinkState for after in TRANSITIONS[before]}


async def test_what_is_sent_together_is_written_together():
    async with running() as (link, wire, _):
        for data in (b"a", b"b", b"c"):
            link.send(data)
        await link.flush()
        assert wire.writes == [b"abc"]


async def test_what_is_sent_is_written_with_no_flush():
    async with running() as (link, wire, _):
        for data in (b"a", b"b"):
            link.send(data)
            await wait_all_tasks_blocked()
        assert wire.writes == [b"a", b"b"]


async def test_what_the_system_would_not_take_goes_first_and_is_waited_for(autojump_clock):
    async with running() as (link, wire, _):
        wire.has_room = trio.Event()
        for data in (b"abcd", b"efg", b"h"):
            link.send(data)
            await wait_all_tasks_blocked()
        with trio.move_on_after(60) as waiting:
            await link.flush()
        assert waiting.cancelled_caught
        wire.has_room.set()
        await link.flush()
        assert b"".join(wire.writes) == b"abcdefgh"


async def test_only_an_idle_link_beats():
    async with running() as (link, wire, _):
        for _ in range(BEAT_TICKS):
            link.send(b"busy")
            link.tick()
        await link.flush()
        assert wire.writes == [b"busy" * BEAT_TICKS]
        for _ in range(BEAT_TICKS - 1):
            link.tick()
        await link.flush()
        assert wire.writes[1:] == [frame(Heartbeat())]


async def test_only_ticks_count_as_silence_so_a_stall_of_our_own_drops_nobody(autojump_clock):
    async with running() as (link, wire, delivered):
        await trio.sleep(3600)
        for _ in range(2):
            for _ in range(DROP_TICKS):
                link.tick()
            wire.incoming.send_nowait(frame(Ping(1.0)))
            await wait_all_tasks_blocked()
        assert len(delivered) == 2
        for _ in range(DROP_TICKS + 1):
            link.tick()
        wire.incoming.send_nowait(frame(Ping(1.0)))
        await wait_all_tasks_blocked()
        assert len(delivered) == 2


async def test_a_failed_write_does_not_lose_the_peer_s_last_words():
    async with running() as (link, wire, delivered):
        wire.broken = True
        link.send(b"lost")
        await link.flush()
        wire.incoming.send_nowait(frame(Ping(1.0)))
        await wait_all_tasks_blocked()
        assert delivered == [Ping(1.0)]


async def test_a_flood_is_slowed_to_the_limit_and_nothing_is_lost(autojump_clock, monkeypatch):
    monkeypatch.setattr(link_module, "perf_counter", trio.current_time)
    monkeypatch.setattr(limits, "MAX_MESSAGES_PER_S", 100)
    async with running() as (_, wire, delivered):
        await trio.sleep(60)
        for _ in range(100):
            wire.incoming.send_nowait(frame(Ping(1.0)) * 10)
        await trio.sleep(4)
        assert 500 <= len(delivered) <= 520
        await trio.sleep(6)
        assert len(delivered) == 1000
