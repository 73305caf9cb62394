"""A table outlives its host. Times here are simulated, so they are exact."""

from itertools import combinations

import pytest

from p2pcards.table.core import commands, events
from p2pcards_cli.console import language_for
from p2pcards_protocol.lobby import Options
from p2pcards_protocol.log import Append, Vote
from p2pcards_protocol.shuffle import Charter, Commit, Draft, Propose, Reveal, Sign
from tests.sim.hands import Idle
from tests.sim.world import World

LONG = {"game": "egyptian", "rules": {"decks": 3}, "pace_ms": 200}


def moves(machine):
    return len(machine.seen(events.MoveMade))


def plays_on(world, *machines):
    before = max(len(facts.moves) for facts in world.checker.games.values())
    world.until(lambda: all(moves(machine) > before + 3 for machine in machines))
    return True


def has_new_host(world, old, guests):
    host = world.host
    return host not in (None, old) and all(m.match.election.host == host.key for m in guests)


def voters(machine):
    return {machine.match.signed.name_of(voter.key) for voter in machine.match.log.voters}


def pause_of(machine):
    return str(machine.seen(events.Paused)[-1].why)


def test_killed_hosts_are_replaced_within_a_second_down_to_two_machines():
    world = World()
    alive = world.seat(5, stand_in_s=1.0, **LONG)
    while len(alive) > 2:
        old = world.host
        alive.remove(old)
        old.crash()
        assert world.until(lambda old=old: has_new_host(world, old, alive)) < 1
        world.until(lambda old=old: old.name not in voters(world.host))
        assert plays_on(world, *alive)
    assert voters(world.host) == {world.host.name}
    assert not any(machine.seen(events.Paused) for machine in alive)


@pytest.mark.parametrize("how", ["cable", "lid"])
def test_a_silent_host_is_replaced_within_three_seconds_and_catches_up(how):
    world = World()
    old, *guests = world.seat(3, stand_in_s=1.0, **LONG)
    world.run(2)
    world.network.isolate(old) if how == "cable" else old.sleep(12, clock_stops=True)
    assert world.until(lambda: has_new_host(world, old, guests)) < 3
    shown = moves(old)
    assert plays_on(world, *guests)
    assert moves(old) == shown
    world.network.heal()
    assert plays_on(world, old)
    world.until(lambda: len(voters(world.host)) == 3)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_host_that_quits_hands_over_first(players):
    world = World()
    old, *guests = world.seat(players, **LONG)
    world.run(1)
    old.submit(commands.LeaveTable())
    assert world.until(lambda: old.table is None) < 1
    assert has_new_host(world, old, guests)
    assert old.journal == []
    assert world.until(lambda: plays_on(world, *guests)) < 10  # no wait for --stand-in
    assert not any(guest.seen(events.Paused) for guest in guests)


def test_when_everyone_quits_at_once_no_journal_is_left():
    world = World()
    machines = world.seat(3, **LONG)
    for machine in machines:
        machine.submit(commands.LeaveTable())
    assert world.until(lambda: not any(machine.table for machine in machines)) < 1
    assert [machine.journal for machine in machines] == [[], [], []]


@pytest.mark.parametrize("keeps_journal", [True, False])
def test_a_player_who_crashes_gets_the_same_seat_and_cards(keeps_journal):
    world = World()
    _, guest, _ = world.seat(3, hands=Idle)
    before = guest.hands.turn
    guest.crash()
    guest.journal *= keeps_journal
    world.run(5)
    guest.start()
    world.until(lambda: guest.hands.turn)
    assert guest.hands.turn == before
    assert None not in before.view["hands"][before.seat]["hand"]


def test_a_stand_in_plays_after_the_wait_and_gives_the_seat_back():
    world = World()
    host, guest = world.seat(2, stand_in_s=10.0, **LONG)
    seat = guest.hands.turn.seat
    guest.crash(power_cut=True)
    waited_s = world.until(lambda: any(s.stood_in for s in host.seen(events.SeatsChanged)))
    assert 9.3 < waited_s < 10.5
    assert plays_on(world, host)
    guest.start()
    world.until(lambda: not host.seen(events.SeatsChanged)[-1].stood_in)
    host.events.clear()
    assert plays_on(world, guest)
    assert guest.hands.turn.seat == seat
    assert not [turn for turn in host.seen(events.TurnShown) if turn.bot]


def test_with_too_few_machines_the_table_says_for_whom_it_waits_and_resumes():
    world = World()
    host, first, last = world.seat(3, **LONG)
    host.crash()
    first.crash()
    world.run(120)
    names = " ".join(sorted(pause_of(last).split("Waiting for ")[1].strip(".").split(", ")))
    assert names == " ".join(sorted([host.name, first.name]))
    first.start()
    assert plays_on(world, first, last)
    assert last.seen(events.Resumed)


def test_at_a_table_of_two_the_guest_waits_for_the_host():
    world = World()
    host, guest = world.seat(2, **LONG)
    host.crash()
    world.run(60)
    assert pause_of(guest) == f"Too few machines are here. Waiting for {host.name}."
    host.start()
    assert plays_on(world, host, guest)


def test_after_all_crash_the_game_resumes_from_the_journals():
    world = World()
    machines = world.seat(3, **LONG)
    world.run(5)
    game = machines[0].match.id
    for machine in machines:
        machine.crash(power_cut=True)
    for machine in machines:
        world.run(10)
        machine.start()
    assert plays_on(world, *machines)
    assert {machine.match.id for machine in machines} == {game}


def test_those_present_can_give_up_and_deal_anew_and_a_straggler_follows():
    world = World()
    *lost, ann, bo = world.seat(5, **LONG)
    game = ann.match.id
    for machine in lost:
        machine.crash()
    world.until(lambda: ann.seen(events.Paused) and bo.seen(events.Paused))
    ann.submit(commands.GiveUpGame())
    world.run(1)
    assert str(bo.seen(events.GameCalledOff)[0].why) == f"{ann.name} called the game off."
    for machine in ann, bo:
        machine.submit(commands.SetReady(True))
    world.until(lambda: bo.match)
    assert bo.match.id != game
    lost[0].start()
    world.until(lambda: lost[0].match and lost[0].match.id == bo.match.id)


@pytest.mark.parametrize(("players", "apart"), [(3, 1), (4, 2), (5, 2), (5, 3)])
def test_when_the_network_splits_at_most_one_side_plays_on(players, apart):
    world = World()
    machines = world.seat(players, stand_in_s=5.0, **LONG)
    world.network.isolate(*machines[:apart])
    world.run(15)
    before = [moves(machine) for machine in machines]
    world.run(5)
    playing = [moves(machine) > count for machine, count in zip(machines, before, strict=True)]
    sides = [apart] * apart + [players - apart] * (players - apart)
    assert playing == [2 * size > players for size in sides]
    world.network.heal()
    assert plays_on(world, *machines)


def test_a_host_that_cannot_reach_a_seat_hands_over_to_a_peer_that_can():
    world = World()
    host, between, far = world.seat(3, **LONG)
    world.network.cut([host], [far])
    world.until(lambda: world.host is between, within_s=15)
    assert plays_on(world, host, between, far)


def test_a_machine_with_a_cut_journal_counts_for_nothing_until_it_is_added_again():
    world = World()
    host, hurt, other = world.seat(3, **LONG)
    world.run(3)
    host.crash()
    hurt.crash()
    hurt.cut_journal(10)
    hurt.start()
    world.run(60)
    assert world.host is None
    assert pause_of(other) == f"Too few machines are here. Waiting for {host.name}."
    assert moves(hurt) > 0  # its whole entries
    host.start()
    assert plays_on(world, host, hurt, other)
    assert hurt.match.log.me in host.match.log.voters


def test_a_game_whose_only_voter_lost_its_journal_is_called_off_with_the_reason():
    world = World()
    host, guest = world.seat(2, **LONG)
    world.run(3)
    host.crash()
    host.cut_journal(0)
    host.start()
    world.until(lambda: guest.seen(events.GameCalledOff), within_s=6)
    assert host.name in str(guest.seen(events.GameCalledOff)[0].why)


def test_a_machine_with_a_full_disk_casts_no_vote():
    world = World()
    host, full, other = world.seat(3, **LONG)
    full.is_disk_full = True
    assert plays_on(world, host, full, other)
    ballots = []
    world.wiretaps.append(
        lambda by, _, m: ballots.append(m.ballot) if by is full and isinstance(m, Vote) else None
    )
    host.crash()
    world.run(10)
    assert (world.host, set(ballots) - {None}) == (None, set())
    full.is_disk_full = False
    assert plays_on(world, other)


@pytest.mark.parametrize("step", [Propose, Commit, Draft, Sign, Charter, Reveal, Append])
def test_a_host_lost_during_the_shuffle_is_replaced_and_the_table_deals(step):
    world = World()
    bots = [world.add(f"B{n}", "bot", games=1, max_moves=10, stand_in_s=1.0) for n in range(4)]

    def strike(sender, receiver, message):
        if isinstance(message, step):
            world.wiretaps.clear()
            host = receiver if step in (Commit, Sign, Reveal) else sender
            bots.remove(host)
            world.call_in(0, host.crash)

    world.wiretaps.append(strike)
    for bot in bots:
        bot.start()
    world.until(lambda: all(bot.seen(events.GameEnded) for bot in bots), within_s=20)
    told = [str(notice.words) for notice in bots[0].seen(events.Notice)]
    had_seeds = step in (Charter, Reveal, Append)
    assert len(bots) == 3
    assert told == ["Shuffles called off before this one: 1."] * had_seeds


def test_a_peer_that_missed_the_end_learns_it_from_the_others():
    world = World()
    host, late, _ = world.seat(3, max_moves=20, stand_in_s=0.5)
    late.crash()
    world.until(lambda: host.seen(events.GameEnded))
    late.start()
    world.until(lambda: late.seen(events.GameEnded), within_s=2)
    assert late.seen(events.GameEnded)[0].record == host.seen(events.GameEnded)[0].record


@pytest.mark.parametrize("seed", range(3))
def test_slow_lossy_links_and_busy_processors_set_off_no_election(seed):
    world = World(seed)
    machines = world.seat(3, **LONG)
    for a, b in combinations(machines, 2):
        world.network.set_link(a, b, 0.15, jitter_s=0.05, loss=0.1)
    for _ in range(60):
        world.rng.choice(machines).sleep(0.6)
        world.run(1)
    assert [machine.match.log.term for machine in machines] == [1, 1, 1]
    assert moves(machines[0]) > 20


def test_a_pause_holds_every_move_and_outlives_the_host():
    world = World()
    host, ann, bo = world.seat(3, bots=("easy",), stand_in_s=5.0, **LONG)
    ann.submit(commands.Pause(True))
    world.until(lambda: bo.seen(events.Paused))
    assert pause_of(bo) == f"{ann.name} paused the game."
    made = moves(bo)
    host.crash()
    world.run(20)
    assert moves(bo) == made
    bo.submit(commands.Pause(False))
    assert plays_on(world, ann, bo)


def test_the_turn_timer_has_a_bot_make_the_one_move():
    world = World()
    host, _ = world.seat(2, hands=Idle, turn_s=5.0, game="egyptian")
    assert host.hands.turn.turn_s == 5
    world.run(4.9)
    assert moves(host) == 0
    world.run(4)
    assert moves(host) == 1


def test_a_game_is_called_off_before_its_hosts_mandate_outgrows_a_frame(monkeypatch):
    monkeypatch.setattr("p2pcards.table.raft.host_proof.MOST_SIGNATURES", 5)
    world = World()
    host, restless, _ = world.seat(3, stand_in_s=0.0, **LONG)
    for _ in range(2):
        restless.crash()
        world.run(1)
        restless.start()
        world.run(1)
    assert "too often" in str(host.seen(events.GameCalledOff)[0].why)


def test_a_stale_journal_drags_nobody_into_a_game_that_is_over():
    world = World()
    last, stale, *quitters = world.seat(4, stand_in_s=0.5, **LONG)
    stale.crash()
    for machine in *quitters, last:
        world.run(2)
        machine.submit(commands.LeaveTable())
    world.run(1)
    for machine in *quitters, stale:
        machine.start()
    world.until(lambda: stale.seen(events.GameCalledOff), within_s=5)
    assert "left it" in str(stale.seen(events.GameCalledOff)[0].why)
    assert not any(machine.seen(events.Paused | events.GameCalledOff) for machine in quitters)


def test_naming_another_game_after_a_crash_is_refused_and_loses_nothing():
    world = World()
    host, guest = world.seat(2, **LONG)
    host.crash()
    right, host.options = host.options, Options(game="burn")
    host.start()
    world.run(10)
    assert "--table" in language_for("en").say(host.refusal)
    host.options = right
    host.start()
    assert plays_on(world, host, guest)


def test_a_dead_games_options_do_not_displace_a_new_commands():
    world = World()
    host, guest = world.seat(2, rules={"blind": 4}, max_moves=10, stand_in_s=0.5)
    guest.crash()
    world.until(lambda: host.seen(events.GameEnded))
    host.crash()
    host.options, guest.options = Options(), Options(players=2, rules={"blind": 5})
    host.start()
    guest.start()
    world.until(lambda: host.match)
    assert host.match.signed.rules["blind"] == 5


def test_a_bot_with_a_stale_journal_goes_to_those_who_wait():
    world = World()
    host, guest = world.seat(2, **LONG)
    host.crash()
    guest.crash()
    guest.role = "bot"
    guest.start()
    world.run(100)
    assert guest.match.is_stuck
    newcomer = world.add("Cy", players=2).start()
    assert world.until(lambda: newcomer.seen(events.GameStarted)) < 3
    assert not newcomer.seen(events.Notice)


@pytest.mark.parametrize("players", [2, 3])
def test_a_full_disk_that_holds_the_game_up_is_named(players):
    world = World()
    host, *guests = world.seat(players, **LONG)
    full = host if players == 2 else guests[1]
    full.is_disk_full = True
    for guest in guests[: players - 2]:
        guest.crash()
    world.run(15)
    for machine in host, guests[-1]:
        assert pause_of(machine) == f"Waiting for {full.name}, whose disk is full or stuck."
    full.is_disk_full = False
    assert world.until(lambda: host.seen(events.Resumed) and guests[-1].seen(events.Resumed)) < 3


def test_the_host_and_its_guests_are_shown_every_view_up_to_the_last():
    world = World()
    machines = world.seat(2, max_moves=10)
    world.until(lambda: all(machine.seen(events.GameEnded) for machine in machines))
    for machine in machines:
        assert {turn.seq for turn in machine.seen(events.TurnShown)} == set(range(12))
