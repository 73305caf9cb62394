"""The instruments must be right, or the figures mean nothing."""

import os
import random
import socket
import sys
import time
from collections import Counter
from xml.etree import ElementTree

import pytest

if sys.platform == "win32":
    pytest.skip("the benchmarks need POSIX", allow_module_level=True)

from benchmarks import fairness
from benchmarks.__main__ import NAMES, PAGE, with_figures
from benchmarks.rig import ROOT
from benchmarks.rig.plot import Share
from benchmarks.rig.races import GAPS_MS, GUEST, HOST, Plan, Race, plan_races
from benchmarks.rig.relay import Link, relay_to
from benchmarks.rig.staller import choose
from p2pcards import Move, new_game


def test_the_relay_delays_each_way_keeps_order_and_passes_on_the_end():
    sent = bytes(range(200))
    with (
        socket.create_server(("127.0.0.1", 0)) as door,
        relay_to(door.getsockname()[1], Link(60, 5, jitter_ms=3)) as relay,
        socket.create_connection(("127.0.0.1", int(relay.address.split(":")[1])), 60) as near,
        door.accept()[0] as far,
    ):
        for sender, receiver, least_s in ((near, far, 0.005), (far, near, 0.060)):
            began = time.perf_counter()
            for byte in sent:
                sender.send(bytes([byte]))
            sender.shutdown(socket.SHUT_WR)
            first = receiver.recv(1)
            assert time.perf_counter() - began >= least_s
            assert first + b"".join(iter(lambda end=receiver: end.recv(999), b"")) == sent


def test_a_link_that_goes_round_the_relay_is_noticed():
    with (
        socket.create_server(("127.0.0.1", 0)) as door,
        relay_to(door.getsockname()[1], Link(1, 1)) as relay,
        socket.create_connection(door.getsockname()),
        pytest.raises(SystemExit, match="through the relay"),
    ):
        relay.check_carries_all(os.getpid(), links=1)


def test_each_seat_is_planned_to_be_quicker_equally_often_at_each_gap():
    leads_ms = Counter(
        round(1000 * (plan.reactions_s[GUEST] - plan.reactions_s[HOST]))
        for plan in plan_races(3, random.Random(0))
    )
    assert leads_ms == {sign * gap_ms: 3 for gap_ms in GAPS_MS for sign in (1, -1)}


def test_a_race_is_judged_by_the_real_reactions_and_not_the_planned_ones():
    overslept = Race(Plan(2, (0.120, 0.122)), (0.125, 0.122), {GUEST: 122.5, HOST: 125.1}, HOST)
    assert fairness.won([overslept], fairness.by_table) == Share(1, 1)
    assert fairness.won([overslept], fairness.by_table, quicker=HOST) == Share(0, 0)
    assert fairness.won([overslept], fairness.by_arrival) == Share(0, 1)
    assert overslept.host_gain_ms == pytest.approx(0.4)


def test_a_table_that_favours_its_host_is_seen_to(capsys):
    races = [
        Race(plan, plan.reactions_s, {HOST: 100.0, GUEST: 130.0}, HOST)
        for plan in plan_races(2, random.Random(0))
    ]
    fairness.report({"A & B": races})
    printed = capsys.readouterr().out
    assert "| A & B | 5 ms | 4 | 50.0% (15.0–85.0) | 2/2 · 0/2 |" in printed
    assert "| A & B | 50.0% | 100.0% (" in printed
    assert "A & B" in ElementTree.fromstring(fairness.plot({"A & B": races})).itertext()


def test_stallers_move_in_turn_for_ever():
    game, movers = new_game("burn", 3, {"voluntary_pickup": True}, seed=0), []
    for _ in range(3000):
        movers.append(game.waiting_for()[0])
        game.apply(Move.from_json(choose([move.to_json() for move in game.legal(movers[-1])])))
    assert movers == [0, 1, 2] * 1000


def test_the_runner_and_the_page_know_every_benchmark():
    assert set(NAMES) == {path.stem for path in (ROOT / "benchmarks").glob("[a-z]*.py")}
    page = PAGE.read_text("utf-8")
    for name in set(NAMES) - {"strength"}:
        once = with_figures(page, name, "| old |\n")
        twice = with_figures(once, name, "| new \\1 |\n")
        assert "| old |" in once
        assert twice == once.replace("| old |", "| new \\1 |")
