"""A system that has no thread to give."""

import secrets
import threading

import pytest
import trio

from p2pcards import join
from p2pcards.bots.strategies import simple
from p2pcards.net import threads


@pytest.fixture
def refusals(monkeypatch):
    """Every other request for a thread is refused, as Python does it."""
    refused = []

    def every_other(start):
        calls = []

        def refusing(*arguments, **options):
            calls.append(None)
            if len(calls) % 2:
                refused.append(start)
                raise RuntimeError("can't start new thread")
            return start(*arguments, **options)

        return refusing

    monkeypatch.setattr(threads, "_RETRY_S", 0)
    monkeypatch.setattr(threads, "run_sync", every_other(threads.run_sync))
    return refused


async def test_work_waits_for_a_thread_and_its_own_error_is_not_taken_for_a_refusal(monkeypatch):
    start, attempts = threading.Thread.start, []

    def refuse_twice(thread):
        attempts.append(thread)
        if len(attempts) <= 2:
            raise RuntimeError("can't start new thread")
        start(thread)

    monkeypatch.setattr(threads, "_RETRY_S", 0)
    monkeypatch.setattr(threading.Thread, "start", refuse_twice)
    all_there = threading.Barrier(20)  # more than trio has idle
    async with trio.open_nursery() as nursery:
        for _ in range(all_there.parties):
            nursery.start_soon(threads.in_thread, all_there.wait, 30)
    assert len(attempts) > 2

    def fail():
        raise RuntimeError("its own")

    with pytest.raises(RuntimeError, match="its own"):
        await threads.in_thread(fail)


async def test_a_game_at_a_locked_table_is_played_to_its_end_all_the_same(refusals):
    table, places = f"test-{secrets.token_hex(4)}", []

    async def sit(name):
        async with join("burn", name=name, table=table, code="x", players=2, pace=0) as seat:
            async for turn in seat:
                await seat.play(simple(turn))
        places.append(seat.places[turn.you])

    with trio.fail_after(60):
        async with trio.open_nursery() as nursery:
            nursery.start_soon(sit, "Ann")
            nursery.start_soon(sit, "Bo")
    assert sorted(places) == [1, 2]
    assert refusals
