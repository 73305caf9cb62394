"""Every game ends, for everyone, with a result or a true reason."""

import zlib
from dataclasses import replace

import pytest

from p2pcards import BadRecord, Move, new_record
from p2pcards.table.core import commands, events
from p2pcards.table.core.options import pack_saved, unpack_saved
from p2pcards_protocol.limits import MAX_MOVES
from p2pcards_protocol.log import Append, Ended, RecordPart
from tests.sim.hands import Hands, Idle
from tests.sim.world import World


def results(machine):
    return [ended.record for ended in machine.seen(events.GameEnded)]


def reasons(machine):
    return [str(called_off.why) for called_off in machine.seen(events.GameCalledOff)]


def bots(world, count, games, **options):
    names = [f"P{number}" for number in range(count)]
    machines = [world.add(name, "bot", games, players=count, **options).start() for name in names]
    world.until(lambda: all(machine.seen(events.MoveMade) for machine in machines))
    return sorted(machines, key=lambda machine: machine is not world.host)


@pytest.mark.parametrize("deaf_s", [2, 5, 12])
def test_the_host_of_two_stays_until_a_guest_that_heard_nothing_has_the_result(deaf_s):
    world = World()
    host, guest = bots(world, 2, games=1, max_moves=10)

    def wiretap(sender, receiver, message):
        if isinstance(message, Append) and any(isinstance(e, Ended) for e in message.entries):
            world.network.cut([host], [guest], both_ways=False)
            world.call_in(deaf_s, world.network.heal)

    world.wiretaps.append(wiretap)
    world.until(lambda: host.table is None and guest.table is None)
    assert results(guest) == results(host) != []


def test_the_host_does_not_stay_for_ever_and_says_for_whom_it_does():
    world = World()
    host, guest = bots(world, 2, games=1, max_moves=10)
    world.wiretaps.append(lambda *_: world.network.isolate(guest) if results(host) else None)
    world.until(lambda: results(host))
    world.network.isolate(guest)
    assert world.until(lambda: host.table is None) == pytest.approx(15, abs=0.1)
    assert guest.name in str(host.seen(events.Notice)[-1].words)


@pytest.mark.parametrize("they_restart", [False, True])
def test_one_who_was_cut_off_is_handed_the_record_games_later(they_restart):
    world = World()
    *others, lost = world.seat(3, game="egyptian", max_moves=12, pace_ms=0, stand_in_s=0.5)
    world.network.isolate(lost)
    while len(results(others[0])) < 4:
        for machine in others:
            machine.submit(commands.SetReady(True))
        world.run(0.5)
    first = results(others[0])[0]
    assert not results(lost)
    for machine in others if they_restart else ():
        machine.crash()
        machine.start()
    world.network.heal()
    world.until(lambda: results(lost) or reasons(lost))
    assert (results(lost), reasons(lost)) == ([first], [])
    told = [made.move for made in lost.seen(events.MoveMade)]
    assert told[: len(first.moves)] == [move.to_json() for move in first.moves]


@pytest.mark.parametrize("forgery", ["another deal", "other moves", "unfinished", "no record"])
def test_a_record_that_is_not_the_end_of_this_game_is_not_believed(forgery):
    world = World()
    *others, lost = world.seat(3, game="egyptian", max_moves=12, pace_ms=200, stand_in_s=0.5)
    world.until(lambda: len(lost.seen(events.MoveMade)) >= 2)
    world.network.isolate(lost)
    world.until(lambda: all(map(results, others)))
    world.run(20)  # until the links are down, with all that was still to be sent on them
    true, stop = results(others[0])[0], Move(None, "stop")
    text = {
        "another deal": new_record("egyptian", true.players, seed=1).with_moves([stop]).text(),
        "other moves": replace(true, lines=(stop, true.lines[-1])).text(),
        "unfinished": replace(true, lines=(true.moves[0], true.lines[-1])).text(),
        "no record": "?",
    }[forgery]

    def forge(sender, receiver, message):
        is_record = isinstance(message, RecordPart)
        return RecordPart(message.game, 0, zlib.compress(text.encode())) if is_record else None

    world.wiretaps.append(forge)
    for machine in others:
        machine.crash()
        machine.start()
    world.network.heal()
    world.until(lambda: reasons(lost))
    assert results(lost) == []


def test_a_bot_gives_a_dead_game_up_when_newcomers_wait():
    world = World()
    *gone, bot = bots(world, 3, games=1, max_moves=30)
    for machine in gone:
        machine.crash()
    newcomers = [world.add(name, "bot", 1, players=3).start() for name in ("Di", "Ed")]
    world.until(lambda: all(map(results, (bot, *newcomers))), within_s=90)
    (reason,) = reasons(bot)
    assert reason.startswith("The game is given up: ")
    assert all(machine.name in reason for machine in gone)


def test_bots_that_give_a_dead_game_up_do_not_draw_each_other_back_into_it():
    world = World()
    *gone, first, second = bots(world, 5, games=1, max_moves=30, stand_in_s=1.0)
    for machine in (*gone, second):
        machine.crash()
    world.call_in(3, second.start)
    newcomers = [world.add(name, "bot", 1, players=5).start() for name in ("Di", "Ed", "Flo")]
    world.until(lambda: all(map(results, (first, second, *newcomers))), within_s=40)
    assert len(reasons(first)) == len(reasons(second)) == 1


def test_a_bot_that_is_left_alone_gives_a_reason_at_last_and_would_still_go_back():
    world = World()
    host, bot = bots(world, 2, games=1, max_moves=30, stand_in_s=5.0)
    host.crash()
    assert world.until(lambda: reasons(bot), within_s=120, step_s=1) >= 100
    host.start()
    world.until(lambda: results(bot))


def two_in_mid_game():
    world = World()
    host, guest = world.seat(2, game="egyptian", pace_ms=0, max_moves=30)
    world.until(lambda: len(guest.seen(events.MoveMade)) >= 10)
    return world, host, guest


def test_the_host_of_two_resumes_from_a_torn_frame_once_the_guest_confirms():
    world, host, guest = two_in_mid_game()
    host.crash()
    world.network.isolate(guest)
    host.cut_journal(len(host.journal))
    host.start()
    world.run(20)
    assert not host.seen(events.HostSettled)
    assert guest.name in str(host.seen(events.Paused)[-1].why)
    world.network.heal()
    world.until(lambda: results(host) and results(guest))
    assert (results(host), reasons(guest)) == (results(guest), [])


@pytest.mark.parametrize(("shows", "guest_is_late"), [(True, False), (False, False), (False, True)])
def test_both_of_two_are_told_if_the_hosts_journal_lost_a_move(shows, guest_is_late):
    world, host, guest = two_in_mid_game()
    host.crash()
    host.cut_journal(len(host.journal) - 4, shows=shows)
    host.hands = Idle()
    if guest_is_late:
        world.network.isolate(guest)
        world.call_in(10, world.network.heal)
    host.start()
    world.until(lambda: reasons(host) and reasons(guest))
    why = f"The game cannot go on: the journal of {host.name} may have lost moves that were made."
    assert reasons(host) == reasons(guest) == [why]


def test_a_former_host_with_a_fresh_journal_is_not_taken_to_have_lost_moves():
    world, former, heir = two_in_mid_game()
    former.submit(commands.LeaveTable())
    world.until(lambda: former.table is None)
    former.start()
    world.until(lambda: former.journal)
    for machine in (former, heir):
        machine.crash()
    former.journal = former.journal[:1]  # it had come back, but been sent nothing yet
    for machine in (former, heir):
        machine.hands = Hands()
        machine.start()
    world.until(lambda: results(former) or reasons(former))
    assert reasons(former) == []


def test_the_host_of_two_does_not_wait_for_ever_for_a_guest_that_is_gone():
    world, host, guest = two_in_mid_game()
    for machine in (host, guest):
        machine.crash()
    host.start()
    world.until(lambda: results(host))


def test_a_journal_of_another_key_is_dropped_and_its_player_gets_the_next_game():
    world = World()
    host, guest = world.seat(2, max_moves=20, stand_in_s=2.0)
    guest.crash()
    again = world.add(guest.name, hands=Hands())
    again.journal = guest.journal
    again.start()
    assert "another key" in str(again.seen(events.Notice)[0].words)
    assert again.journal == []
    world.until(lambda: results(host) and again.seen(events.LobbyShown))
    assert not again.seen(events.Paused)


def test_a_record_with_no_room_for_another_move_is_refused_at_the_start(monkeypatch):
    record = new_record("egyptian", ["Ann", "Bo"], seed=1).with_moves([Move(0, "flip")])
    assert MAX_MOVES == 200_000
    packed = pack_saved(record)
    monkeypatch.setattr("p2pcards.table.core.options.MAX_MOVES", 1)
    for read, given in ((pack_saved, record), (unpack_saved.__wrapped__, packed)):
        with pytest.raises(BadRecord, match="too long to play on from"):
            read(given)


def test_a_watcher_is_told_if_it_alone_saw_a_move_that_the_hosts_journal_lost():
    world, host, guest = two_in_mid_game()
    watcher = world.add("Wu", "watcher").start()
    world.until(lambda: watcher.seen(events.MoveMade))
    guest.crash()
    kept, seen = len(host.journal), len(watcher.seen(events.MoveMade))
    world.until(lambda: len(watcher.seen(events.MoveMade)) >= seen + 2, within_s=90)
    host.crash()
    host.cut_journal(kept, shows=False)
    host.start()
    world.until(lambda: reasons(watcher))
    assert "taken back a move" in reasons(watcher)[0]


def test_both_of_two_are_told_if_the_hosts_journal_lost_even_the_deal():
    world, host, guest = two_in_mid_game()
    host.crash()
    host.cut_journal(1, shows=False)
    world.network.isolate(guest)
    host.start()
    world.until(lambda: reasons(host))  # alone, it can only think that the shuffle failed
    world.network.heal()
    world.until(lambda: reasons(guest))
    assert "may have lost moves" in reasons(guest)[0]


def test_a_guest_of_two_is_not_given_a_game_that_the_host_finished_after_losing_moves():
    world = World()
    host, guest = world.seat(2, game="burn", pace_ms=0, max_moves=30, stand_in_s=5.0)
    world.until(lambda: len(guest.seen(events.MoveMade)) >= 10)
    host.crash()
    host.cut_journal(len(host.journal) - 4, shows=False)
    world.network.isolate(guest)
    host.start()
    world.until(lambda: results(host))
    world.network.heal()
    world.run(30)
    why = f"{host.name} finished the game without moves that you saw, which a journal has lost."
    assert (results(guest), reasons(guest)) == ([], [why])


@pytest.mark.parametrize("who", ["watcher", "bot", "person"])
def test_one_who_gave_the_game_up_still_gets_its_result_and_then_the_lobby(who):
    world = World()
    options = {"game": "egyptian", "max_moves": 20, "stand_in_s": 1.0, "players": 3}
    others = [
        world.add(name, **options).start() for name in ("Ann", "Bo", "Cy")[who != "watcher" :]
    ]
    lost = world.add("Di", who, **options).start()
    world.until(lambda: len(lost.seen(events.MoveMade)) >= 3)
    world.network.isolate(lost)
    world.until(lambda: lost.seen(events.Paused))
    if who == "person":
        lost.submit(commands.GiveUpGame())
    world.until(lambda: reasons(lost) and results(others[0]), within_s=120, step_s=0.5)
    del lost.events[:]
    world.network.heal()
    world.run(2)
    assert results(lost) == results(others[0])
    assert len(lost.seen(events.MoveMade)) == len(results(lost)[0].moves)
    assert isinstance(lost.events[-1], events.LobbyShown)
    assert lost.journal == []


def test_a_peer_that_was_asked_too_soon_hands_the_record_on_when_it_has_it():
    world = World()
    machines = world.seat(5, game="egyptian", max_moves=20, stand_in_s=1.0)
    *finishers, near, far = machines
    world.until(lambda: far.seen(events.MoveMade))
    world.network.isolate(near, far)
    world.until(lambda: all(map(results, finishers)) and near.match.is_stuck and far.match.is_stuck)
    world.run(8)  # until the links are down
    far.submit(commands.GiveUpGame())
    world.until(lambda: reasons(near))
    world.run(1)
    world.network.heal()
    world.network.cut([far], finishers)
    world.until(lambda: results(far), within_s=5)


@pytest.mark.parametrize("who", ["watcher", "resigned"])
def test_the_host_stays_for_one_who_only_follows_the_game(who):
    world = World()
    options = {"game": "egyptian", "max_moves": 20, "players": 2, "games": 1}
    for name in ("Ann", "Bo"):
        world.add(name, **options).start()
    watcher = world.add("Wu", "watcher", **options).start()
    world.until(lambda: watcher.seen(events.MoveMade))
    host = world.host
    follower = watcher if who == "watcher" else next(m for m in world.machines if m is not host)
    follower.submit(commands.Resign(who == "resigned"))
    world.until(lambda: len(follower.seen(events.MoveMade)) >= 19)
    world.network.isolate(follower)
    world.call_in(9, world.network.heal)
    world.until(lambda: results(follower))


def test_bots_that_give_up_for_a_full_disk_say_so():
    world = World()
    host, guest = bots(world, 2, games=1, max_moves=60, stand_in_s=5.0)
    host.is_disk_full = True
    world.until(lambda: reasons(guest), within_s=130, step_s=1)
    assert reasons(guest) == [
        f"The game is given up: the disk of {host.name} is still full or stuck."
    ]


def test_a_stuck_player_and_a_newcomer_are_told_of_each_other():
    world = World()
    *gone, stuck = world.seat(3, max_moves=40)
    for machine in gone:
        machine.crash()
    newcomer = world.add("Di").start()
    world.run(10)
    assert str(stuck.seen(events.Paused)[-1].why).endswith("Here for a new game: Di.")
    notices = [str(notice.words) for notice in newcomer.seen(events.Notice)]
    assert notices == [
        f"Still in an unfinished game, which they can give up to join you: {stuck.name}."
    ]


def test_a_stuck_player_is_told_of_one_who_came_in_time_to_watch():
    world = World()
    *gone, stuck = world.seat(3, max_moves=40)
    newcomer = world.add("Di").start()
    world.until(lambda: newcomer.seen(events.GameStarted))
    for machine in gone:
        machine.crash()
    world.run(5)
    assert str(stuck.seen(events.Paused)[-1].why).endswith("Here for a new game: Di.")


def test_a_watcher_that_keeps_a_journal_gives_a_dead_game_up_by_itself():
    world = World()
    ann, bo = (world.add(name, players=3, stand_in_s=1.0) for name in ("Ann", "Bo"))
    television, phone = world.add("TV", "watcher"), world.add("Mei")
    phone.via = television
    for machine in (ann, bo, television, phone):
        machine.start()
    world.until(lambda: television.seen(events.MoveMade))
    for machine in (ann, bo):
        machine.crash()
    phone.submit(commands.LeaveTable())
    world.add("Di").start()
    world.until(lambda: reasons(television), within_s=30)
