"""A guest whose own copy commits a move is sent its view ahead. Times here are simulated."""

from functools import partial

import pytest
from msgspec.structs import replace

from p2pcards.table.core import events
from p2pcards_protocol.log import Ack, Append
from p2pcards_protocol.play import Show
from tests.sim.hands import Hands, Idle
from tests.sim.world import World

TRIP_S = 0.02


def seat(players=3, **options):
    world = World()
    machines = world.seat(players, hands=Idle, game="burn", pace_ms=0, **options)
    for guest in machines[1:]:
        world.network.set_link(machines[0], guest, TRIP_S / 2)
    world.run(1)
    return world, *machines


def press(machine):
    turn = machine.hands.turn
    machine.hands.press(turn, turn.legal[0])


def trips_to_move(world, machine):
    seq = machine.hands.turn.seq
    press(machine)
    took_s = world.until(lambda: machine.hands.turn.seq > seq, step_s=0.0005)
    world.run(0.1)
    return round(took_s / TRIP_S)


def test_a_move_takes_one_round_trip_unless_it_draws():
    world, host, *guests = seat()
    assert [trips_to_move(world, guest) for guest in guests] == [1, 1]
    trips_to_move(world, host)
    if host.hands.turn.due:
        trips_to_move(world, host)
    guest = next(guest for guest in guests if guest.hands.turn.due)
    stock = len(guest.hands.turn.view["stock"])
    assert trips_to_move(world, guest) == 2
    assert len(guest.hands.turn.view["stock"]) < stock


def test_at_a_table_of_five_one_guest_makes_no_majority():
    world, _, guest, *_ = seat(5)
    assert trips_to_move(world, guest) == 2


def test_each_view_is_shown_once():
    world, *machines = seat()
    for machine in machines:
        trips_to_move(world, machine)
    for machine in machines:
        assert [turn.seq for turn in machine.seen(events.TurnShown)] == [0, 1, 2, 3]


def test_a_guest_shows_nothing_that_it_could_not_sync_until_another_has():
    world, host, bo, cy = seat()
    bo.is_disk_full = cy.is_disk_full = True
    press(bo)
    world.run(1)
    assert not any(machine.seen(events.MoveMade) for machine in (host, bo, cy))
    cy.is_disk_full = False
    world.until(lambda: bo.hands.turn.seq == 1, within_s=1.5)


def test_a_slow_disk_does_not_wait_for_itself_when_the_others_have_committed():
    world, _, bo, _ = seat()
    bo.sync_s = 1.0
    assert trips_to_move(world, bo) == 3  # two, and the 20 ms that its own sync is given


def test_a_guest_that_commits_a_move_itself_is_not_told_so_as_well():
    world, _, bo, _ = seat()
    sent = []
    world.wiretaps.append(lambda _, to, message: sent.append(message) if to is bo else None)
    trips_to_move(world, bo)
    assert [bool(message.entries) for message in sent if isinstance(message, Append)] == [True]


def test_whoever_moves_is_served_first():
    world, host, *guests = seat()
    served = []
    world.wiretaps.append(lambda _, to, message: served.append((type(message), to)))
    for mover, other in (guests, guests[::-1]):
        served.clear()
        trips_to_move(world, mover)
        assert [to for kind, to in served if kind is Show and to is not host] == [mover, other]


def test_a_guest_that_loses_the_host_in_mid_sync_learns_the_rest_of_the_game_once():
    world, host, bo, cy = seat(max_moves=8, stand_in_s=2.0)
    bo.sync_s = 0.1
    press(cy)
    world.run(TRIP_S * 1.5)
    world.network.isolate(bo)
    for other in (host, cy):
        world.network.reset(bo, other)
        other.hands.choose = partial(Hands.choose, other.hands)
    press(host)
    world.until(lambda: host.seen(events.GameEnded))
    world.network.heal()
    world.until(lambda: bo.seen(events.GameEnded))
    assert bo.seen(events.GameEnded)[0].record == host.seen(events.GameEnded)[0].record


def test_a_move_that_only_one_guest_has_shown_outlives_the_host():
    world, host, bo, cy = seat()
    world.network.cut([host], [cy])
    press(bo)
    world.until(lambda: bo.seen(events.MoveMade), step_s=0.0005)
    assert not host.seen(events.MoveMade)
    host.crash(power_cut=True)
    world.until(lambda: cy.seen(events.MoveMade) == bo.seen(events.MoveMade), within_s=4)


def test_an_answer_to_a_preview_counts_though_the_host_has_not_heard_of_the_commit():
    world, host, bo, cy = seat()
    world.wiretaps.append(lambda sender, _, message: unsynced(message))
    press(cy)
    world.until(lambda: bo.hands.turn.seq == 1, step_s=0.0005)
    press(bo)
    world.run(0.1)
    assert not host.seen(events.MoveMade)
    world.wiretaps.clear()
    world.until(lambda: len(host.seen(events.MoveMade)) == 2, within_s=1)


def unsynced(message):
    return replace(message, synced=0) if isinstance(message, Ack) else None


@pytest.mark.parametrize("after_s", [0.011, 0.015, 0.021, 0.025, 0.035])
def test_a_link_that_resets_in_mid_move_loses_no_view(after_s):
    world, host, bo, _ = seat()
    press(bo)
    world.run(after_s)
    world.network.reset(host, bo)
    world.until(lambda: bo.hands.turn.seq == 1, within_s=1)
    assert len(bo.seen(events.MoveMade)) == 1
