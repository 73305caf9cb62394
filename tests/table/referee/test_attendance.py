"""During a game: resigning, calling it off, the wait for a stand-in, the clock and missed moves."""

import pytest

from p2pcards.games.race_notes import races_in
from p2pcards.games.table_notes import is_time_up, stand_in_moves
from p2pcards.table.core import commands, events
from tests.sim.hands import Hands, Idle
from tests.sim.world import World


def attendance(machine):
    return machine.seen(events.AttendanceChanged)[-1]


def stood_in(machine):
    return next((seats.stood_in for seats in reversed(machine.seen(events.SeatsChanged))), set())


def seat_of(machine):
    return machine.seen(events.GameStarted)[-1].you


def opener_first(machines):
    return sorted(machines, key=lambda m: not m.seen(events.GameStarted)[0].is_opener)


@pytest.mark.parametrize("who", [0, 2], ids=["host", "guest"])
def test_one_who_resigns_watches_a_bot_whose_moves_are_marked(who):
    world = World()
    machines = world.seat(3, game="egyptian", pace_ms=50, max_moves=150)
    quitter = machines[who]
    quitter.submit(commands.Resign(True))
    world.until(lambda: stood_in(quitter))
    assert attendance(machines[1]).resigned == {seat_of(quitter)}
    before = len(quitter.seen(events.MoveMade))
    world.until(lambda: quitter.seen(events.GameEnded), within_s=200)

    record = quitter.seen(events.GameEnded)[0].record
    made = [(seq, move) for seq, move in enumerate(record.moves, 1) if seq > before + 1]
    theirs = {seq for seq, move in made if move.player == seat_of(quitter) and move.do != "collect"}
    assert theirs
    assert {seq for seq in stand_in_moves(record) if seq > before + 1} == theirs
    taps = [tap for race in races_in(record) if race.seq > before + 1 for tap in race.taps]
    assert {tap.player for tap in taps if tap.stand_in} == {seat_of(quitter)}


def test_a_resigned_seat_stays_a_bots_under_a_new_host_until_it_is_taken_back():
    world = World()
    host, guest, other = world.seat(3, hands=Idle)
    guest.submit(commands.Resign(True))
    world.until(lambda: stood_in(other))
    host.crash()
    world.run(3)
    assert stood_in(other) == {seat_of(guest)}
    guest.submit(commands.Resign(False))
    world.until(lambda: not stood_in(other), within_s=1)


def test_a_majority_of_the_people_seated_calls_the_game_off():
    world = World()
    ann, bo, cy = world.seat(3, hands=Idle, bots=("easy",) * 3)
    watcher = world.add("Di", "watcher").start()
    world.until(lambda: watcher.match)
    for machine in (bo, watcher):
        machine.submit(commands.AskToCallOff(True))
    world.run(2)
    assert (attendance(ann).calling_off, attendance(ann).needed) == ({seat_of(bo)}, 2)
    cy.submit(commands.AskToCallOff(True))
    world.run(1)
    for machine in world.machines:
        (called_off,) = machine.seen(events.GameCalledOff)
        assert str(called_off.why) == "Most of the players called the game off."


def test_the_wait_counts_down_and_the_opener_may_end_it_at_once():
    world = World()
    opener, other, lost = opener_first(world.seat(3, hands=Idle))
    lost.crash()
    world.run(1)
    (wait,) = attendance(other).waits
    assert (wait.seat, round(wait.ends_in_s), round(wait.may_end_in_s)) == (seat_of(lost), 30, 10)
    assert attendance(opener).waits[0].may_end_in_s == 0
    opener.submit(commands.EndWait(wait.seat))
    world.until(lambda: stood_in(other) == {wait.seat}, within_s=0.5)
    assert attendance(other).waits == ()


def test_anyone_may_end_the_wait_after_ten_seconds_but_only_for_one_who_is_away():
    world = World()
    opener, other, lost = opener_first(world.seat(3, hands=Idle))
    lost.crash()
    world.run(5)
    other.submit(commands.EndWait(seat_of(lost)))
    opener.submit(commands.EndWait(seat_of(other)))
    world.run(5)
    assert not stood_in(other)
    other.submit(commands.EndWait(seat_of(lost)))
    world.until(lambda: stood_in(other) == {seat_of(lost)}, within_s=0.5)


def test_players_are_told_who_has_left_and_who_waits_to_join():
    world = World()
    _, guest, leaver = world.seat(3, hands=Idle)
    world.add("Di").start()
    world.add("Ed", "watcher").start()
    leaver.submit(commands.LeaveTable())
    world.run(3)
    assert (attendance(guest).left, attendance(guest).waiting) == ({seat_of(leaver)}, ("Di",))


def test_those_who_wait_are_named_apart_from_the_players_and_each_other():
    world = World()
    _, guest = world.seat(2, hands=Idle)
    for name in ("Ann", "ann"):
        world.add(name).start()
        world.run(2)
    assert attendance(guest).waiting == ("Ann 2", "ann 3")


def test_the_clock_stops_a_game_with_pauses_and_a_change_of_host_not_counted():
    world = World()
    slow = {"hands": lambda: Hands((0.5, 1.0)), "game": "egyptian", "stand_in_s": 0.5}
    host, *guests = world.seat(3, minutes=0.5, **slow)
    began = world.now
    world.run(10)
    host.submit(commands.Pause(True))
    world.run(20)
    host.submit(commands.Pause(False))
    world.run(10)
    host.crash()
    world.until(lambda: all(guest.seen(events.GameEnded) for guest in guests))
    assert 50 <= world.now - began < 53
    ended = guests[0].seen(events.GameEnded)[0]
    assert (ended.mismatch, ended.record.moves[-1].do) == (None, "stop")
    assert is_time_up(ended.record)


def test_the_clock_stops_a_game_in_which_nobody_moves():
    world = World()
    _, guest = world.seat(2, hands=Idle, minutes=0.1)
    assert guest.hands.turn.game_s == pytest.approx(6, abs=0.1)
    assert world.until(lambda: guest.seen(events.GameEnded)) == pytest.approx(6, abs=0.1)


def test_one_who_comes_back_is_told_what_each_missed_move_did():
    world = World()
    quick = {"hands": lambda: Hands((0.001, 0.002)), "pace_ms": 0, "rules": {"decks": 4}}
    host, guest, _ = world.seat(3, game="egyptian", stand_in_s=0.0, **quick)
    guest.crash()
    world.until(lambda: host.hands.turn.seq > 300)
    host.submit(commands.Pause(True))
    guest.start()
    world.run(2)
    missed = [last for event in guest.seen(events.MovesMissed) for last in event.moves]
    shown = {turn.seq: turn.last for turn in host.seen(events.TurnShown) if turn.seq}
    assert [*missed, guest.hands.turn.last] == [*shown.values()]
